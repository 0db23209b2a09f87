"""What a table does with a finished game: it keeps it, reviews it and makes puzzles from it."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..bots.compiling import compilations
from ..bots.puzzles import Puzzle, own_puzzles
from ..bots.review import Review as Findings
from ..bots.review import review
from ..bots.search import HAS_NUMBA
from ..engine.game import Game
from ..inputs import whole
from ..scheduling import Scheduler, short_time_slices
from ..table.risk.messages import AboutReview, AskOutline, AskStep, Review
from ..table.risk.walkthrough import Walkthrough
from .career import games
from .career.games import Finished
from .career.summary import TREND_GAMES, career_display
from .messages import CareerDisplay
from .reviewer import Reviewer
from .saves import Saves


def _reviewed(path: Path, seat: int) -> None:
    game = Game.load(games.game_file(path))
    compilations(game.board).search.wait()
    with short_time_slices():
        games.note_review(path, review(game, seat))


def _puzzles_from(game: Game, findings: Findings) -> list[Puzzle]:
    with short_time_slices():
        return own_puzzles(game, findings)


class Coach:
    def __init__(self, scheduler: Scheduler, saves: Saves) -> None:
        self._scheduler, self._saves = scheduler, saves
        self._kept: tuple[Finished, Path | None] | None = None  # the latest
        self._opened: Finished | None = None
        self._reviewer: Reviewer | None = None
        self._walkthrough: Walkthrough | None = None
        self._shown: Review = {}
        self._seat = 0  # whose review that is
        self._puzzles: dict[int, Future[list[Puzzle]] | None] = {}  # by seat, None until found
        self._tried: set[Path] = set()  # of the career's games, for a review
        self._is_catching_up = False

    @property
    def _folder(self) -> Path:
        return games.career_folder(None if self._saves.has_notebook else self._saves.owner)

    def keep(self, finished: Finished) -> None:
        self._kept = finished, games.keep(finished, self._folder)

    def close(self) -> None:
        if self._reviewer:
            self._reviewer.stop()

    def open(self, finished: Finished) -> Walkthrough:
        if finished is not self._opened or not self._walkthrough:
            self.close()
            self._shown, self._puzzles = {}, {}
            self._walkthrough, self._opened = Walkthrough(finished.game), finished
            self._reviewer = Reviewer(finished.game, self._scheduler, self._show)
            if self._kept and self._kept[0].is_start_of(finished) and (path := self._kept[1]):
                self._reviewer.on_done = partial(self._note, path)
        return self._walkthrough

    def _show(self, shown: Review) -> None:
        self._shown = shown

    def _note(self, path: Path, findings: Findings) -> None:
        with suppress(OSError, ValueError):  # the career will then review the game by itself
            games.note_review(path, findings)

    def serve(self, request: AboutReview, finished: Finished) -> Any:
        walkthrough = self.open(finished)
        if isinstance(request, AskOutline):
            return walkthrough.outline
        if isinstance(request, AskStep):
            return walkthrough.shown(request.step, request.eyes)
        return self._review(whole(request.seat, "seat", 0, finished.game.seats - 1))

    def _review(self, seat: int) -> Review:
        """One that is under way is finished first, since another page may be waiting for it."""
        assert self._reviewer
        self._scheduler.run_due()
        if self._shown.get("is_busy") and seat != self._seat:
            return {"is_busy": True}
        if "error" not in self._shown:
            self._seat = seat
            self._reviewer.start(seat)
            self._scheduler.run_due()
        shown = self._shown
        if "error" in shown:  # so that it can be asked for again
            self._shown = {}
        return shown

    def puzzles(self, seat: int) -> list[Puzzle] | None:
        """From the open review's mistakes. None while they are being found."""
        findings = self._reviewer and self._reviewer.findings.get(seat)
        if not findings or not self._opened:
            raise ValueError("Puzzles are made from a review, and that seat has none yet.")
        if seat not in self._puzzles:
            self._puzzles[seat] = None
            find = partial(_puzzles_from, self._opened.game, findings)
            self._scheduler.background(find, partial(self._puzzles.__setitem__, seat))
        self._scheduler.run_due()
        found = self._puzzles[seat]
        if found and found.exception():
            del self._puzzles[seat]  # so that they can be asked for again
        return found.result() if found else None

    def career(self) -> CareerDisplay:
        """Each call starts the review of one more recent game, so it ends when the asking does."""
        self._scheduler.run_due()
        results = games.results_in(self._folder)
        recent = [path for path in results if not results[path].practice][-TREND_GAMES:]
        left = [
            path for path in recent if results[path].mistakes is None and path not in self._tried
        ]
        if left and HAS_NUMBA and not self._is_catching_up:
            self._tried.add(path := left[-1])
            self._is_catching_up = True
            self._scheduler.background(
                partial(_reviewed, path, results[path].seat), self._caught_up
            )
        return career_display(list(results.values()), self._is_catching_up)

    def _caught_up(self, _outcome: "Future[None]") -> None:
        self._is_catching_up = False
