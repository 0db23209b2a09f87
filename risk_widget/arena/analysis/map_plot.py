"""The map, colored by a figure for each territory."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import CenteredNorm, Colormap, Normalize
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import FuncFormatter

from ...drawing.artwork import polylines
from ...drawing.charts import axes, literal
from ...engine.board import WORLD, Board, artwork_of
from ...inputs import named, shown

_COAST, _ROUTE, _NO_FIGURE = "#34424f", "#8d8d8d", "#d9d9d9"
_POINTS_AN_INCH = 1.0  # of lettering, for each inch of the map's width


def plot_map(
    values: "Mapping[str, float] | pd.Series[Any]",
    ax: Axes | None = None,
    *,
    board: Board = WORLD,
    label: str = "",
    format: str = ".3g",
    cmap: str | Colormap | None = None,
    center: float | None = None,
) -> Axes:
    """Color each territory by its figure. Those without one are gray.

    format: how figures are written, such as ".0%".
    center: the figure that is neither high nor low, for a scale of two colors.
    """
    figures, art = _checked_figures(values, board), artwork_of(board)
    norm = Normalize() if center is None else CenteredNorm(center)
    norm.autoscale(list(figures.values()) or [0])
    scale = ScalarMappable(
        norm, colormaps.get_cmap(cmap or ("viridis" if center is None else "RdBu"))
    )
    ax = axes(ax, 10, 5.2)
    ax.set(xlim=(0, art.size[0]), ylim=(art.size[1], 0), aspect="equal")
    ax.set_axis_off()
    # Before the land, since it widens a scale whose figures are all the same.
    ticks = FuncFormatter(lambda tick, _: f"{tick:{format}}")
    ax.figure.colorbar(scale, ax=ax, label=literal(label), shrink=0.7, pad=0.01, format=ticks)
    size = _POINTS_AN_INCH * ax.get_position(original=True).width * ax.figure.bbox.width
    size /= ax.figure.dpi
    for curve in (curve for route in art.routes for curve in route.curves):
        path = Path(curve, [Path.MOVETO, Path.CURVE3, Path.CURVE3])
        ax.add_patch(PathPatch(path, fill=False, color=_ROUTE, linewidth=0.7, linestyle=":"))
    for name, land in art.territories.items():
        color: Any = scale.cmap(norm(figures[name])) if name in figures else _NO_FIGURE
        rings = [Path([*ring, ring[0]], closed=True) for ring in polylines(land.outline)]
        outline = Path.make_compound_path(*rings)
        ax.add_patch(PathPatch(outline, facecolor=color, edgecolor=_COAST, linewidth=0.5, gid=name))
        if name in figures:
            box = {"boxstyle": "round,pad=0.12", "color": "white", "alpha": 0.8, "linewidth": 0}
            text = f"{figures[name]:{format}}"
            ax.text(
                *land.marker, text, size=size, color="black", ha="center", va="center", bbox=box
            )
        if art is not artwork_of(WORLD):  # a diagram's discs cannot be told by their shapes
            ax.text(*land.label, literal(name), size=size, ha="center")
    for line in polylines(art.frontiers):
        ax.add_patch(PathPatch(Path(line), fill=False, color=_COAST, linewidth=1.4))
    return ax


def _checked_figures(values: object, board: Board) -> dict[str, float]:
    if not isinstance(values, Mapping | pd.Series):
        raise ValueError(
            f"Expected numbers by territory, in a dict or a column, not {type(values).__name__}"
        )
    figures: dict[str, float] = {}
    for name, value in values.items():
        territory = named(name, board.territories, "territory")
        if territory in figures:
            raise ValueError(f"{territory} is given more than once")
        is_missing = value is None or value is pd.NA
        if not is_missing and not isinstance(value, Real | np.bool_):
            raise ValueError(f"{territory}'s figure must be a number, not {shown(value)}")
        figures[territory] = math.nan if is_missing else float(cast(float, value))
    return {name: figure for name, figure in figures.items() if math.isfinite(figure)}
