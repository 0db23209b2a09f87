"""Bots that do not search."""

from ..engine.core.layout import Boxed, State
from ..engine.core.moves import Move
from ..engine.setting import Setting
from .base import BuiltIn
from .core.random_policy import choose_at_random


class Random(BuiltIn):
    """Plays any legal action, with the least or the most of its amount."""

    def _default_move(self, state: Boxed[State], setting: Setting) -> Move:
        return choose_at_random(state, setting.data, self._seed)


class Greedy(BuiltIn):
    """Trades at once, piles armies on one front, and attacks whatever it outnumbers."""
