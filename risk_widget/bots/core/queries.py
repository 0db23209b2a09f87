"""Small questions about a position that the rollout policy and the value function both ask."""

from ...engine.core.bitsets import lowest, members
from ...engine.core.cards import MIXED_SET, rising_value
from ...engine.core.compiler import compiled
from ...engine.core.land import same_side, side_land
from ...engine.core.layout import NEUTRAL, BoardData, State

_USUAL_FIXED_SET = 0.85 * MIXED_SET


@compiled
def set_worth(state: State, board: BoardData, sets_later: int) -> float:
    if state.fixed_cards:
        return _USUAL_FIXED_SET
    return float(rising_value(state, board, sets_later) * state.has_cards)


@compiled
def largest_in(state: State, territories: int) -> int:
    largest = 0
    for territory in members(territories):
        largest = max(largest, state.armies[territory])
    return largest


@compiled
def rivals_of(state: State, seat: int) -> int:
    """The territories from which a seat can be attacked, and any that are not on the board."""
    return ~(side_land(state, seat) | state.held[NEUTRAL])


@compiled
def continents_of(state: State, board: BoardData, seat: int) -> int:
    """The territories of a seat's whole continents."""
    territories = 0
    for continent in range(board.continents):
        if not board.land[continent] & ~state.held[seat]:
            territories |= board.land[continent]
    return territories


@compiled
def bonus_denied_by(state: State, board: BoardData, territories: int) -> int:
    """The largest bonus that a rival would lose with one of some territories."""
    bonus_denied = 0
    for continent in range(board.continents):
        land = board.land[continent]
        if land & territories:
            holder = state.owner[lowest(land)]
            is_rival = holder != NEUTRAL and not same_side(state, state.turn, holder)
            if is_rival and not land & ~state.held[holder]:
                bonus_denied = max(bonus_denied, board.bonus[continent])
    return bonus_denied
