"""Going on from a checkpoint, once it is known to hold the same tournament."""

import warnings
from dataclasses import fields, replace

import numpy as np

from ..planning.settings import TournamentPlan
from ..storage.checkpoint import Checkpoint
from ..storage.played_games import PlayedGames, merged
from .isolation.isolated_bot import IsolatedBot
from .signature import signature
from .worker import Job

# Deals that are played again for a user's bot. A hash cannot see into all that a bot imports.
_DEALS_IF_CHANGED, _DEALS_IF_SAME = 10, 2


def resumed_games(file: Checkpoint, job: Job) -> PlayedGames:
    """The games so far, if they are those that `job` would play."""
    signatures = [signature(b.origin if isinstance(b, IsolatedBot) else b) for b in job.bots]
    if not file.settings:
        file.create(job.plan, signatures, job.timeout)
        return merged([], job.plan.seats)
    plan, played = file.read()
    for field in fields(TournamentPlan):
        stored, asked = getattr(plan, field.name), getattr(job.plan, field.name)
        if stored != asked and field.name in ("kinds", "defends"):
            raise _mismatch(file, "other bots of these names")
        if stored != asked:
            raise _mismatch(file, f"{field.name}={stored!r:.300}, not {asked!r:.300}")
    if played.faults and (job.stop_at_fault or job.timeout != file.settings.timeout):
        raise _mismatch(file, f'forfeits, from on_error="forfeit", timeout={file.settings.timeout}')
    for bot, (name, stored) in enumerate(zip(plan.names, file.settings.signatures, strict=True)):
        has_changed = stored != signatures[bot]
        if has_changed and not _plays_as_before(job, played, bot, _DEALS_IF_CHANGED):
            raise _mismatch(file, f"a version of {name!r} that played differently")
    for bot, name in enumerate(plan.names):
        if not plan.kinds[bot] and not _plays_as_before(job, played, bot, _DEALS_IF_SAME):
            warnings.warn(
                f"Games of {name!r} in {file.path} do not repeat. If a module that a bot "
                "imports has changed, these results mix two versions of it",
                stacklevel=3,
            )
            break
    return played


def _mismatch(file: Checkpoint, what: str) -> ValueError:
    return ValueError(
        f"{file.path} holds a tournament with {what}. Name another file, or delete that one"
    )


def _plays_as_before(job: Job, played: PlayedGames, bot: int, deals: int) -> bool:
    """Plays the first of a bot's deals again. A new comment or a counter changes none."""
    size = job.plan.games_a_deal
    by_deal = played.rows.reshape(-1, size)
    for stored in by_deal[np.flatnonzero((by_deal["lineup"][:, 0] == bot).any(1))[:deals]]:
        first = stored[0]
        deal = int(first["game"]) // size, int(first["seed"]), tuple(first["lineup"].tolist())
        batch = replace(job, stop_at_fault=False).play([deal])
        if batch.interrupted:
            raise KeyboardInterrupt
        again = batch.played
        same_rows = all((again.rows[part] == stored[part]).all() for part in ("winner", "turns"))
        same_moves = all(played.moves.get(n, moves) == moves for n, moves in again.moves.items())
        if not (same_rows and same_moves):
            return False
    return True
