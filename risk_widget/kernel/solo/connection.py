"""One game at a solo table, with the thread on which its bots think."""

import threading
from collections.abc import Callable, Sequence

from ...bots import Search
from ...bots.base import Bot
from ...engine import record
from ...engine.errors import IllegalAction
from ...engine.view import View
from ...inputs import count
from ...table.risk.positions import Json
from ...table.solo import SoloTable
from ..lineup import Stored, kind_of
from ..seated_bots import Crew


class Sitting:
    """Callers hold `lock`. Bots think outside it, and `on_move` is called inside it."""

    def __init__(
        self,
        table: SoloTable,
        bots: Sequence[Bot],
        lock: threading.Condition,
        on_move: Callable[[], None],
        report: Callable[[Json], None],
    ) -> None:
        self.table = table
        self.bots = bots
        self._seated = bots if table.watched else [Search(), *bots]  # in case the human resigns
        self._crew = Crew(dict(enumerate(self._seated)), table.game._bot_seed, report)
        self._lock, self._on_move = lock, on_move
        self.is_closed = False
        self.thread: threading.Thread | None = None

    @property
    def playing_bots(self) -> Sequence[Bot]:
        return self._seated if self.table.resigned else self.bots

    def wake_bots(self) -> None:
        if not self.thread and self._bot_to_move() is not None:
            self.thread = threading.Thread(target=self._run_bots, name="risk bots", daemon=True)
            self.thread.start()

    def close(self) -> None:
        self.is_closed = True

    def stored(self) -> Stored:
        table, game = self.table, self.table.game
        kinds = [kind_of(bot) for bot in self.bots]
        state = "finished" if table.is_over else f"round {game.round}"
        summary = f"{count(len(kinds), 'bot', 'bots')}, {state}"
        rivals = ", ".join(dict.fromkeys(kind.removeprefix("class ") for kind in kinds))
        held = count(len(table.view().territories()), "territory", "territories")
        title = f"{held} against {rivals}"
        return Stored(kinds, round(table.seconds), table.resigned, summary, title)

    def encoded(self) -> bytes:
        return record.encode(self.table.recorded_game(), self.stored())

    def _bot_to_move(self) -> int | None:
        return None if self.is_closed or self.table.is_abandoned else self.table.bot_to_move

    def _run_bots(self) -> None:
        while True:
            with self._lock:
                seat = self._bot_to_move()
                if seat is None:
                    self._stop()
                    return
                view = self.table.game.view(seat)
            try:
                self._move(view)
            except BaseException as error:  # a user's bot may even call sys.exit()
                with self._lock:
                    name = self.table.names[seat]
                    if self.is_closed or not self._crew.hand_to_stand_in(view, name, error):
                        self._stop()
                        return

    def _stop(self) -> None:
        self.thread = None
        if not self.is_closed:
            self._on_move()
        self._lock.notify_all()

    def _move(self, view: View) -> None:
        action = self._crew.decide(view)
        with self._lock:
            if self.is_closed:
                return
            try:
                self.table.play_bot(action)
            except IllegalAction as error:
                raise IllegalAction(f"{error}. The bot had answered {action!r}") from None
            self._on_move()
