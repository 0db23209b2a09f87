"""A test of a mean that may be looked at after every trial: testing by betting.

For each value that the mean might have, a gambler stakes a fixed share of their wealth on each
score beating it. If that value is right the bets are fair, and by Ville's inequality the chance
that the wealth ever reaches 1/a is at most a. The method is Waudby-Smith and Ramdas's (2024),
with the wealth spread over several stakes.
"""

import math
from collections import Counter
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

Verdict = Literal["better", "worse", "no real difference", "undecided"]

_STAKES = np.geomspace(0.01, 0.9, 8)
_NEAR_THE_END = 1 - 1e-9


def _growth(score: float, mean: float) -> NDArray[Any]:
    """The log of what each stake multiplies wealth by, in a bet that scores exceed `mean`."""
    return np.log1p(_STAKES * ((1 + score) / (1 + mean) - 1))


class SequentialTest:
    """Takes independent scores from -1 to 1, and asks whether their mean is 0, within `margin`."""

    def __init__(self, confidence: float, margin: float) -> None:
        self._margin = margin
        self._proof = math.log(len(_STAKES) * 2 / (1 - confidence))  # half the risk on each side
        self._counts: Counter[float] = Counter()
        self._growths: dict[float, NDArray[Any]] = {}
        self._wealth = np.zeros((4, len(_STAKES)))  # above 0, below 0, above -margin, below margin

    def add(self, score: float) -> Verdict:
        if score not in self._growths:
            bets = [(sign * score, mean) for mean in (0, -self._margin) for sign in (1, -1)]
            self._growths[score] = np.array([_growth(*bet) for bet in bets])
        self._counts[score] += 1
        self._wealth += self._growths[score]
        above, below, *inside = (np.logaddexp.reduce(self._wealth, axis=1) >= self._proof).tolist()
        if above or below:
            return "better" if above else "worse"
        return "no real difference" if all(inside) else "undecided"

    @property
    def mean(self) -> float:
        total = sum(score * times for score, times in self._counts.items())
        return total / self._counts.total() if self._counts else math.nan

    def interval(self) -> tuple[float, float]:
        """The means that have not been ruled out. It holds whenever the test is stopped."""
        return self._least(1), -self._least(-1)

    def _least(self, sign: int) -> float:
        def surplus(mean: float) -> float:
            wealth = np.zeros(len(_STAKES))
            for score, times in self._counts.items():
                wealth += times * _growth(sign * score, mean)
            return float(np.logaddexp.reduce(wealth)) - self._proof

        if surplus(-_NEAR_THE_END) <= 0:
            return -1.0
        return float(brentq(surplus, -_NEAR_THE_END, 1))
