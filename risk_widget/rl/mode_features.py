"""What an encoding for the modes adds to the classic one. docs/learning.md lists it."""

from typing import Any, get_args

from ..engine.game import View
from ..engine.opening import needed_to_win
from ..engine.public_state import CLASSIC_PHASES, PHASES, setting_of
from ..engine.rules import MAX_SEATS, Goal

TERRITORY_FEATURES, SEAT_FEATURES = 6, 4
OTHER_FEATURES = len(PHASES) - len(CLASSIC_PHASES) + len(get_args(Goal)) + 19


def squashed(number: Any, half: float) -> Any:
    """From 0 toward 1, and 1/2 at `half`."""
    return number / (number + half)


def mode_features(view: View) -> list[float]:
    return [*_land(view), *_seats(view), *_others(view)]


def _land(view: View) -> list[float]:
    capitals, mission, continents = view.capitals, view.mission, view.board.continents
    named = {
        t for name in (mission.continents if mission else ()) for t in continents[name].territories
    }
    frozen, founders = view.frozen, (view.me, *view.allies)
    return [
        feature
        for name, armies in view.armies.items()
        for feature in (
            armies is None,
            name in frozen,
            view.owner[name] is None and armies == 0 and name not in frozen,
            name in capitals,
            capitals.get(name) in founders,
            name in named,
        )
    ]


def _seats(view: View) -> list[float]:
    mission, features = view.mission, [0.0] * SEAT_FEATURES * MAX_SEATS
    for after_me in range(view.seats):
        seat, first = (view.me + after_me) % view.seats, after_me * SEAT_FEATURES
        features[first : first + SEAT_FEATURES] = (
            seat in view.standing,
            seat in view.allies,
            bool(mission and mission.target == seat),
            (seat - view.first) % view.seats / view.seats,
        )
    return features


def _others(view: View) -> list[float]:
    rules, mission, setting = view.rules, view.mission, setting_of(view)
    is_counted = mission and mission.target is None
    chance = setting.chances[0]
    return [
        *(phase == view.phase for phase in PHASES[len(CLASSIC_PHASES) :]),
        *(goal == rules.goal for goal in get_args(Goal)),
        needed_to_win(setting) / (setting.size if rules.goal == "percent" else MAX_SEATS),
        mission.territories / setting.size if mission and is_counted else 0,
        1 - 1 / mission.armies if mission and is_counted else 0,
        squashed(mission.others, 1) if mission else 0,
        rules.any_elimination,
        1 / (1 + rules.round_limit - view.round) if rules.round_limit else 0,
        rules.score == "armies",
        rules.fog,
        rules.through_allies,
        rules.cards == "none",
        rules.cards in ("capped", "slow"),
        rules.cards == "exponential",
        rules.fortify == "unlimited",
        view.fortifications / setting.size,
        rules.balanced_blitz,
        rules.dice.attack / 3,
        rules.dice.defense / 3,
        chance(1, 1),
        chance(10, 10),
    ]
