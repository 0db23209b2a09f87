"""The binomial and chi-squared distributions.

SciPy has them too, but in a browser it is a larger download than all else that the dice lab needs.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_REACH = 8  # standard deviations, beyond which nothing is left that could move a quantile


def _binomial(trials: int, chance: float, least: int, most: int) -> NDArray[np.float64]:
    """The chances of `least` to `most` hits, given that it is one of those."""
    hits = np.arange(least, most + 1)
    if not 0 < chance < 1:
        return np.where(hits == round(chance * trials), 1.0, 0.0)
    ratios = (trials - hits[:-1]) / hits[1:] * (chance / (1 - chance))  # of each to the one before
    logs = np.concatenate([[0.0], np.cumsum(np.log(ratios))])
    weights = np.exp(logs - logs.max())
    return np.asarray(weights / weights.sum())


@lru_cache(maxsize=64)
def binomial_chances(trials: int, chance: float) -> list[float]:
    """Of each number of hits, from none."""
    return list(_binomial(trials, chance, 0, trials).tolist())


@lru_cache(maxsize=4096)  # the lab asks for its whole band again after every roll
def binomial_quantile(share: float, trials: int, chance: float) -> int:
    """The fewest hits for which that many or fewer have a chance of at least `share`."""
    mean = trials * chance
    reach = _REACH * (math.sqrt(mean * (1 - chance)) + 2)
    least, most = max(0, int(mean - reach)), min(trials, int(mean + reach))
    return least + int(np.searchsorted(_binomial(trials, chance, least, most).cumsum(), share))


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of `statistic` or more. For whole degrees of freedom it is a finite sum."""
    if (half := statistic / 2) <= 0:
        return 1.0
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(math.fsum(terms) + freedom % 2 * math.erfc(math.sqrt(half)), 1.0)
