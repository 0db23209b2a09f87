"""The value of every state of a battle, worked back from its ends. In floats."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from .contest import Contest
from .counting import roll_losses

Floats = NDArray[np.float64]


def values_by_total(
    contest: Contest, defenders: int, payoffs: Floats, otherwise: Floats | float = 0
) -> Iterator[Floats]:
    """For a total of 0 armies, 1, 2 and so on: the value of each number of defenders in it.

    `payoffs[a]` is what a win with `a` attackers left is worth, as a number or a vector, and
    `otherwise` what any other end is. Entries for attackers beyond the last payoff mean nothing.
    """

    @cache
    def results(rolled: tuple[int, int]) -> list[tuple[int, int, float]]:
        losses = roll_losses(*rolled, contest.dice).items()
        return [(lost + beaten, beaten, float(chance)) for (lost, beaten), chance in losses]

    earlier: deque[Floats] = deque(maxlen=contest.pairs)  # by the armies that fall, less one
    for total in count():
        line = np.zeros((defenders + 1, *payoffs.shape[1:]))
        line[0] = payoffs[min(total, len(payoffs) - 1)]
        low = contest.dice.defense
        high = max(min(total - contest.fewest_for_full_roll, defenders) + 1, low)
        if high > low:
            for fallen, beaten, chance in results((contest.dice.attack, low)):
                line[low:high] += chance * earlier[fallen - 1][low - beaten : high - beaten]
        last = min(total - contest.stop_at, total - contest.hold_back, defenders + 1)
        line[max(last, 1) :] = otherwise
        for left in (*range(1, min(low, last)), *range(high, last)):
            if rolled := contest.dice_at(total - left, left):
                for fallen, beaten, chance in results(rolled):
                    line[left] += chance * earlier[fallen - 1][left - beaten]
        earlier.appendleft(line)
        yield line


def value_grid(
    contest: Contest, defenders: int, payoffs: Floats, otherwise: Floats | float = 0
) -> Floats:
    """[attackers, defenders], for as many attackers as there are payoffs."""
    grid = np.zeros((len(payoffs), defenders + 1, *payoffs.shape[1:]))
    lines = values_by_total(contest, defenders, payoffs, otherwise)
    for total in range(len(payoffs) + defenders):
        left = np.arange(max(total - len(payoffs) + 1, 0), min(total, defenders) + 1)
        grid[total - left, left] = next(lines)[left]
    return grid


def win_grid(contest: Contest, attackers: int, defenders: int) -> Floats:
    return value_grid(contest, defenders, np.minimum(np.arange(attackers + 1.0), 1)).clip(0, 1)
