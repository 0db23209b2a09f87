"""Who sits where in each deal. It depends on the seed alone, and a longer run only adds deals."""

from functools import cache
from itertools import permutations

import numpy as np

from ...engine.seeds import derived_seed

Lineup = tuple[int, ...]  # a bot's number for each seat

SEED_BITS = 48  # so that a seed survives a spreadsheet or a float
_DEALS_A_BOT = 60  # before the groups of bots repeat


def rotated(lineup: Lineup, places: int) -> Lineup:
    return lineup[-places:] + lineup[:-places] if places else lineup


def rotations(lineup: Lineup) -> int:
    """How many different games a line-up makes of one deal."""
    return next(n for n in range(1, len(lineup) + 1) if rotated(lineup, n) == lineup)


@cache
def _seatings(pattern: Lineup) -> list[Lineup]:
    """Every order of a group, but for those like A B A B, whose rotations repeat each other."""
    orders = sorted(set(permutations(pattern)))
    return [order for order in orders if rotations(order) == len(order)] or orders


class Schedule:
    """After any number of deals, no bot has had more than one seat a rotation over another.

    A team is one bot in each of its seats, so with teams `seats` is the number of teams.
    """

    def __init__(
        self, bots: int, seats: int, seed: int, lineup: Lineup | None = None, team_size: int = 1
    ) -> None:
        self._team_size = team_size
        self._bots, self._seats, self._seed, self._lineup = bots, seats, seed, lineup
        self._groups: list[list[int]] = []
        self._seats_taken = np.zeros(bots, np.int64)
        self._meetings = np.zeros((bots, bots), np.int64)

    def deal(self, number: int) -> tuple[int, Lineup]:
        """A deal's seed and its first line-up."""
        seed = derived_seed(self._seed, f"deal {number}", SEED_BITS)
        if self._lineup or self._bots == 1:
            return seed, self._lineup or (0,) * self._seats * self._team_size
        index = number % (_DEALS_A_BOT * self._bots)
        while index >= len(self._groups):
            self._groups.append(self._next_group())
        group = self._groups[index]
        orders = _seatings(tuple(map(group.index, group)))
        return seed, tuple(
            [group[member] for member in orders[seed % len(orders)]]
        ) * self._team_size

    def _next_group(self) -> list[int]:
        """Seat by seat: a bot not yet in it, then the least seated, then the least met."""
        group: list[int] = []
        in_group, met = np.zeros((2, self._bots), np.int64)
        # The legacy generator is the one whose numbers NumPy promises never to change.
        draw = np.random.RandomState(derived_seed(self._seed, f"group {len(self._groups)}", 32))
        lots = draw.permutation(self._bots)
        for _ in range(self._seats):
            bot = int(np.lexsort((lots, met, self._seats_taken, in_group))[0])
            group.append(bot)
            in_group[bot] += 1
            self._seats_taken[bot] += 1
            met += self._meetings[bot]
        self._meetings[np.ix_(group, group)] += 1
        return sorted(group)
