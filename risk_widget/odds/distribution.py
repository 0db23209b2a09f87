"""The distribution of a count."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable

from ..drawing.charts import BLUE, Bar, Chart
from ..drawing.report import DataFrame, Facts, Number, Report, data_frame, with_fraction
from ..inputs import integer
from .forward import Weight, share, total_of


class Distribution(Report, dict[int, Number]):
    """A dict from each value that can happen to its chance, from the lowest value."""

    def __init__(
        self, name: str, weights: Iterable[tuple[int, Weight]], note: str = "", color: str = BLUE
    ) -> None:
        summed: defaultdict[int, Weight] = defaultdict(int)
        for value, weight in weights:
            summed[value] += weight
        self._name, self._remark, self._color = name, note, color
        self._weights, self._total = dict(summed), total_of(summed)
        super().__init__({value: share(summed[value], self._total) for value in sorted(summed)})

    def _expect(self, function: Callable[[int], Number]) -> Number:
        weighted = {value: function(value) * weight for value, weight in self._weights.items()}
        total = total_of(weighted)
        return share(total, self._total) if isinstance(total, int) else float(total / self._total)

    @property
    def mean(self) -> Number:
        return self._expect(lambda value: value)

    @property
    def variance(self) -> Number:
        near_mean = round(self.mean)  # about which floats lose the fewest digits
        squares = self._expect(lambda value: (value - near_mean) ** 2)
        return squares - self._expect(lambda value: value - near_mean) ** 2

    @property
    def std(self) -> float:
        return math.sqrt(max(self.variance, 0))

    def at_least(self, least: int) -> Number:
        least = integer(least, "least")
        return self._expect(lambda value: int(value >= least))

    def at_most(self, most: int) -> Number:
        most = integer(most, "most")
        return self._expect(lambda value: int(value <= most))

    def frame(self) -> DataFrame:
        return data_frame(self.items(), "value", "chance")

    def _title(self) -> str:
        return self._name

    def _note(self) -> str:
        return self._remark

    def _facts(self) -> Facts:
        moments = ("Mean", self.mean), ("Variance", self.variance), ("Standard deviation", self.std)
        facts = [(name, with_fraction(f"{float(value):,.4f}", value)) for name, value in moments]
        return [*facts, ("Likeliest", f"{max(self, key=self.__getitem__):,}")]

    def _chart(self) -> Chart:
        values = range(min(self), max(self) + 1)
        bars = [Bar(f"{n:,}", float(self.get(n, 0)), self._color) for n in values]
        return Chart(bars, self._name)


def mean_and_std(distribution: Distribution) -> str:
    return f"{float(distribution.mean):,.2f} ± {distribution.std:,.2f}"
