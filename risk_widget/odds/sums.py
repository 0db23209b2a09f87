"""The losses in many rolls together, without those whose chances are negligible."""

from functools import lru_cache

import numpy as np

from .backward import Floats
from .counting import roll_losses
from .dice import Dice

NEGLIGIBLE = 1e-20


@lru_cache(maxsize=4096)
def attacker_losses(attack: int, defense: int, rolls: int, dice: Dice) -> tuple[int, Floats]:
    """The least loss that counts after `rolls` such rolls, and the chances from it upward."""
    if rolls == 1:
        results, pairs = roll_losses(attack, defense, dice), min(attack, defense)
        return 0, np.array([float(results.get((n, pairs - n), 0)) for n in range(pairs + 1)])
    parts = rolls // 2, rolls - rolls // 2
    return added(*(attacker_losses(attack, defense, part, dice) for part in parts))


def added(one: tuple[int, Floats], other: tuple[int, Floats]) -> tuple[int, Floats]:
    """The sum of two independent counts, each given as its least value and chances."""
    return trimmed(one[0] + other[0], np.convolve(one[1], other[1]))


def trimmed(least: int, chances: Floats) -> tuple[int, Floats]:
    """A count without the values at its two ends whose chances are negligible."""
    kept = np.flatnonzero(chances > NEGLIGIBLE)
    chances = chances[kept[0] : kept[-1] + 1]
    return least + int(kept[0]), chances / chances.sum()
