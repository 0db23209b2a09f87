"""Many seeded campaigns between bots, and who won them."""

import copy
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...drawing.charts import BLUE, GRAY, RED, Bar, Chart
from ...drawing.report import DataFrame, Facts, Report, data_frame
from ...inputs import count, flag, integer, named, whole
from ...odds.simulation import wilson
from ..units import STANDARD, Rules
from .board import TEAM, TURN_ORDER
from .bots.base import MOST_ROUNDS, PhaseBot, seated_bots
from .campaign import Campaign, state_of
from .state import unit_types
from .turns import axis_income

_MOST_GAMES = 1_000_000
_MOST_WORKERS = 256
_MOST_SEED = 2**62  # so that every game's seed fits a column of integers
_SIDES = "Allies", "Axis"
_ENDS = {"Allies": ("Allies win", BLUE), "Axis": ("Axis wins", RED), None: ("Unfinished", GRAY)}


class _Game(NamedTuple):
    seed: int
    winner: str | None
    rounds: int
    axis_income: int
    mean_turn: float
    slowest_turn: float
    bought: Mapping[tuple[str | None, str], int]  # by side and type


class CampaignResults(Report):
    """From `play_campaigns`. A game that reached the limit of rounds is a win for nobody."""

    def __init__(self, games: Sequence[_Game], expansion: bool, max_rounds: int) -> None:
        self._games, self._expansion, self._max_rounds = games, expansion, max_rounds

    def win_rate(self, side: str | None) -> float:
        """The share of all the games that "Allies" or "Axis" won. None is for the unfinished."""
        winner = None if side is None else named(side, _SIDES, "side")
        return sum(game.winner == winner for game in self._games) / len(self._games)

    def interval(self, side: str | None) -> tuple[float, float]:
        """Wilson's 95% interval for that share."""
        return wilson(self.win_rate(side), len(self._games))

    def frame(self) -> DataFrame:
        """A row for each game. Turns are in seconds, and `axis_armor` and so on were bought."""
        units = [(side, unit) for side in _SIDES for unit in unit_types(STANDARD, True)]
        rows = [(*game[:-1], *(game.bought.get(each, 0) for each in units)) for game in self._games]
        return data_frame(rows, *_Game._fields[:-1], *(f"{s.lower()}_{u}" for s, u in units))

    def _title(self) -> str:
        games = count(len(self._games), "campaign", "campaigns")
        return f"{games} {'with' if self._expansion else 'without'} the expansion"

    def _facts(self) -> Facts:
        facts = []
        for side, (name, _) in _ENDS.items():
            low, high = self.interval(side)
            facts.append((name, f"{self.win_rate(side):.1%} ({low:.1%} to {high:.1%})"))
        return [
            *facts,
            ("Median rounds", f"{statistics.median(game.rounds for game in self._games):g}"),
            ("Slowest turn", f"{max(game.slowest_turn for game in self._games):.2f} s"),
        ]

    def _chart(self) -> Chart:
        bars = [
            Bar(name, self.win_rate(side), color, interval=self.interval(side))
            for side, (name, color) in _ENDS.items()
        ]
        return Chart(bars, "Result", "Share of games")

    def _note(self) -> str:
        limit = count(self._max_rounds, "round", "rounds")
        return f"Intervals are 95%. A game is stopped after {limit}."


def timed_turns(seats: Mapping[str, PhaseBot], game: Campaign, max_rounds: int) -> list[float]:
    """Play it on. Returns the seconds of each turn, with its battles and the defenders' choices."""
    seconds = defaultdict[tuple[int, str], float](float)
    while game.to_move and game.round <= max_rounds:
        turn, began = (game.round, game.power), time.perf_counter()
        for action in seats[game.to_move].act(game):
            game.play(action)
        seconds[turn] += time.perf_counter() - began
    return list(seconds.values())


def _played(
    seats: Mapping[str, PhaseBot], seed: int, expansion: bool, rules: Rules, max_rounds: int
) -> _Game:
    game = Campaign(expansion, seed, rules=rules)
    try:
        turns = timed_turns(copy.deepcopy(seats), game, max_rounds)
    except Exception as error:
        error.add_note(
            f"In round {game.round} of the campaign with seed {seed}, for {game.to_move}"
        )
        raise
    bought = Counter[tuple[str | None, str]]()
    for event in game.log:
        if event.kind == "placement":
            bought.update({(TEAM[event.power], unit): n for unit, n in event.units.items()})
    rounds, income = min(game.round, max_rounds), axis_income(state_of(game))
    return _Game(seed, game.winner, rounds, income, statistics.mean(turns), max(turns), bought)


def _checked_workers(workers: object) -> int:
    if integer(workers, "workers") == -1:
        return -1
    return whole(workers, "workers, unless it is -1 for one a core,", 1, _MOST_WORKERS)


def play_campaigns(
    bots: Any,
    games: int,
    *,
    seed: int = 0,
    expansion: bool = True,
    rules: Rules = STANDARD,
    max_rounds: int = 30,
    workers: int = 1,
) -> CampaignResults:
    """Play the campaigns whose seeds count up from `seed`, each with fresh copies of the bots.

    `bots` is one bot for all, or a dict by power, "Allies" or "Axis". `workers` is the number of
    processes, or -1 for one a core, and does not change who wins.
    """
    import cloudpickle
    import joblib

    seats, first = seated_bots(bots), whole(seed, "seed", 0, _MOST_SEED)
    if missing := [power for power in TURN_ORDER if power not in seats]:
        raise ValueError(f"Every power needs a bot, and there is none for {', '.join(missing)}")
    seeds = range(first, first + whole(games, "games", 1, _MOST_GAMES))
    expansion, last = flag(expansion, "expansion"), whole(max_rounds, "max_rounds", 1, MOST_ROUNDS)
    Campaign(expansion, first, rules=rules)  # which refuses bad rules before any worker starts
    try:
        cloudpickle.dumps(seats)
    except Exception as error:
        raise ValueError(f"The bots cannot be copied for each game: {error}") from error
    jobs = (joblib.delayed(_played)(seats, each, expansion, rules, last) for each in seeds)
    return CampaignResults(joblib.Parallel(_checked_workers(workers))(jobs), expansion, last)
