"""Charts of games and tournaments. Each draws on `ax`, or on a new figure, and returns the axes."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...drawing.charts import BLUE, GRAY, Axes, axes, literal, percent_ticks
from ...drawing.seat_colors import SEAT_COLORS
from ...engine.board import Board
from ...engine.game import Game
from ...inputs import named
from .progression import MEASURES, turn_stats

# The sixth seat's white pieces would not show on a white page.
_LINE_COLORS = [GRAY if each.marker == "#ffffff" else each.marker for each in SEAT_COLORS]
_MOST_BINS = 60
_SHARE_SPREAD_OUT = 0.995


def _reach(table: pd.DataFrame) -> list[Any]:
    return [table["win_rate"] - table["low"], table["high"] - table["win_rate"]]


def win_rates(standings: pd.DataFrame, sides: int, ax: "Axes | None") -> Axes:
    ax, places = axes(ax, height=1.2 + 0.28 * len(standings)), range(len(standings))
    ax.errorbar(standings["win_rate"], places, xerr=_reach(standings), fmt="o", color=BLUE)
    ax.axvline(1 / sides, color=GRAY, linestyle=":")
    ax.set_yticks(places, [literal(name) for name in standings.index])
    ax.set(xlim=(0, None), ylim=(len(standings) - 0.4, -0.6))
    ax.set_xlabel("Wins per seat, with 95% intervals (dotted: an even share)")
    ax.xaxis.set_major_formatter(percent_ticks())
    return ax


def turn_order(table: pd.DataFrame, sides: int, ax: "Axes | None") -> Axes:
    from matplotlib import rcParams

    ax, labels = axes(ax), ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"][: len(table)]
    ink = rcParams["text.color"]
    ax.bar(labels, table["win_rate"], yerr=_reach(table), color=BLUE, ecolor=ink, capsize=3)
    ax.axhline(1 / sides, color=GRAY, linestyle=":")
    ax.set(xlabel="Place in the turn order", ylabel="Win rate, with 95% intervals")
    ax.yaxis.set_major_formatter(percent_ticks())
    return ax


def lengths(rounds: NDArray[Any], finished: NDArray[Any], ax: "Axes | None") -> Axes:
    ax, ended, notes = axes(ax), rounds[finished], []
    if len(ended):
        # A few very long games would squeeze the rest into a corner, so they share the last bar.
        last = int(np.quantile(ended, _SHARE_SPREAD_OUT, method="higher"))
        width = -(-last // _MOST_BINS)
        edges = np.arange(0, last + width, width) + 0.5
        ax.hist(np.minimum(ended, last), edges.tolist(), color=BLUE)
        notes.append(f"median {np.median(ended):g}")
        if ended.max() > edges[-1]:
            notes.append(f"last bar: up to {ended.max()}")
    if unfinished := len(rounds) - len(ended):
        notes.append(f"{unfinished:,} unfinished, not shown")
    ax.set(xlabel=f"Rounds ({'; '.join(notes)})" if notes else "Rounds", ylabel="Games")
    ax.locator_params(integer=True)
    return ax


def starting_territories(table: pd.DataFrame, board: Board, ax: "Axes | None") -> Axes:
    from .map_plot import plot_map

    rates, margin = table["win_rate"], ((table["high"] - table["low"]) / 2).mean()
    label = f"Win rate of the seat dealt it (each ± {margin:.1%})"
    return plot_map(rates, ax, board=board, label=label, format=".1%", center=rates.mean())


def plot_game(game: Game, measure: str = "armies", ax: "Axes | None" = None) -> Axes:
    """Each seat's "armies", "income", "territories" or "cards" through one game."""
    measure, stats = named(measure, MEASURES, "measure"), turn_stats(game)
    ax = axes(ax)
    lines = [
        ax.plot(rows["round"], rows[measure], color=color)[0]
        for (_, rows), color in zip(stats.groupby("seat"), _LINE_COLORS, strict=False)
    ]
    ax.legend(lines, [literal(name) for name in game.names], frameon=False)
    ax.set(xlabel="Round", ylabel=measure.capitalize(), ylim=(0, None))
    ax.locator_params(integer=True)
    return ax
