"""What the battle board shows of a battle. js/battle_board/types.js mirrors it."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement

from ...arms import Battle, Fight, Odds, Rules
from ...arms.combat.fire import Side, having, minus, plus, units_of
from ...arms.combat.stages import OPENING
from ...arms.combat.terms import MOST_SHIPS, MOST_UNITS
from ...arms.units import TRANSPORT_ROOM, Units, in_words, label
from ...table.messages import Json

SIDES: tuple[Side, ...] = ("attacker", "defender")
LOG_LINES_SHOWN = 80


def _title(unit: str, number: int) -> str:
    text = label(unit, number)
    return text[0].upper() + text[1:]


def units_view(rules: Rules) -> Json:
    return {
        name: {**vars(unit), "label": _title(name, 1), "plural": _title(name, 2)}
        for name, unit in rules.units.items()
    }


def odds_view(work_out: Callable[[], Odds]) -> Json:
    try:
        odds = work_out()
    except ValueError as error:
        return {"trouble": str(error)}
    except Exception as error:  # a policy is the user's own code
        return {"trouble": f"The odds could not be worked out: {error!r}"}
    return {
        "title": odds._title(),
        "captures": odds.attacker_captures,
        "shares": [
            odds.attacker_captures,
            1 - odds.attacker_captures - odds.defender_wins,
            odds.defender_wins,
        ],
        "facts": odds._facts(),
        "chart": odds._chart().as_data(),
    }


def draft_of(battle: Battle) -> Json:
    """The keywords that the page edits."""
    names = list(battle.rules._fighting)
    guns = battle.remote_artillery
    return {
        "attacker": battle.attacker,
        "defender": battle.defender,
        "remote_artillery": guns if isinstance(guns, dict) else {"artillery": guns},
        "transports": battle.transports,
        "battleships": battle.battleships,
        "coastal_targets": battle.coastal_targets,
        "keep_land_unit": battle.keep_land_unit,
        "aa_gun": battle.aa_gun,
        "cavalry_withdraws": bool(battle.cavalry_withdraws),
        "retreat_after_round": battle.retreat_after_round,
        **{f"{side}_order": [names[n] for n in battle._orders[side].kinds] for side in SIDES},
    }


def setup_view(battle: Battle, draft: Json, trouble: str | None) -> Json:
    """`draft` is what the page has set up, which is not `battle` if there is trouble with it."""
    rules = battle.rules
    land = [name for name, unit in rules._fighting.items() if not unit.air]
    loads = [cargo for size in (1, 2) for cargo in combinations_with_replacement(land, size)]
    policies = callable(battle.cavalry_withdraws) or battle.retreat_when
    return {
        "draft": draft,
        "types": list(rules._fighting),
        "limits": {"units": MOST_UNITS, "ships": MOST_SHIPS},
        "cargoes": [
            (cargo, in_words(Counter(cargo)))
            for cargo in loads
            if sum(rules.units[name].load for name in cargo) <= TRANSPORT_ROOM
        ],
        "targets": [] if trouble else battle._targets,
        "can_fight": not trouble,
        "can_aim": not trouble and bool(battle.transports and battle._coastal_guns),
        "note": "A policy that was set in a cell also applies." if policies else "",
        "odds": {"trouble": trouble} if trouble else odds_view(battle.odds),
    }


def _stacks(fight: Fight, side: Side) -> list[Json]:
    """Each with the number that it needs, which is 0 if it cannot fire."""
    terms, at, rules = fight._terms, fight._at, fight._terms.rules
    if side == "attacker":
        groups = [
            ("line", minus(at.attacker, at.silent)),
            ("silent", at.silent),
            ("outside", terms._remote),
        ]
    else:
        groups = [("line", plus(at.defender, at.marked))]
    value = "attack" if side == "attacker" else "defense"
    return [
        {
            "unit": unit,
            "number": number,
            "marked": fight.marked.get(unit, 0) if side == "defender" else 0,
            "needs": 0 if post == "silent" else getattr(rules.units[unit], value),
            "post": post,
        }
        for post, force in groups
        for unit, number in units_of(rules, force).items()
    ]


def _dice(fight: Fight) -> list[Json]:
    """The volleys of the opening until the first round is over, and then of the latest round."""
    latest = fight.volleys[-1].round if fight.volleys else 1
    return [volley._asdict() for volley in fight.volleys if volley.round == latest]


def only_choice(fight: Fight) -> bool:
    """Whether the hits leave their owner nothing to decide."""
    if len(fight.to_lose) != 1:
        return False
    rules, force = fight._terms.rules, fight._exposed
    air = having(rules, force, "air")
    return all(
        lost in (0, sum(part)) or sum(map(bool, part)) == 1
        for lost, part in zip(fight.to_lose[0], (minus(force, air), air), strict=True)
    )


def fight_view(fight: Fight, names: dict[Side, str], territory: str | None) -> Json:
    terms, at = fight._terms, fight._at
    is_at_sea = at.stage in OPENING[:2]
    places = {"withdraw": terms.withdraw_to, "retreat": terms.retreat_to}.get(fight.step)
    withdrawn: Units = units_of(terms.rules, at.withdrawn)
    return {
        "territory": territory,
        "step": fight.step,
        "stage": fight.stage,
        "side": fight.side,
        "round": fight.round,
        "sides": {
            side: {"name": names[side], "stacks": _stacks(fight, side), "lost": lost}
            for side, lost in fight._destroyed.items()
        },
        "withdrawn": withdrawn,
        "retreated": fight.attacker if fight.retreated else {},
        "transports": [
            {
                "cargo": Counter(cargo),
                "state": "sunk" if index in fight.sunk else "afloat" if is_at_sea else "landed",
            }
            for index, cargo in enumerate(terms.transports)
        ],
        "targets": at.targets if fight.stage == "coastal" else [],
        "guns": terms._coastal_guns,
        "battleships": terms.battleships,
        "aa_gun": terms.aa_gun,
        "volleys": _dice(fight),
        "to_roll": len(fight.to_roll),
        "to_lose": fight.to_lose,
        "usual_losses": fight._units(fight._usual_losses()) if fight.to_lose else {},
        "places": places,
        "verdict": fight._verdict() if fight.step == "over" else None,
        "odds": None if fight.step == "over" else odds_view(fight.odds),
        "log": fight.log[-LOG_LINES_SHOWN:],
    }
