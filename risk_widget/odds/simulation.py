"""Trials of a question, set beside its exact answer."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..drawing.charts import BLUE, GRAY, Axes, Bar, Chart, axes, percent_ticks
from ..drawing.report import DataFrame, Facts, Number, Report, data_frame, percent
from ..inputs import count
from .dice import MOST_TRIALS, generator, how_many
from .distribution import Distribution
from .tails import binomial_quantile

Z = 1.959963984540054  # 95% of a normal distribution is within this many standard deviations
MOST_DICE_THROWN = 2_000_000_000
_BATCH = 1 << 16  # which fits the processor's cache
_POINTS_PLOTTED = 600

Outcome = tuple[int, ...]
Columns = dict[str, NDArray[Any]]


class Estimate(NamedTuple):
    """What the trials gave, its 95% interval, and the exact answer."""

    value: float
    low: float
    high: float
    exact: float


class Question(NamedTuple):
    title: str
    note: str
    event: str
    happens: Callable[[Any], Any]  # for an outcome, or for the columns of many
    outcomes: Mapping[Any, Number]  # the exact chances
    means: Mapping[str, Distribution]  # by column
    play: Callable[[np.random.Generator, int], Columns]  # the outcome's parts come first
    dice_a_trial: int
    chart: Chart  # with a bar for each outcome

    def simulate(self, trials: int, seed: int | None) -> "Simulation":
        trials, rng = how_many(trials, "trials", 1, MOST_TRIALS), generator(seed)
        if trials * self.dice_a_trial > MOST_DICE_THROWN:
            most = MOST_DICE_THROWN // self.dice_a_trial
            raise ValueError(f"A question of this size takes up to {most:,} trials, not {trials:,}")
        batches = [self.play(rng, min(_BATCH, trials - done)) for done in range(0, trials, _BATCH)]
        columns = {key: np.concatenate([batch[key] for batch in batches]) for key in batches[0]}
        return Simulation(self, columns)


def wilson(share: float, trials: float, z: float = Z) -> tuple[float, float]:
    pull = z * z / trials
    center = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return min(max(center - reach, 0.0), share), max(min(center + reach, 1.0), share)


def band(chance: float, trials: Any) -> tuple[Any, Any]:
    """Where the frequency of an event falls in at least 95% of runs of that many trials."""
    if chance in (0, 1):
        return chance + 0 * trials, chance + 0 * trials
    fewest = np.vectorize(binomial_quantile, otypes=[int])
    return fewest(0.025, trials, chance) / trials, 1 - fewest(0.025, trials, 1 - chance) / trials


class Simulation(Report):
    def __init__(self, question: Question, columns: Columns) -> None:
        # None of the question's functions is kept, so that a worker process can send this back.
        self._subject, self._remark = question.title, question.note
        self._event, self._columns = question.event, columns
        self._exact, self._exact_means = question.outcomes, question.means
        self._exact_chart = question.chart
        self._parts = list(columns)[: len(next(iter(question.outcomes)))]
        self._happened = question.happens([columns[part] for part in self._parts])
        self._exact_win = math.fsum(p for end, p in self._exact.items() if question.happens(end))
        self.trials = len(self._happened)

    def _estimate(self, times: int, exact: Number) -> Estimate:
        share = times / self.trials
        return Estimate(share, *wilson(share, self.trials), float(exact))

    @cached_property
    def win(self) -> Estimate:
        """How often the attacker won, the path was taken or the cards held a set."""
        return self._estimate(int(self._happened.sum()), min(self._exact_win, 1))

    @cached_property
    def counts(self) -> dict[Outcome, int]:
        """How often each outcome came up."""
        parts = [self._columns[part] for part in self._parts]
        shape = [int(part.max()) + 1 for part in parts]
        keys, times = np.unique(np.ravel_multi_index(parts, shape), return_counts=True)
        outcomes = np.transpose(np.unravel_index(keys, shape)).tolist()
        return dict(zip(map(tuple, outcomes), times.tolist(), strict=True))

    @cached_property
    def outcomes(self) -> dict[Outcome, Estimate]:
        chances = self._exact.items()
        return {key: self._estimate(self.counts.get(key, 0), exact) for key, exact in chances}

    @cached_property
    def means(self) -> dict[str, Estimate]:
        """By the columns of `every_trial()`, with Student's intervals."""
        from scipy.special import stdtrit

        means = {}
        for name, exact in self._exact_means.items():
            mean, reach = float(self._columns[name].mean()), math.inf
            if self.trials > 1:
                error = self._columns[name].std(ddof=1) / math.sqrt(self.trials)
                reach = float(stdtrit(self.trials - 1, 0.975) * error)
            means[name] = Estimate(mean, mean - reach, mean + reach, float(exact.mean))
        return means

    def frame(self) -> DataFrame:
        rows = [(*key, self.counts.get(key, 0), *e) for key, e in self.outcomes.items()]
        return data_frame(rows, *self._parts, "count", "frequency", "low", "high", "exact")

    def every_trial(self) -> DataFrame:
        """A row for each trial."""
        import pandas

        return pandas.DataFrame(self._columns, dtype="int64").assign(win=self._happened)

    def plot_convergence(self, ax: "Axes | None" = None) -> Axes:
        """The frequency of a win after each trial, in the band that holds it 95% of the time."""
        ax, exact = axes(ax), self.win.exact
        trials = np.unique(np.geomspace(1, self.trials, _POINTS_PLOTTED).round().astype(int))
        ax.fill_between(trials, *band(exact, trials), color=GRAY, alpha=0.2, label="95% band")
        ax.axhline(exact, color="black", linewidth=1, label=f"Exact: {percent(exact)}")
        frequencies = self._happened.cumsum()[trials - 1] / trials
        ax.plot(trials, frequencies, color=BLUE, label="So far")
        ax.set(xscale="log", xlabel="Trials", ylabel=self._event, ylim=(0, 1))
        ax.yaxis.set_major_formatter(percent_ticks())
        ax.legend(frameon=False)
        return ax

    def _title(self) -> str:
        return f"{self._subject}: {count(self.trials, 'trial', 'trials')}"

    def _note(self) -> str:
        return f"Ranges are 95% intervals. {self._remark}".strip()

    def _facts(self) -> Facts:
        value, low, high, exact = map(percent, self.win)
        facts = [(self._event, f"{value} ({low} to {high}), exactly {exact}")]
        for name, mean in self.means.items():
            figures = "{:,.2f} ({:,.2f} to {:,.2f}), exactly {:,.2f}".format(*mean)
            facts.append((f"Mean {name.replace('_', ' ')}", figures))
        return facts

    def _chart(self) -> Chart:
        exact = self._exact_chart
        bars = [
            Bar(bar.label, seen.value, bar.color, seen.exact, (seen.low, seen.high))
            for bar, seen in zip(exact.bars, self.outcomes.values(), strict=True)
        ]
        return Chart(bars, exact.across, "Frequency")
