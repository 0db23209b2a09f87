"""The bot that searches."""

from typing import NamedTuple

import numpy as np

from ..engine.core.layout import STATE_DTYPE, Boxed, Layout, State
from ..engine.core.moves import Move
from ..engine.inputs import named
from ..odds._battles import battle_table
from ._base import BuiltIn
from .core.decide import choose_by_search
from .core.playout import Workspace
from .core.tree import LINE_DTYPE, SCRATCH_STATES, Tree


class _Effort(NamedTuple):
    width: int  # lines kept at each depth
    depth: int  # conquests looked ahead
    blur: float  # how far it misjudges a position


LEVELS = {
    "easy": _Effort(1, 1, 0.12),
    "medium": _Effort(1, 3, 0.02),
    "hard": _Effort(4, 10, 0.0),
    "expert": _Effort(16, 20, 0.0),
}


def workspace(width: int) -> Workspace:
    slots = SCRATCH_STATES + 2 * width
    states, lines = np.empty(slots, STATE_DTYPE), np.empty(slots, LINE_DTYPE)
    return Workspace(np.empty(1, STATE_DTYPE), states, lines, battle_table())


class Search(BuiltIn):
    """Plans its turn by expectimax search over battles, with their exact chances.

    A level is a fixed amount of work, not of time, so a seed repeats a game on any machine.
    """

    def __init__(self, level: str = "hard") -> None:
        self._level = named(level, LEVELS, "level")

    @property
    def level(self) -> str:
        return self._level

    def _usual_move(self, state: Boxed[State], layout: Boxed[Layout]) -> Move:
        effort = LEVELS[self._level]
        _, states, lines, odds = workspace(effort.width)
        return choose_by_search(state, layout, Tree(states, lines, odds, *effort), self._seed)

    def __repr__(self) -> str:
        return f"Search(level={self._level!r})"
