"""The speed of the odds at sea, and the speed, strength and habits of the campaign's bot."""

import argparse
import statistics
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import joblib

from risk_widget import arms
from risk_widget.arms.campaign.bots.base import seated_bots
from risk_widget.arms.campaign.experiments import timed_turns
from risk_widget.odds.simulation import wilson

from .odds import cold

SEED = 2_000_000  # the bot was tuned on none of the games from here on
SETUP = """
from risk_widget.arms import Battle, SeaBattle
attack = dict(transport=4, submarine=5, fighter=5, bomber=2, carrier=2, battleship=2)
defense = dict(transport=5, submarine=5, fighter=4, carrier=3, battleship=3)
escort = dict(submarine=5, fighter=5, bomber=2, carrier=2, battleship=2)
dearest = ["battleship", "carrier", "bomber", "fighter", "submarine", "transport"]
planes = ["fighter", "bomber"]
landing = Battle(
    {"fighter": 2}, {"infantry": 5, "artillery": 1, "fighter": 1}, aa_gun=True,
    transports=[["infantry"] * 2] * 3 + ["armor"],
)
"""
QUESTIONS = (
    "SeaBattle(attack, defense).odds()",
    "SeaBattle(attack, defense, attacker_order=planes, defender_order=planes).odds()",
    "SeaBattle(attack, defense, attacker_order=dearest, defender_order=dearest).odds()",
    "SeaBattle(attack, defense, submarines_withdraw=True).odds()",
    "SeaBattle(escort, defense, landing=landing).odds().landing",
)
BOT, BASELINE = arms.CampaignBot, arms.BaselineBot
# The bots, and the rounds after which a game is stopped.
MATCHES = {
    "axis": ({"Axis": BOT, "Allies": BASELINE}, 50),
    "allies": ({"Axis": BASELINE, "Allies": BOT}, 50),
    "self": ({"Axis": BOT, "Allies": BOT}, 30),
}


class Played(NamedTuple):
    winner: str | None
    rounds: int
    turns: list[float]  # in seconds
    habits: Counter[str]


def habits_of(game: arms.Campaign) -> Counter[str]:
    """Of all five powers together."""
    habits, landings = Counter[str](), set()
    for event in game.log:
        if event.kind == "placement":
            habits["transports bought"] += event.units.get("transport", 0)
        elif event.kind == "loss":
            habits["transports lost"] -= event.units.get("transport", 0)
            if "nowhere to land" in event.text:
                habits["planes lost with nowhere to land"] -= sum(event.units.values())
    replay = game.at(0)
    for action in game.actions:
        if isinstance(action, arms.Ship) and action.target in replay.owner:
            habits["units put ashore or sent to land"] += len(list(action.units))
            if replay.phase == "combat_move":
                landings.add((replay.round, replay.power, action.target))
        replay.play(action)
    return habits + Counter({"landings on enemy coasts": len(landings)})


def play(bots: Mapping[str, type], seed: int, max_rounds: int) -> Played:
    game = arms.Campaign(seed=seed)
    turns = timed_turns(seated_bots(bots), game, max_rounds)
    return Played(game.winner, min(game.round, max_rounds), turns, habits_of(game))


def match(name: str, games: int, workers: int) -> None:
    bots, max_rounds = MATCHES[name]
    jobs = (joblib.delayed(play)(bots, SEED + number, max_rounds) for number in range(games))
    played: list[Played] = joblib.Parallel(workers)(jobs)
    print(f"{name}: {games} games of up to {max_rounds} rounds")
    wins = Counter(game.winner for game in played)
    ends = {"Allies": wins["Allies"], "Axis": wins["Axis"], "finished": games - wins[None]}
    for end, number in ends.items():
        low, high = wilson(number / games, games)
        print(f"  {end}: {number} ({low:.1%} to {high:.1%})")
    rounds = [game.rounds for game in played]
    print(f"  rounds: median {statistics.median(rounds):g}, most {max(rounds)}")
    turns = [seconds for game in played for seconds in game.turns]
    print(f"  turns: mean {1000 * statistics.mean(turns):.0f} ms, slowest {max(turns):.2f} s")
    for habit, number in sorted(sum((game.habits for game in played), Counter[str]()).items()):
        print(f"  {habit}: {number / games:.2f} a game", flush=True)


def main() -> None:
    parts = ["odds", *MATCHES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    for part in options.only:
        if part == "odds":
            for question in QUESTIONS:
                cold(SETUP, question, repeats=3)
        else:
            match(part, options.games, options.workers)


if __name__ == "__main__":
    main()
