"""Getting SQLite's write-ahead log to the disk without making the event loop wait."""

import logging
import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

LOG = logging.getLogger("risk_widget.server")


class LogFlusher:
    """A checkpoint waits until the whole log is on the disk, and every room waits with it.

    So the log is flushed on a thread as it grows, which also leaves less for a power cut to lose.
    """

    def __init__(self, database: Path) -> None:
        # Closing the database's own file would give up SQLite's lock on it. The log has no lock.
        self._log = database.with_name(f"{database.name}-wal")
        self._thread = ThreadPoolExecutor(1, "risk-log-flusher")
        self._flushing: Future[None] | None = None
        self._flushed_changes, self._is_failing = 0, False

    def follow(self, changes: int) -> None:
        """Begin a flush if the database's count of changes has grown, unless one is under way."""
        if changes != self._flushed_changes and (not self._flushing or self._flushing.done()):
            self._flushing = self._thread.submit(self._flush, changes)

    def close(self) -> None:
        """Wait for a flush that is under way, since Windows cannot delete a log that is open."""
        self._thread.shutdown()

    def _flush(self, changes: int) -> None:
        try:
            with self._log.open("r+b", buffering=0) as log:
                os.fsync(log.fileno())
        except OSError as error:
            if not self._is_failing:
                LOG.error("%s could not be flushed to the disk: %s", self._log.name, error)
            self._is_failing = True
        else:
            self._flushed_changes, self._is_failing = changes, False
