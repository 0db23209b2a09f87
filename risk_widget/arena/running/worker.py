"""Playing a batch of deals, in this process or in another."""

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from ...bots.base import Bot
from ...bots.compiling import compile_bots, load_rules
from ...bots.kinds import Entrant
from ...bots.move_log import packed
from ...bots.search import Search
from ...bots.simple import Greedy
from ...engine.board import Board
from ...engine.game import Game, state_of
from ...odds.cached import small_battles
from ...odds.dice import STANDARD
from ..planning.schedule import Lineup, rotated
from ..planning.settings import TournamentPlan
from ..storage.played_games import UNFINISHED, Fault, PlayedGames, row_dtype
from .seeding import shared_generators
from .supervised_game import SupervisedGame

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
    plan: TournamentPlan
    bots: Sequence[Bot]
    timeout: float | None
    stop_at_fault: bool

    def play(self, deals: Sequence[Deal]) -> Batch:
        entrants = [Entrant(bot) for bot in self.bots]
        has_python_bots = not all(entrant.is_built_in for entrant in entrants)
        rows: list[tuple[Any, ...]] = []
        moves: dict[int, bytes] = {}
        faults: dict[int, list[Fault]] = {}
        failure, interrupted, began = None, False, perf_counter()
        try:
            compile_ahead(self.plan.board, has_python_bots, bool(self.timeout))
            borrowed = shared_generators() if has_python_bots else nullcontext()
            with borrowed, _noted_interrupts() as interrupt:
                began = perf_counter()
                for deal in deals:
                    kept = len(rows)
                    failure = self._play_deal(deal, entrants, rows, moves, faults)
                    if interrupt.is_set():
                        del rows[kept:]  # the bot that caught it did not play as it would have
                        failure, interrupted = None, True
                    if failure or interrupted:
                        break
        except KeyboardInterrupt:
            interrupted = True
        whole_deals = len(rows) - len(rows) % self.plan.games_a_deal
        played = PlayedGames(
            np.array(rows[:whole_deals], row_dtype(self.plan.seats)), moves, faults
        )
        if failure or interrupted:
            played = played.before(rows[whole_deals - 1][0] + 1 if whole_deals else 0)
        return Batch(played, perf_counter() - began, failure, interrupted)

    def _play_deal(
        self,
        deal: Deal,
        entrants: Sequence[Entrant],
        rows: list[tuple[Any, ...]],
        moves: dict[int, bytes],
        faults: dict[int, list[Fault]],
    ) -> Failure | None:
        plan, (number, seed, first_lineup) = self.plan, deal
        dealt, games = plan.dealt(seed), plan.games_a_deal
        for rotation in range(games):
            game, lineup = number * games + rotation, rotated(first_lineup, rotation)
            seated = [entrants[bot] for bot in lineup]
            supervised = SupervisedGame(plan.seated(dealt, lineup), seated, plan.max_rounds)
            supervised.play(self.timeout, self.stop_at_fault)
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


@lru_cache(maxsize=8)
def compile_ahead(board: Board, has_python_bots: bool, is_timed: bool) -> None:
    """Compile ahead, so that it does not count as a bot's thinking."""
    if has_python_bots:
        load_rules(board)
        small_battles(STANDARD)
        view = (game := Game(2, seed=0, board=board)).view(game.to_move)
        view.attacks()
        Greedy().act(view)
    if has_python_bots and is_timed:
        compile_bots(board)  # a user's bot may call on any of them
