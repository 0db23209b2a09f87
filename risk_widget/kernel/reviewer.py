"""A game's review, worked out in the background."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from ..bots.compiling import compilations
from ..bots.review import Review as Findings
from ..bots.review import review
from ..bots.search import require_numba
from ..engine.game import Game
from ..scheduling import Scheduler, short_time_slices
from ..table.compiling import REPORT_DELAY
from ..table.risk.messages import Review
from ..table.risk.walkthrough import review_display


class _Superseded(Exception):
    pass


class Reviewer:
    """`show` is given the progress, and then the review or what went wrong."""

    def __init__(self, game: Game, scheduler: Scheduler, show: Callable[[Review], None]) -> None:
        self._game, self._scheduler, self._show = game, scheduler, show
        self._job: list[int] | None = None  # the seat, in an object that stands for one run
        self.findings: dict[int, Findings] = {}  # by seat
        self.on_done: Callable[[Findings], None] = lambda _: None

    def start(self, seat: int) -> None:
        with self._scheduler.lock:
            if self._job == [seat]:
                return
            job = self._job = [seat]
            if seat in self.findings:
                self._show(review_display(self._game, self.findings[seat]))
            else:
                self._show({"is_busy": True, "progress": None})
                self._scheduler.background(partial(self._run, job), partial(self._finish, job))

    def stop(self) -> None:
        self._job = None

    def _run(self, job: list[int]) -> Findings:
        def tell(progress: Review) -> None:
            with self._scheduler.lock:
                if self._job is not job:
                    raise _Superseded
                self._show({"is_busy": True, **progress})

        require_numba("A review")
        search = compilations(self._game.board).search
        while not search.wait(REPORT_DELAY):
            tell({"compiling": round(search.share_done, 2)})
        with short_time_slices():
            return review(self._game, job[0], lambda done: tell({"progress": round(done, 2)}))

    def _finish(self, job: list[int], outcome: "Future[Findings]") -> None:
        if self._job is not job:
            return
        if error := outcome.exception():
            self._job, reason = None, error if isinstance(error, ValueError) else repr(error)
            self._show({"error": f"The review failed: {reason}"})
        else:
            self.findings[job[0]] = outcome.result()
            self._show(review_display(self._game, outcome.result()))
            self.on_done(outcome.result())
