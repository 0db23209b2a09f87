"""From pixels to outlines. A border is smoothed once for both its sides, so neighbors meet."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from .regions import Regions

_ROUNDS = 12
_SLACK = 0.6  # pixels that smoothing may move a point, which keeps corners sharp
_TOLERANCE = 0.3

Lines = NDArray[Any]


def outlines(regions: Regions) -> dict[int, shapely.Geometry]:
    """By territory's number. The regions must have sea all around them."""
    arcs = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(_edges(regions))))
    smooth = shapely.simplify(_smoothed(arcs), _TOLERANCE)
    faces = shapely.get_parts(
        shapely.polygonize([shapely.node(shapely.MultiLineString([*smooth]))])
    )
    inside = shapely.get_point(shapely.maximum_inscribed_circle(faces, 0.5), 0)
    x, y = shapely.get_coordinates(inside).astype(int).T
    numbers = regions[y, x]
    return {
        int(number): shapely.union_all(faces[numbers == number])
        for number in np.unique(numbers[numbers > 0])
    }


def _edges(regions: Regions) -> Lines:
    """The sides of pixels that part two regions."""
    y, x = np.nonzero(regions[1:] != regions[:-1])
    level = np.stack([x, y + 1, x + 1, y + 1], axis=1)
    y, x = np.nonzero(regions[:, 1:] != regions[:, :-1])
    upright = np.stack([x + 1, y, x + 1, y + 1], axis=1)
    return np.asarray(shapely.linestrings(np.concatenate([level, upright]).reshape(-1, 2, 2)))


def _smoothed(arcs: Lines) -> Lines:
    """Each point is drawn toward the two beside it. The ends stay, since other arcs meet there."""
    corners, arc = shapely.get_coordinates(arcs, return_index=True)
    free = ((arc == np.roll(arc, 1)) & (arc == np.roll(arc, -1)))[:, None]
    free[[0, -1]] = False
    points = corners
    for _ in range(_ROUNDS):
        between = (np.roll(points, 1, axis=0) + points + np.roll(points, -1, axis=0)) / 3
        points = corners + free * np.clip(between - corners, -_SLACK, _SLACK)
    return np.asarray(shapely.linestrings(points, indices=arc))
