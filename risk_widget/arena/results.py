"""What a tournament returns."""

import os
from collections.abc import Mapping
from functools import cached_property

import pandas as pd

from ..bots.move_log import replayed
from ..drawing.charts import Axes
from ..engine.board import Board
from ..engine.game import Game
from ..engine.rules import Rules
from ..inputs import file_path, integer
from .analysis import frames, places, plots, summary
from .exporting.events import event_table, write_events
from .exporting.replaying import replayed_game
from .planning.settings import TournamentPlan
from .running.isolation.logs import BotLog
from .storage.checkpoint import Checkpoint
from .storage.played_games import UNFINISHED, PlayedGames


class Results:
    """The games of a tournament. `low` and `high` bound 95% intervals, taken over deals."""

    def __init__(
        self,
        plan: TournamentPlan,
        played: PlayedGames,
        interrupted: bool = False,
        logs: Mapping[str, BotLog] | None = None,
    ) -> None:
        self._plan, self._played, self._logs = plan, played, dict(logs or {})
        self.interrupted = interrupted

    @classmethod
    def load(cls, checkpoint: str | os.PathLike[str]) -> "Results":
        """The games in a tournament's checkpoint. The bots are not needed."""
        with Checkpoint(checkpoint, must_exist=True) as file:
            return cls(*file.read())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the games to a new file, as a checkpoint: all of them or, on a failure, none."""
        with Checkpoint(path) as file:
            file.write(self._plan, self._played)

    @property
    def seed(self) -> int:
        return self._plan.seed

    @property
    def rules(self) -> Rules:
        return self._plan.rules

    @property
    def board(self) -> Board:
        return self._plan.board

    def __len__(self) -> int:
        return len(self._played.rows)

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row a game. `winner` is missing if the game reached `max_rounds`."""
        return frames.games(self._plan, self._played.rows)

    @cached_property
    def standings(self) -> pd.DataFrame:
        """A row a bot, the best first. `games` counts seats taken, and `win_rate` is per seat."""
        return frames.standings(self._plan, self._played)

    @cached_property
    def seats(self) -> pd.DataFrame:
        """A row for each seat of each game, with its place in the turn order and its thinking."""
        return frames.seats(self._plan, self._played.rows)

    @cached_property
    def places(self) -> pd.DataFrame:
        """A row a bot: the share of its seats that finished first, second and so on."""
        return places.places(self._plan, self._played.rows)

    @cached_property
    def head_to_head(self) -> pd.DataFrame:
        """A row for each bot and rival: the share of their games in which it finished `ahead`."""
        return places.head_to_head(self._plan, self._played.rows)

    @cached_property
    def errors(self) -> pd.DataFrame:
        """A row a forfeit. `step` is the replay's step at which the bot failed."""
        return frames.errors(self._plan, self._played)

    @property
    def logs(self) -> dict[str, str]:
        """What each isolated bot printed in this run, and its errors. A checkpoint has none."""
        return {name: log.text for name, log in self._logs.items()}

    @cached_property
    def turn_order(self) -> pd.DataFrame:
        """The win rate of the seat that moves first, second and so on."""
        return frames.turn_order(self._plan, self._played.rows)

    @cached_property
    def starting_territories(self) -> pd.DataFrame:
        """The win rate of the seat that is dealt each territory."""
        return frames.starting_territories(self._plan, self._played.rows)

    def game(self, number: int) -> Game:
        """The game of a row of `games`, move by move, for `Replay` or `plot_game`."""
        row = self._played.row(integer(number, "A game's number"))
        _, opening, moves = replayed_game(self._plan, self._played, row)
        return self._plan.named(replayed(opening, moves), row["lineup"].tolist())

    def events(self, n_jobs: int | None = None, progress: bool = True) -> pd.DataFrame:
        """A row for each event of each game, such as a roll or a conquest."""
        return event_table(self._plan, self._played, n_jobs, progress)

    def save_events(
        self, path: str | os.PathLike[str], n_jobs: int | None = None, progress: bool = True
    ) -> None:
        """Write that table to a .csv or .csv.gz file, with only a few games in memory at a time."""
        write_events(file_path(path, "path"), self._plan, self._played, n_jobs, progress)

    def plot_win_rates(self, ax: "Axes | None" = None) -> Axes:
        return plots.win_rates(self.standings, self._plan.sides, ax)

    def plot_turn_order(self, ax: "Axes | None" = None) -> Axes:
        return plots.turn_order(self.turn_order, self._plan.sides, ax)

    def plot_lengths(self, ax: "Axes | None" = None) -> Axes:
        rows = self._played.rows
        return plots.lengths(rows["rounds"], rows["winner"] != UNFINISHED, ax)

    def plot_starting_territories(self, ax: "Axes | None" = None) -> Axes:
        return plots.starting_territories(self.starting_territories, self.board, ax)

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("_plan", "_played", "_logs", "interrupted")}

    def __repr__(self) -> str:
        return summary.as_text(summary_of(self))

    def _repr_html_(self) -> str:
        return summary.as_html(summary_of(self))


def games_of(results: Results) -> tuple[TournamentPlan, PlayedGames]:
    return results._plan, results._played  # noqa: SLF001


def searchers_of(results: Results) -> list[str]:
    """The isolated bots that called the built-in search."""
    return [name for name, log in results._logs.items() if log.searches]  # noqa: SLF001


def summary_of(results: Results) -> summary.Summary:
    plan, played = games_of(results)
    return summary.Summary(plan, played, results.standings, results.errors, results.interrupted)
