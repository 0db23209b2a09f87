"""The search's memory, as Python holds it."""

from typing import NamedTuple

import numpy as np

from ..engine.core.layout import Boxed, Layout, State, record_dtype
from .core.plan import Intent
from .core.search_state import MOST_CANDIDATES, SearchMemory, SearchState
from .core.value import AMONG_POLICIES
from .weights import Weights, trained


class Effort(NamedTuple):
    work: int  # moves tried for a turn's first plan
    replies: int  # rounds of replies that each trial plays
    is_careless: bool = False
    network: int = AMONG_POLICIES


def new_memory(layout: Layout, weights: Weights | None = None) -> SearchMemory:
    searches = np.zeros(1, record_dtype(SearchState, layout))
    candidates = np.zeros(MOST_CANDIDATES, record_dtype(Intent, layout))
    return SearchMemory(searches, candidates, *(weights or trained()))


def set_position(memory: SearchMemory, state: Boxed[State], viewer: int, effort: Effort) -> None:
    """`state` has the viewer's hand, and no other secret."""
    searches = memory.searches
    searches["work"], searches["replies"], searches["is_careless"], searches["network"] = effort
    searches["observed"], searches["viewer"] = state, viewer
