"""Sharing the interpreter with a bot that is written in Python."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SLICE = 0.001  # seconds; Python's default is 0.005
_lock = threading.Lock()
_earlier_slices: list[float] = []


@contextmanager
def short_time_slices() -> Iterator[None]:
    """A click passes through several threads, and each waits out a busy bot's slice."""
    with _lock:
        _earlier_slices.append(sys.getswitchinterval())
        sys.setswitchinterval(min(_SLICE, _earlier_slices[0]))
    try:
        yield
    finally:
        with _lock:  # the last bot to finish restores what the first one found
            sys.setswitchinterval(_earlier_slices.pop())
