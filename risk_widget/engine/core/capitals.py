"""Picking capitals, between set-up and the first turn."""

from .compiler import compiled
from .journal import REVEALED, note
from .layout import CAPITAL, CAPITALS, FORTRESS, BoardData, State
from .turns import begin_turn, next_seat

FORTRESS_ARMIES = 3


@compiled
def begin_play(state: State, board: BoardData) -> None:
    if state.goal == CAPITALS or state.goal == FORTRESS:
        state.phase = CAPITAL
        state.turn = state.to_move = state.first
    else:
        begin_turn(state, board, state.first)


@compiled
def pick_capital(state: State, board: BoardData, territory: int) -> None:
    """Nothing shows on the board until the last seat has picked."""
    state.capital[state.turn] = territory
    state.turn = state.to_move = next_seat(state, state.turn)
    if state.turn != state.first:
        return
    armies = FORTRESS_ARMIES if state.goal == FORTRESS else 0
    for seat in range(state.seats):
        capital = state.capital[seat]
        if armies:
            state.armies[capital] += armies
            state.fortresses |= board.bit[capital]
        else:
            state.deck[capital] = 0
        note(state, REVEALED, seat, capital, armies, 0, 0)
    begin_turn(state, board, state.first)
