"""A replay's review, worked out on a thread."""

import threading
from collections.abc import Callable

from ..bots.compiling import SEARCH
from ..bots.review import Review, review
from ..engine.game import Game
from ..table.compiling import REPORT_DELAY
from ..table.risk.hints import sketch_of
from ..table.risk.positions import Json
from .switch_interval import short_time_slices

_MISTAKES_SHOWN = 3


class _Superseded(Exception):
    pass


class Reviewer:
    """`show` is given the progress, and then the review or what went wrong."""

    def __init__(self, game: Game, show: Callable[[Json], None]) -> None:
        self._game, self._show, self._lock = game, show, threading.RLock()
        self._thread: threading.Thread | None = None
        self._seat: int | None = None
        self._done: dict[int, Json] = {}

    def start(self, seat: int) -> None:
        with self._lock:
            if seat == self._seat and self._thread and self._thread.is_alive():
                return
            self.stop()
            self._seat = seat
            self._show(self._done.get(seat, {"progress": None}))
            if seat not in self._done:
                self._thread = threading.Thread(target=self._run, args=[seat], daemon=True)
                self._thread.start()

    def stop(self) -> None:
        with self._lock:
            self._thread = self._seat = None

    def _run(self, seat: int) -> None:
        try:
            try:
                while not SEARCH.wait(REPORT_DELAY):
                    self._tell({"compiling": round(SEARCH.share_done, 2)})
                with short_time_slices():
                    found = review(
                        self._game, seat, lambda done: self._tell({"progress": round(done, 2)})
                    )
                shown = self._done[seat] = _display(found)
            except _Superseded:
                raise
            except Exception as error:  # nobody would see it on this thread
                shown = {"error": f"The review failed: {error!r}"}
            self._tell(shown)
        except _Superseded:
            return

    def _tell(self, shown: Json) -> None:
        with self._lock:
            if self._thread is not threading.current_thread():
                raise _Superseded
            self._show(shown)


def _display(found: Review) -> Json:
    return {
        "moments": [moment._asdict() for moment in found.moments],
        "dice": found.dice,
        "mistakes": [
            {
                "step": each.step,
                "round": each.round,
                "loss": each.loss,
                "played": {"text": each.summary, **sketch_of(each.played)},
                "better": {"text": each.better.summary, **sketch_of(each.better.actions)},
            }
            for each in found.mistakes[:_MISTAKES_SHOWN]
        ],
    }
