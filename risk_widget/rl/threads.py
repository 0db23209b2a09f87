"""Sharing one step of many games among threads."""

import os
import threading
import time
import weakref
from collections import deque
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from ..bots.core.learning.coding import Coding
from ..bots.core.learning.stepping import DONE, TAKEN, UNDER_WAY, Games, Outputs, Work, step_games

_CACHE_LINE = 8  # in words. Each counter has one to itself.
_ALL = 2**62
_NAP = 0.0001  # seconds


class Pace(NamedTuple):
    """In games."""

    a_claim: int
    a_thread: int  # with fewer, waking it costs more than it saves
    a_call: int  # on the caller's thread, which sees an interrupt only between calls


QUICK, SEARCHING = Pace(8, 32, _ALL), Pace(1, 1, 1)


class _Helper(threading.Thread):
    """It has a bare queue, because an executor's futures would cost a tenth of a step."""

    def __init__(self, number: int) -> None:
        super().__init__(name="risk environment", daemon=True)
        self.number, self.process = number, os.getpid()
        self.queue: SimpleQueue[Work | None] = SimpleQueue()

    def run(self) -> None:
        while work := self.queue.get():
            step_games(work, self.number, _ALL)


class Threads:
    """The caller's own thread is one of `count`."""

    def __init__(self, count: int) -> None:
        self.count, self.pace = count, QUICK
        self._helpers: list[_Helper] = []
        self._shared: deque[Work] = deque(maxlen=2)  # a step shares out two at most at a time
        weakref.finalize(self, _dismiss, self._helpers)

    def begin(self, task: tuple[Games, Coding, Any, Outputs], due: Any) -> Work:
        """Set the other threads going."""
        count = min(self.count, len(due) // self.pace.a_thread) or 1
        work = Work(*task, due, self.pace.a_claim, np.zeros((count + 1, _CACHE_LINE), np.int64))
        if count > 1:
            self._shared.append(work)
            for helper in self._started(count - 1):
                helper.queue.put(work)
            # They cannot begin until this thread lets go of Python's global lock.
            step_games(work, 0, self.pace.a_thread)
        return work

    def _started(self, count: int) -> list[_Helper]:
        helpers = self._helpers
        if helpers and helpers[0].process != os.getpid():  # a fork has no threads
            helpers.clear()
        while len(helpers) < count:
            (helper := _Helper(len(helpers) + 1)).start()
            helpers.append(helper)
        return helpers[:count]

    def finish(self, work: Work) -> None:
        """Join in, and wait until every game has been stepped."""
        while (progress := step_games(work, 0, self.pace.a_call)) != DONE:
            if progress == UNDER_WAY:
                time.sleep(_NAP)
                if not all(helper.is_alive() for helper in self._helpers):
                    raise RuntimeError("One of the environment's threads has failed")

    def stop(self) -> None:
        """Leave any unclaimed games as they are, and wait until the threads have ended."""
        while self._shared:
            self._shared.pop().counters[:-1, TAKEN] = _ALL
        _dismiss(self._helpers)
        while self._helpers:
            self._helpers[-1].join()
            self._helpers.pop()


def _dismiss(helpers: list[_Helper]) -> None:
    for helper in helpers:
        helper.queue.put(None)
