"""Playing a batch of deals, in this process or in another."""

import signal
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...bots.base import Bot
from ...bots.kinds import Entrant
from ...bots.move_log import packed
from ...bots.search import Search
from ...bots.simple import Greedy
from ...engine.board import Board
from ...engine.game import Game, state_of
from ..planning.schedule import Lineup, rotated
from ..planning.settings import TournamentPlan
from ..storage.played_games import UNFINISHED, Fault, PlayedGames, row_dtype
from .compiling import compile_for_views
from .isolation.limits import Limits
from .isolation.logs import BotLog
from .seeding import shared_generators
from .supervised_game import SupervisedGame

if TYPE_CHECKING:
    from .isolation.pool import BotProcesses

Deal = tuple[int, int, Lineup]  # its number, its seed and its first line-up


class Failure(NamedTuple):
    """The fault that stopped a run."""

    game: int
    seed: int
    lineup: Lineup
    moves: bytes
    fault: Fault


class Batch(NamedTuple):
    played: PlayedGames
    seconds: float
    failure: Failure | None
    interrupted: bool
    logs: dict[int, BotLog]  # by bot


@contextmanager
def _noted_interrupts() -> Iterator[threading.Event]:
    """Notices Ctrl+C or the kernel's stop button, even if a bot's bare `except` swallows it."""
    noted, usual = threading.Event(), signal.getsignal(signal.SIGINT)
    if (
        usual is not signal.default_int_handler
        or threading.current_thread() is not threading.main_thread()
    ):
        yield noted
        return

    def note(number: int, frame: FrameType | None) -> None:
        noted.set()
        signal.default_int_handler(number, frame)

    signal.signal(signal.SIGINT, note)
    try:
        yield noted
    finally:
        signal.signal(signal.SIGINT, usual)


@dataclass(frozen=True)
class Job:
    """With `limits`, each bot that is not built in is an `IsolatedBot`."""

    plan: TournamentPlan
    bots: Sequence[Bot]
    limits: Limits | None
    stop_at_fault: bool
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # of its bots' processes

    @property
    def timeout(self) -> float | None:
        return self.limits.timeout if self.limits else None

    @contextmanager
    def _home_of_bots(self) -> Iterator["BotProcesses | None"]:
        """Their own processes or, with None, this one."""
        board, limits = self.plan.board, self.limits
        if all(self.plan.kinds):
            yield None
            return
        compile_for_views(board)
        if not limits:
            with shared_generators():
                yield None
            return
        from .isolation.lending import borrowed_processes  # they need psutil
        from .isolation.pool import BotProcesses

        with borrowed_processes(self.key, lambda: BotProcesses(limits, board)) as processes:
            yield processes

    def close(self) -> None:
        if self.limits:
            from .isolation.lending import close_idle_processes

            close_idle_processes(self.key)

    def play(self, deals: Sequence[Deal]) -> Batch:
        entrants = [Entrant(bot) for bot in self.bots]
        rows: list[tuple[Any, ...]] = []
        moves: dict[int, bytes] = {}
        faults: dict[int, list[Fault]] = {}
        logs: dict[int, BotLog] = {}
        failure, interrupted, began = None, False, perf_counter()
        try:
            with self._home_of_bots() as processes, _noted_interrupts() as interrupt:
                began = perf_counter()
                for deal in deals:
                    kept = len(rows)
                    failure = self._play_deal(deal, entrants, processes, rows, moves, faults)
                    if interrupt.is_set():
                        del rows[kept:]  # the bot that caught it did not play as it would have
                        failure, interrupted = None, True
                    if failure or interrupted:
                        break
                if processes:
                    logs = {self.bots.index(bot): log for bot, log in processes.logs.items()}
                    processes.logs.clear()
        except KeyboardInterrupt:
            interrupted = True
        whole_deals = len(rows) - len(rows) % self.plan.games_a_deal
        played = PlayedGames(
            np.array(rows[:whole_deals], row_dtype(self.plan.seats)), moves, faults
        )
        if failure or interrupted:
            played = played.before(rows[whole_deals - 1][0] + 1 if whole_deals else 0)
        return Batch(played, perf_counter() - began, failure, interrupted, logs)

    def _play_deal(
        self,
        deal: Deal,
        entrants: Sequence[Entrant],
        processes: "BotProcesses | None",
        rows: list[tuple[Any, ...]],
        moves: dict[int, bytes],
        faults: dict[int, list[Fault]],
    ) -> Failure | None:
        plan, (number, seed, first_lineup) = self.plan, deal
        dealt, games = plan.dealt(seed), plan.games_a_deal
        for rotation in range(games):
            game, lineup = number * games + rotation, rotated(first_lineup, rotation)
            seated = [entrants[bot] for bot in lineup]
            opening = plan.seated(dealt, lineup)
            supervised = SupervisedGame(opening, seated, plan.max_rounds, processes)
            supervised.play(self.stop_at_fault, f"Game {game}")
            if supervised.keeps_moves:
                moves[game] = packed(supervised.moves())
            if supervised.faults and self.stop_at_fault:
                return Failure(game, seed, lineup, moves[game], supervised.faults[0])
            if supervised.faults:
                faults[game] = supervised.faults
            victor, rounds = supervised.victor, min(supervised.round, plan.max_rounds)
            winner = UNFINISHED if victor is None else victor
            thinking = supervised.turns, supervised.seconds
            played = game, seed, lineup, supervised.first, winner, rounds
            rows.append((*played, *thinking, supervised.places))
        return None


def compile_tournaments(board: Board, with_search: bool = True) -> None:
    for bot in [Greedy(), Search("easy")] if with_search else [Greedy()]:
        SupervisedGame(state_of(Game(2, seed=0, board=board)), [Entrant(bot)] * 2, 1).play()
