"""Sharing one step of many games among threads."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from ..bots.core.learning.coding import Coding
from ..bots.core.learning.stepping import Games, Outputs, Work, step_games

_GAMES_A_THREAD = 32  # with fewer, waking it costs more than it saves
_CACHE_LINE = 8  # in words. Each counter has one to itself.
_ALL = 2**62


class Stepping(NamedTuple):
    work: Work
    helpers: list[Future[bool]]

    def finish(self) -> None:
        """Join in, and wait until every game has been stepped."""
        if not step_games(self.work, 0, _ALL):
            for helper in self.helpers:
                helper.result()


class Threads:
    """The caller's own thread is one of `count`."""

    def __init__(self, count: int) -> None:
        self.count, self._pool = count, ThreadPoolExecutor(max(count - 1, 1), "risk environment")

    def begin(self, task: tuple[Games, Coding, Any, Outputs], due: Any) -> Stepping:
        """Set the other threads going."""
        count = min(self.count, len(due) // _GAMES_A_THREAD) or 1
        work = Work(*task, due, np.zeros((count + 1, _CACHE_LINE), np.int64))
        helpers = [self._pool.submit(step_games, work, n, _ALL) for n in range(1, count)]
        if helpers:  # they cannot start until this thread lets go of Python's global lock
            step_games(work, 0, _GAMES_A_THREAD)
        return Stepping(work, helpers)

    def close(self) -> None:
        self._pool.shutdown()
        self.count = 1
