"""The moves of a tournament's games, and sharing the work on them among workers."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import joblib
import numpy as np

from ...bots.fast_game import FastGame
from ...bots.kinds import Entrant, built_in_bot
from ...bots.move_log import unpacked
from ...engine.state import GameState
from ...inputs import flag
from ..planning.settings import TournamentPlan
from ..running.runner import checked_jobs, progress_bar
from ..storage.played_games import UNFINISHED, PlayedGames

Part = TypeVar("Part")


class Replayed(NamedTuple):
    row: Any
    opening: GameState
    moves: list[int]  # as a fast game keeps them


def replayed_game(plan: TournamentPlan, played: PlayedGames, row: Any) -> Replayed:
    """Built-in bots whose moves were not kept play their game again."""
    number, lineup = int(row["game"]), row["lineup"].tolist()
    opening = plan.seated(plan.dealt(int(row["seed"])), lineup)
    if number in played.moves:
        return Replayed(row, opening, unpacked(played.moves[number]))
    entrants = [Entrant(built_in_bot(str(plan.kinds[bot]))) for bot in lineup]
    game = FastGame(opening, entrants, plan.max_rounds)
    game.keeps_moves = True
    game.play_on({})
    winner = UNFINISHED if game.winner is None else game.winner
    if winner != row["winner"] or min(game.round, plan.max_rounds) != row["rounds"]:
        raise ValueError(f"Game {number} was played by another release's built-in bots")
    return Replayed(row, opening, game.moves())


def in_parts(
    work: Callable[[PlayedGames], Part],
    played: PlayedGames,
    turns_a_part: int,
    n_jobs: int | None,
    progress: bool,
) -> Iterator[Part]:
    """The work's result for each few games in turn. The parts do not depend on `n_jobs`."""
    part_of = played.rows["turns"].sum(1).cumsum() // turns_a_part
    edges = [*np.unique(part_of, return_index=True)[1].tolist(), len(part_of)]
    parallel = joblib.Parallel(checked_jobs(n_jobs), return_as="generator", batch_size=1)
    with progress_bar(flag(progress, "progress"), len(part_of)) as bar:
        done = parallel(joblib.delayed(work)(played.between(*each)) for each in pairwise(edges))
        for result, games in zip(done, np.diff(edges).tolist(), strict=True):
            yield result
            bar.update(games)
