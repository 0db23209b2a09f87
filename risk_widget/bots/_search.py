"""The bot that searches."""

from typing import NamedTuple

import numpy as np

from ..engine.actions import Action
from ..engine.core.layout import STATE_DTYPE
from ..engine.inputs import named
from ..engine.seeds import seed_stream
from ..engine.translate import action_of
from ..engine.view import View
from ..odds._battles import battle_table
from ._base import BuiltIn
from .core.decide import choose_by_search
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


class Search(BuiltIn):
    """Plans its turn by expectimax search over battles, with their exact chances.

    A level is a fixed amount of work, not of time, so a seed repeats a game on any machine.
    """

    def __init__(self, level: str = "hard") -> None:
        self._level = named(level, LEVELS, "level")

    @property
    def level(self) -> str:
        return self._level

    def act(self, view: View) -> Action:
        state, (width, depth, blur) = view._known_state(), LEVELS[self._level]
        seed_stream(state[0].dice_stream, self._decision_seed(view), "blur")
        tree = Tree(
            states=np.empty(SCRATCH_STATES + 2 * width, STATE_DTYPE),
            lines=np.empty(SCRATCH_STATES + 2 * width, LINE_DTYPE),
            odds=battle_table(),
            width=width,
            depth=depth,
            blur=blur,
        )
        return action_of(choose_by_search(state, view.board._layout, tree), view.board)

    def __repr__(self) -> str:
        return f"Search(level={self._level!r})"
