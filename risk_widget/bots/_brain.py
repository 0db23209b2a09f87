"""The search's memory, as Python holds it."""

from typing import NamedTuple

import numpy as np

from ..engine.core.layout import Boxed, State
from ._weights import trained
from .core.mind import MIND_DTYPE, MOST_CANDIDATES, Brain
from .core.plan import INTENT_DTYPE


class Effort(NamedTuple):
    work: int  # moves tried for a turn's first plan
    replies: int  # rounds of replies that each trial plays
    is_careless: bool = False


def new_brain() -> Brain:
    return Brain(np.zeros(1, MIND_DTYPE), np.zeros(MOST_CANDIDATES, INTENT_DTYPE), *trained())


def show(brain: Brain, state: Boxed[State], viewer: int, effort: Effort) -> None:
    """`state` has the viewer's hand, and no other secret."""
    minds = brain.minds
    minds["work"], minds["replies"], minds["is_careless"] = effort
    minds["seen"], minds["viewer"] = state, viewer
