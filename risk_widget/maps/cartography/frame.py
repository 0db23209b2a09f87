"""The scale at which a map can be read, and its place on the page."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from ...drawing.artwork import MAX_SIDE
from ...drawing.lettering import name_size, wrappings
from ...drawing.space import LEGEND, MARKER, PAGE, Array, compass, distances

_MARGIN = 26
_NARROWEST = 1.4  # page, as width over height
_MOST_AREA = 32_000  # of page for a territory; the world has 13,000
_ROOMY = 0.83  # the share of territories that hold their marker and name
_ISLAND = 1700  # the area that a marker alone needs
_DISC_SPACING = 64


class Frame(NamedTuple):
    scale: float
    shift: Array
    size: tuple[int, int]

    def moved(self, points: Array) -> Array:
        return np.asarray(points * self.scale + self.shift)


def frame_for(names: Sequence[str], shapes: Array, markers: Array) -> Frame:
    """`markers` count only for the territories whose shapes are empty."""
    bare = shapely.is_empty(shapes)
    things = np.where(bare, np.asarray(shapely.points(markers)), shapes)
    low, high = shapely.total_bounds(things).reshape(2, 2)
    extent = np.maximum(high - low, (high - low).max() / 1000)
    margin = _MARGIN + 20 * bare.any()
    least = (np.subtract(PAGE, 2 * margin) / extent).min()
    most = min(
        (_MOST_AREA * max(len(names), 20) / extent.prod()) ** 0.5, 0.7 * MAX_SIDE / extent.max()
    )
    wanted = min(float(np.quantile(_needs(names, shapes, markers), _ROOMY)), most)
    scale = least if wanted < 1.15 * least else wanted
    width, height = np.maximum(PAGE, np.round(extent * scale + 2 * margin))
    width = max(width, min(round(height * _NARROWEST), width + 2 * PAGE[0] / 3))
    shift = (np.array([width, height]) - (low + high) * scale) / 2
    return _clear_of_legend(Frame(scale, shift, (int(width), int(height))), things)


def _needs(names: Sequence[str], shapes: Array, markers: Array) -> Array:
    """The scale that each territory asks for."""
    bare = shapely.is_empty(shapes)
    needs = np.zeros(len(names))
    areas, girths = shapely.area(shapes[~bare]), shapely.length(shapely.convex_hull(shapes[~bare]))
    room = np.array([_room(name) for name in names])[~bare]
    room[_by_open_sea(shapes[~bare])] = _ISLAND
    needs[~bare] = np.maximum(np.sqrt(room / areas), 0.7 * MARKER * girths / (2 * areas))
    if bare.sum() > 1:
        nearest = np.sort(distances(markers[bare], markers[bare]))[:, 1]
        needs[bare] = _DISC_SPACING / np.maximum(nearest, 1e-12)
    return needs


def _by_open_sea(shapes: Array) -> Array:
    """Whether each has room for its name offshore."""
    centers = shapely.get_coordinates(shapely.centroid(shapes))
    around = centers[:, None] + compass(12) * 1.2 * np.sqrt(shapely.area(shapes))[:, None, None]
    probes = np.asarray(shapely.points(around.reshape(-1, 2)))
    ashore = shapely.STRtree(probes).query(shapes, "contains")[1]
    return np.bincount(np.unique(ashore) // 12, minlength=len(shapes)) <= 7


def _room(name: str) -> float:
    """The area of a territory that would hold a marker and this name."""
    width, height = name_size(wrappings(name, 2)[-1])
    return 1.25 * min(max(width, 36), 100) * (height + 2 * MARKER + 12)


def _clear_of_legend(frame: Frame, things: Array) -> Frame:
    """Moves the land right or the page's foot down, by as little as frees the legend's corner."""
    scale, shift, (width, height) = frame
    slack = shapely.total_bounds(things)[0] * scale + shift[0] - _MARGIN
    tree = shapely.STRtree(things)
    options = [(right, down) for right in range(0, 200, 10) for down in range(0, 100, 10)]
    for right, down in sorted(options, key=lambda move: 3 * move[1] + move[0]):
        legend = np.array([(0, height + down - LEGEND[1] - 12), (LEGEND[0] + 12, height + down)])
        corners = (legend - shift - (right, 0)) / scale
        if not len(tree.query(shapely.box(*corners.ravel()), "intersects")):
            break
    wider = int(max(0, right - slack))
    return Frame(scale, np.add(shift, (right, 0)), (width + wider, height + down))
