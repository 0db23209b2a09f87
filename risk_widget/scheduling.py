"""Running work later or in the background, with threads or without them."""

import asyncio
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

Job = Callable[[], None]
Then = Callable[["Future[Any]"], None]
_Task = tuple[Callable[[], Any], Then]

_SLICE = 0.001  # seconds; Python's default is 0.005
_slices_lock = threading.Lock()
_earlier_slices: list[float] = []


class Scheduler:
    """On threads. `lock` guards whatever the scheduler's jobs share with its owner."""

    def __init__(self) -> None:
        self.lock = threading.Condition()
        self._queues: dict[int, deque[_Task]] = {}  # by the thread that works through each

    def later(self, seconds: float, job: Job) -> None:
        timer = threading.Timer(seconds, job)
        timer.daemon = False  # a pending save outlives the main thread
        timer.start()

    def background(self, work: Callable[[], Any], then: Then) -> None:
        """Do `work` without the lock, and then hand its outcome to `then` with the lock held."""
        # ipykernel traces a thread's ancestors by their ids, and loops if an id comes round again.
        if (queue := self._queues.get(threading.get_ident())) is not None:
            queue.append((work, then))
        else:
            threading.Thread(target=self._work, args=[work, then], name="risk", daemon=True).start()

    def _work(self, work: Callable[[], Any], then: Then) -> None:
        queue = self._queues[threading.get_ident()] = deque([(work, then)])
        try:
            while queue:
                self._run(*queue.popleft())
        finally:
            del self._queues[threading.get_ident()]

    def _run(self, work: Callable[[], Any], then: Then) -> None:
        outcome: Future[Any] = Future()
        try:
            outcome.set_result(work())
        except BaseException as error:  # a user's bot may even call sys.exit()
            outcome.set_exception(error)
        with self.lock:
            self.lock.notify_all()  # those who wait wake up once the lock is free
            then(outcome)

    def run_due(self) -> None:
        """A chance to run jobs, for a scheduler that has no other."""

    def wait_for(self, is_done: Callable[[], object], timeout: float | None = None) -> bool:
        with self.lock:
            if not is_done() and threading.get_ident() in self._queues:
                raise RuntimeError("wait() was called during a bot's move, and would never return")
            return self._wait(is_done, timeout)

    def _wait(self, is_done: Callable[[], object], timeout: float | None) -> bool:
        return bool(self.lock.wait_for(is_done, timeout))


class LoopScheduler(Scheduler):
    """Without threads. Jobs run one at a time on the event loop, or in a cell that waits."""

    def __init__(self) -> None:
        super().__init__()
        self._due: dict[Job, float] = {}

    def later(self, seconds: float, job: Job) -> None:
        def run_once() -> None:
            if self._due.pop(run_once, None) is not None:
                job()

        self._due[run_once] = time.monotonic() + seconds
        with suppress(RuntimeError):  # there is no loop in a script
            asyncio.get_running_loop().call_later(seconds, run_once)

    def background(self, work: Callable[[], Any], then: Then) -> None:
        self.later(0, lambda: self._work(work, then))

    def run_due(self) -> None:
        for job in [job for job, due in self._due.items() if due <= time.monotonic()]:
            job()

    def _wait(self, is_done: Callable[[], object], timeout: float | None) -> bool:
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while not is_done() and self._due and time.monotonic() < deadline:
            time.sleep(max(0, min(deadline, *self._due.values()) - time.monotonic()))
            self.run_due()
        return bool(is_done())


@cache
def has_threads() -> bool:
    try:
        threading.Thread().start()
    except RuntimeError:  # as in JupyterLite
        return False
    return True


def default_scheduler() -> Scheduler:
    return Scheduler() if has_threads() else LoopScheduler()


class Debouncer:
    """Runs a job once, `delay` seconds after the first of any number of requests."""

    def __init__(self, scheduler: Scheduler, delay: float, job: Job) -> None:
        self._scheduler, self.delay, self._job = scheduler, delay, job
        self._is_pending = False

    def request(self) -> None:
        if not self._is_pending:
            self._is_pending = True
            self._scheduler.later(self.delay, self._run)

    def _run(self) -> None:
        self._is_pending = False
        self._job()


@contextmanager
def short_time_slices() -> Iterator[None]:
    """A click passes through several threads, and each waits out a busy bot's slice."""
    with _slices_lock:
        _earlier_slices.append(sys.getswitchinterval())
        sys.setswitchinterval(min(_SLICE, _earlier_slices[0]))
    try:
        yield
    finally:
        with _slices_lock:  # the last bot to finish restores what the first one found
            sys.setswitchinterval(_earlier_slices.pop())
