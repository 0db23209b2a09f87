"""Win rates with intervals that count deals, not games, as the independent trials."""

import math
from typing import Any, NamedTuple

from numpy.typing import NDArray
from scipy.special import stdtrit

from ...odds.simulation import wilson

CONFIDENCE = 0.95


class WinRate(NamedTuple):
    games: int  # seats taken
    wins: int
    win_rate: float
    low: float
    high: float


def quantile(deals: int) -> float:
    """Student's t, since the spread is itself estimated from the deals."""
    return float(stdtrit(max(deals - 1, 1), (1 + CONFIDENCE) / 2))


def win_rate(wins: NDArray[Any], seats: NDArray[Any], games_a_deal: int) -> WinRate:
    """Wilson's interval, on the number of independent games that the deals are worth.

    `wins` and `seats` have an entry for each deal that was taken part in.
    """
    deals, won, taken = len(wins), wins.sum().item(), int(seats.sum())
    if not deals:
        return WinRate(0, 0, math.nan, 0.0, 1.0)
    rate, games = won / taken, deals * games_a_deal
    # One more deal, off by one win, keeps a few deals that happen to agree from looking certain.
    squares = float(((wins - rate * seats) ** 2).sum()) + 1
    variance = squares / games**2 * deals / max(deals - 1, 1)
    smoothed = (won + 1) / (games + 2)
    low, high = wilson(won / games, smoothed * (1 - smoothed) / variance, quantile(deals))
    most = games / taken  # a game has one winner, however many of its seats a bot has
    return WinRate(taken, won, rate, min(low * most, rate), max(high * most, rate))
