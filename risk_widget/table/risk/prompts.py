"""What one player is told: their cards' worth and all that they may do. The page knows no rules."""

from ...drawing.report import describe
from ...engine import events, options
from ...engine.game import View
from ...engine.observation import holds_set
from ...engine.outcomes import DeclaredAttack, chances
from ...engine.public_state import setting_of
from ...engine.rules import FORTRESS_INCOME
from ...engine.setting import fortress_dice
from ...engine.view import observation_of
from ...inputs import count
from ...odds import Battle, battle, roll
from ...odds.battles import states_chart
from ...odds.dice import dice_note
from ..messages import Json
from .messages import CardSet, Odds, Prompt, Source

_MOST_IN_FULL = 500  # armies a side, which take a broker some 30 ms
_MOST_SETS_OFFERED = 2000  # more than a hand that is reached by play can hold
_MOST_LISTED = 64  # territories, as many as a page of release 3f841b9 can meet
_MOST_CONTINENTS_NAMED = 5


def blitz_chance(view: View, source: str, target: str, keep: int = 1) -> float:
    chance = setting_of(view).chances[target in options.fortresses(view)]
    return chance(max(0, view.armies[source] - keep), view.armies[target])


def battle_display(odds: Battle) -> Json:
    report = describe(odds)
    return {
        "title": report.title,
        "win": odds.win,
        "facts": report.facts[1:],
        "chart": report.chart.as_data(),
        "note": report.note,
    }


def _balanced_display(blitz: DeclaredAttack, true_chance: float) -> Json:
    ends = chances(blitz)
    left = [sum(end[side] * chance for end, chance in ends.items()) for side in (0, 1)]
    return {
        "win": sum(chance for (_, defenders), chance in ends.items() if not defenders),
        "facts": [
            ("Attackers left (mean)", f"{left[0]:.1f}"),
            ("Defenders left (mean)", f"{left[1]:.1f}"),
            ("Wins with true dice", f"{true_chance:.1%}"),
        ],
        "chart": states_chart(ends).as_data(),
        "note": f"A balanced blitz leaves out the unlikeliest results.{dice_note(blitz.in_use)}",
    }


def asked_odds(view: View, odds: Odds) -> Json:
    if odds.source not in view.armies or odds.target not in view.armies:
        raise ValueError("There is no such territory")
    if view.owner[odds.source] is None or view.owner[odds.target] is None:
        raise ValueError("There are odds only between armies that you can see")
    answer: Json = {"chance": blitz_chance(view, odds.source, odds.target, odds.keep)}
    rivals = [name for name in view.enemy_neighbors(odds.source) if view.owner[name] is not None]
    answer["targets"] = {name: blitz_chance(view, odds.source, name, odds.keep) for name in rivals}
    attackers, defenders = max(view.armies[odds.source] - 1, 0), view.armies[odds.target]
    if odds.in_full and 0 < attackers <= _MOST_IN_FULL and 0 < defenders <= _MOST_IN_FULL:
        held_back = min(odds.keep - 1, attackers)
        dice = view.rules.dice
        dice = fortress_dice(dice) if odds.target in options.fortresses(view) else dice
        answer["battle"] = battle_display(
            battle(attackers, defenders, hold_back=held_back, dice=dice)
        )
        if view.rules.balanced_blitz and held_back < attackers:
            blitz = DeclaredAttack(attackers, defenders, None, held_back, dice, setting_of(view))
            answer["battle"] |= _balanced_display(blitz, answer["battle"]["win"])
        once = roll(min(odds.dice, dice.attack, attackers), min(defenders, dice.defense), dice=dice)
        answer["roll"] = {"title": describe(once).title, "facts": describe(once).facts}
    return answer


def prompt_for(view: View, can_undo: bool) -> Prompt:
    sets = _sets(view) if holds_set(view.hand) else []
    prompt: Prompt = {"sets": sets, "asks": None, "can_undo": can_undo}
    if view.to_move != view.me or view.phase == "over":
        return prompt
    prompt["asks"] = view.phase
    if view.phase == "capital":
        prompt["capitals"] = view.territories()
    elif view.phase in options.PLACING:
        prompt["place"] = options.placements(view)
        prompt["must_trade"] = view.must_trade
        prompt["income"] = _income(view) if view.phase == "reinforce" else []
    elif view.battle:
        source, target = view.battle.source, view.battle.target
        prompt["least"], prompt["most"] = view.battle.dice, options.spare_armies(view, source)
        if view.phase == "defend":
            prompt["most_dice"] = options.most_defense_dice(view, target)
            prompt["keep"] = view.blitz_keep or 1
            prompt["chance"] = blitz_chance(view, source, target, prompt["keep"])
    else:
        prompt["sources"] = _sources(view)
        if any("reach" in source for source in prompt["sources"].values()):
            prompt["reachable"] = view.board.territories
    return prompt


def _sources(view: View) -> dict[str, Source]:
    """On a large map, naming every target of a fortification would take a megabyte."""
    armies, phase, sources = view.armies, view.phase, dict[str, Source]()
    is_large = len(armies) > _MOST_LISTED and phase != "attack"
    bits = {name: 1 << number for number, name in enumerate(armies)} if is_large else {}
    chances, fortresses = setting_of(view).chances, options.fortresses(view)
    for name, targets in observation_of(view).destinations().items():
        spare = options.spare_armies(view, name)
        dice = options.most_dice(view, name)
        source = sources[name] = {"dice": dice, "most": spare, "targets": {}}
        if is_large:
            source["reach"] = f"{sum(map(bits.__getitem__, targets)):x}"
        elif phase == "attack":
            source["targets"] = {t: chances[t in fortresses](spare, armies[t]) for t in targets}
        else:
            source["targets"] = dict.fromkeys(targets)
    return sources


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
    bonuses, held = sum(bonus for _, bonus in continents), standings.territories[view.me]
    if len(continents) > _MOST_CONTINENTS_NAMED:
        continents = [(f"{len(continents)} continents", bonuses)]
    if forts := sum(view.owner[name] == view.me for name in options.fortresses(view)):
        continents.append((count(forts, "capital", "capitals"), forts * FORTRESS_INCOME))
        bonuses += forts * FORTRESS_INCOME
    land, income = count(held, "territory", "territories"), standings.income[view.me]
    items = [(land, income - bonuses), *continents]
    if not income and bonuses < 0:  # penalties stop at nothing, so the parts would not add up
        items = [(f"{land}, after penalties", 0)]
    return [*items, ("Cards", traded)] if traded else items
