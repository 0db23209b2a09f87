"""Many games between bots, on shared deals."""

import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Literal

import numpy as np

from ..bots.base import Bot, BotLike
from ..bots.kinds import is_built_in
from ..engine.board import Board
from ..engine.rules import Rules
from ..engine.seeds import short_seed
from ..inputs import flag, named
from .checking.oversights import oversights
from .errors import BotError
from .planning.settings import TournamentPlan, named_bots, planned
from .results import Results
from .running.isolation.isolated_bot import isolated
from .running.isolation.limits import checked_limits
from .running.resuming import resumed_games
from .running.runner import Run, progress_bar
from .running.worker import Job
from .storage.checkpoint import Checkpoint
from .storage.played_games import PlayedGames


def tournament(
    bots: Mapping[str, BotLike] | Sequence[BotLike],
    games: int = 1000,
    seats: int | None = None,
    seed: int | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
    *,
    rules: Rules | None = None,
    board: Board | str | None = None,
    max_rounds: int = 200,
    lineup: Sequence[str] | None = None,
    timeout: float | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    checkpoint: str | os.PathLike[str] | None = None,
    isolate: bool = False,
    game_timeout: float | None = None,
    memory: float | None = None,
) -> Results:
    """Play balanced line-ups, each deal once from every seat. An interrupt keeps what is done.

    games: rounded up to whole deals.
    seats: from 2 to 8, and 4 by default. With teams in the rules, each team is one bot.
    seed: gives the same games for any `n_jobs`.
    n_jobs: joblib's number of workers, or -1 for one a core. By default, its active back end's.
    lineup: a name for each seat, in place of balanced line-ups.
    timeout: the seconds that a bot may take over one decision.
    on_error: a bot that fails raises `BotError`, or forfeits that game.
    checkpoint: a file that keeps the games. The same call then goes on where it stopped.
    isolate: each bot runs in its own process, and prints to `results.logs`. Any limit implies it.
    game_timeout: the seconds that a seat may take over all its decisions in one game.
    memory: the megabytes that an isolated bot may use, and 2,000 by default.
    """
    entered = named_bots(bots)
    with ExitStack() as stack:
        file = None if checkpoint is None else stack.enter_context(Checkpoint(checkpoint))
        seed = short_seed(file.seed if file and seed is None else seed)
        plan = planned(entered, seats, seed, rules, board, max_rounds, lineup)
        job = job_for(plan, entered, on_error, isolate, timeout, game_timeout, memory)
        size = plan.games_a_deal
        stack.callback(job.close)
        is_due, progress = np.ones(plan.deals_for(games), bool), flag(progress, "progress")
        total = size * len(is_due)
        stored = [resumed_games(file, job).before(total)] if file else []
        for played in stored:
            is_due[played.rows["game"] // size] = False
        run = Run(job, n_jobs, stored)
        bar = stack.enter_context(progress_bar(progress, total, total - size * int(is_due.sum())))

        def keep(played: PlayedGames) -> None:
            if file:
                file.add(played)
            bar.update(len(played.rows))

        played = run.play(map(int, np.flatnonzero(is_due)), keep)
        results = Results(plan, played, run.interrupted, run.logs)
    raise_any_failure(run, results)
    if run.interrupted:
        warnings.warn(f"Interrupted: {len(results):,} of {total:,} games are kept", stacklevel=2)
    return results


def job_for(
    plan: TournamentPlan,
    bots: Mapping[str, Bot],
    on_error: str,
    isolate: bool,
    *given_limits: float | None,
) -> Job:
    limits = checked_limits(*given_limits)
    stops = named(on_error, ("raise", "forfeit"), "on_error") == "raise"
    for name, bot in bots.items():
        for mistake, advice in oversights(bot):
            warnings.warn(f"{name}: {mistake} {advice}", stacklevel=3)
    if not flag(isolate, "isolate") and not any(given_limits):
        return Job(plan, list(bots.values()), None, stops)
    apart = [b if is_built_in(b) else isolated(b, f"The bot {name!r}") for name, b in bots.items()]
    return Job(plan, apart, limits, stops)


def raise_any_failure(run: Run, results: Results) -> None:
    if run.crash:
        vars(run.crash)["results"] = results
        if len(results):
            run.crash.add_note(f"This error's .results has the {len(results):,} finished games.")
        raise run.crash
    if run.failure:
        plan, (_, seed, lineup, moves, fault) = run.job.plan, run.failure
        names = [plan.names[bot] for bot in lineup]
        raise BotError(fault, seed, names, plan.game(seed, lineup, moves, fault.step), results)
