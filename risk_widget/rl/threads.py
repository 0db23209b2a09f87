"""Sharing one step of many games among threads."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from ..bots.core.learning.stepping import step_games

_GAMES_A_THREAD = 32  # with fewer, waking it costs more than it saves


class Stepping(NamedTuple):
    arguments: Any
    games: int
    helpers: list[Future[bool]]

    def finish(self) -> None:
        """Join in, and wait until every game has been stepped."""
        if not step_games(*self.arguments, self.games):
            for helper in self.helpers:
                helper.result()


class Threads:
    """The caller's own thread is one of `count`."""

    def __init__(self, count: int) -> None:
        self.count, self._pool = count, ThreadPoolExecutor(max(count - 1, 1), "risk environment")

    def begin(self, work: tuple[Any, ...], due: Any) -> Stepping:
        """Set the other threads going. `work` has the first arguments of `step_games`."""
        arguments: Any = *work, due, np.zeros(1, np.int64), np.zeros(1, np.int64)
        others = range(min(self.count, len(due) // _GAMES_A_THREAD) - 1)
        helpers = [self._pool.submit(step_games, *arguments, len(due)) for _ in others]
        if helpers:  # they cannot start until this thread lets go of Python's global lock
            step_games(*arguments, _GAMES_A_THREAD)
        return Stepping(arguments, len(due), helpers)

    def close(self) -> None:
        self._pool.shutdown()
        self.count = 1
