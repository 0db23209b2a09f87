"""Turns that are never begun, in a game that is played over days."""

from .bitsets import members
from .cards import capture_hand, discard_hand
from .compiler import compiled
from .journal import MISSED, REMOVED, note
from .land import is_standing, set_owner, sides_standing
from .layout import NEUTRAL, NONE, BoardData, State
from .missions import call_off_hunts
from .turns import pass_turn
from .victory import declare_winner, leader

MOST_MISSES = 3


@compiled
def _remove(state: State, board: BoardData, seat: int) -> None:
    state.standing ^= 1 << seat
    state.deferred[seat], heir = 0, NEUTRAL
    for ally in range(seat % state.sides, state.seats, state.sides):
        if heir == NEUTRAL and is_standing(state, ally):
            heir = ally
    note(state, REMOVED, seat, heir, state.hand_size[seat], 0, 0)
    for territory in members(state.held[seat]):
        set_owner(state, board, territory, heir)
    if heir == NEUTRAL:
        discard_hand(state, seat)
    else:
        capture_hand(state, seat, heir)
    call_off_hunts(state, seat, NONE)


@compiled
def miss_turn(state: State, board: BoardData) -> None:
    seat = state.turn
    note(state, MISSED, seat, state.reserve, 0, 0, 0)
    state.deferred[seat] += state.reserve
    state.misses[seat] += 1
    if state.misses[seat] == MOST_MISSES:
        _remove(state, board, seat)
    if sides_standing(state) == 1:
        declare_winner(state, leader(state))
    else:
        pass_turn(state, board)
