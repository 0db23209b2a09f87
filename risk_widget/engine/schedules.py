"""What the sets of cards are worth, one after another, where their values rise."""

from .core.cards import MOST_SET_VALUE
from .core.layout import LISTED_SETS
from .rules import Schedule

# The first values, and the step by which the later ones rise.
_RISING = {"incremental": ((4, 6, 8, 10, 12, 15), 5), "slow": ((4,), 1)}
_FIRST_EXPONENTIAL, _TENTHS = 5, 13


def set_values(cards: Schedule | tuple[int, ...]) -> tuple[list[int], int]:
    """Of the first sets, before any cap, and the step after those. Your own last value repeats."""
    if cards == "exponential":
        values = [_FIRST_EXPONENTIAL]
        while len(values) < LISTED_SETS:
            values.append(min(-(-values[-1] * _TENTHS // 10), MOST_SET_VALUE))
        return values, 0
    first, step = _RISING.get(cards, _RISING["incremental"]) if type(cards) is str else (cards, 0)
    later = [int(first[-1]) + step * sets for sets in range(1, LISTED_SETS - len(first) + 1)]
    return [*map(int, first), *later], step
