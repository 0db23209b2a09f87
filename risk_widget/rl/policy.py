"""A trained policy in a bot's seat."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..bots.base import Bot
from ..engine.actions import Action
from ..engine.board import WORLD, Board
from ..engine.game import View
from ..inputs import shown
from .encoding import Arrays, Encoding


class PolicyBot(Bot):
    """`policy` takes the environment's observation.

    It returns an action's number, or a score for every action, of which the best legal one is
    played. `modes` is that of the `Encoding` that it learned with.
    """

    def __init__(
        self, policy: Callable[[Arrays], Any], board: Board | str = WORLD, *, modes: bool = False
    ) -> None:
        if not callable(policy):
            raise ValueError(f"A policy is a function of an observation, not {shown(policy)}")
        self.policy, self._encoding = policy, Encoding(board, modes=modes)

    def act(self, view: View) -> Action:
        if view.phase == "defend":  # the environment never asks
            return self._default(view)
        observation = self._encoding.observe(view)
        legal = np.flatnonzero(observation["action_mask"])
        answer = np.asarray(self.policy(observation)).ravel()
        if len(answer) == 1:
            return self._encoding.action(answer[0], view)
        if len(answer) != self._encoding.actions:
            raise ValueError(
                f"A policy returns one number or {self._encoding.actions} scores, not {len(answer)}"
            )
        if np.isnan(answer[legal]).any():
            raise ValueError("The policy gave a legal action a score of NaN")
        return self._encoding.action(legal[answer[legal].argmax()], view)
