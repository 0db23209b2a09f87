"""The decisions of a game that has been played, as rows for supervised learning."""

from typing import Any, NamedTuple

from ....engine.core.compiler import entry_point
from ....engine.core.layout import NONE, BoardData, Boxed, Ints
from ....engine.core.legality import refusal
from ....engine.core.play import apply, resolve_chance
from .action_numbers import number_for
from .coding import Coding
from .observing import observe


class Decisions(NamedTuple):
    """Arrays with a row for each."""

    features: Any
    masks: Any
    actions: Any
    seats: Any
    steps: Any


@entry_point
def encode_moves(
    states: Any,
    boards: Boxed[BoardData],
    coding: Coding,
    moves: Any,
    ends: Ints,
    decisions: Decisions,
    step: int,
    row: int,
) -> tuple[int, int]:
    """Play `moves` on from a step, and fill in rows, until either runs out or a move is refused.

    A seat's decisions are kept up to its step in `ends`. Returns the next step and the next row.
    """
    state, board = states[0], boards[0]
    while step < len(moves) and row < len(decisions.actions):
        move = moves[step, 0], moves[step, 1], moves[step, 2], moves[step, 3], moves[step, 4]
        if refusal(state, board, move):
            break
        seat, number = state.to_move, number_for(state, board, coding, move)
        if step < ends[seat] and number != NONE:
            observe(states, board, coding, seat, decisions.features[row], decisions.masks[row])
            decisions.actions[row], decisions.seats[row], decisions.steps[row] = number, seat, step
            row += 1
        apply(state, board, move)
        while state.awaits:
            resolve_chance(state, board, NONE)
        step += 1
    return step, row
