"""The broker's own bots. They think in other processes, so that they hold up nobody's move."""

import asyncio
import itertools
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import psutil
from joblib.externals import loky

from ..bots.search import Search
from ..engine.actions import Action
from ..scheduling import Scheduler, Then
from ..table.referee import Decision

Result = TypeVar("Result")

LOG = logging.getLogger("risk_widget.server")
_IDLE_TIME = 600  # seconds, after which a worker leaves until it is needed again
_NICENESS = 10
_PLANS_KEPT = 128  # by a worker

MAP_WORKER = -1  # apart from the bots', so that no move waits for a drawing
REVIEW_WORKER, REPLAY_WORKER, CAMPAIGN_WORKER, ODDS_WORKER = -2, -3, -4, -5

_workers: dict[int, Executor] = {}
_next_worker = itertools.cycle(range(max(1, loky.cpu_count() - 1)))


def _begin_work(broker: int) -> None:
    def leave_with_broker() -> None:
        psutil.Process(broker).wait()
        os._exit(0)

    worker = psutil.Process()
    worker.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", worker.nice() + _NICENESS))
    threading.Thread(target=leave_with_broker, daemon=True).start()


class WorkerScheduler(Scheduler):
    """One room's. It keeps to one worker, where its bot remembers the plan for the turn."""

    def __init__(self, index: int | None = None) -> None:
        super().__init__()
        self._index = next(_next_worker) if index is None else index

    def background(self, work: Callable[[], Any], then: Then) -> None:
        try:
            outcome = self._submit(work)
        except OSError as error:  # no process can be started just now
            _workers.pop(self._index, None)
            (outcome := Future()).set_exception(error)
        on_the_loop: Any = asyncio.wrap_future(outcome)
        on_the_loop.add_done_callback(then)

    def _submit(self, work: Callable[[], Any]) -> "Future[Any]":
        with suppress(KeyError, BrokenExecutor):
            return _workers[self._index].submit(work)
        # Unlike the standard library's, these workers do not run the user's script again.
        _workers[self._index] = loky.ProcessPoolExecutor(
            1, timeout=_IDLE_TIME, initializer=_begin_work, initargs=[os.getpid()]
        )
        return _workers[self._index].submit(work)


async def result_from(index: int, failure: str, work: Callable[[], Result]) -> Result:
    """If the worker itself fails, a ValueError says so in the given words."""
    finished: asyncio.Queue[Future[Result]] = asyncio.Queue()
    WorkerScheduler(index).background(work, finished.put_nowait)
    try:
        return (await finished.get()).result()
    except (BrokenExecutor, OSError) as error:
        raise ValueError(f"{failure}. Try again") from error


class StandIn(NamedTuple):
    """It plays every seat of a room that neither a person nor the host's kernel plays."""

    invite: str
    level: str

    def decide(self, decision: Decision) -> Action:
        view, _ = decision.observation
        try:
            return _bot(self).act(view)
        except Exception:
            LOG.exception("The broker's bot failed, so the first legal move is made")
            action: Action = view.legal_actions()[0]
            return action

    def recover(self, decision: Decision, error: BaseException) -> bool:
        LOG.error("The broker's bot will be asked again: %r", error)
        return False


@lru_cache(maxsize=_PLANS_KEPT)
def _bot(stand_in: StandIn) -> Search:
    return Search(stand_in.level)
