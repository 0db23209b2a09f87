"""A trained policy in a bot's seat."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots.base import Bot
from ..engine.actions import Action
from ..engine.board import WORLD, Board
from ..engine.game import View
from ..inputs import flag, shown
from .encoding import Arrays, Encoding, EncodingName, GraphEncoding, checked_name, checked_number

_graph_of = lru_cache(maxsize=16)(GraphEncoding)


class PolicyBot(Bot):
    """`policy` takes a dict with an "observation" and an "action_mask".

    It returns an action's number, or a score for every action, of which the best legal one is
    played. `encoding` is the one that it learned with, such as `env.encoding`, or else a name that
    goes with `board` and `modes`. A graph plays on any board.

    With `batched`, the arrays have a first axis of games, and it returns an answer for each.
    An environment then asks it about all its games at once, and never copies it.
    """

    def __init__(
        self,
        policy: Callable[[Arrays], Any],
        board: Board | str = WORLD,
        *,
        modes: bool = False,
        encoding: Encoding | EncodingName = "flat",
        batched: bool = False,
    ) -> None:
        if not callable(policy):
            raise ValueError(f"A policy is a function of an observation, not {shown(policy)}")
        self.policy, self._is_batched = policy, flag(batched, "batched")
        if not isinstance(encoding, Encoding):
            is_flat = checked_name(encoding) == "flat"
            encoding = Encoding(board, modes=modes) if is_flat else GraphEncoding(board)
        self._flat = None if isinstance(encoding, GraphEncoding) else encoding

    def act(self, view: View) -> Action:
        if view.phase == "defend":  # the environments never ask
            return self._default(view)
        encoding = self._flat or _graph_of(view.board)
        seen = encoding.observe(view)
        masks = seen["action_mask"][None].copy()  # the policy may change what it is given
        answer = self.policy(_batch_of_one(seen) if self._is_batched else seen)
        return encoding.action(chosen(answer, masks, encoding)[0], view)


def _batch_of_one(seen: Any) -> Any:
    is_dict = isinstance(seen, dict)
    return {key: _batch_of_one(part) for key, part in seen.items()} if is_dict else seen[None]


def takes_batches(bot: Bot, encoding: Encoding) -> bool:
    """Whether a bot can be asked with an environment's own arrays."""
    if type(bot) is not PolicyBot or not bot._is_batched:  # noqa: SLF001
        return False
    own = bot._flat or _graph_of(encoding.board)  # noqa: SLF001
    return (type(own), own.board, own.modes) == (type(encoding), encoding.board, encoding.modes)


def chosen(answer: Any, masks: NDArray[np.int8], encoding: Encoding) -> list[int]:
    """A number for each row of masks, from a policy's answer."""
    answers, games = np.asarray(answer), len(masks)
    if answers.size == games:
        return [checked_number(number, encoding) for number in answers.ravel().tolist()]
    if answers.size != masks.size:
        each = f" for each of its {games} games" if games > 1 else ""
        raise ValueError(
            f"A policy returns one number or {encoding.actions} scores{each}, not {answers.size}"
        )
    # Even a score of minus infinity has to beat an action that is not legal.
    scores = np.maximum(answers.reshape(masks.shape), np.finfo(float).min, dtype=float)
    scores[masks == 0] = -np.inf
    if np.isnan(scores).any():
        raise ValueError("The policy gave a legal action a score of NaN")
    numbers: list[int] = scores.argmax(1).tolist()
    return numbers
