"""How much the deal decides a game on a board, from games between copies of a built-in bot.

The bots are alike, so every seat would win equally often if nothing about the board mattered.
"""

from collections.abc import Callable, Iterator, Sequence
from statistics import NormalDist, median
from typing import NamedTuple

import numpy as np

from ..bots.fast_game import FastGame
from ..bots.kinds import BUILT_IN_KINDS, Entrant, built_in_bot
from ..engine.board import WORLD, Board
from ..engine.collection import as_board
from ..engine.opening import check_setup
from ..engine.rules import Rules
from ..engine.seeds import derived_seed, short_seed
from ..engine.state import GameState
from ..inputs import named, whole
from ..odds.simulation import wilson

EARLY_ROUNDS = 3
MAX_ROUNDS = 200
MAX_GAMES = 1_000_000
_FALSE_ALARMS = 0.05  # the chance of any, among the effects of one kind
_TOO_MANY_UNFINISHED = 0.05
_NOBODY = -1  # as the neutral army's seat is

# By kind of effect, the seat that it favors.
_FAVORED = {
    "first": "The seat that goes first",
    "territory": "The seat that is dealt {}",
    "share": "The seat that is dealt the most of {}",
    "hold": f"The first seat to hold {{}} within {EARLY_ROUNDS} rounds",
}


class Effect(NamedTuple):
    """How the seat with one advantage fared, in the finished games in which one seat had it."""

    kind: str  # "first", "territory", "share" or "hold"
    name: str  # of the territory or the continent
    games: int
    win_rate: float
    low: float  # a 95% interval
    high: float
    # The wins beyond a fair share, as a part of all finished games. An advantage that is strong but
    # rare, like an early hold on Asia, decides few of them.
    edge: float

    def __str__(self) -> str:
        return (
            f"{_FAVORED[self.kind].format(self.name)} wins {self.win_rate:.0%} "
            f"({self.low:.0%} to {self.high:.0%}) of {self.games:,} games."
        )


class Balance(NamedTuple):
    games: int
    seats: int
    unfinished: int
    rounds: float | None  # the median of the finished games
    effects: list[Effect]  # the largest edge first
    world: list[Effect]  # the same for the classic world
    flagged: list[Effect]  # those that beat the world's largest of their kind, beyond chance

    def largest(self, kind: str, on_world: bool = False) -> Effect | None:
        return _largest(self.world if on_world else self.effects, kind)

    @property
    def warnings(self) -> list[str]:
        """A sentence or two for each thing that stands out."""
        found = [f"{effect} A fair share is {1 / self.seats:.0%}." for effect in self.flagged]
        if self.unfinished > _TOO_MANY_UNFINISHED * self.games:
            stalled = f"{self.unfinished:,} of {self.games:,} games"
            found.append(f"{stalled} had no winner after {MAX_ROUNDS} rounds.")
        return found


class _Games:
    """The games played on one board, and for each advantage the seat that had it."""

    def __init__(self, board: Board, seats: int, seed: int, bot: str) -> None:
        self._board, self._seats, self._seed = board, seats, seed
        self._entrants = [Entrant(built_in_bot(bot))] * seats
        self._advantages = [
            ("first", ""),
            *(("territory", name) for name in board.territories),
            *((kind, name) for kind in ("share", "hold") for name in board.continents),
        ]
        self._had = np.zeros(len(self._advantages), int)
        self._won = np.zeros_like(self._had)
        self.played = 0
        self.lengths: list[int] = []  # of the finished games

    def play_one(self) -> None:
        seed = derived_seed(self._seed, f"balance {self.played}", 63)
        dealt = GameState.dealt(self._seats, Rules(), seed, self._board, ())
        game = FastGame(dealt, self._entrants, MAX_ROUNDS)
        shares = [_most_common(owners) for owners in self._owners(game)]
        favored = np.array([game.first, *game.owner.values(), *shares, *self._early_holders(game)])
        game.set_last_round(MAX_ROUNDS)
        game.play_on({})
        self.played += 1
        if game.winner is not None:
            self.lengths.append(game.round)
            self._had += favored != _NOBODY
            self._won += favored == game.winner

    def _owners(self, game: FastGame) -> Iterator[list[int]]:
        owner = game.owner
        for continent in self._board.continents.values():
            yield [owner[name] for name in continent.territories]

    def _early_holders(self, game: FastGame) -> list[int]:
        """Plays the early rounds, and looks as each ends. The final conquest does not count."""
        holders = [_NOBODY] * len(self._board.continents)
        for number in range(1, EARLY_ROUNDS + 1):
            game.set_last_round(number)
            game.play_on({})
            if game.winner is not None:
                break
            for index, owners in enumerate(self._owners(game)):
                if holders[index] == _NOBODY and len(set(owners)) == 1:
                    holders[index] = owners[0]
        return holders

    def effects(self) -> list[Effect]:
        fair, finished = 1 / self._seats, len(self.lengths)
        counts = zip(self._advantages, self._had.tolist(), self._won.tolist(), strict=True)
        found = [
            Effect(kind, name, n, won / n, *wilson(won / n, n), (won - fair * n) / finished)
            for (kind, name), n, won in counts
            if n
        ]
        return sorted(found, key=lambda effect: -effect.edge)


def _most_common(owners: Sequence[int]) -> int:
    """The one seat that has more of them than any other."""
    counts = {seat: owners.count(seat) for seat in set(owners) - {_NOBODY}}
    most = max(counts.values(), default=0)
    leaders = [seat for seat in counts if counts[seat] == most]
    return leaders[0] if len(leaders) == 1 else _NOBODY


def _largest(effects: list[Effect], kind: str) -> Effect | None:
    return next((effect for effect in effects if effect.kind == kind), None)


class BalanceTest:
    """Plays on a board and on the classic world, in batches as small as the caller likes.

    bot: "greedy", "random", "easy", "medium" or "hard".
    """

    def __init__(
        self, board: Board | str, seats: int = 4, seed: int | None = None, bot: str = "greedy"
    ) -> None:
        board, bot, seed = as_board(board), named(bot, BUILT_IN_KINDS, "bot"), short_seed(seed)
        check_setup(seats, Rules(), board)
        self._seats = seats
        self._own, self._world = (_Games(each, seats, seed, bot) for each in (board, WORLD))

    def play(self, games: int) -> None:
        for _ in range(games):
            self._own.play_one()
            self._world.play_one()

    def result(self) -> Balance:
        own, effects, world = self._own, self._own.effects(), self._world.effects()
        rounds = median(own.lengths) if own.lengths else None
        flagged = [effect for effect in effects if self._stands_out(effect, effects, world)]
        unfinished = own.played - len(own.lengths)
        return Balance(own.played, self._seats, unfinished, rounds, effects, world, flagged)

    def _stands_out(self, effect: Effect, effects: list[Effect], world: list[Effect]) -> bool:
        """Whether its edge at the least is above the world's largest at the most."""
        if not (usual := _largest(world, effect.kind)):
            return False
        # Among many territories some will look lucky, so the interval widens with their number.
        tried = sum(other.kind == effect.kind for other in effects)
        z = NormalDist().inv_cdf(1 - _FALSE_ALARMS / tried)
        low, fair = wilson(effect.win_rate, effect.games, z)[0], 1 / self._seats
        least = (low - fair) * effect.games / len(self._own.lengths)
        most = max(usual.high - fair, fair - usual.low)  # with some bots, going first is a handicap
        return least > most * usual.games / len(self._world.lengths)


def measure(
    board: Board | str,
    games: int = 1000,
    seats: int = 4,
    seed: int | None = None,
    *,
    bot: str = "greedy",
    progress: Callable[[int], object] | None = None,
) -> Balance:
    """Test a board. `progress` is told the number of games played after each, and may raise."""
    test = BalanceTest(board, seats, seed, bot)
    for played in range(1, whole(games, "games", 1, MAX_GAMES) + 1):
        test.play(1)
        if progress:
            progress(played)
    return test.result()
