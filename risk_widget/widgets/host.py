"""The life of a solo table: its present game, the games before it, and their autosaves."""

import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

import msgspec

from ..bots._base import Bot
from ..bots._warmup import BOT_COMPILER, load_rules, rules_are_cached
from ..engine import record
from ..engine.errors import BadRecord
from ..engine.game import Game
from ..table import lineup
from ..table.display import Json
from ..table.requests import Hello
from ..table.solo import SoloTable
from .crew import trouble
from .later import Later
from .saves import Saves
from .sitting import Sitting

_AUTOSAVE_DELAY = 0.2


class Host:
    """One lock guards everything here. The two callbacks are called with it held."""

    _all: ClassVar["weakref.WeakSet[Host]"] = weakref.WeakSet()

    def __init__(self, own_bots: Sequence[Bot], offers_resume: bool) -> None:
        self.own_bots = own_bots
        self.lock = threading.Condition()
        self.on_new_game: Callable[[], None] = lambda: None
        self.on_change: Callable[[], None] = lambda: None
        self.sitting: Sitting | None = None
        self.trouble: Json | None = None
        self.always_defend_most = False
        self.pages: set[str] = set()  # the views that are showing this table
        self.greetings = 0  # the views that ever have
        self.origin: str | None = None
        self.saves = Saves()
        self.autosave_path = self.saves.new_autosave()
        self._offers_resume = offers_resume
        self._offer: Json | None = None
        self._autosave = Later(_AUTOSAVE_DELAY, self._write_autosave)
        self._writing = threading.Lock()
        self._all.add(self)

    def open(self, first_game: Callable[[], Game], bots: list[Bot]) -> None:
        """Seat the first game: at once, or from a thread if the rules must be compiled first."""

        def seat() -> None:
            load_rules()
            with self.lock:
                self.seat(first_game(), bots)

        def seat_in_background() -> None:
            try:
                seat()
            except Exception as error:
                self.report(trouble("The game could not start.", error))

        BOT_COMPILER.start()
        if rules_are_cached():
            seat()
        else:
            threading.Thread(target=seat_in_background, name="risk rules", daemon=True).start()

    @contextmanager
    def seated(self) -> Iterator[Sitting]:
        with self.lock:
            self.lock.wait_for(lambda: self.sitting or self.trouble)
            if not self.sitting:
                raise RuntimeError("\n".join((self.trouble or {}).values()))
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

    def seat(self, game: Game, bots: list[Bot], stored: lineup.Stored | None = None) -> None:
        """Replace the game on the table. The old one stays among the autosaves.

        With a bot for every seat, the human watches.
        """
        old = self.sitting
        self.trouble = None
        if old:
            old.close()
            self._write_autosave(set_aside=True)
            self._offers_resume = False
        table = SoloTable(
            game,
            lineup.seat_names(bots, game.seats),
            number=old.table.number + 1 if old else 0,
            seconds=stored.seconds if stored else 0,
            resigned=stored.resigned if stored else False,
            always_defend_most=self.always_defend_most,
            watched=len(bots) == game.seats,
        )
        self.sitting = Sitting(table, bots, self.lock, self._changed, self.report)
        self.autosave_path = self.saves.new_autosave()
        self.sitting.wake_bots()
        self.on_new_game()
        self.lock.notify_all()

    def greet(self, hello: Hello) -> None:
        self.greetings += 1
        self.pages.add(hello.view)
        self.origin = hello.origin

    def pause(self) -> None:
        """Stop the game, as when the table goes online. Its autosave can be resumed."""
        with self.seated() as sitting:
            sitting.close()
            self._offers_resume = False

    def load(self, saved: record.Saved, new_bots: Callable[[int], list[Bot]]) -> None:
        """`new_bots` fills the seats of a game that was not saved from a table."""
        seats = saved.game.seats
        if saved.table is None:
            self.seat(saved.game, new_bots(seats))
            return
        try:
            stored = msgspec.convert(saved.table, lineup.Stored)
        except msgspec.ValidationError as error:
            raise BadRecord(f"The saved table is damaged: {error}") from None
        if len(stored.bots) not in (seats - 1, seats):
            raise BadRecord(f"The saved table has {len(stored.bots)} bots for {seats} seats")
        bots, missing = lineup.restored(stored.bots, self.own_bots)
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
                    host.autosave_path = host.saves.new_autosave()
            self.autosave_path = path
            self.sitting.table.human_has_moved = True

    def _autosaves_in_use(self) -> set[Path]:
        return {host.autosave_path for host in self._all if host.pages}

    def find_offer(self) -> None:
        """Look for a game to resume, other than those that other tables show or offer."""
        if self._offers_resume and not self._offer:
            offers = (host.offer for host in self._all if host.pages)
            offered = {self.saves.path_of(offer["key"]) for offer in offers if offer}
            self._offer = self.saves.offer(self._autosaves_in_use() | offered)

    @property
    def offer(self) -> Json | None:
        has_moved = self.sitting and self.sitting.table.human_has_moved
        return self._offer if self._offers_resume and not has_moved else None

    def decline_offer(self) -> None:
        if self.offer:
            self.saves.set_aside(self.saves.path_of(self.offer["key"]))
        self._offers_resume = False

    def report(self, problem: Json | None) -> None:
        with self.lock:
            self.trouble = problem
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

    def _write_autosave(self, set_aside: bool = False) -> None:
        try:
            with self.lock:
                sitting, path = self.sitting, self.autosave_path
                if not sitting or not sitting.table.human_has_moved:
                    return  # an untouched deal would only bury the games that matter
                table, content = sitting.table, sitting.encoded()
                finished = set_aside or table.human_is_out or table.game.phase == "over"
                # Writes keep their order, and a slow disk holds up no click.
                self._writing.acquire()
            try:
                self.saves.autosave(path, content, finished)
            finally:
                self._writing.release()
        except (OSError, ValueError) as error:
            self.report(trouble("The game could not be autosaved. Save it from the menu.", error))
