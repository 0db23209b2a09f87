"""The shelf of shallow water around the land, and the continents' rims."""

from collections.abc import Sequence
from itertools import groupby

import shapely
from scipy.spatial import KDTree

from ...drawing.space import Array
from .geometry import Shape, polygons

_REACH, _WIDTH = 26, 7  # the shelf fills bays of twice its reach
_LEAST_LAGOON = 5000
_STEP = 4


def shelf_around(land: Shape, routes: Sequence[Array], size: tuple[int, int]) -> Shape:
    """It takes in the routes within continents, so that one rim gathers a continent's islands."""
    lanes = [shapely.LineString(points) for points in routes]
    rough = shapely.GeometryCollection([*shapely.simplify(polygons(land), 1.5), *lanes])
    wide = shapely.union_all(shapely.buffer(shapely.get_parts(rough), _REACH, quad_segs=5))
    tight = wide.simplify(0.3).buffer(_WIDTH - _REACH - 3, quad_segs=6).buffer(3, quad_segs=4)
    filled = [
        shapely.Polygon(
            part.exterior,
            [ring for ring in part.interiors if shapely.Polygon(ring).area > _LEAST_LAGOON],
        )
        for part in polygons(tight)
    ]
    page = shapely.box(-_REACH, -_REACH, size[0] + _REACH, size[1] + _REACH)
    return (shapely.union_all(filled) & page).simplify(0.25)


def rims(shelf: Shape, shapes: Array, homes: Array) -> dict[int, list[Shape]]:
    """The shelf's edge, cut into the stretches that are nearest to each continent."""
    shores, owners = shapely.get_coordinates(shapely.segmentize(shapes, 8), return_index=True)
    tree = KDTree(shores)
    found: dict[int, list[Shape]] = {}
    for ring in shapely.get_rings(polygons(shelf)):
        points = shapely.get_coordinates(shapely.segmentize(ring, _STEP))
        start = 0
        for home, run in groupby(homes[owners[tree.query(points)[1]]].tolist()):
            stretch = points[start : (start := start + len(list(run)))]
            if len(stretch) > 3:
                found.setdefault(home, []).append(shapely.LineString(stretch).simplify(0.1))
    return found
