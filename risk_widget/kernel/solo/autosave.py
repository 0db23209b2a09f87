"""Keeping one game's autosave up to date."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ...scheduling import Later
from .connection import Sitting
from .saves import Saves

_DELAY = 0.2


class Autosave:
    """`lock` is the table's. `on_failure` hears of the writes that nobody is waiting for."""

    def __init__(
        self,
        saves: Saves,
        sitting: Callable[[], Sitting | None],
        lock: threading.Condition,
        on_failure: Callable[[Exception], None],
    ) -> None:
        self._saves, self._sitting, self._lock, self._on_failure = saves, sitting, lock, on_failure
        self.path: Path = saves.new_autosave()
        self.saved_number: int | None = None  # of the last position that is safe in any file
        self._later, self._writing = Later(_DELAY, self._write_or_report), threading.Lock()

    def request(self) -> None:
        self._later.request()

    def move_to_new_file(self) -> None:
        self.path = self._saves.new_autosave()

    def change_owner(self) -> None:
        """Take along what was saved before the table knew whose it is."""
        with self._writing:
            earlier = self.path
            self.move_to_new_file()
            with suppress(OSError):  # such as when nothing has been saved yet
                earlier.replace(self.path)

    def set_aside(self, discard: bool) -> None:
        """Store a game that is about to be replaced. Raises OSError if moves would be lost."""
        try:
            self._write(set_aside=True)
        except (OSError, ValueError) as error:
            sitting = self._sitting()
            if sitting and sitting.table.number != self.saved_number and not discard:
                cause = error.strerror if isinstance(error, OSError) else error
                raise OSError(
                    f"The game on the table could not be autosaved ({cause}), so it stays. Save it "
                    "elsewhere, or give it up with Start anyway or new_game(discard=True)"
                ) from error
            with suppress(OSError):
                self._saves.set_aside(self.path)

    def _write_or_report(self) -> None:
        try:
            self._write(set_aside=False)
        except (OSError, ValueError) as error:
            self._on_failure(error)

    def _write(self, set_aside: bool) -> None:
        with self._lock:
            sitting, path = self._sitting(), self.path
            if not sitting or not sitting.table.human_has_moved:
                return  # an untouched deal would only bury the games that matter
            table, content = sitting.table, sitting.encoded()
            number, finished = table.number, set_aside or table.human_is_out or table.is_over
            # Writes keep their order, and a slow disk holds up no click.
            self._writing.acquire()
        try:
            self._saves.autosave(path, content, finished)
            self.saved_number = number
        finally:
            self._writing.release()
