"""What a page shows of a fight and its odds. js/battle_board/types.js mirrors it."""

from collections import Counter
from collections.abc import Callable, Mapping

from ..arms import Fight, Odds, Unit
from ..arms.battles.fight import destroyed, fight_state, verdict
from ..arms.combat.fire import Side, minus, plus, strength, units_of
from ..arms.combat.stages import usual_losses
from ..arms.odds.landing import LandingOdds
from ..arms.units import capitalized_label
from ..drawing.report import describe
from .messages import Json

LOG_LINES_SHOWN = 80


def units_display(types: Mapping[str, Unit]) -> Json:
    return {
        name: {
            **vars(unit),
            "label": capitalized_label(name, 1),
            "plural": capitalized_label(name, 2),
        }
        for name, unit in types.items()
    }


def odds_display(work_out: Callable[[], Odds | LandingOdds], is_at_sea: bool = False) -> Json:
    try:
        odds = work_out()
    except ValueError as error:
        return {"trouble": str(error)}
    except Exception as error:  # a policy is the user's own code
        return {"trouble": f"The odds could not be worked out: {error!r}"}
    report, captures = describe(odds), odds.attacker_wins if is_at_sea else odds.attacker_captures
    return {
        "title": report.title,
        "captures": captures,
        "aim": "win" if is_at_sea else "capture",
        "shares": [captures, 1 - captures - odds.defender_wins, odds.defender_wins],
        "facts": report.facts,
        "costs": [odds.expected_attacker_cost, odds.expected_defender_cost],
        "chart": report.chart.as_data(),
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
    """Without its odds, which can be slow."""
    terms, at, hits, _ = fight_state(fight)
    is_aboard = at.stage in ("bombard", "coastal")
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
                "state": "sunk" if index in fight.sunk else "afloat" if is_aboard else "landed",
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
        "is_at_sea": terms.is_at_sea,
        "odds": None,
        "log": fight.log[-LOG_LINES_SHOWN:],
    }
