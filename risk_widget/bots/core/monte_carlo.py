"""Playing one position on many times, each with new dice and a new guess at what is hidden."""

from typing import Annotated, Any

import numpy as np

from ...engine.core.bitsets import size
from ...engine.core.cards import deal_unseen_hands
from ...engine.core.compiler import compiled, entry_point
from ...engine.core.guesses import guess
from ...engine.core.land import armies_in, same_side, side_land
from ...engine.core.layout import (
    MAX_SEATS,
    NEUTRAL,
    NONE,
    OVER,
    BoardData,
    Boxed,
    State,
    Stream,
    record_dtype,
)
from ...engine.core.moves import Move
from ...engine.core.streams import next_word
from .playout import NO_MOVE, PAUSED, play_on_at
from .search_state import SearchMemory
from .seating import Seating

NOBODY_WINS, BY_ARMIES, BY_TERRITORIES = range(3)  # how an unfinished game is shared out


class Rollouts:
    is_sampled: int  # whether the start is a view
    viewer: int
    sharing: int
    address: int  # of `play_on`
    stream: Stream
    wins: Annotated[Any, np.float64, MAX_SEATS]


ROLLOUTS_DTYPE = record_dtype(Rollouts)


@compiled
def _strength(state: State, sharing: int, land: int) -> int:
    return armies_in(state, land) if sharing == BY_ARMIES else size(land)


@compiled
def add_result(state: State, board: BoardData, rollouts: Rollouts) -> None:
    whole = _strength(state, rollouts.sharing, board.playable & ~state.held[NEUTRAL])
    for seat in range(state.seats):
        if state.phase == OVER:
            rollouts.wins[seat] += same_side(state, seat, state.turn)
        elif rollouts.sharing != NOBODY_WINS:
            rollouts.wins[seat] += (
                _strength(state, rollouts.sharing, side_land(state, seat)) / whole
            )


@compiled
def _begin(state: State, board: BoardData, seating: Seating, rollouts: Rollouts) -> None:
    """Each takes as many words as any other, so two actions can be tried on the same dice."""
    for word in range(4):
        state.dice_stream[word] = next_word(rollouts.stream) | 1
        state.deck_stream[word] = next_word(rollouts.stream) | 1
    for seat in range(state.seats):
        seating.seed[seat] = next_word(rollouts.stream)
    if rollouts.is_sampled:
        guess(state, board, rollouts.viewer, state.deck_stream)
        deal_unseen_hands(state, board, rollouts.viewer)


@entry_point
def play_rollouts(
    starts: Boxed[State],
    states: Any,
    boards: Boxed[BoardData],
    seatings: Boxed[Seating],
    memory: SearchMemory,
    records: Boxed[Rollouts],
    first: Move,
    count: int,
) -> None:
    """`first` is a legal move or NO_MOVE. The arguments before `records` are those of `play_on`."""
    board, seating, rollouts = boards[0], seatings[0], records[0]
    for _ in range(count):
        states[0], move, status = starts[0], first, PAUSED
        _begin(states[0], board, seating, rollouts)
        memory.searches[0].untouched = NONE  # so that no plan is left over from the last game
        while status == PAUSED:
            seating.logged = 0
            status = play_on_at(rollouts.address, (states, boards, seatings, memory, move))
            move = NO_MOVE
        add_result(states[0], board, rollouts)
