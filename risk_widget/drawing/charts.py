"""Bar charts, as SVG for a cell's output and on Matplotlib's axes."""

import math
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import matplotlib.axes

Axes: TypeAlias = "matplotlib.axes.Axes"  # for annotations, without the slow import

BLUE, RED, GRAY = "#3f83d9", "#cf5138", "#8d8d8d"

_MOST_BARS = 120
_UNSEEN = 1e-3  # of the tallest bar
_WIDTH, _HEIGHT, _LEFT, _BELOW, _ABOVE = 450, 180, 54, 36, 8
_LETTER_WIDTH = 6.5


class Bar(NamedTuple):
    label: str
    chance: float
    color: str = BLUE
    mark: float | None = None  # a value to compare it with
    interval: tuple[float, float] | None = None

    @property
    def top(self) -> float:
        return max(self.chance, self.mark or 0, self.interval[1] if self.interval else 0)


class Chart(NamedTuple):
    bars: Sequence[Bar]
    across: str
    up: str = "Chance"
    mark: str = "Exact"

    def without_tails(self) -> "Chart":
        """A long chart, less the bars at its ends that are too short to see."""
        if len(self.bars) <= _MOST_BARS // 4:
            return self
        least = _UNSEEN * max(bar.top for bar in self.bars)
        seen = [index for index, bar in enumerate(self.bars) if bar.top >= least]
        return self._replace(bars=self.bars[seen[0] : seen[-1] + 1])

    def labels(self) -> list[tuple[int, str]]:
        """As many as have room, each with its bar's number."""
        widest = max(len(bar.label) + 2 for bar in self.bars) * _LETTER_WIDTH
        step = math.ceil(widest * len(self.bars) / (_WIDTH - _LEFT))
        return [(index, bar.label) for index, bar in enumerate(self.bars)][::step]

    def as_data(self) -> dict[str, Any]:
        """For js/components/charts.js, which has colors of its own for each theme."""
        tones = {BLUE: "attack", RED: "defense", GRAY: "even"}
        bars = [{**bar._asdict(), "color": tones[bar.color]} for bar in self.without_tails().bars]
        return {"bars": bars, "across": self.across}


def axes(ax: "Axes | None", width: float = 6.4, height: float = 3.4) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot

    _, new = pyplot.subplots(figsize=(width, height), layout="constrained")
    new.spines[["top", "right"]].set_visible(False)
    return new


def literal(text: object) -> str:
    """Matplotlib reads text between dollar signs as a formula."""
    return str(text).replace("$", r"\$")


def percent_ticks() -> Any:
    from matplotlib.ticker import FuncFormatter

    return FuncFormatter(lambda share, _: f"{100 * share:g}%")


def plot(chart: Chart, title: str, ax: "Axes | None") -> Axes:
    ax, chart = axes(ax), chart.without_tails()
    bars = chart.bars
    width = 0.85 if len(bars) <= _MOST_BARS else 1
    colors = [bar.color for bar in bars]
    ax.bar(range(len(bars)), [bar.chance for bar in bars], width, color=colors)
    if spans := [(index, *bar.interval) for index, bar in enumerate(bars) if bar.interval]:
        places, lows, highs = zip(*spans, strict=True)
        ax.vlines(places, lows, highs, color="black", linewidth=1, label="95% interval")
    if marks := [(index, bar.mark) for index, bar in enumerate(bars) if bar.mark is not None]:
        places, heights = zip(*marks, strict=True)
        ax.plot(places, heights, "o", color="black", markersize=4, label=chart.mark)
        ax.legend(frameon=False)
    labels = chart.labels()
    ax.set_xticks([index for index, _ in labels], [literal(label) for _, label in labels])
    ax.yaxis.set_major_formatter(percent_ticks())
    ax.set(xlabel=literal(chart.across), ylabel=chart.up)
    ax.set_title(literal(title), fontsize="medium", wrap=True)
    return ax


def svg(chart: Chart) -> str:
    """In the text color of the page, so that it suits any theme."""
    chart = chart.without_tails()
    bars, floor = chart.bars, _HEIGHT - _BELOW
    tallest = max(bar.top for bar in bars) or 1
    slot = (_WIDTH - _LEFT) / len(bars)

    def height(chance: float) -> float:
        return floor - chance / tallest * (floor - _ABOVE)

    def text(x: float, y: float, anchor: str, words: str) -> str:
        return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'

    parts = []
    for tick in ticks(tallest):
        parts.append(f'<path d="M{_LEFT} {height(tick):.1f}H{_WIDTH}" stroke="#8884"/>')
        parts.append(text(_LEFT - 4, height(tick) + 4, "end", f"{100 * tick:.3g}%"))
    for index, bar in enumerate(bars):
        x, width = _LEFT + slot * (index + 0.5), min(0.85 * slot, 48) if slot > 3 else slot + 0.2
        parts.append(
            f'<path d="M{x:.2f} {floor}V{height(bar.chance):.1f}" stroke="{bar.color}" '
            f'stroke-width="{width:.2f}">'
            f"<title>{escape(bar.label)}: {bar.chance:.2%}</title></path>"
        )
        if bar.interval:
            low, high = map(height, bar.interval)
            parts.append(f'<path d="M{x:.2f} {low:.1f}V{high:.1f}" stroke="currentColor"/>')
        if bar.mark is not None:
            radius = min(2.5, max(slot / 3, 0.7))
            parts.append(f'<circle cx="{x:.2f}" cy="{height(bar.mark):.1f}" r="{radius:.1f}"/>')
    for index, label in chart.labels():
        parts.append(text(_LEFT + slot * (index + 0.5), floor + 14, "middle", label))
    legend = f" (● {chart.mark.lower()})" if any(bar.mark is not None for bar in bars) else ""
    upright = text(0, 0, "middle", chart.up)
    parts.append(f'<g transform="translate(9 {floor / 2}) rotate(-90)">{upright}</g>')
    parts.append(text((_LEFT + _WIDTH) / 2, _HEIGHT - 4, "middle", chart.across + legend))
    return (
        f'<svg viewBox="0 0 {_WIDTH + 12} {_HEIGHT}" width="{_WIDTH + 12}" role="img" '
        f'aria-label="Bar chart: {escape(chart.across)}" font-size="11" fill="currentColor" '
        f'style="max-width:100%;margin:0">{"".join(parts)}</svg>'
    )


def ticks(tallest: float) -> list[float]:
    unit = 10.0 ** math.floor(math.log10(max(tallest, 1e-9) / 2))
    step = next(unit * size for size in (1, 2, 5, 10) if tallest / (unit * size) <= 5)
    return [step * number for number in range(int(tallest / step + 1e-9) + 1)]
