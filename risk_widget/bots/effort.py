"""The search's memory, as Python holds it."""

import math
from typing import NamedTuple

import numpy as np

from ..engine.core.layout import Boxed, Layout, State, record_dtype
from ..engine.numbering import Numbering
from .core.plan import Intent
from .core.search_state import MOST_CANDIDATES, SearchMemory, SearchState
from .weights import Weights, trained

# A move's time grows with these, as measured on grids and cliques. The world's cost is 262.
_BORDERS_A_CONTINENT, _WIDE_SLOWDOWN = 16, 3
_COST_AT_FULL_WORK = 3000


class Effort(NamedTuple):
    work: int  # moves tried for a turn's first plan
    replies: int  # rounds of replies that each trial plays
    carelessness: int = 0  # the percentage of its plans that it spoils
    style: int = 0  # the row of policies that it plays by

    def on(self, board: Numbering) -> "Effort":
        """This effort, with less work where moves are slow, so that a turn's time has a bound."""
        return self._replace(work=math.ceil(self.work * share_of_work(board)))


def share_of_work(board: Numbering) -> float:
    cost = board.borders + _BORDERS_A_CONTINENT * board.continents
    return min(1.0, _COST_AT_FULL_WORK / (cost * (_WIDE_SLOWDOWN if board.layout.is_wide else 1)))


def new_memory(layout: Layout, weights: Weights | None = None, games: int = 1) -> SearchMemory:
    searches = np.zeros(games, record_dtype(SearchState, layout))
    candidates = np.zeros(games * MOST_CANDIDATES, record_dtype(Intent, layout))
    return SearchMemory(searches, candidates, *(weights or trained()))


def set_position(memory: SearchMemory, state: Boxed[State], viewer: int, effort: Effort) -> None:
    """`state` has the viewer's hand, and no other secret."""
    searches = memory.searches
    searches["work"], searches["replies"], searches["carelessness"], searches["style"] = effort
    searches["observed"], searches["viewer"] = state, viewer
