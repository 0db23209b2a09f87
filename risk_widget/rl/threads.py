"""Sharing one step of many games among threads."""

import os
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from ..bots.core.learning.coding import Coding
from ..bots.core.learning.stepping import UNCLAIMED, UNDER_WAY, Games, Outputs, Work, step_games

_CACHE_LINE = 8  # in words. Each counter has one to itself.
_ALL = 2**62


class Pace(NamedTuple):
    """In games."""

    a_claim: int
    a_thread: int  # with fewer, waking it costs more than it saves
    a_call: int  # on the caller's thread, which sees an interrupt only between calls


QUICK, SEARCHING = Pace(8, 32, _ALL), Pace(1, 1, 1)


class Stepping(NamedTuple):
    work: Work
    pace: Pace
    helpers: list[Future[int]]

    def finish(self) -> None:
        """Join in, and wait until every game has been stepped."""
        while (progress := step_games(self.work, 0, self.pace.a_call)) == UNCLAIMED:
            pass
        if progress == UNDER_WAY:
            for helper in self.helpers:
                helper.result()


class Threads:
    """The caller's own thread is one of `count`."""

    def __init__(self, count: int) -> None:
        self.count, self.pace = count, QUICK
        self._pools: dict[int, ThreadPoolExecutor] = {}  # by process, since a fork has no threads
        self._shared: deque[Work] = deque(maxlen=2)  # a step shares out at most two at a time

    def begin(self, task: tuple[Games, Coding, Any, Outputs], due: Any) -> Stepping:
        """Set the other threads going."""
        pace = self.pace
        count = min(self.count, len(due) // pace.a_thread) or 1
        counters = np.zeros((count + 1, _CACHE_LINE), np.int64)
        stepping = Stepping(work := Work(*task, due, pace.a_claim, counters), pace, [])
        if count > 1:
            self._shared.append(work)
            pool = self._pool()
            stepping.helpers.extend(pool.submit(step_games, work, n, _ALL) for n in range(1, count))
            # They cannot start until this thread lets go of Python's global lock.
            step_games(work, 0, pace.a_thread)
        return stepping

    def _pool(self) -> ThreadPoolExecutor:
        if (process := os.getpid()) not in self._pools:
            self._pools[process] = ThreadPoolExecutor(self.count - 1, "risk environment")
        return self._pools[process]

    def stop(self) -> None:
        """Leave any unclaimed games as they are, and wait until the threads have ended."""
        while self._shared:
            self._shared.pop().counters[:-1] = _ALL
        if pool := self._pools.get(os.getpid()):
            pool.shutdown()
        self._pools.clear()
