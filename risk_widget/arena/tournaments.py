"""Many games between bots, on shared deals."""

import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Literal

import numpy as np

from ..bots.base import BotLike
from ..engine.board import Board
from ..engine.rules import Rules
from ..engine.seeds import short_seed
from ..inputs import flag
from .planning.settings import named_bots, planned
from .results import Results
from .running.runner import Run, job_for, progress_bar
from .storage.checkpoint import Checkpoint
from .storage.played_games import Ledger


def tournament(
    bots: Mapping[str, BotLike] | Sequence[BotLike],
    games: int = 1000,
    seats: int | None = None,
    seed: int | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
    *,
    rules: Rules | None = None,
    board: Board | None = None,
    max_rounds: int = 200,
    lineup: Sequence[str] | None = None,
    timeout: float | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    checkpoint: str | os.PathLike[str] | None = None,
) -> Results:
    """Play balanced line-ups, each deal once from every seat. An interrupt keeps what is done.

    games: rounded up to whole deals.
    seats: from 2 to 6, and 4 by default.
    seed: gives the same games for any `n_jobs`.
    n_jobs: joblib's number of workers, or -1 for one a core. By default, its active back end's.
    lineup: a name for each seat, in place of balanced line-ups.
    timeout: the seconds that a bot may take over one decision.
    on_error: a bot that fails raises `BotError`, or forfeits that game.
    checkpoint: a file that keeps the games. The same call then goes on where it stopped.
    """
    entered = named_bots(bots)
    with ExitStack() as stack:
        file = None if checkpoint is None else stack.enter_context(Checkpoint(checkpoint))
        seed = short_seed(file.seed if file and seed is None else seed)
        plan = planned(entered, seats, seed, rules, board, max_rounds, lineup)
        job, size = job_for(plan, entered, timeout, on_error), plan.games_a_deal
        is_due, progress = np.ones(plan.deals_for(games), bool), flag(progress, "progress")
        total = size * len(is_due)
        stored = [file.resume(job).before(total)] if file else []
        for ledger in stored:
            is_due[ledger.rows["game"] // size] = False
        run = Run(job, n_jobs, stored)
        bar = stack.enter_context(progress_bar(progress, total, total - size * int(is_due.sum())))

        def keep(ledger: Ledger) -> None:
            if file:
                file.add(ledger)
            bar.update(len(ledger.rows))

        results = Results(plan, run.play(map(int, np.flatnonzero(is_due)), keep), run.interrupted)
    run.raise_any_failure(results)
    if run.interrupted:
        warnings.warn(f"Interrupted: {len(results):,} of {total:,} games are kept", stacklevel=2)
    return results
