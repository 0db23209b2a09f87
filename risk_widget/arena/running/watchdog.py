"""A time limit on each of a bot's decisions.

It uses a thread and not an alarm signal, which Windows and Dask's worker threads do not have.
"""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

Answer = TypeVar("Answer")

_LONGEST_NAP = 0.05


class Abandoned(BaseException):
    """Ends the thread of a bot that ran out of time. `except Exception` does not catch it."""


class Overtime(TimeoutError):
    def __init__(self, seconds: float, stack: traceback.StackSummary | None = None) -> None:
        super().__init__(f"No answer within the limit of {seconds:g} s")
        self.stack = stack


class Watchdog:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        # The decision under way, by thread. Whichever side pops it owns the game from then on.
        self._asked_at: dict[threading.Thread, float] = {}

    def guarded(self, decide: Callable[..., Answer]) -> Callable[..., Answer]:
        def decide_in_time(*arguments: Any) -> Answer:
            thread = threading.current_thread()
            began = self._asked_at[thread] = perf_counter()
            try:
                answer = decide(*arguments)
            finally:
                if self._asked_at.pop(thread, None) is None:
                    raise Abandoned
            if perf_counter() - began > self._seconds:
                raise Overtime(self._seconds)
            return answer

        return decide_in_time

    def run(self, work: Callable[[], None]) -> None:
        """Do `work` on a thread, and raise Overtime if a guarded call in it does not return."""
        done, errors = threading.Event(), list[BaseException]()

        def work_and_report() -> None:
            try:
                work()
            except BaseException as error:
                errors.append(error)
            done.set()

        thread = threading.Thread(target=work_and_report, name="risk game", daemon=True)
        thread.start()
        try:
            while not done.wait(min(self._seconds / 2, _LONGEST_NAP)):
                self._check(thread)
        except BaseException:
            _stop(thread)
            raise
        if errors:
            raise errors.pop()

    def _check(self, thread: threading.Thread) -> None:
        began = self._asked_at.get(thread)
        if began is None or perf_counter() - began <= self._seconds:
            return
        frame = sys._current_frames().get(thread.ident or 0)
        stack = traceback.extract_stack(frame) if frame else None
        if self._asked_at.pop(thread, None) is not None:
            raise Overtime(self._seconds, stack)


class _Parked(BaseException):
    """Never finishes being raised, so nothing can catch it."""

    def __init__(self) -> None:
        threading.Event().wait()


def _stop(thread: threading.Thread) -> None:
    """Takes effect when the thread next runs Python code.

    A loop with a bare `except` would spin on, and slow other bots past their own time limits.
    """
    was_raised = threading.Event()

    class Stop(Abandoned):
        def __init__(self) -> None:
            was_raised.set()

    _raise_in(thread, Stop)
    if was_raised.wait(_LONGEST_NAP):
        thread.join(_LONGEST_NAP)
        _raise_in(thread, _Parked)


def _raise_in(thread: threading.Thread, error: type[BaseException]) -> None:
    if thread.ident and thread.is_alive():
        send = ctypes.pythonapi.PyThreadState_SetAsyncExc
        send(ctypes.c_ulong(thread.ident), ctypes.py_object(error))
