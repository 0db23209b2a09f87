"""Making real geography fit a page: far lands come closer, and tiny territories grow."""

from collections.abc import Collection
from itertools import product

import numpy as np
import shapely
from scipy.sparse.csgraph import connected_components
from shapely.affinity import scale, translate

from ...drawing.space import Array
from ..cartography.geometry import Shape, each_valid, main_part, polygons, valid
from ..cartography.land import Pair

_FAR, _OUTPOST, _MOORING = 0.15, 0.09, 0.06  # as shares of the map's diagonal
_TURNS = np.exp(1j * np.radians([0, 15, -15, 30, -30, 50, -50, 70, -70]))
_TINY = 0.25  # of the median area
_MOST_GROWTH, _ROUNDS = 1.8, 8
_POINTS = 100_000  # the most that are added to outlines, so that they can bend
_LENS = 1.2  # a wider one squeezes the neighbors less, and bends more of the map


def diagonal_of(shapes: Array) -> float:
    """Of the map without its outermost territories."""
    mains = np.array([main_part(shape) for shape in shapes])
    centers = shapely.get_coordinates(shapely.centroid(mains))
    away = np.linalg.norm(centers - np.median(centers, axis=0), axis=1)
    core = shapely.total_bounds(mains[away <= np.quantile(away, 0.8)])
    return float(np.hypot(*core[2:] - core[:2]))


def without_outposts(shapes: Array, diagonal: float) -> Array:
    """Without the lesser parts of territories that lie far from all the rest of the map."""
    mains = np.array([main_part(shape) for shape in shapes])
    parts, owners = shapely.get_parts(shapes, return_index=True)
    hulls, reach = shapely.convex_hull(parts), _OUTPOST * diagonal
    anchors = shapely.convex_hull(mains)
    is_kept = np.zeros(len(parts), bool)
    for _ in range(2):  # an island may be the stepping stone to another
        is_kept[shapely.STRtree(hulls).query(anchors, "dwithin", reach)[1]] = True
        anchors = hulls[is_kept & (shapely.area(parts) > 0.1 * shapely.area(mains)[owners])]
    return np.asarray(shapely.multipolygons(parts[is_kept], indices=owners[is_kept]))


def far_groups(shapes: Array) -> list[Array]:
    """The territories by number, in groups that lie far apart. The mainland comes first."""
    hulls = shapely.convex_hull(shapes)
    reach = _FAR * diagonal_of(shapes)
    is_near = np.zeros((len(shapes), len(shapes)), bool)
    is_near[tuple(shapely.STRtree(hulls).query(hulls, "dwithin", reach))] = True
    count, labels = connected_components(is_near, directed=False)
    groups = [np.flatnonzero(labels == label) for label in range(count)]
    return sorted(groups, key=lambda group: (-len(group), -shapely.area(shapes[group]).sum()))


def gathered(shapes: Array, groups: list[Array], upright: list[Array]) -> Array:
    """Moors each far group off the mainland, on its own side, like an atlas's inset.

    `upright` has each group's shapes as they should be drawn, wherever they lie.
    """
    shapes, mainland = shapes.copy(), shapes[groups[0]]
    gap, largest = _MOORING * diagonal_of(mainland), shapely.area(mainland).max()
    placed = list(shapely.convex_hull(mainland))
    homes = np.array([_middle(shapes[group]) for group in groups])
    for number in abs(homes - homes[0]).argsort(kind="stable")[1:]:
        home = shapely.Point(homes[number].real, homes[number].imag)
        way = shapely.shortest_line(shapely.GeometryCollection(placed[: len(mainland)]), home)
        middle = _middle(upright[number])
        shrink = min(1, (0.7 * largest / shapely.area(upright[number]).max()) ** 0.5)
        inset = [
            scale(translate(s, -middle.real, -middle.imag), shrink, shrink, origin=(0, 0))
            for s in upright[number]
        ]
        hull = shapely.convex_hull(shapely.GeometryCollection(inset))
        at = _mooring(hull, placed, complex(*way.coords[0]), homes[number], gap)
        shapes[groups[number]] = [translate(shape, at.real, at.imag) for shape in inset]
        placed.append(translate(hull, at.real, at.imag))
    return each_valid(shapes)


def _middle(shapes: Array) -> complex:
    west, north, east, south = shapely.total_bounds(shapes)
    return complex(west + east, north + south) / 2


def _mooring(
    hull: Shape, placed: list[Shape], shore: complex, home: complex, gap: float
) -> complex:
    """A free place near the shore and roughly toward home, which adds little to the page."""
    steps = np.outer(np.arange(1, 200) * gap / 2, _TURNS) * np.exp(1j * np.angle(home - shore))
    spots, page, tree = shore + steps, shapely.total_bounds(placed), shapely.STRtree(placed)
    beyond = [
        np.maximum(0, sign * (along + hull.bounds[side] - page[side]))
        for side, (sign, along) in enumerate(product((-1, 1), (spots.real, spots.imag)))
    ]
    costs = abs(steps) * (1 + abs(np.angle(_TURNS)) / 3) + sum(beyond)
    for at in spots.flat[costs.argsort(axis=None, kind="stable")]:
        if not len(tree.query(translate(hull, at.real, at.imag), "dwithin", gap)):
            return complex(at)
    return home


def cropped(shapes: Array) -> Array:
    """Cuts off a giant that would take most of the page, as atlases of Europe do Russia."""
    giant = shapely.area(shapes).argmax()
    rest = shapely.MultiPolygon([main_part(each) for each in np.delete(shapes, giant)]).envelope
    page = rest.buffer(0.08 * rest.area**0.5, join_style="mitre")
    part = valid(shapes[giant] & page)
    if len(shapes) < 10 or not 0.02 * page.area < part.area < 0.4 * shapes[giant].area:
        return shapes
    is_giant = shapes[giant].area > shapely.area(shapes).sum() / 2
    return np.array([part if is_giant and n == giant else each for n, each in enumerate(shapes)])


def magnified(shapes: Array, borders: Collection[Pair]) -> Array:
    """Swells the plane around tiny territories, as a lens would, so that borders stay as they are.

    Islands are left alone, since their names can go on the sea.
    """
    inland = np.unique(np.array(list(borders), int))
    wanted = _TINY * np.median(shapely.area(shapes))
    if not (shapely.area(shapes[inland]) < wanted / 2).any():
        return shapes
    shapes = shapely.segmentize(
        shapes, max(wanted**0.5 / 8, shapely.length(shapes).sum() / _POINTS)
    )
    points = shapely.get_coordinates(shapes) @ (1, 1j)
    owners = shapely.get_coordinates(shapes, return_index=True)[1]
    starts = np.searchsorted(owners, np.arange(len(shapes) + 1))
    for _ in range(_ROUNDS):
        for number in inland[shapely.area(shapes[inland]) < 0.9 * wanted]:
            own = points[starts[number] : starts[number + 1]]
            shape = shapely.set_coordinates(shapes[number], np.column_stack([own.real, own.imag]))
            if 0 < shape.area < wanted:
                main = max(polygons(shape), key=lambda part: part.area)
                center, growth = complex(*main.centroid.coords[0]), wanted / shape.area
                away = points - center
                lens = 1 / (1 + (away.real**2 + away.imag**2) / (_LENS * main.area))
                points = center + away * np.sqrt(1 + (min(growth, _MOST_GROWTH) - 1) * lens)
        shapes = shapely.set_coordinates(shapes, np.column_stack([points.real, points.imag]))
    return each_valid(shapes)
