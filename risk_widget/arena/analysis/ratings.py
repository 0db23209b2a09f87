"""Ratings under Luce's model: a seat's chance to win is its share of the table's strength."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import laplacian

from ..storage.played_games import UNFINISHED, Rows, winning_seats
from .intervals import quantile

EVEN_RATING = 1500  # of a bot as strong as the field is on average
_POINTS = 400 / math.log(10)  # Elo's scale: 400 points is ten times the strength
_DEALS_A_BLOCK = 20_000  # bounds the memory

Array = NDArray[Any]


def ratings(rows: Rows, bots: int, games_a_deal: int, sides: int) -> tuple[Array, Array]:
    """Each bot's rating, and the half-width of its interval."""
    import choix  # it takes a second, which a worker or a list of games need not spend

    if bots == 1:
        return np.full(1, float(EVEN_RATING)), np.zeros(1)
    # Half a win and half a loss for each bot keep the rating of one that never wins finite.
    prior = (1 - np.eye(bots)) / (2 * (bots - 1))
    beaten = prior.copy()
    for _, winners, losers in _duels(rows, games_a_deal, sides):
        np.add.at(beaten, (winners, losers), 1)
    strength = choix.ilsr_pairwise_dense(beaten, max_iter=10_000, tol=1e-6)
    upset = 1 / (1 + np.exp(strength[:, None] - strength[None]))

    # The sandwich estimate, with a deal as the unit: its duels are far from independent.
    spread = _laplacian(prior * upset**2)
    for deals, winners, losers in _duels(rows, games_a_deal, sides):
        surprise = upset[winners, losers]
        places = np.tile(deals, 2), np.concatenate([winners, losers])
        shape = _DEALS_A_BLOCK, bots
        scores = sparse.csr_array((np.concatenate([surprise, -surprise]), places), shape)
        spread += (scores.T @ scores).toarray()
    inverse = np.linalg.pinv(_laplacian(beaten * upset * upset.T), hermitian=True, rcond=1e-12)
    # Measured from the mean strength and not the mean rating, which a hopeless bot would blur.
    field = np.exp(strength)
    influence = (np.eye(bots) - field / field.sum()) @ inverse
    error = np.sqrt(np.diag(influence @ spread @ influence.T))
    margin = _POINTS * quantile(len(rows) // games_a_deal) * error
    return EVEN_RATING + _POINTS * np.log(field / field.mean()), margin


def _laplacian(weights: Array) -> Array:
    return np.asarray(laplacian(weights, symmetrized=True))


def _duels(rows: Rows, games_a_deal: int, sides: int) -> Iterator[tuple[Array, Array, Array]]:
    """In blocks: the deal, the winner and the loser, for each seat that another bot beat."""
    size = _DEALS_A_BLOCK * games_a_deal
    for first in range(0, len(rows), size):
        block = rows[first : first + size]
        finished = np.flatnonzero(block["winner"] != UNFINISHED)
        lineups = block["lineup"][finished]
        won = winning_seats(block[finished], sides)
        winners = lineups[won].reshape(len(finished), lineups.shape[1] // sides)
        games, members, seats = np.nonzero(
            (winners[:, :, None] != lineups[:, None]) & ~won[:, None]
        )
        yield finished[games] // games_a_deal, winners[games, members], lineups[games, seats]
