"""What a tournament returns."""

import os
from functools import cached_property

import pandas as pd

from ..bots.kinds import built_in_bot
from ..drawing.charts import Axes
from ..engine.board import Board
from ..engine.game import Game, state_of
from ..engine.rules import Rules
from ..inputs import integer
from .analysis import frames, plots, summary
from .match import play
from .planning.settings import TournamentPlan
from .storage.checkpoint import Checkpoint
from .storage.played_games import UNFINISHED, PlayedGames


class Results:
    """The games of a tournament. `low` and `high` bound 95% intervals, taken over deals."""

    def __init__(
        self, plan: TournamentPlan, played: PlayedGames, interrupted: bool = False
    ) -> None:
        self._plan, self._played = plan, played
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
    def errors(self) -> pd.DataFrame:
        """A row a forfeit. `step` is the replay's step at which the bot failed."""
        return frames.errors(self._plan, self._played)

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
        plan, number = self._plan, integer(number, "A game's number")
        row = self._played.row(number)
        seed, lineup = int(row["seed"]), row["lineup"].tolist()
        if moves := self._played.moves.get(number):
            return plan.game(seed, lineup, moves, None)
        bots = [built_in_bot(str(plan.kinds[bot])) for bot in lineup]
        game = play(bots, plan.rules, seed, plan.max_rounds, board=plan.board)
        winner = UNFINISHED if game.winner is None else game.winner
        if winner != row["winner"] or min(game.round, plan.max_rounds) != row["rounds"]:
            raise ValueError(f"Game {number} was played by another release's built-in bots")
        return plan.named(state_of(game), lineup)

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
        return {"_plan": self._plan, "_played": self._played, "interrupted": self.interrupted}

    def __repr__(self) -> str:
        return summary.as_text(summary_of(self))

    def _repr_html_(self) -> str:
        return summary.as_html(summary_of(self))


def summary_of(results: Results) -> summary.Summary:
    plan, played = results._plan, results._played  # noqa: SLF001
    return summary.Summary(plan, played, results.standings, results.errors, results.interrupted)
