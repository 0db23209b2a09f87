"""What one player is told: their cards' worth and all that they may do. The page knows no rules."""

from ...drawing.report import describe
from ...engine import events, options
from ...engine.game import View
from ...engine.observation import holds_set
from ...engine.view import observation_of
from ...odds import Battle, battle, roll
from ...odds.cached import win_chance
from ...odds.standard import MOST_DEFENSE_DICE
from ..messages import Json
from .messages import CardSet, Odds, Prompt

_MOST_IN_FULL = 500  # armies a side, which take a broker some 30 ms
_MOST_SETS_OFFERED = 2000  # more than a hand that is reached by play can hold


def blitz_chance(view: View, source: str, target: str, keep: int = 1) -> float:
    return win_chance(max(0, view.armies[source] - keep), view.armies[target])


def battle_display(odds: Battle) -> Json:
    report = describe(odds)
    return {
        "title": report.title,
        "win": odds.win,
        "facts": report.facts[1:],
        "chart": report.chart.as_data(),
        "note": report.note,
    }


def asked_odds(view: View, odds: Odds) -> Json:
    if odds.source not in view.armies or odds.target not in view.armies:
        raise ValueError("There is no such territory")
    answer: Json = {"chance": blitz_chance(view, odds.source, odds.target, odds.keep)}
    rivals = view.enemy_neighbors(odds.source)
    answer["targets"] = {name: blitz_chance(view, odds.source, name, odds.keep) for name in rivals}
    attackers, defenders = max(view.armies[odds.source] - 1, 0), view.armies[odds.target]
    if odds.in_full and 0 < attackers <= _MOST_IN_FULL and 0 < defenders <= _MOST_IN_FULL:
        held_back = min(odds.keep - 1, attackers)
        answer["battle"] = battle_display(battle(attackers, defenders, hold_back=held_back))
        once = roll(min(odds.dice, attackers), min(defenders, MOST_DEFENSE_DICE))
        answer["roll"] = {"title": describe(once).title, "facts": describe(once).facts}
    return answer


def prompt_for(view: View, can_undo: bool) -> Prompt:
    sets = _sets(view) if holds_set(view.hand) else []
    prompt: Prompt = {"sets": sets, "asks": None, "can_undo": can_undo}
    if view.to_move != view.me or view.phase == "over":
        return prompt
    prompt["asks"] = view.phase
    if view.phase in ("setup", "reinforce"):
        prompt["place"] = options.placements(view)
        prompt["must_trade"] = view.must_trade
        prompt["income"] = _income(view) if view.phase == "reinforce" else []
    elif view.battle:
        source, target = view.battle.source, view.battle.target
        prompt["least"], prompt["most"] = view.battle.dice, options.spare_armies(view, source)
        if view.phase == "defend":
            prompt["keep"] = view.blitz_keep or 1
            prompt["chance"] = blitz_chance(view, source, target, prompt["keep"])
    else:
        armies, attacking, prompt["sources"] = view.armies, view.phase == "attack", {}
        for source, targets in observation_of(view).destinations().items():
            spare = options.spare_armies(view, source)
            chances = {t: win_chance(spare, armies[t]) if attacking else None for t in targets}
            prompt["sources"][source] = {
                "dice": options.most_dice(armies[source]),
                "most": spare,
                "targets": chances,
            }
    return prompt


def _sets(view: View) -> list[CardSet]:
    found = view.sets()[:_MOST_SETS_OFFERED]
    return [{"cards": each.cards, "armies": each.armies, "bonuses": each.bonuses} for each in found]


def _income(view: View) -> list[tuple[str, int]]:
    """Where the armies that are being placed came from."""
    traded = 0
    for event in observation_of(view).newest_events_first():
        if isinstance(event, events.Traded):
            traded += event.armies
        elif isinstance(event, events.Occupied):  # trading after an elimination brings no income
            return [("Cards", traded)] if traded else []
        elif isinstance(event, events.TurnBegan):
            break
    standings = observation_of(view).standings()
    holders = zip(view.board.continents.items(), standings.holders, strict=True)
    continents = [(name, each.bonus) for (name, each), holder in holders if holder == view.me]
    from_land = standings.income[view.me] - sum(bonus for _, bonus in continents)
    held = standings.territories[view.me]
    items = [(f"{held} {'territory' if held == 1 else 'territories'}", from_land), *continents]
    return [*items, ("Cards", traded)] if traded else items
