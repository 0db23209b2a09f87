"""A seat's observation as a row of features and a mask, and the entry points for one position."""

from typing import Any

from ....engine.core.compiler import compiled, entry_point
from ....engine.core.layout import NONE, BoardData, Boxed, State
from ....engine.core.legality import refusal
from ....engine.core.moves import Move
from ....engine.core.sight import conceal
from . import classic_features as classic
from . import graph_features as graph
from . import mode_features as modes
from .action_numbers import move_for, number_for, write_mask
from .coding import Coding


@compiled
def _write_features(state: State, board: BoardData, coding: Coding, me: int, features: Any) -> None:
    """A graph keeps all of a territory's features together, and the flat encoding does not."""
    for index in range(len(features)):
        features[index] = 0.0
    at = 0
    for territory in range(board.territories):
        at = classic.write_territory(state, me, territory, coding.seat_slots, features, at)
        if coding.is_graph:
            at = modes.write_territory(state, board, me, territory, features, at)
            at = graph.write_territory(state, board, me, territory, features, at)
    at = classic.write_seats(state, board, me, coding.seat_slots, features, at)
    at = classic.write_turn(state, board, me, features, at)
    if coding.has_modes:
        for territory in range(0 if coding.is_graph else board.territories):
            at = modes.write_territory(state, board, me, territory, features, at)
        at = modes.write_seats(state, me, features, at)
        modes.write_game(state, board, coding, me, features, at)


@compiled
def observe(
    states: Any, board: BoardData, coding: Coding, seat: int, features: Any, mask: Any
) -> None:
    """`states` has a whole game, and room for a seat's view of it."""
    if coding.has_secrets:
        states[1] = states[0]
        conceal(states[1], board, seat)
    known = states[int(coding.has_secrets)]
    _write_features(known, board, coding, seat, features)
    write_mask(known, board, coding, seat, mask)


@entry_point
def encode(
    known: Boxed[State], boards: Boxed[BoardData], coding: Coding, seat: int, row: Any, mask: Any
) -> None:
    """All that the state shows of the board, with one seat's hand and mission."""
    _write_features(known[0], boards[0], coding, seat, row)
    write_mask(known[0], boards[0], coding, seat, mask)


@entry_point
def find_move(
    known: Boxed[State], boards: Boxed[BoardData], coding: Coding, seat: int, number: int
) -> Move:
    return move_for(known[0], boards[0], coding, seat, number)


@entry_point
def find_number(
    known: Boxed[State], boards: Boxed[BoardData], coding: Coding, move: Move
) -> tuple[int, int]:
    """The reason why the move is not legal, or else 0 and its nearest number."""
    reason = refusal(known[0], boards[0], move)
    return reason, NONE if reason else number_for(known[0], boards[0], coding, move)
