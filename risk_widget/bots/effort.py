"""The search's memory, as Python holds it."""

from typing import NamedTuple

import numpy as np

from ..engine.core.layout import Boxed, State
from .core.plan import INTENT_DTYPE
from .core.search_state import MIND_DTYPE, MOST_CANDIDATES, Brain
from .core.value import AMONG_QUICK
from .weights import Weights, trained


class Effort(NamedTuple):
    work: int  # moves tried for a turn's first plan
    replies: int  # rounds of replies that each trial plays
    is_careless: bool = False
    network: int = AMONG_QUICK


def new_brain(weights: Weights | None = None) -> Brain:
    memory = np.zeros(1, MIND_DTYPE), np.zeros(MOST_CANDIDATES, INTENT_DTYPE)
    return Brain(*memory, *(weights or trained()))


def show(brain: Brain, state: Boxed[State], viewer: int, effort: Effort) -> None:
    """`state` has the viewer's hand, and no other secret."""
    minds = brain.minds
    minds["work"], minds["replies"], minds["is_careless"], minds["network"] = effort
    minds["seen"], minds["viewer"] = state, viewer
