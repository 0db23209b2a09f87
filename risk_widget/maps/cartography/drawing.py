"""The steps from shapes to a drawing, in order."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from ...drawing.artwork import Artwork, Coast, Land, Map, Point, Route
from ...drawing.diagram import diagram
from ...drawing.space import Array, along
from ...drawing.titles import key, titles_beside
from . import coasts, land
from .frame import frame_for
from .geometry import NOTHING, Shape, each_valid, outline, strokes, valid
from .markers import first_markers, with_discs
from .names import places
from .routes import Router
from .terrain import SEA, Terrain

_LEAST_BORDER = 6  # a shorter one looks like a corner
_LONGEST_LANE = 130


def draw(
    board: Map,
    shapes: Mapping[str, Shape],
    markers: Mapping[str, Point] | None = None,
    *,
    credit: str = "",
    size: tuple[int, int] | None = None,
) -> Artwork:
    """A drawing of a board from its territories' shapes. The borders are the board's.

    shapes: polygons in any units, with y downward. A territory without one becomes a disc.
    markers: where markers are wanted, in the same units.
    size: keeps the units, on a page of this size, and the given markers where they are.
    """
    names = list(board.neighbors)
    numbers = {name: number for number, name in enumerate(names)}
    attacks = {(numbers[a], numbers[b]) for a, near in board.neighbors.items() for b in near}
    borders = {(min(pair), max(pair)) for pair in attacks}
    lands = np.array([valid(shapes.get(name) or NOTHING) for name in names])
    if size is None and shapely.is_empty(lands).all():
        artwork = diagram(board, markers)
        artwork.credit = credit
        return artwork
    wishes, is_wished = _wishes(board, lands, markers or {})
    pinned = is_wished & (size is not None)
    if grows := size is None:
        frame = frame_for(names, lands, wishes)
        lands, wishes = each_valid(shapely.transform(lands, frame.moved)), frame.moved(wishes)
    page = size or frame.size

    lands = land.fitted(lands, borders)
    spots = first_markers(lands, wishes, pinned, page)
    lands = with_discs(lands, spots, pinned)
    edges = land.shared_edges(lands)
    whole = shapely.union_all(lands)
    lands = land.parted(
        lands, {pair: e for pair, e in edges.items() if pair not in borders and e.length > 2}
    )
    edges = {pair: e for pair, e in edges.items() if pair in borders and e.length >= _LEAST_BORDER}

    terrain = Terrain(page, lands)
    one_way = {(a, b): True for a, b in sorted(attacks) if (b, a) not in attacks}
    two_way = [(a, b) for a, b in sorted(borders) if (a, b) in attacks and (b, a) in attacks]
    router = Router(terrain, names, lands, spots)
    routes = router.routes({pair: False for pair in two_way if pair not in edges} | one_way, edges)
    territories = {
        name: Land(*place, outline(shape))
        for name, place, shape in zip(
            names, places(terrain, names, spots, pinned), lands, strict=True
        )
    }

    homes = np.full(len(names), -1)
    for home, continent in enumerate(board.continents.values()):
        homes[[numbers[name] for name in continent.territories]] = home
    shelf = coasts.shelf_around(whole, _lanes(routes, dict(zip(names, homes, strict=True))), page)
    rims = coasts.rims(shelf, lands, homes)
    shores = {
        name: shapely.get_coordinates(shapely.segmentize(rims.get(home, []), 12))[::2]
        for home, name in enumerate(board.continents)
    }
    shallows = (terrain.painted(np.array([shelf])) != SEA) | (terrain.owners != SEA)
    titles = titles_beside(terrain, shallows, shores)
    listed, page = key(terrain, shallows, [name for name in shores if name not in titles], grows)
    continents = {
        name: Coast(*(titles | listed)[name], list(each.territories), strokes(rims.get(home, [])))
        for home, (name, each) in enumerate(board.continents.items())
    }
    frontiers = [edge for (a, b), edge in edges.items() if homes[a] != homes[b]]
    return Artwork(
        page,
        territories,
        continents,
        routes,
        [(names[a], names[b]) for a, b in two_way if (a, b) in edges],
        router.captions,
        outline(shelf),
        strokes(shapely.line_merge(shapely.multilinestrings(shapely.get_parts(frontiers))))
        if frontiers
        else "",
        credit=credit,
    )


def _wishes(board: Map, shapes: Array, markers: Mapping[str, Point]) -> tuple[Array, Array]:
    """A point for every territory, and whether it was given. The lost go among their neighbors."""
    known = {
        name: shape.centroid.coords[0]
        for name, shape in zip(board.neighbors, shapes, strict=True)
        if not shape.is_empty
    } | dict(markers)
    for name, near in board.neighbors.items():
        if name not in known:
            around = [known[other] for other in near if other in known] or [*known.values()]
            known[name] = np.mean(around or [(100, 100)], axis=0)
    wishes = np.array([known[name] for name in board.neighbors], float)
    return wishes, np.array([name in markers for name in board.neighbors])


def _lanes(routes: Sequence[Route], homes: Mapping[str, int]) -> list[Array]:
    """The short routes within a continent."""
    inner = [route.curves for route in routes if homes[route.ends[0]] == homes[route.ends[1]]]
    curves = [np.array(each[0]) for each in inner if len(each) == 1]
    return [along(curve, 5) for curve in curves if np.hypot(*curve[2] - curve[0]) < _LONGEST_LANE]
