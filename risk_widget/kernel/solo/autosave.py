"""Keeping a table's autosave up to date, and offering to resume an earlier one."""

import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Protocol

from ...engine.board import Board
from ...scheduling import Debouncer, Scheduler
from ...table.referee import Referee
from ..failures import Failures
from ..messages import SavedGame
from ..pages import Pages
from ..saves import Saves

_DELAY = 0.2


class Saved(Protocol):
    """A table's game: Risk or a campaign."""

    has_moved: bool

    @property
    def referee(self) -> Referee[Any]: ...
    @property
    def is_over_for_player(self) -> bool: ...
    def encoded(self) -> bytes: ...


class Autosave:
    """`failures` hears of the writes that nobody is waiting for."""

    _all: ClassVar["weakref.WeakSet[Autosave]"] = weakref.WeakSet()

    def __init__(
        self,
        saves: Saves,
        scheduler: Scheduler,
        pages: Pages,
        failures: Failures,
        offers_resume: bool,
    ) -> None:
        self._saves, self.pages, self._failures = saves, pages, failures
        self.game: Saved | None = None
        self.path: Path = saves.new_autosave()
        self.saved_number: int | None = None  # of the last position that is safe in any file
        self.offers_resume = offers_resume
        self._offer: SavedGame | None = None
        self._soon = Debouncer(scheduler, _DELAY, self._write_or_report)
        self._writing = threading.Lock()
        self._all.add(self)

    def request(self) -> None:
        if self.game and self.game.has_moved:
            self._soon.request()

    def move_to_new_file(self) -> None:
        self.path = self._saves.new_autosave()

    def adopt(self, visitor: str | None) -> None:
        """Give a table that has no owner to its first visitor, with what was saved before."""
        if visitor and not self._saves.owner:
            self._saves.adopt(visitor)
            with self._writing:
                earlier = self.path
                self.move_to_new_file()
                with suppress(OSError):  # such as when nothing has been saved yet
                    earlier.replace(self.path)

    def take_over(self, path: Path) -> None:
        """Go on saving a resumed game where it was. A table that still has it gets a new file."""
        if self.game and self._saves.is_unfinished(path):
            for other in list(self._all):
                if other.path == path:
                    other.move_to_new_file()
            self.path, self.game.has_moved = path, True

    def set_aside(self, discard: bool) -> None:
        """Store a game that is about to be replaced. Raises OSError if moves would be lost."""
        try:
            self._write(set_aside=True)
        except (OSError, ValueError) as error:
            if self.game and self.game.referee.number != self.saved_number and not discard:
                cause = error.strerror if isinstance(error, OSError) else error
                raise OSError(
                    f"The game on the table could not be autosaved ({cause}), so it stays. Save it "
                    "elsewhere, or give it up with Start anyway or new_game(discard=True)"
                ) from error
            with suppress(OSError):
                self._saves.set_aside(self.path)
        self.move_to_new_file()
        self.offers_resume = False

    def _write_or_report(self) -> None:
        try:
            self._write(set_aside=False)
        except (OSError, ValueError) as error:
            self._failures.report("The game could not be autosaved. Save it from the menu.", error)

    def _write(self, set_aside: bool) -> None:
        with self.pages.lock:
            game, path = self.game, self.path
            if not game or not game.has_moved:
                return  # an untouched deal would only bury the games that matter
            content, number = game.encoded(), game.referee.number
            finished = set_aside or game.is_over_for_player
            # Writes keep their order, and a slow disk holds up no click.
            self._writing.acquire()
        try:
            self._saves.autosave(path, content, finished)
            self.saved_number = number
        finally:
            self._writing.release()

    def find_offer(self, board: Board | None) -> None:
        """Look for a game to resume, other than those that other tables show or offer."""
        if self.offers_resume and not self._offer:
            showing = [each for each in self._all if each.pages.open]
            offered = {each.offer["key"] for each in showing if each.offer}
            self._offer = self._saves.offer({each.path for each in showing}, offered, board)

    @property
    def offer(self) -> SavedGame | None:
        has_moved = self.game and self.game.has_moved
        return self._offer if self.offers_resume and not has_moved else None

    def decline_offer(self) -> None:
        if self.offer:
            path = self._saves.path_of(self.offer["key"])
            self._saves.decline(path)
            for other in list(self._all):  # the bots of a cell's earlier run would save it again
                if other.path == path and other.game:
                    other.game.has_moved = False
        self.offers_resume = False
