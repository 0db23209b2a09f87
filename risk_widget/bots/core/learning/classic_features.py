"""The features that every encoding has. docs/encodings.md lists them.

Each function writes at a place in a row of zeros, and returns the place after its features.
"""

from typing import Any

from ....engine.core.bitsets import size
from ....engine.core.cards import MIXED_SET, rising_value
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, income, is_standing
from ....engine.core.layout import (
    DEFEND,
    HIDDEN,
    NEUTRAL,
    OCCUPY,
    OVER,
    WILD,
    BoardData,
    State,
)
from ....engine.core.sight import confides
from .scaling import put, squashed

TERRITORY_FEATURES = 5  # besides one for each seat
SEAT_FEATURES = 5
_PHASES, _SYMBOLS = OVER + 1, WILD + 1
TURN_FEATURES = _PHASES + _SYMBOLS + 11


@compiled
def write_territory(
    state: State, me: int, territory: int, slots: int, features: Any, at: int
) -> int:
    owner = state.owner[territory]
    if owner >= NEUTRAL:
        after_me = owner - me if owner >= me else owner - me + state.seats
        features[at + (slots if owner == NEUTRAL else after_me)] = 1.0
    is_battle = state.phase == DEFEND or state.phase == OCCUPY
    values = (
        squashed(state.armies[territory], 10),
        state.hands[me, territory],
        is_battle and territory == state.source,
        is_battle and territory == state.target,
    )
    return put(features, at + slots + 1, values)


@compiled
def write_seats(state: State, board: BoardData, me: int, slots: int, features: Any, at: int) -> int:
    for after_me in range(state.seats):
        seat = (me + after_me) % state.seats
        if is_standing(state, seat):
            knows_income = not state.held[HIDDEN] or confides(state, seat, me)
            values = (
                1.0,
                size(state.held[seat]) / board.territories,
                squashed(armies_in(state, state.held[seat]), 50),
                squashed(income(state, board, seat) if knows_income else 0, 10),
                squashed(state.hand_size[seat], 3),
            )
            put(features, at + SEAT_FEATURES * after_me, values)
    return at + SEAT_FEATURES * slots


@compiled
def _next_set_value(state: State, board: BoardData) -> int:
    if not state.has_cards:
        return 0
    return MIXED_SET if state.fixed_cards else rising_value(state, board, 0)


@compiled
def _write_hand(state: State, board: BoardData, me: int, features: Any, at: int) -> int:
    features[at + WILD] = state.hands[me, board.wild]
    for card in range(board.territories):
        if state.hands[me, card]:
            features[at + int(board.symbol[card])] += 1
    for symbol in range(_SYMBOLS):
        features[at + symbol] = squashed(int(features[at + symbol]), 2)
    return at + _SYMBOLS


@compiled
def write_turn(state: State, board: BoardData, me: int, features: Any, at: int) -> int:
    if state.phase < _PHASES:
        features[at + state.phase] = 1.0
    values = (
        state.to_move == me,
        squashed(max(state.reserve, 0), 10),
        state.neutral_reserve > 0,
        state.conquered,
        squashed(_next_set_value(state, board), 15),
        squashed(state.round_number, 20),
        state.fixed_cards,
        state.adjacent_fortify,
        state.trade_on_elimination,
        squashed(state.min_reinforcements, 3),
        squashed(state.territory_bonus, 2),
    )
    return put(features, _write_hand(state, board, me, features, at + _PHASES), values)
