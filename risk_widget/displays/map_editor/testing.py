"""The editor's quick test of balance, played in the background."""

import time
from concurrent.futures import Future
from typing import TypedDict

from ...engine.board import Board
from ...engine.board_checks import Problem
from ...maps.balance import BalanceTest, Effect
from ...scheduling import Scheduler, short_time_slices

GAMES = 1000
MOST_SECONDS = 15  # of play, for a map on which games are slow
_SEED = 1  # so that the figures change only when the map does
_BATCH_TIME = 0.1
_KINDS = "first", "territory", "share", "hold"


class Finding(TypedDict):
    text: str
    edge: str  # beside the largest of its kind on the classic world


class BalanceDisplay(TypedDict):
    share_done: float
    games: int
    seats: int
    rounds: float | None
    findings: list[Finding]
    warnings: list[Problem]


def _edges(own: Effect, usual: Effect | None) -> str:
    on_world = f", and {100 * usual.edge:+.0f} on the classic world" if usual else ""
    return f"Wins beyond a fair share, in every 100 games: {100 * own.edge:+.0f} here{on_world}."


class QuickTest:
    def __init__(self, board: Board, seats: int, scheduler: Scheduler) -> None:
        self._board, self._seats, self._scheduler = board, seats, scheduler
        self._test = BalanceTest(board, seats, _SEED)
        self._games, self._seconds = 0, 0.0
        self._error: BaseException | None = None
        self._shown = self._display()
        self.is_wanted = True
        scheduler.background(self._play_batch, self._go_on)

    def display(self) -> BalanceDisplay:
        if self._error:
            raise self._error
        return self._shown

    def _play_batch(self) -> BalanceDisplay:
        with short_time_slices():
            if not self._games:
                self._play_one()  # not timed, since it may wait for the compiler
            began = time.monotonic()
            while self._games < GAMES and time.monotonic() < began + _BATCH_TIME:
                self._play_one()
        self._seconds += time.monotonic() - began
        return self._display()

    def _play_one(self) -> None:
        self._test.play(1)
        self._games += 1

    def _go_on(self, batch: "Future[BalanceDisplay]") -> None:
        self._error = batch.exception()
        if not self._error:
            self._shown = batch.result()
            if self.is_wanted and self._shown["share_done"] < 1:
                self._scheduler.background(self._play_batch, self._go_on)

    def _display(self) -> BalanceDisplay:
        result = self._test.result()
        largest = [(result.largest(kind), result.largest(kind, on_world=True)) for kind in _KINDS]
        places = [*map(self._territories, result.flagged), []]
        return {
            "share_done": min(1, max(self._games / GAMES, self._seconds / MOST_SECONDS)),
            "games": result.games,
            "seats": self._seats,
            "rounds": result.rounds,
            "findings": [
                {"text": str(own), "edge": _edges(own, usual)} for own, usual in largest if own
            ],
            "warnings": list(map(Problem, result.warnings, places)),
        }

    def _territories(self, effect: Effect) -> list[str]:
        if effect.kind in ("share", "hold"):
            return list(self._board.continents[effect.name].territories)
        return [effect.name] if effect.name else []
