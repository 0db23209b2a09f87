"""Keeps bots' processes from one batch of deals to the next, in whichever process plays them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .pool import BotProcesses

_SECONDS_IDLE = 5  # a worker is not told that a tournament has ended

_idle: dict[BotProcesses, tuple[str, threading.Timer]] = {}
_lock = threading.Lock()


@contextmanager
def borrowed_processes(key: str, new: Callable[[], BotProcesses]) -> Iterator[BotProcesses]:
    """They are closed if the block fails, since a call may then be half done."""
    with _lock:
        if processes := next((each for each in _idle if _idle[each][0] == key), None):
            _idle.pop(processes)[1].cancel()
    processes = processes or new()
    try:
        yield processes
    except BaseException:
        processes.close()
        raise
    timer = threading.Timer(_SECONDS_IDLE, close_idle_processes, [key])
    timer.daemon = True
    with _lock:
        _idle[processes] = key, timer
    timer.start()


def close_idle_processes(key: str) -> None:
    with _lock:
        for processes in [each for each in _idle if _idle[each][0] == key]:
            _idle.pop(processes)[1].cancel()
            processes.close()
