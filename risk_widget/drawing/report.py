"""Results that show themselves in a cell, as a few facts beside a chart."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from . import charts
from .charts import Axes, Chart

if TYPE_CHECKING:
    import pandas

DataFrame: TypeAlias = "pandas.DataFrame"  # for annotations, without the slow import
Number = float | Fraction
Facts = list[tuple[str, str]]

_LONGEST_DENOMINATOR = 10**9


def percent(chance: Number) -> str:
    """Rounding never makes an event look impossible or certain."""
    if 0 < chance < 5e-5:
        return "<0.01%"
    return ">99.99%" if 1 - 5e-5 < chance < 1 else f"{float(chance):.2%}"


def with_fraction(text: str, value: Number) -> str:
    """`text`, and the exact value where that is short enough to read."""
    is_short = isinstance(value, Fraction) and 1 < value.denominator < _LONGEST_DENOMINATOR
    return f"{text} ({value})" if is_short else text


def chance_in_words(chance: Number) -> str:
    return with_fraction(percent(chance), chance)


def data_frame(rows: Iterable[tuple[object, ...]], *columns: str) -> DataFrame:
    import pandas

    return pandas.DataFrame(list(rows), columns=list(columns))


class Report(ABC):
    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _facts(self) -> Facts: ...

    @abstractmethod
    def _chart(self) -> Chart: ...

    @abstractmethod
    def frame(self) -> DataFrame:
        """The figures as a DataFrame."""

    def _note(self) -> str:
        return ""

    def plot(self, ax: "Axes | None" = None) -> Axes:
        """Draw the chart on `ax`, or on a new figure, and return the axes."""
        return charts.plot(self._chart(), self._title(), ax)

    def __repr__(self) -> str:
        facts = self._facts()
        width = max((len(name) for name, _ in facts), default=0)
        lines = [f"  {name:<{width}}  {value}" for name, value in facts]
        return "\n".join(filter(None, [self._title(), *lines, self._note()]))

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><td style="text-align:left">{escape(name)}</td><td>{escape(value)}</td></tr>'
            for name, value in self._facts()
        )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(self._title())}</b>'
            '<div style="display:flex;flex-wrap:wrap;gap:8px 24px;align-items:start;margin:8px 0">'
            f'<table style="margin:0">{rows}</table>{charts.svg(self._chart())}</div>'
            f"<small>{escape(self._note())}</small></div>"
        )


class Description(NamedTuple):
    """The parts of a report, for showing it elsewhere."""

    title: str
    facts: Facts
    chart: Chart
    note: str


def describe(report: Report) -> Description:
    return Description(report._title(), report._facts(), report._chart(), report._note())  # noqa: SLF001
