"""Whole games that never leave the core."""

from ...engine.core.compiler import entry_point
from ...engine.core.layout import NONE, OVER, Boxed, Layout, State
from ...engine.core.legality import refusal
from ...engine.core.referee import apply, resolve_chance
from .greedy import greedy_move


@entry_point
def play_out_greedily(states: Boxed[State], boards: Boxed[Layout], max_rounds: int) -> int:
    """Play every seat as Greedy, with every move checked. Returns the number of turns."""
    state, board = states[0], boards[0]
    turns = 1
    while state.phase != OVER and state.round_number <= max_rounds:
        seat, move = state.turn, greedy_move(state, board)
        if refusal(state, board, move):
            raise AssertionError("Greedy chose an illegal move")
        apply(state, board, move)
        while state.awaits:
            resolve_chance(state, board, NONE)
        turns += state.turn != seat
    return turns
