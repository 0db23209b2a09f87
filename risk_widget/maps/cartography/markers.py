"""A first place for every marker, with land under it."""

import numpy as np
import shapely

from ...drawing.artwork import Point
from ...drawing.space import MARKER, Array, separated
from .geometry import Shape, main_part
from .land import partition

APART = 2 * MARKER + 2
_DISC, _SMALL_DISC = 21, 16  # for a territory with no shape, and one that its marker would hide
_LEAST_AREA = 480


def first_markers(shapes: Array, wishes: Array, pinned: Array, size: tuple[int, int]) -> Array:
    """Where each is wished if that is well inside its land, or else in the land's middle."""
    markers = wishes.copy()
    loose = np.flatnonzero(~shapely.is_empty(shapes) & ~pinned)
    mains = np.array([main_part(shape) for shape in shapes[loose]], object)
    radii = shapely.maximum_inscribed_circle(mains, 1.5)
    enough = np.minimum(0.75 * shapely.length(radii), 3 * MARKER)
    markers[loose] = shapely.get_coordinates(radii)[::2]
    for points in np.array([shapely.centroid(mains), shapely.points(wishes[loose])]):
        is_inside = shapely.contains(shapes[loose], points)
        is_deep = is_inside & (shapely.distance(shapely.boundary(shapes[loose]), points) >= enough)
        markers[loose[is_deep]] = shapely.get_coordinates(points[is_deep])
    markers = separated(markers, APART + 5, pinned)
    on_page = np.clip(markers, MARKER, np.subtract(size, MARKER))
    return np.where(pinned[:, None], markers, on_page)


def disc_at(center: Point) -> Shape:
    return shapely.Point(center).buffer(_DISC, quad_segs=6)


def with_discs(shapes: Array, markers: Array, pinned: Array) -> Array:
    """Every territory gets enough land to show its owner's color and to be clicked."""
    points, bare = np.asarray(shapely.points(markers)), shapely.is_empty(shapes)
    is_adrift = ~pinned & ~shapely.contains(shapes, points)
    wanting = np.flatnonzero(bare | is_adrift | (shapely.area(shapes) < _LEAST_AREA))
    if not len(wanting):
        return shapes
    discs = shapely.buffer(
        points[wanting], np.where(bare[wanting], _DISC, _SMALL_DISC), quad_segs=6
    )
    # No disc may cover another territory's marker, so each stops halfway there.
    for row, number in enumerate(wanting):
        for step in markers - markers[number]:
            if 0 < (length := np.hypot(*step)) < 2 * _DISC:
                ray = shapely.LineString(markers[number] + np.outer((0.5, 60 / length), step))
                discs[row] -= ray.buffer(2 * _DISC, cap_style="flat")
    ranks = np.concatenate([np.ones(len(shapes)), np.zeros(len(discs))])
    pieces = partition(np.concatenate([shapes, discs]), 1, ranks)
    shapes = pieces[: len(shapes)]
    shapes[wanting] = shapely.union(shapes[wanting], pieces[len(shapes) :])
    return shapes
