"""Who plays each seat of a game that stays in the core, and how they have done."""

from typing import Annotated, Any

import numpy as np

from ...engine.core.compiler import compiled
from ...engine.core.land import is_standing, same_side
from ...engine.core.layout import MAX_SEATS, OVER, Grid, PerSeat, State, Stream, record_dtype
from ...engine.core.victory import side_score

GREEDY, RANDOM, SEARCH, FORFEITED = range(4)  # a seat's policy
LOG_ROWS, MOVE_WIDTH = 256, 5
_FORFEITED, _OUT, _STANDING, _WON = range(4)  # how a seat has ended, from the worst


class Seating:
    max_rounds: int
    last_turns: int  # of the round after those
    ignored_sides: int  # one bit each. Play stops when only they are left.
    is_timed: int  # reading the clock takes Python's global lock
    policy: PerSeat
    asked_in: PerSeat  # the phases, one bit each, in which Python decides instead
    seed: PerSeat
    work: PerSeat
    replies: PerSeat
    carelessness: PerSeat
    style: PerSeat
    address: PerSeat  # of the entry point that decides for a Search

    turns: PerSeat
    seconds: Annotated[Any, np.float64, MAX_SEATS]
    outlasted: PerSeat  # the seats that went out before it or, if it forfeited, that did so
    place: PerSeat  # from 1, once play has stopped
    counted_turn: int
    stream: Stream
    logged: int
    log: Annotated[Grid, np.int64, LOG_ROWS, MOVE_WIDTH]


SEATING_DTYPE = record_dtype(Seating)


@compiled
def _finish(state: State, seating: Seating, seat: int) -> tuple[int, int, int]:
    """The higher, the better."""
    if seating.policy[seat] == FORFEITED:
        return _FORFEITED, seating.outlasted[seat], 0
    if not is_standing(state, seat):
        return _OUT, seating.outlasted[seat], 0
    if state.phase == OVER and same_side(state, seat, state.turn):
        return _WON, 0, 0
    score, tie_break = side_score(state, seat)
    return _STANDING, score, tie_break


@compiled
def _side_finish(state: State, seating: Seating, side: int) -> tuple[int, int, int]:
    best = _finish(state, seating, side)
    for seat in range(side + state.sides, state.seats, state.sides):
        finish = _finish(state, seating, seat)
        best = finish if finish > best else best
    return best


@compiled
def award_places(state: State, seating: Seating) -> None:
    """A team shares one place, and so do sides that tie."""
    for seat in range(state.seats):
        own, seating.place[seat] = _side_finish(state, seating, seat % state.sides), 1
        for side in range(state.sides):
            seating.place[seat] += _side_finish(state, seating, side) > own
