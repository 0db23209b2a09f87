"""The memory in which the core plays fast games."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..engine.core.compiler import address_of
from ..engine.core.layout import BoardData, Layout, record_dtype
from .core.playout import NO_MOVE, play_on
from .core.search_state import MOST_CANDIDATES, SearchMemory
from .core.seating import SEATING_DTYPE
from .effort import new_memory


class Records(NamedTuple):
    """Of one game."""

    states: memoryview  # the game, and room for a seat's view of it
    seating: memoryview
    search: SearchMemory | None


def new_records(layout: Layout, searches: bool) -> Records:
    states, seating = bytearray(2 * layout.state_dtype.itemsize), bytearray(SEATING_DTYPE.itemsize)
    return Records(
        memoryview(states), memoryview(seating), new_memory(layout) if searches else None
    )


class RecordArrays:
    """The records of many games: as arrays for the core, and `by_game` for a `FastGame`."""

    def __init__(self, layout: Layout, games: int) -> None:
        self.states = np.zeros((games, 2), layout.state_dtype)
        self.seatings = np.zeros(games, SEATING_DTYPE)
        self.search = new_memory(layout, games=games)
        self.by_game = [self._records(game) for game in range(games)]

    def _records(self, game: int) -> Records:
        searches, candidates, *weights = self.search
        own = searches[game : game + 1], candidates.reshape(-1, MOST_CANDIDATES)[game]
        states, seating = self.states[game], self.seatings[game : game + 1]
        return Records(
            states.view(np.uint8).data, seating.view(np.uint8).data, SearchMemory(*own, *weights)
        )


@cache
def play_on_address(layout: Layout) -> int:
    """Where other entry points find `play_on`."""
    arrays, boards = RecordArrays(layout, 1), np.zeros(1, record_dtype(BoardData, layout))
    return address_of(play_on, (arrays.states[0], boards, arrays.seatings, arrays.search, NO_MOVE))
