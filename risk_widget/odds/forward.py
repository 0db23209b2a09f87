"""Carries probability from the start of a battle to its ends.

Every roll lowers the total of the two armies, so a total's weights are complete when its turn
comes. Most rolls are full, and are taken for a whole total at once. The few states in which a side
is short of dice are then taken one by one.

Exact weights are integers, over a denominator that grows by `unit` for each army that falls.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ..drawing.report import Number
from .contest import Contest, State
from .counting import roll_losses
from .polynomials import coefficients_at_depth
from .sums import NEGLIGIBLE, added, attacker_losses

_VANISHING = 1e-300  # below which a float soon loses its digits

Weight = Any  # an int if exact, and else a float
_ByTotal = defaultdict[int, defaultdict[int, Weight]]  # both armies -> defenders -> weight


class Ends(NamedTuple):
    weights: dict[State, Weight]
    growth: int  # how many times larger their denominator is than that of the start


def share(weight: Weight, total: Weight) -> Number:
    return Fraction(weight, total) if isinstance(total, int) else min(float(weight / total), 1.0)


def _without_tails(line: Any, low: int) -> tuple[Any, int]:
    kept = np.flatnonzero(line > NEGLIGIBLE)
    return (line[kept[0] : kept[-1] + 1], low + int(kept[0])) if len(kept) else (line[:0], low)


class ForwardPass:
    def __init__(
        self,
        contest: Contest,
        start: Mapping[int, Weight],
        defenders: int,
        skips_negligible: bool = False,
    ) -> None:
        """`start` has a weight for each number of attackers.

        With `skips_negligible`, which is for one start with a chance of 1.0, the time grows only
        in proportion to the armies.
        """
        self._skips = skips_negligible
        self._contest, self._start, self._defenders = contest, start, defenders
        self._top = max(start) + defenders
        self._is_exact = isinstance(next(iter(start.values())), int)
        self._type = object if self._is_exact else float
        self._unit = self._least_unit() if self._is_exact else 1
        self._shares: dict[tuple[int, int], list[tuple[int, int, Weight]]] = {}

    def _least_unit(self) -> int:
        dice = self._contest.dice
        attack = range(1, min(dice.attack, max(self._start)) + 1)
        needs = {
            (min(rolled), chance.denominator)
            for rolled in product(attack, range(1, min(dice.defense, self._defenders) + 1))
            for chance in roll_losses(*rolled, dice).values()
        }
        unit = math.lcm(*(denominator for _, denominator in needs))
        for factor in range(2, 100):
            while not unit % factor and not any((unit // factor) ** n % d for n, d in needs):
                unit //= factor
        return unit

    def _results(self, rolled: tuple[int, int]) -> list[tuple[int, int, Weight]]:
        """The armies that fall, the defenders among them, and the weight of that."""
        if rolled not in self._shares:
            scale = self._unit ** min(rolled)
            self._shares[rolled] = [
                (lost + beaten, beaten, int(chance * scale) if self._is_exact else float(chance))
                for (lost, beaten), chance in roll_losses(*rolled, self._contest.dice).items()
            ]
        return self._shares[rolled]

    def _after_full_rolls(self) -> _ByTotal:
        """The weight that reaches each state without a full roll, by full rolls alone."""
        contest, defenders = self._contest, self._defenders
        pairs, fewest = contest.pairs, contest.fewest_for_full_roll
        reached: _ByTotal = defaultdict(lambda: defaultdict(int))
        entering = {}
        for attackers, weight in self._start.items():
            total = attackers + defenders
            scaled = weight * self._unit ** (self._top - total)
            if attackers >= fewest and defenders >= contest.dice.defense:
                entering[total] = scaled
            else:
                reached[total][defenders] = scaled
        if not entering:
            return reached
        full_roll = np.zeros(pairs + 1, self._type)
        for _, beaten, weight in self._results((contest.dice.attack, contest.dice.defense)):
            full_roll[pairs - beaten] = weight
        if self._is_exact and len(entering) == 1 and full_roll[0] and full_roll[-1]:
            self._follow_line_ends(*entering.popitem(), full_roll.tolist(), reached)
        while entering:
            total, low = max(entering), defenders
            line = np.zeros(1, self._type)  # by defenders left, from `low` up
            if self._skips:
                line, low, total = self._leap(*entering.popitem())
            while len(line):
                if total in entering:
                    line[-1] += entering.pop(total)
                line, low, total = np.convolve(line, full_roll), low - pairs, total - pairs
                first = max(contest.dice.defense - low, 0)
                last = max(min(total - fewest - low + 1, len(line)), first)
                for place in (*range(first), *range(last, len(line))):
                    if weight := line.item(place):
                        reached[total][low + place] += weight
                line, low = line[first:last], low + first
                if self._skips:
                    line, low = _without_tails(line, low)
        return reached

    def _leap(self, total: int, chance: float) -> tuple[Any, int, int]:
        """Take many rolls at once, for as long as neither side can run short of dice in them."""
        contest, dice = self._contest, self._contest.dice
        low, line = self._defenders, np.array([chance])
        while True:
            spare_attackers = total - (low + len(line) - 1) - contest.fewest_for_full_roll
            if not (safe := min(spare_attackers, low - dice.defense) // contest.pairs):
                return line, low, total
            rolls = 1 << safe.bit_length() - 1  # whose losses are in the cache
            fallen = contest.pairs * rolls
            losses = attacker_losses(dice.attack, dice.defense, rolls, dice)
            (low, line), total = added((low - fallen, line), losses), total - fallen

    def _follow_line_ends(
        self, total: int, start: int, full_roll: list[int], reached: _ByTotal
    ) -> None:
        """Long integers make whole lines slow, and only their ends can leave the full rolls.

        Armies never come back, so after n rolls a line is part of `full_roll` to the power n.
        """
        contest, defenders = self._contest, self._defenders
        pairs, dice = contest.pairs, contest.dice
        can_lose = total - defenders - contest.fewest_for_full_roll
        can_beat = defenders - dice.defense
        for fallen, by_lost, by_beaten in zip(
            range(0, can_lose + can_beat + 1, pairs),
            coefficients_at_depth(full_roll, can_beat),
            coefficients_at_depth(full_roll[::-1], can_lose),
            strict=False,
        ):
            ends = {fallen - lost: weight for lost, weight in by_lost.items()} | by_beaten
            for so_far, weight in ends.items():
                if not weight or so_far > can_beat or fallen - so_far > can_lose:
                    continue
                for _, beaten, part in self._results((dice.attack, dice.defense)):
                    now = so_far + beaten
                    if now > can_beat or fallen + pairs - now > can_lose:
                        reached[total - fallen - pairs][defenders - now] += weight * (part * start)

    def ends(self) -> Ends:
        reached, ends = self._after_full_rolls(), {}
        dice_at, scale = self._contest.dice_at, self._unit**self._top
        least, top = (NEGLIGIBLE, max(reached)) if self._skips else (_VANISHING, self._top)
        for total in range(top, -1, -1):
            if not reached:
                break
            for defenders, weight in reached.pop(total, {}).items():
                if weight <= least:
                    continue
                if rolled := dice_at(total - defenders, defenders):
                    for fallen, beaten, part in self._results(rolled):
                        reached[total - fallen][defenders - beaten] += weight * part
                else:
                    ends[total - defenders, defenders] = weight * scale
            scale //= self._unit
        return Ends(ends, self._unit**self._top)

    def rolls(self) -> dict[int, Weight]:
        """The weight of each number of rolls, for a start of one state."""
        reached = self._after_full_rolls()
        ended = np.zeros(self._top + 1, self._type)
        going_on: defaultdict[int, dict[int, Any]] = defaultdict(dict)

        def weights_at(total: int, defenders: int) -> Any:
            if defenders not in going_on[total]:
                going_on[total][defenders] = np.zeros(self._top - total + 1, self._type)
            return going_on[total][defenders]

        for total in range(self._top, -1, -1):
            ended *= self._unit
            for defenders, weight in reached.pop(total, {}).items():
                weights_at(total, defenders)[(self._top - total) // self._contest.pairs] += weight
            for defenders, weights in going_on.pop(total, {}).items():
                if rolled := self._contest.dice_at(total - defenders, defenders):
                    for fallen, beaten, part in self._results(rolled):
                        after = weights_at(total - fallen, defenders - beaten)
                        after[1 : len(weights) + 1] += weights * part
                else:
                    ended[: len(weights)] += weights
        return {rolls: weight for rolls, weight in enumerate(ended.tolist()) if weight}


def total_of(weights: Mapping[Any, Weight]) -> Weight:
    """Floats are divided by their own sum, which cancels the rounding in a roll's chances."""
    values = list(weights.values())
    return math.fsum(values) if isinstance(values[0], float) else sum(values)


def best_first(state: State) -> tuple[int, int]:
    """For the attacker."""
    return state[1], -state[0]


def chances_of(ends: Mapping[State, Weight]) -> dict[State, Any]:
    total = total_of(ends)
    return {end: share(ends[end], total) for end in sorted(ends, key=best_first)}
