"""A series of puzzles, of which one is on the table."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any

from ...bots.compiling import compilations
from ...bots.puzzles import TASKS, Puzzle, Verdict
from ...inputs import whole
from ...scheduling import Scheduler, short_time_slices
from ...table.compiling import progress
from ...table.messages import Goodbye, Hello, Json, Request
from ...table.risk.hints import hint_of
from ...table.risk.messages import AskHint
from .. import messages
from ..failures import Failures
from ..pages import Pages
from .attempt import Attempt


class Session:
    """`puzzles` make each one when it is opened. `on_solved` is given the index of one."""

    def __init__(
        self,
        puzzles: Sequence[Callable[[], Puzzle]],
        solved: set[int],
        on_solved: Callable[[int], None],
        scheduler: Scheduler,
        pages: Pages,
    ) -> None:
        self._puzzles, self.solved, self._on_solved = puzzles, solved, on_solved
        self._scheduler, self._pages, self.failures = scheduler, pages, Failures(pages.post)
        self._made: dict[int, Puzzle] = {}
        self._given_away: int | None = None  # the puzzle on the table, once its solution is shown
        self._attempts = 0
        self.index = next((n for n in range(len(puzzles)) if n not in solved), 0)
        self.attempt = Attempt(self._puzzle(self.index), 0)

    def _puzzle(self, index: int) -> Puzzle:
        if index not in self._made:
            self._made[index] = self._puzzles[index]()
        return self._made[index]

    def open(self, number: int) -> None:
        """Counted from 1. It starts from its beginning, even if it is on the table already."""
        self.index = whole(number, "A puzzle's number", 1, len(self._puzzles)) - 1
        self.attempt = Attempt(self._puzzle(self.index), self.attempt.referee.number + 1)
        self._attempts += 1
        if self._given_away != self.index:
            self._given_away = None
        self._pages.follow(self._status)
        self._pages.post(self._snapshot())

    def _snapshot(self) -> Json:
        self.attempt.viewer.frames = []
        return self.attempt.referee.snapshot(self.attempt.viewer)

    @property
    def is_judging(self) -> bool:
        attempt = self.attempt
        return attempt.referee.is_over and not attempt.verdict and not attempt.has_failed

    def _status(self, _update: Json) -> Json:
        attempt, verdict = self.attempt, self.attempt.verdict
        search = compilations(attempt.puzzle.start.board).search
        shown: messages.PuzzleDisplay = {
            "number": self.index + 1,
            "count": len(self._puzzles),
            "task": TASKS[attempt.puzzle.theme],
            "solved": sorted(index + 1 for index in self.solved),
            "has_ended": attempt.referee.is_over,
            "has_failed": attempt.has_failed,
            "verdict": verdict._asdict() if verdict else None,  # type: ignore[typeddict-item]
        }
        return {
            "game": self._attempts,
            "is_busy": self.is_judging,
            "failure": self.failures.shown,
            "compiling": progress("hints", search) if self.is_judging and search.is_busy else None,
            "puzzle": shown,
        }

    def serve(self, request: Request) -> Any:
        attempt = self.attempt
        match request:
            case Hello():
                self._pages.greet(request)
                compilations(attempt.puzzle.start.board).search.start()
                return self._pages.with_status(attempt.referee.snapshot(attempt.viewer))
            case Goodbye(view=page):
                self._pages.open.discard(page)
            case messages.Poll(serial=serial):
                self._scheduler.run_due()
                return {"missed": self._pages.sent_since(serial)}
            case messages.Dismiss():
                self.failures.dismiss()
            case messages.OpenPuzzle(number=number):
                self.open(number)
            case AskHint():
                self._given_away = self.index
                words = attempt.puzzle.solution_in_words(attempt.names)
                return hint_of(words, attempt.puzzle.solution)
            case _:
                answer = attempt.referee.serve(attempt.viewer, request)
                return answer if request.only_reads else self.tell()
        return None

    def tell(self) -> None:
        """Of a move that has been made."""
        attempt = self.attempt
        if attempt.referee.is_over:
            self._scheduler.background(partial(_judged, attempt), partial(self._finish, attempt))
        self._pages.post(attempt.referee.update(attempt.viewer))

    def _finish(self, attempt: Attempt, outcome: "Future[Verdict]") -> None:
        if attempt is not self.attempt:
            return
        if error := outcome.exception():
            attempt.has_failed = True
            self.failures.report("The turn could not be judged.", error)
            self._pages.post()
            return
        attempt.verdict = outcome.result()
        if attempt.verdict.is_solved and self.index != self._given_away:
            self.solved.add(self.index)
            self._on_solved(self.index)
        self._pages.post()


def _judged(attempt: Attempt) -> Verdict:
    compilations(attempt.puzzle.start.board).search.wait()
    with short_time_slices():
        return attempt.judge()
