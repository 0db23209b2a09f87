"""Work that many changes can share."""

import threading
from collections.abc import Callable


class Later:
    """Runs a job on a thread, `delay` seconds after the first of any number of requests."""

    def __init__(self, delay: float, job: Callable[[], None]) -> None:
        self._delay, self._job = delay, job
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None

    def request(self) -> None:
        with self._lock:
            if not self._timer:
                self._timer = threading.Timer(self._delay, self._run)
                self._timer.daemon = False  # a pending save outlives the main thread
                self._timer.start()

    def _run(self) -> None:
        with self._lock:
            self._timer = None
        self._job()
