"""Pearson's test of whether rolls came from a die."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np

from ..drawing.charts import Bar, Chart
from ..drawing.report import DataFrame, Facts, Report, data_frame
from ..inputs import count, integer, shown, whole
from .dice import MOST_TRIALS, Die, DieLike, as_die, unfloated
from .simulation import wilson
from .standard import FACES
from .tails import binomial_chances, chi_square_tail

LEVEL = 0.05
_ENOUGH_TO_APPROXIMATE = 5  # rolls expected of the rarest face
_MOST_STEPS = 500_000
_TIE = 1e-9


class Fairness(Report):
    def __init__(self, counts: dict[int, int], die: Die) -> None:
        self.counts, self.rolls, self._die = counts, sum(counts.values()), die
        self.expected = {face: float(self.rolls * p) for face, p in die.chances.items()}
        self.statistic = sum((counts[f] - mean) ** 2 / mean for f, mean in self.expected.items())
        self._is_small = min(self.expected.values()) < _ENOUGH_TO_APPROXIMATE
        counted = self._counted_p_value() if self._is_small or len(counts) == 1 else None
        self.is_exact = counted is not None
        self.p_value = self._approximate_p_value() if counted is None else counted

    def _approximate_p_value(self) -> float:
        return chi_square_tail(self.statistic, len(self.counts) - 1)

    def _counted_p_value(self) -> float | None:
        """Over every way that the rolls could have fallen, unless that would take long."""
        shares = {face: mean / self.rolls for face, mean in self.expected.items()}
        # The statistic rises with the sum of count ** 2 / share, so that is all that is kept.
        seen = sum(self.counts[face] ** 2 / share for face, share in shares.items()) * (1 - _TIE)
        chances: Mapping[tuple[int, float], float] = {(self.rolls, 0.0): 1.0}
        left_over, steps = list(shares.values()), 0
        while len(left_over) > 1:
            if (steps := steps + sum(left + 1 for left, _ in chances)) > _MOST_STEPS:
                return None
            among, share = math.fsum(left_over), left_over.pop()
            following: defaultdict[tuple[int, float], float] = defaultdict(float)
            for (left, score), so_far in chances.items():
                for times, chance in enumerate(binomial_chances(left, share / among)):
                    there = left - times, round(min(score + times**2 / share, 2 * seen), 9)
                    following[there] += so_far * chance
            chances = following
        as_far = (
            p for (left, score), p in chances.items() if score + left**2 / left_over[0] >= seen
        )
        return min(math.fsum(as_far), 1.0)

    @property
    def is_suspicious(self) -> bool:
        """Whether `p_value` is below 0.05, as it is for one honest die in twenty."""
        return self.p_value < LEVEL

    def frame(self) -> DataFrame:
        rows = [(face, n, self.expected[face]) for face, n in self.counts.items()]
        return data_frame(rows, "face", "count", "expected")

    def _title(self) -> str:
        return f"{count(self.rolls, 'face', 'faces')} rolled, tested against {self._die}"

    def _note(self) -> str:
        if self.is_exact:
            return "The p-value is exact. So few rolls catch only a badly loaded die."
        if self._is_small:
            return "The p-value is rough: some faces are expected fewer than 5 times. Roll more."
        freedom = count(len(self.counts) - 1, "degree", "degrees")
        return f"The p-value is from the chi-squared curve with {freedom} of freedom."

    def _facts(self) -> Facts:
        return [
            ("Chi-squared", f"{self.statistic:,.2f}"),
            ("p-value", f"{self.p_value:.3g}" if self.p_value else "<1e-300"),
            ("At the 5% level", "suspicious" if self.is_suspicious else "no evidence of loading"),
        ]

    def _chart(self) -> Chart:
        bars = []
        for face, times in self.counts.items():
            share, expected = times / self.rolls, self.expected[face] / self.rolls
            bars.append(Bar(str(face), share, mark=expected, interval=wilson(share, self.rolls)))
        return Chart(bars, "Face", "Frequency", "Expected")


def _counted(rolls: Any) -> Counter[int]:
    if isinstance(rolls, Mapping):
        return Counter(
            {integer(f, "A face"): whole(n, "A count", 0, 10**12) for f, n in rolls.items()}
        )
    if isinstance(rolls, str):
        words = rolls.lstrip("\ufeff").replace(",", " ").replace(";", " ").split()
        rolls = [int(w) if w.removeprefix("-").isdecimal() and len(w) < 20 else w for w in words]
    if hasattr(rolls, "to_numpy"):
        if rolls.ndim == 1 and rolls.name == "count":
            raise ValueError(
                "This Series may be counts or rolls. Give its to_dict() or its tolist()"
            )
        rolls = rolls.to_numpy()
    if isinstance(rolls, bytes) or not isinstance(rolls, Iterable):
        raise ValueError(f"rolls must be a list of faces, not {shown(rolls)}")
    if isinstance(rolls, np.ndarray):
        rolls = rolls.ravel()[: MOST_TRIALS + 1].tolist()
    faces = (f for roll in rolls for f in (roll if isinstance(roll, list | tuple) else [roll]))
    counts = Counter(integer(unfloated(face), "A roll") for face in islice(faces, MOST_TRIALS + 1))
    if counts.total() > MOST_TRIALS:
        raise ValueError(f"A list has up to {MOST_TRIALS:,} rolls. Give more as a dict of counts")
    return counts


def fairness(rolls: Iterable[Any] | Mapping[int, int], die: DieLike = FACES) -> Fairness:
    """Test whether each face of `die` comes up as often as it should.

    `rolls` is a list of faces, a text of them, or a dict from each face to its count.
    """
    die, counts = as_die(die), +_counted(rolls)
    if not counts:
        raise ValueError("There are no rolls to test")
    if strays := sorted(counts.keys() - die.chances.keys()):
        raise ValueError(
            f"{shown(strays[0])} was rolled, but {die} cannot show it. "
            "If these are counts, give a dict from each face to its count"
        )
    return Fairness({face: counts[face] for face in die.chances}, die)
