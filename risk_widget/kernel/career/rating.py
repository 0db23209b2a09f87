"""A player's rating on the bots' scale, under the model that tournaments use.

A seat's chance to win is its share of the table's strength, and 400 points is ten times the
strength. The rating is the mean of a posterior, and its margin holds about 95% of that.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from .games import Result

# From `python -m benchmarks.strength ladder`, for bots with the table's styles. Medium is 1500.
LEVEL_RATINGS = {
    "easy": 1345,
    "casual": 1422,
    "medium": 1500,
    "tricky": 1637,
    "hard": 1755,
    "expert": 1755,  # not told apart from hard
}
_FIRST_GUESS, _FIRST_DOUBT = LEVEL_RATINGS["casual"], 250
_SCALE = np.arange(400, 2800, 5.0)


class Rating(NamedTuple):
    points: float
    margin: float

    @property
    def fitting_level(self) -> str:
        """The one at which the player would win nearest to an even share."""
        *_, (highest, top) = LEVEL_RATINGS.items()
        if self.points > top:
            return highest
        return min(LEVEL_RATINGS, key=lambda level: abs(LEVEL_RATINGS[level] - self.points))


FIRST_RATING = Rating(_FIRST_GUESS, 1.96 * _FIRST_DOUBT)


def is_rated(result: Result) -> bool:
    return result.level in LEVEL_RATINGS and not result.practice and result.sides == result.seats


def ratings(results: Iterable[Result]) -> Iterator[Rating]:
    """After each game in turn."""
    log_belief = -0.5 * ((_SCALE - _FIRST_GUESS) / _FIRST_DOUBT) ** 2
    for result in results:
        if is_rated(result):
            rivals = (result.seats - 1) * 10 ** ((LEVEL_RATINGS[result.level] - _SCALE) / 400)
            log_belief += np.log((1 if result.won else rivals) / (1 + rivals))
        belief = np.exp(log_belief - log_belief.max())
        mean = np.average(_SCALE, weights=belief)
        spread = np.sqrt(np.average((_SCALE - mean) ** 2, weights=belief))
        yield Rating(float(mean), float(1.96 * spread))
