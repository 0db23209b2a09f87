"""Bots that do not search."""

from ..engine.core.layout import Boxed, Layout, State
from ..engine.core.moves import Move
from .base import BuiltIn
from .core.random_policy import choose_at_random


class Random(BuiltIn):
    """Plays any legal action, with the least or the most of its amount."""

    def _usual_move(self, state: Boxed[State], layout: Boxed[Layout]) -> Move:
        return choose_at_random(state, layout, self._seed)


class Greedy(BuiltIn):
    """Trades at once, piles armies on one front, and attacks whatever it outnumbers."""
