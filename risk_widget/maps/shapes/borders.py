"""Which shapes are neighbors: by land, and across the sea."""

from collections.abc import Collection

import numpy as np
import shapely
from scipy.spatial import Delaunay

from ...drawing.space import Array
from ..cartography.geometry import Shape, valid
from ..cartography.land import Pair, shared_edges

_SLIVER = 0.01  # the widest gap between neighbors, as a share of the smaller one's width
_STRAIT, _VOYAGE = 0.7, 2.5  # in widths of a typical territory
_DETOUR = 3  # a strait gets a route if the way round has more borders than this


def land_borders(shapes: Array) -> set[Pair]:
    """The pairs that share an edge and not just a corner, even with a sliver between them."""
    slivers = _SLIVER * np.sqrt(shapely.area(shapes))
    borders = {
        (a, b)
        for (a, b), edge in shared_edges(shapes).items()
        if edge.length > min(slivers[a], slivers[b])
    }
    shapely.prepare(shapes)
    reaches = shapely.buffer(shapely.envelope(shapes), 3 * slivers, join_style="mitre")
    for small, large in shapely.STRtree(shapes).query(reaches).T.tolist():
        pair = min(small, large), max(small, large)
        if (
            (slivers[small], small) < (slivers[large], large)
            and pair not in borders
            and shapely.dwithin(shapes[large], shapes[small], slivers[small])
            and _run_together(shapes[small], shapes[large], slivers[small])
        ):
            borders.add(pair)
    return borders


def _run_together(small: Shape, large: Shape, sliver: float) -> bool:
    near = shapely.clip_by_rect(large, *np.add(small.bounds, 4 * sliver * np.array([-1, -1, 1, 1])))
    near, line = shapely.simplify([near, small.boundary], sliver / 5, preserve_topology=False)
    close, loose = ((line & valid(near).buffer(n * sliver, quad_segs=3)).length for n in (1, 2))
    # At a corner of any angle, twice the tolerance finds twice the length.
    return bool(2 * close - loose > 2 * sliver or close > 30 * sliver)


def sea_routes(
    shapes: Array, borders: Collection[Pair], strait: float = _STRAIT, detour: int = _DETOUR
) -> set[Pair]:
    """Shortest first: those that join the map, that cross a strait, or that open a dead end."""
    typical = np.sqrt(np.median(shapely.area(shapes)))
    hops = np.where(np.eye(len(shapes)), 0, np.inf)
    for pair in borders:
        hops = _with_border(hops, *pair)
    apart, routes = np.isinf(hops), set()
    for (a, b), length in _crossings(shapes, typical).items() if apart.any() else ():
        is_dead_end = any(
            (hops[end] == 1).sum() < 2 and apart[end].sum() + 1 == len(shapes) for end in (a, b)
        )
        if apart[a, b] and (
            np.isinf(hops[a, b])
            or (length < strait * typical and hops[a, b] > detour)
            or (length < _VOYAGE * typical and is_dead_end)
        ):
            routes.add((a, b))
            hops = _with_border(hops, a, b)
    return routes


def _with_border(hops: Array, a: int, b: int) -> Array:
    through = hops[:, [a]] + 1 + hops[[b]]
    return np.asarray(np.minimum(hops, np.minimum(through, through.T)))


def _crossings(shapes: Array, typical: float) -> dict[Pair, float]:
    """The distance between each two shapes that face each other, shortest first."""
    step = max(typical / 5, shapely.length(shapes).sum() / 20_000)
    rough = shapely.segmentize(shapely.simplify(shapes, step / 4), step)
    points, owners = shapely.get_coordinates(rough, return_index=True)
    # Joggling keeps the points that shapes have in common.
    triangles = Delaunay(points - points.mean(0), qhull_options="QJ").simplices
    sides = triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
    sides = sides[owners[sides[:, 0]] != owners[sides[:, 1]]]
    lengths = np.linalg.norm(points[sides[:, 0]] - points[sides[:, 1]], axis=1)
    found: dict[Pair, float] = {}
    for length, (a, b) in sorted(zip(lengths, np.sort(owners[sides]).tolist(), strict=True)):
        found.setdefault((a, b), length)
    return found
