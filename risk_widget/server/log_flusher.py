"""Getting SQLite's write-ahead log to the disk without making the event loop wait."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path


class LogFlusher:
    """A checkpoint waits until the whole log is on the disk, and every room waits with it.

    So the log is flushed on a thread as it grows, which also leaves less for a power cut to lose.
    """

    def __init__(self, database: Path) -> None:
        # Closing the database's own file would give up SQLite's lock on it. The log has no lock.
        self._log = database.with_name(f"{database.name}-wal")
        self._flushing: asyncio.Future[None] | None = None
        self._flushed_changes = 0

    def follow(self, changes: int) -> None:
        """Begin a flush if the database's count of changes has grown, unless one is under way."""
        if changes != self._flushed_changes and (not self._flushing or self._flushing.done()):
            self._flushed_changes = changes
            self._flushing = asyncio.get_running_loop().run_in_executor(None, self._flush)

    def _flush(self) -> None:
        # If this fails, SQLite's own flush at the next checkpoint does the work or reports why.
        with suppress(OSError), self._log.open("r+b", buffering=0) as log:
            os.fsync(log.fileno())
