"""The map, colored by a figure for each territory."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, cast

import numpy as np
import pandas as pd
import shapely
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import CenteredNorm, Colormap, Normalize
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.ticker import FuncFormatter

from ...drawing.artwork import Artwork, Point, polylines, world_artwork
from ...drawing.canvas import backdrop_of
from ...drawing.charts import axes, literal
from ...drawing.marks import ONE_WAY_COLOR, arrowhead, signed, title_color
from ...engine.board import WORLD, Board, artwork_of
from ...engine.collection import as_board
from ...inputs import named, shown

_COAST, _ROUTE, _NO_FIGURE = "#34424f", "#8d8d8d", "#d9d9d9"
_POINTS_AN_INCH = 1.0  # of lettering, for each inch that 1,000 of the drawing's units take
_LEAST_POINTS = 5.0  # below which names are left out, and figures stop shrinking
_UNITS_AN_INCH, _MOST_INCHES = 100, (16, 12)


def plot_map(
    values: "Mapping[str, float] | pd.Series[Any]",
    ax: Axes | None = None,
    *,
    board: Board | str = WORLD,
    label: str = "",
    format: str = ".3g",
    cmap: str | Colormap | None = None,
    center: float | None = None,
) -> Axes:
    """Color each territory by its figure. Those without one are gray.

    board: a Board, or the name of a built-in map.
    format: how figures are written, such as ".0%".
    center: the figure that is neither high nor low, for a scale of two colors.
    """
    board = as_board(board)
    figures, art = _checked_figures(values, board), artwork_of(board)
    norm = Normalize() if center is None else CenteredNorm(center)
    norm.autoscale(list(figures.values()) or [0])
    scale = ScalarMappable(
        norm, colormaps.get_cmap(cmap or ("viridis" if center is None else "RdBu"))
    )
    ax = axes(ax, *_inches(art))
    ax.set(xlim=(0, art.size[0]), ylim=(art.size[1], 0), aspect="equal")
    ax.set_axis_off()
    # Before the land, since it widens a scale whose figures are all the same.
    ticks = FuncFormatter(lambda tick, _: f"{tick:{format}}")
    ax.figure.colorbar(scale, ax=ax, label=literal(label), shrink=0.7, pad=0.01, format=ticks)
    room = np.multiply(ax.get_position(original=True).size, ax.figure.bbox.size) / ax.figure.dpi
    size = _POINTS_AN_INCH * 1000 * float(np.min(room / art.size))
    colors = {name: scale.cmap(norm(figure)) for name, figure in figures.items()}
    _draw_land(ax, art, colors)
    texts = {name: f"{figure:{format}}" for name, figure in figures.items()}
    _write_figures(ax, art, texts, size)
    if art is not world_artwork():  # which everyone can tell by its shapes
        _write_names(ax, art, board, size)
    return ax


def _inches(art: Artwork) -> tuple[float, float]:
    width, height = np.divide(art.size, _UNITS_AN_INCH)
    shrunk = min(1, _MOST_INCHES[0] / width, _MOST_INCHES[1] / height)
    return max(5, shrunk * width), max(3, 0.956 * shrunk * height)  # the color bar takes some width


def _draw_land(ax: Axes, art: Artwork, colors: Mapping[str, Any]) -> None:
    if backdrop := backdrop_of(art):
        ax.imshow(backdrop, extent=(0, art.size[0], art.size[1], 0), alpha=0.35)
    for name, land in art.territories.items():
        color = colors.get(name, _NO_FIGURE)
        outline = _with_holes(polylines(land.outline))
        ax.add_patch(PathPatch(outline, facecolor=color, edgecolor=_COAST, linewidth=0.5, gid=name))
    for line in polylines(art.frontiers):
        ax.add_patch(PathPatch(Path(line), fill=False, color=_COAST, linewidth=1.4))
    for route in art.routes:
        color, style = (ONE_WAY_COLOR, "-") if route.one_way else (_ROUTE, ":")
        for curve in route.curves:
            path = Path(curve, [Path.MOVETO, Path.CURVE3, Path.CURVE3])
            ax.add_patch(PathPatch(path, fill=False, color=color, linewidth=0.7, linestyle=style))
        if route.one_way:
            head = Polygon(arrowhead(route, 10), facecolor=color, edgecolor="white", linewidth=0.4)
            ax.add_patch(head)


def _with_holes(rings: list[list[Point]]) -> Path:
    """Matplotlib leaves a ring empty only if it turns against the one around it."""
    polygons = [shapely.Polygon(ring) for ring in rings if len(ring) > 2]
    inner_ones, _ = shapely.STRtree(polygons).query(np.array(polygons, object), "within")
    depths = np.bincount(inner_ones, minlength=len(polygons))  # each is also within itself
    turned = [
        shapely.orient_polygons(polygon, exterior_cw=depth % 2 == 0)
        for polygon, depth in zip(polygons, depths.clip(1), strict=True)
    ]
    paths = [Path(shapely.get_coordinates(polygon), closed=True) for polygon in turned]
    return Path.make_compound_path(*paths)


def _write_figures(ax: Axes, art: Artwork, texts: Mapping[str, str], size: float) -> None:
    """On a large map the figures stay readable, and those with no room are left out."""
    points = max(size, min(_LEAST_POINTS, size * max(art.size) / 1000))
    line = points / size * 1000 * _POINTS_AN_INCH / 72  # its height, in the drawing's units
    box = {"boxstyle": "round,pad=0.12", "color": "white", "alpha": 0.8, "linewidth": 0}
    taken: list[tuple[float, float, float]] = []
    for name, text in texts.items():
        (x, y), reach = art.territories[name].marker, 0.33 * line * len(text)
        if points > size and any(abs(x - a) < reach + r and abs(y - b) < line for a, b, r in taken):
            continue
        taken.append((x, y, reach))
        ax.text(x, y, text, size=points, color="black", ha="center", va="center", bbox=box)


def _write_names(ax: Axes, art: Artwork, board: Board, size: float) -> None:
    def write(at: Point, lines: list[str], points: float, leading: float, color: str) -> None:
        halo = [withStroke(linewidth=0.22 * points, foreground="white", alpha=0.75)]
        for row, line in enumerate(lines):
            x, y = at[0], at[1] + row * leading
            ax.text(x, y, literal(line), size=points, color=color, ha="center", path_effects=halo)

    if art.credit:
        credit = literal(art.credit[:120])
        ax.text(1, 0, credit, size=6, color=_ROUTE, ha="right", va="top", transform=ax.transAxes)
    if size < _LEAST_POINTS:
        return
    for land in art.territories.values():
        write(land.label, land.lines, 0.8 * size, 11, "black")
    for index, (name, coast) in enumerate(art.continents.items()):
        bonus, color = signed(board.continents[name].bonus), title_color(index)
        write(coast.label, coast.lines, 0.95 * size, 14, color)
        write((coast.pill[0], coast.pill[1] + 4), [bonus], 0.95 * size, 0, color)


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
