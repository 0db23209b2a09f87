"""The shelf of shallow water around the land, and the continents' rims."""

from collections.abc import Collection
from itertools import groupby

import numpy as np
import shapely
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from ...drawing.space import Array
from .geometry import Shape, polygons
from .land import Pair

_REACH, _WIDTH = 26, 7  # the shelf fills bays of twice its reach
_LEAST_LAGOON = 9000
_STEP = 4
_LEAST_RIM = 50  # that tells a piece of land's continent
_INSET, _RING = 2.8, 4


def shelf_around(land: Shape) -> Shape:
    rough = shapely.simplify(polygons(land), 2)
    wide = shapely.union_all(shapely.buffer(rough, _REACH, quad_segs=5)).simplify(0.3)
    tight = wide.buffer(_WIDTH - _REACH - 3, quad_segs=6).buffer(3, quad_segs=4)
    filled = [
        shapely.Polygon(
            part.exterior,
            [ring for ring in part.interiors if shapely.Polygon(ring).area > _LEAST_LAGOON],
        )
        for part in polygons(tight)
    ]
    return shapely.union_all(filled).simplify(0.25)


class Rims:
    """Each continent's stretches of the shelf's edge, and rings around its discs."""

    def __init__(
        self, shelf: Shape, shapes: Array, homes: Array, is_disc: Array, touching: Collection[Pair]
    ) -> None:
        """`homes` has the number of each territory's continent, or -1."""
        self._shapes, self._homes = shapes, homes
        self._joined = np.zeros((len(homes), len(homes)), bool)
        self._joined[tuple(np.array(list(touching), int).reshape(-1, 2).T)] = True
        self._lines: dict[int, list[Shape]] = {home: [] for home in homes}
        self._lengths = np.where(is_disc, np.inf, 0)  # of the rim that lies off each territory
        shores, owners = shapely.get_coordinates(shapely.segmentize(shapes, 8), return_index=True)
        tree = KDTree(shores)
        for ring in shapely.get_rings(polygons(shelf)):
            points = shapely.get_coordinates(shapely.segmentize(ring, _STEP))
            nearest, start = owners[tree.query(points)[1]], 0
            np.add.at(self._lengths, nearest, ring.length / len(points))
            for home, run in groupby(homes[nearest].tolist()):
                stretch = points[start : (start := start + len(list(run)))]
                if len(stretch) > 3:
                    self._lines[home].append(shapely.LineString(stretch).simplify(0.1))
        for home, disc in zip(homes[is_disc], shapes[is_disc], strict=True):
            self._lines[home].append(disc.buffer(_RING, quad_segs=2).simplify(0.15).boundary)

    def points(self, home: int) -> Array:
        return shapely.get_coordinates(shapely.segmentize(self._lines[home], 12))[::2]

    def lines(self, home: int, inland: bool) -> list[Shape]:
        """With a line just inside the frontier of every piece that would have too little rim.

        With `inland`, every piece gets one.
        """
        own = np.flatnonzero(self._homes == home)
        count, labels = connected_components(self._joined[np.ix_(own, own)], directed=False)
        insets = [
            shapely.union_all(self._shapes[piece]).buffer(-_INSET, quad_segs=2).simplify(0.3)
            for piece in (own[labels == label] for label in range(count))
            if self._lengths[piece].sum() < (np.inf if inland else _LEAST_RIM)
        ]
        return [*self._lines[home], *shapely.get_rings(polygons(insets))]
