"""What the battle board shows of a battle. js/battle_board/types.js mirrors it."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement

from ...arms import Battle, Fight, Odds, Rules
from ...arms.battles.fight import destroyed, fight_state, verdict
from ...arms.combat.fire import SIDES, Side, minus, plus, strength, units_of
from ...arms.combat.setup import MOST_SHIPS, MOST_UNITS, remote_guns
from ...arms.combat.stages import usual_losses
from ...arms.combat.terms import Terms
from ...arms.units import TRANSPORT_ROOM, capitalized_label, fighting_types, in_words
from ...drawing.report import describe
from ...table.messages import Json

LOG_LINES_SHOWN = 80


def units_display(rules: Rules) -> Json:
    return {
        name: {
            **vars(unit),
            "label": capitalized_label(name, 1),
            "plural": capitalized_label(name, 2),
        }
        for name, unit in rules.units.items()
    }


def odds_display(work_out: Callable[[], Odds]) -> Json:
    try:
        odds = work_out()
    except ValueError as error:
        return {"trouble": str(error)}
    except Exception as error:  # a policy is the user's own code
        return {"trouble": f"The odds could not be worked out: {error!r}"}
    report, captures = describe(odds), odds.attacker_captures
    return {
        "title": report.title,
        "captures": captures,
        "shares": [captures, 1 - captures - odds.defender_wins, odds.defender_wins],
        "facts": report.facts,
        "chart": report.chart.as_data(),
    }


def draft_display(battle: Battle) -> Json:
    """The keywords that the page edits."""
    names = list(fighting_types(battle.rules))
    orders = Terms(battle).orders
    return {
        "attacker": battle.attacker,
        "defender": battle.defender,
        "remote_artillery": remote_guns(battle),
        "transports": battle.transports,
        "battleships": battle.battleships,
        "coastal_targets": battle.coastal_targets,
        "keep_land_unit": battle.keep_land_unit,
        "aa_gun": battle.aa_gun,
        "cavalry_withdraws": bool(battle.cavalry_withdraws),
        "retreat_after_round": battle.retreat_after_round,
        **{f"{side}_order": [names[n] for n in orders[side].kinds] for side in SIDES},
    }


def setup_display(battle: Battle, draft: Json, failure: str | None) -> Json:
    """`draft` is what the page has set up, which is not `battle` if there is a `failure`."""
    rules, terms = battle.rules, Terms(battle)
    land = [name for name, unit in fighting_types(rules).items() if not unit.air]
    loads = [cargo for size in (1, 2) for cargo in combinations_with_replacement(land, size)]
    policies = callable(battle.cavalry_withdraws) or battle.retreat_when
    return {
        "draft": draft,
        "types": list(fighting_types(rules)),
        "limits": {"units": MOST_UNITS, "ships": MOST_SHIPS},
        "cargoes": [
            (cargo, in_words(Counter(cargo)))
            for cargo in loads
            if sum(rules.units[name].load for name in cargo) <= TRANSPORT_ROOM
        ],
        "targets": [] if failure else terms.targets,
        "can_fight": not failure,
        "can_aim": not failure and bool(battle.transports and terms.coastal_guns),
        "note": "A policy that was set in a cell also applies." if policies else "",
        "odds": {"trouble": failure} if failure else odds_display(battle.odds),
    }


def _stacks(fight: Fight, side: Side) -> list[Json]:
    """Each with the number that it needs, which is 0 if it cannot fire."""
    terms, at, *_ = fight_state(fight)
    groups = {"line": plus(at.defender, at.marked)}
    if side == "attacker":
        firing = minus(at.attacker, at.silent)
        groups = {"line": firing, "silent": at.silent, "outside": terms.remote}
    return [
        {
            "unit": unit,
            "number": number,
            "marked": fight.marked.get(unit, 0) if side == "defender" else 0,
            "needs": 0 if post == "silent" else strength(terms.rules.units[unit], side),
            "post": post,
        }
        for post, force in groups.items()
        for unit, number in units_of(terms.rules, force).items()
    ]


def _dice(fight: Fight) -> list[Json]:
    """The volleys of the latest round. The opening fire counts as part of the first."""
    latest = fight.volleys[-1].round if fight.volleys else 1
    return [volley._asdict() for volley in fight.volleys if volley.round == latest]


def fight_display(fight: Fight, names: dict[Side, str], territory: str | None) -> Json:
    terms, at, hits, _ = fight_state(fight)
    is_at_sea = at.stage in ("bombard", "coastal")
    places = {"withdraw": terms.setup.withdraw_to, "retreat": terms.setup.retreat_to}
    return {
        "territory": territory,
        "step": fight.step,
        "stage": fight.stage,
        "side": fight.side,
        "round": fight.round,
        "sides": {
            side: {"name": names[side], "stacks": _stacks(fight, side), "lost": lost}
            for side, lost in destroyed(fight).items()
        },
        "withdrawn": units_of(terms.rules, at.withdrawn),
        "retreated": fight.attacker if fight.retreated else {},
        "transports": [
            {
                "cargo": Counter(cargo),
                "state": "sunk" if index in fight.sunk else "afloat" if is_at_sea else "landed",
            }
            for index, cargo in enumerate(terms.setup.transports)
        ],
        "targets": at.targets if fight.stage == "coastal" else [],
        "guns": terms.coastal_guns,
        "battleships": terms.setup.battleships,
        "aa_gun": terms.setup.aa_gun,
        "volleys": _dice(fight),
        "to_roll": len(fight.to_roll),
        "to_lose": fight.to_lose,
        "usual_losses": units_of(terms.rules, usual_losses(terms, at, hits)),
        "places": places.get(fight.step),
        "verdict": verdict(fight) if fight.step == "over" else None,
        "odds": None if fight.step == "over" else odds_display(fight.odds),
        "log": fight.log[-LOG_LINES_SHOWN:],
    }
