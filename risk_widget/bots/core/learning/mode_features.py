"""What an encoding for the modes adds to the classic one. docs/encodings.md lists it."""

from typing import Any

from ....engine.core.bitsets import size
from ....engine.core.compiler import compiled
from ....engine.core.land import is_standing, same_side
from ....engine.core.layout import (
    CLAIM,
    COUNT,
    EACH,
    HIDDEN,
    MAX_SEATS,
    MOST_DICE,
    NOBODY,
    NONE,
    OTHERS,
    PERCENT,
    TARGET,
    UNSEEN,
    BoardData,
    State,
)
from ....engine.core.missions import named_land
from .coding import Coding
from .scaling import put, squashed

TERRITORY_FEATURES, SEAT_FEATURES = 6, 4
_PHASES, _GOALS = UNSEEN + 1 - CLAIM, PERCENT + 1
GAME_FEATURES = _PHASES + _GOALS + 19


@compiled
def _has_mission(state: State, me: int) -> bool:
    return state.missions[me, EACH] != 0


@compiled
def write_territory(
    state: State, board: BoardData, me: int, territory: int, features: Any, at: int
) -> int:
    bit, founder = board.bit[territory], NONE
    for seat in range(state.seats):
        founder = seat if state.capital[seat] == territory else founder
    is_frozen = not board.playable & bit
    values = (
        state.owner[territory] == HIDDEN,
        is_frozen,
        state.owner[territory] == NOBODY and not is_frozen,
        founder != NONE,
        founder != NONE and same_side(state, me, founder),
        _has_mission(state, me) and named_land(board, state.missions, me) & bit != 0,
    )
    return put(features, at, values)


@compiled
def write_seats(state: State, me: int, features: Any, at: int) -> int:
    for after_me in range(state.seats):
        seat = (me + after_me) % state.seats
        values = (
            is_standing(state, seat),
            seat != me and same_side(state, me, seat),
            _has_mission(state, me) and state.missions[me, TARGET] == seat,
            (seat - state.first) % state.seats / state.seats,
        )
        put(features, at + SEAT_FEATURES * after_me, values)
    return at + SEAT_FEATURES * MAX_SEATS


@compiled
def write_game(
    state: State, board: BoardData, coding: Coding, me: int, features: Any, at: int
) -> int:
    if state.phase >= CLAIM:
        features[at + state.phase - CLAIM] = 1.0
    features[at + _PHASES + state.goal] = 1.0
    land, limit = size(board.playable), state.round_limit
    is_counted = _has_mission(state, me) and state.missions[me, TARGET] == NONE
    values = (
        state.needed / (land if state.goal == PERCENT else MAX_SEATS),
        state.missions[me, COUNT] / land if is_counted else 0.0,
        1 - 1 / state.missions[me, EACH] if is_counted else 0.0,
        squashed(state.missions[me, OTHERS], 1),
        state.any_elimination,
        1 / (1 + limit - state.round_number) if limit else 0.0,
        state.scores_armies,
        state.fog,
        state.through_allies,
        not state.has_cards,
        coding.rule_features[0],
        coding.rule_features[1],
        state.most_fortifications > 1,
        state.fortifications / land,
        state.balanced_limit > 0,
        state.most_attack_dice / MOST_DICE,
        state.most_defense_dice / MOST_DICE,
        coding.rule_features[2],
        coding.rule_features[3],
    )
    return put(features, at + _PHASES + _GOALS, values)
