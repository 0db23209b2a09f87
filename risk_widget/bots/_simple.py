"""Bots that do not search."""

import random

from ..engine.actions import Action
from ..engine.translate import action_of
from ..engine.view import View
from ._base import BuiltIn
from .core.greedy import choose_greedily


class Random(BuiltIn):
    """Plays any one of the listed legal actions."""

    def act(self, view: View) -> Action:
        return random.Random(self._decision_seed(view)).choice(view.legal_actions())


class Greedy(BuiltIn):
    """Trades at once, piles armies on one front, and attacks whatever it outnumbers."""

    def act(self, view: View) -> Action:
        self._check_turn(view)
        return action_of(choose_greedily(view._known_state(), view.board._layout), view.board)
