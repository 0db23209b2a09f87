"""A finished game's review, for guests who have no kernel. Worker processes do all the work."""

import asyncio
from concurrent.futures import Future
from functools import lru_cache, partial
from typing import Any

from ..bots.review import review
from ..bots.search import require_numba
from ..engine import record
from ..engine.game import Game, game_of, state_of
from ..engine.rules import MAX_SEATS
from ..inputs import whole
from ..table.risk.messages import AboutReview, AskOutline, AskReview, AskStep, Review
from ..table.risk.walkthrough import Walkthrough, review_display
from .stand_ins import REPLAY_WORKER, REVIEW_WORKER, WorkerScheduler, result_from

_GAMES_KEPT = 8  # by a worker
MOST_STEPS_REVIEWED = 20_000
_NOT_SHOWN = "The server could not show the game"


def _game(saved: bytes) -> Game:
    return game_of(record.decode(saved, "the game").game)


@lru_cache(maxsize=_GAMES_KEPT)
def _walkthrough(saved: bytes) -> Walkthrough:
    return Walkthrough(_game(saved))


def _walked(saved: bytes, request: AskOutline | AskStep) -> Any:
    if isinstance(request, AskOutline):
        return _walkthrough(saved).outline
    return _walkthrough(saved).shown(request.step, request.eyes)


def _reviewed(saved: bytes, seat: int) -> Review:
    require_numba("A review")
    if len(state_of(game := _game(saved)).moves) > MOST_STEPS_REVIEWED:
        raise ValueError(f"a server reviews games of up to {MOST_STEPS_REVIEWED:,} moves")
    return review_display(game, review(game, seat))


class RoomReviews:
    """A room has one review under way at most, so the rooms take turns at the worker."""

    def __init__(self) -> None:
        self._saved, self._is_busy = b"", False
        self._done: dict[int, Review] = {}

    def serve(self, request: AboutReview, saved: bytes) -> Any:
        if not isinstance(request, AskReview):
            step = result_from(REPLAY_WORKER, _NOT_SHOWN, partial(_walked, saved, request))
            return asyncio.run_coroutine_threadsafe(step, asyncio.get_running_loop())
        whole(request.seat, "seat", 0, MAX_SEATS - 1)
        if saved is not self._saved:
            self._saved, self._done = saved, {}
        if request.seat not in self._done and not self._is_busy:
            self._is_busy, then = True, partial(self._finish, self._done, request.seat)
            WorkerScheduler(REVIEW_WORKER).background(partial(_reviewed, saved, request.seat), then)
        shown = self._done.get(request.seat, {"is_busy": True})
        if "error" in shown:  # so that it can be asked for again
            del self._done[request.seat]
        return shown

    def _finish(self, done: dict[int, Review], seat: int, outcome: "Future[Review]") -> None:
        self._is_busy, error = False, outcome.exception()
        done[seat] = {"error": f"The review failed: {error}"} if error else outcome.result()
