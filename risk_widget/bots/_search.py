"""The bot that searches."""

from typing import Any

from ..engine.core.layout import Boxed, Layout, State
from ..engine.core.moves import Move
from ..engine.inputs import named
from ..engine.view import View
from ._base import BuiltIn
from ._brain import Effort, new_brain, show
from .core.consult import DECIDE, consult
from .core.mind import Brain

LEVELS = {
    "easy": Effort(0, 0, is_careless=True),
    "medium": Effort(1500, 0),
    "hard": Effort(32_000, 1),
    "expert": Effort(300_000, 1),
}


class Search(BuiltIn):
    """Tries whole-turn plans against sampled cards, real dice and its rivals' replies.

    A level is a fixed amount of work, not of time, so a seed repeats a game.
    """

    _brain: Brain | None = None

    def __init__(self, level: str = "hard") -> None:
        self._level = named(level, LEVELS, "level")
        self._effort = LEVELS[self._level]

    @property
    def level(self) -> str:
        return self._level

    def start(self, view: View, seed: int) -> None:
        super().start(view, seed)
        self._brain = None

    def _usual_move(self, state: Boxed[State], layout: Boxed[Layout]) -> Move:
        # Taken while in use, so that a second thread gets its own.
        brain = vars(self).pop("_brain", None) or new_brain()
        show(brain, state, int(state[0].to_move), self._effort)
        move = consult(layout, brain, DECIDE, self._seed)
        self._brain = brain
        return move

    def __getstate__(self) -> dict[str, Any]:
        """A copy starts without a plan."""
        return {**vars(self), "_brain": None}

    def __repr__(self) -> str:
        return f"Search(level={self._level!r})"
