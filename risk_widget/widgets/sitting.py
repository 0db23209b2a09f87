"""One game at a solo table, with the thread on which its bots think."""

import threading
import traceback
from collections.abc import Callable, Sequence

from ..bots import Greedy, Search
from ..bots._base import Bot, BuiltIn
from ..bots._warmup import BOT_COMPILER
from ..engine import record
from ..engine.actions import Action
from ..engine.errors import IllegalAction
from ..engine.view import View
from ..table.display import Json
from ..table.lineup import Stored, kind_of
from ..table.table import Table
from .sharing import short_time_slices

_LONGEST_TRACEBACK = 8000


def trouble(title: str, error: BaseException | None = None) -> Json:
    """A problem to show at the table."""
    if error is None:
        return {"title": title, "detail": ""}
    cause = traceback.format_exception_only(error)[0].strip()[:300]
    detail = "".join(traceback.format_exception(error))[-_LONGEST_TRACEBACK:]
    return {"title": f"{title} {cause}", "detail": detail}


class Sitting:
    """Callers hold `lock`. Bots think outside it, and `on_move` is called inside it."""

    def __init__(
        self,
        table: Table,
        bots: Sequence[Bot],
        lock: threading.Condition,
        on_move: Callable[[], None],
        report: Callable[[Json], None],
    ) -> None:
        self.table = table
        self._given = bots
        self._bots = bots if table.watched else [Search(), *bots]  # in case the human resigns
        self._lock, self._on_move, self._report = lock, on_move, report
        self._started: set[int] = set()
        self._failed_turn: tuple[int, int, int] | None = None
        self.is_closed = False
        self.thread: threading.Thread | None = None

    def wake_bots(self) -> None:
        if not self.thread and self._bot_to_move() is not None:
            self.thread = threading.Thread(target=self._run_bots, name="risk bots", daemon=True)
            self.thread.start()

    def close(self) -> None:
        self.is_closed = True

    def encoded(self) -> bytes:
        table, bots = self.table, len(self._given)
        state = "finished" if table.game.winner is not None else f"round {table.game.round}"
        summary = f"{bots} {'bot' if bots == 1 else 'bots'}, {state}"
        kinds = [kind_of(bot) for bot in self._given]
        return record.encode(
            table.game, Stored(kinds, round(table.seconds), table.resigned, summary)
        )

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
                    if self.is_closed or not self._hand_to_stand_in(view, error):
                        self._stop()
                        return

    def _stop(self) -> None:
        self.thread = None
        if not self.is_closed:
            self._on_move()
        self._lock.notify_all()

    def _move(self, view: View) -> None:
        action = self._decide(view)
        with self._lock:
            if self.is_closed:
                return
            try:
                self.table.play_bot(action)
            except IllegalAction as error:
                raise IllegalAction(f"{error}. The bot had answered {action!r}") from None
            self._on_move()

    def _decide(self, view: View) -> Action:
        failed = self._failed_turn == (view.round, view.turn, view.me)
        bot = Greedy() if failed else self._bots[view.me]
        if isinstance(bot, BuiltIn):
            BOT_COMPILER.wait()
        if not failed and view.me not in self._started:
            bot.start(view, self.table.game._bot_seed(view.me))
            self._started.add(view.me)
        with short_time_slices():
            return bot.act(view)

    def _hand_to_stand_in(self, view: View, error: BaseException) -> bool:
        """Returns whether the game can go on."""
        turn, name = (view.round, view.turn, view.me), self.table.names[view.me]
        if self._failed_turn == turn:
            self._report(trouble("The bots have stopped. Save the game and load it again.", error))
            return False
        self._failed_turn = turn
        title = f"{name} failed in round {view.round}, so a built-in bot finished its turn."
        self._report(trouble(title, error))
        return True
