"""The speed of the combined-arms odds, each in a new process, and the worth of the bot's play."""

import statistics

from risk_widget import arms

from .odds import cold

SETUP = """
from risk_widget.arms import Battle, best_attack
karelia = Battle(
    {"infantry": 14, "cavalry": 5, "armor": 12, "artillery": 2},
    {"infantry": 12, "trooper": 4, "cavalry": 2, "armor": 2, "artillery": 2, "fighter": 4},
    remote_artillery=3, aa_gun=True, defender_order=["cavalry"],
)
landing = Battle(
    {"fighter": 3, "bomber": 2}, {"infantry": 4, "trooper": 4, "fighter": 2, "artillery": 2},
    transports=[["infantry"] * 2, ["infantry"] * 2, ["trooper"] * 2, "artillery", "armor"],
    battleships=2, aa_gun=True,
)
has_no_infantry = lambda now: "infantry" not in now.attacker
hundred = {"infantry": 40, "cavalry": 10, "armor": 20, "artillery": 15, "fighter": 15}
"""
QUESTIONS = (
    "karelia.odds()",
    "karelia.replace(cavalry_withdraws=True, retreat_when=has_no_infantry).odds()",
    "landing.odds()",
    "landing.best_aim()",
    "Battle(hundred, hundred, aa_gun=True).odds()",
    "best_attack(50, {'infantry': 8, 'trooper': 2})",
    "best_attack(100, {'infantry': 16, 'trooper': 4})",
)
FIGHTS = 1000


def worth_of_a_fight(battle: arms.Battle, bot: arms.Bot, side: str, seed: int) -> float:
    """To `side`, which the bot plays against the battle's loss orders and policies."""
    fight = battle.start(seed)
    while fight.step != "over":
        bot.act(fight) if fight.side == side else fight.advance()
    return bot.worth(fight.odds())


def main() -> None:
    for question in QUESTIONS:
        cold(SETUP, question, repeats=3)
    bot = arms.Bot()
    for name in "Western Europe", "Manchuria":
        scenario = arms.scenario(name)
        bot.give_orders(turn := scenario.turn(), [scenario.objective])
        battle = turn.battles()[scenario.objective]
        usual = bot.worth(battle.odds())
        for side, sign in ("attacker", 1), ("defender", -1):
            gains = [sign * (worth_of_a_fight(battle, bot, side, n) - usual) for n in range(FIGHTS)]
            reach = 1.96 * statistics.stdev(gains) / FIGHTS**0.5
            print(
                f"{name}: the bot as {side} gains {statistics.mean(gains):+.1f} ± {reach:.1f} IPC"
            )


if __name__ == "__main__":
    main()
