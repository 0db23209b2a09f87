"""The life of a solo table: its present game, the games before it, and their autosaves."""

import os
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

import msgspec

from ...bots.base import Bot
from ...bots.compiling import RULES, compilation_for
from ...engine import record
from ...engine.errors import BadRecord
from ...engine.game import Game
from ...table.requests import Hello
from ...table.risk.positions import Json
from ...table.solo import SoloTable
from .. import lineup
from ..failures import Troubles, trouble
from .autosave import Autosave
from .connection import Sitting
from .saves import Saves


class Host:
    """One lock guards everything here. The two callbacks are called with it held."""

    _all: ClassVar["weakref.WeakSet[Host]"] = weakref.WeakSet()

    def __init__(self, own_bots: Sequence[Bot], offers_resume: bool) -> None:
        self.own_bots = own_bots
        self.lock = threading.Condition()
        self.on_new_game: Callable[[], None] = lambda: None
        self.on_change: Callable[[], None] = lambda: None
        self.sitting: Sitting | None = None
        self.games = 0  # that have been seated
        self.troubles = Troubles()
        self.always_defend_most = False
        self.pages: set[str] = set()  # the views that are showing this table
        self.greetings = 0  # the views that ever have
        self.origin: str | None = None
        self.zone: str | None = None
        self.saves = Saves()
        self._autosave = Autosave(
            self.saves, lambda: self.sitting, self.lock, self._report_autosave
        )
        self._paused: lineup.Stored | None = None
        self._offers_resume = offers_resume
        self._offer: Json | None = None
        self._all.add(self)

    @property
    def trouble(self) -> Json | None:
        return self.troubles.shown

    @property
    def autosave_path(self) -> Path:
        return self._autosave.path

    def open(self, first_game: Callable[[], Game], bots: list[Bot]) -> None:
        """Seat the first game: at once, or from a thread if the rules must be compiled first."""

        def seat() -> None:
            RULES.wait()
            RULES.load()
            with self.lock:
                self.seat(first_game(), bots)

        def seat_in_background() -> None:
            try:
                seat()
            except Exception as error:
                self.report(trouble("The game could not start.", error))

        for part in RULES, *map(compilation_for, bots):
            part.start()
        if not RULES.is_busy:
            seat()
        else:
            threading.Thread(target=seat_in_background, name="risk rules", daemon=True).start()

    @contextmanager
    def seated(self) -> Iterator[Sitting]:
        with self.lock:
            self.lock.wait_for(lambda: self.sitting or self.trouble)
            if not self.sitting:
                raise RuntimeError("{title}\n{detail}".format_map(self.trouble or {}))
            yield self.sitting

    @contextmanager
    def changing(self) -> Iterator[SoloTable]:
        with self.seated() as sitting:
            if sitting.is_closed:
                raise RuntimeError("This table has been closed")
            yield sitting.table
            sitting.wake_bots()
            self._changed()

    def wait(self, timeout: float | None) -> None:
        with self.seated() as sitting:
            if sitting.thread is threading.current_thread():
                raise RuntimeError("wait() was called during a bot's move, and would never return")
            if not self.lock.wait_for(lambda: not (self.sitting or sitting).thread, timeout):
                raise TimeoutError(f"The bots were still thinking after {timeout} seconds")

    def set_aside(self, discard: bool = False) -> None:
        """Put the game among the autosaves, ahead of `seat`. If that fails, it goes on."""
        self._autosave.set_aside(discard)
        self._autosave.move_to_new_file()
        self._offers_resume = False

    def seat(
        self,
        game: Game,
        bots: Sequence[Bot],
        stored: lineup.Stored | None = None,
        has_moved: bool = False,
    ) -> None:
        """Replace the game on the table. With a bot for every seat, the human watches."""
        old = self.sitting
        if old:
            old.close()
        self.troubles, self._paused, self.games = Troubles(), None, self.games + 1
        for bot in bots:
            compilation_for(bot).start()
        table = SoloTable(
            game,
            lineup.seat_names(bots, game.seats),
            number=old.table.number + 1 if old else 0,
            seconds=stored.seconds if stored else 0,
            resigned=stored.resigned if stored else False,
            always_defend_most=self.always_defend_most,
            watched=len(bots) == game.seats,
        )
        table.human_has_moved = has_moved
        self.sitting = Sitting(table, bots, self.lock, self._changed, self.report)
        self.sitting.wake_bots()
        self.on_new_game()
        self.lock.notify_all()

    def greet(self, hello: Hello) -> None:
        self.greetings += 1
        self.pages.add(hello.view)
        self.origin, self.zone = hello.origin, hello.zone
        if hello.visitor and not self.saves.owner:
            self.saves.adopt(hello.visitor)
            self._autosave.change_owner()

    def pause(self) -> None:
        """Stop the game and its clock, as when the table goes online."""
        with self.seated() as sitting:
            sitting.close()
            self._paused, self._offers_resume = self._paused or sitting.stored(), False

    def resume(self) -> None:
        with self.seated() as sitting:
            table = sitting.table
            self.seat(table.recorded_game(), sitting.bots, self._paused, table.human_has_moved)

    def save(self, path: str | os.PathLike[str]) -> None:
        with self.seated() as sitting:
            content, number = sitting.encoded(), sitting.table.number
        record.write(path, content)
        self._autosave.saved_number = number

    def load(self, saved: record.Saved, new_bots: Callable[[int], list[Bot]]) -> None:
        """`new_bots` fills the seats of a game that was not saved from a table."""
        seats = saved.game.seats
        if saved.table is None:
            bots = new_bots(seats)
            self.set_aside()
            self.seat(saved.game, bots)
            return
        try:
            stored = msgspec.convert(saved.table, lineup.Stored)
        except msgspec.ValidationError as error:
            raise BadRecord(f"The saved table is damaged: {error}") from None
        if len(stored.bots) not in (seats - 1, seats):
            raise BadRecord(f"The saved table has {len(stored.bots)} bots for {seats} seats")
        bots, missing = lineup.restored(stored.bots, self.own_bots)
        self.set_aside()
        self.seat(saved.game, bots, stored)
        if missing:
            names = ", ".join(dict.fromkeys(missing))
            self.report(
                trouble(f"This table has no bot of class {names}, so Search plays instead.")
            )

    def take_over_autosave(self, path: Path) -> None:
        """Go on saving a resumed game where it was. A table that still has it gets a new file."""
        if self.sitting and self.saves.is_unfinished(path):
            for host in list(self._all):
                if host.autosave_path == path:
                    host._autosave.move_to_new_file()
            self._autosave.path = path
            self.sitting.table.human_has_moved = True

    def _autosaves_in_use(self) -> set[Path]:
        return {host.autosave_path for host in self._all if host.pages}

    def find_offer(self) -> None:
        """Look for a game to resume, other than those that other tables show or offer."""
        if self._offers_resume and not self._offer:
            showing = [host for host in self._all if host.pages]
            offered = {host.saves.path_of(host.offer["key"]) for host in showing if host.offer}
            self._offer = self.saves.offer(self._autosaves_in_use() | offered)

    @property
    def offer(self) -> Json | None:
        has_moved = self.sitting and self.sitting.table.human_has_moved
        return self._offer if self._offers_resume and not has_moved else None

    def decline_offer(self) -> None:
        if self.offer:
            path = self.saves.path_of(self.offer["key"])
            self.saves.decline(path)
            for host in list(self._all):  # the bots of a cell's earlier run would save it again
                if host.autosave_path == path and host.sitting:
                    host.sitting.table.human_has_moved = False
        self._offers_resume = False

    def report(self, problem: Json) -> None:
        with self.lock:
            self.troubles.report(problem)
            self.on_change()
            self.lock.notify_all()

    def close(self) -> None:
        self.pages.clear()
        if self.sitting:
            self.sitting.close()

    def _changed(self) -> None:
        if self.sitting and self.sitting.table.human_has_moved:
            self._autosave.request()
        self.on_change()

    def _report_autosave(self, error: Exception) -> None:
        self.report(trouble("The game could not be autosaved. Save it from the menu.", error))
