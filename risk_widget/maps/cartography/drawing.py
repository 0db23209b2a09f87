"""The steps from shapes to a drawing, in order."""

from collections.abc import Mapping

import numpy as np
import shapely
from msgspec.structs import replace

from ...drawing.artwork import Artwork, Coast, Land, Map, Point
from ...drawing.diagram import diagram
from ...drawing.space import Array
from ...drawing.titles import key, titles_beside, titles_within
from . import land
from .coasts import Rims, shelf_around
from .frame import frame_for
from .geometry import NOTHING, Shape, each_valid, outline, strokes, valid
from .land import Pair
from .markers import first_markers, with_discs
from .names import places
from .routes import Router
from .terrain import SEA, Terrain

_LEAST_BORDER = 6  # a shorter one looks like a corner
_LONGEST_CORNER = 2.5  # at which shapes may touch without being neighbors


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
    lands = np.array([valid(shapes.get(name) or NOTHING) for name in names])
    if size is None and shapely.is_empty(lands).all():
        return replace(diagram(board, markers), credit=credit)
    wishes, is_given = _wishes(board, lands, markers or {})
    pinned, page = is_given & (size is not None), size
    if page is None:
        frame = frame_for(names, lands, wishes)
        lands, wishes = each_valid(shapely.transform(lands, frame.moved)), frame.moved(wishes)
        page = frame.size

    numbers = {name: number for number, name in enumerate(names)}
    attacks = {(numbers[a], numbers[b]) for a, near in board.neighbors.items() for b in near}
    borders = {(min(pair), max(pair)) for pair in attacks}
    lands = land.fitted(lands, borders)
    is_disc = shapely.is_empty(lands)
    spots = first_markers(lands, wishes, pinned, page)
    lands = with_discs(lands, spots, pinned)
    shelf = shelf_around(shapely.union_all(lands[~is_disc]))
    lands, edges = _only_neighbors_touching(lands, borders)

    terrain = Terrain(page, lands, shelf)
    two_way = [(a, b) for a, b in sorted(borders) if (a, b) in attacks and (b, a) in attacks]
    one_way = [(a, b) for a, b in sorted(attacks) if (b, a) not in attacks]
    router = Router(terrain, names, lands, spots)
    routes = router.routes([pair for pair in two_way if pair not in edges], one_way, edges)
    captions = router.captions()
    found = places(terrain, names, spots, pinned)

    homes = np.full(len(names), -1)
    for home, continent in enumerate(board.continents.values()):
        homes[[numbers[name] for name in continent.territories]] = home
    rims = Rims(shelf, lands, homes, is_disc)
    continents, page = _continents(board, terrain, homes, rims, edges, grow=size is None)
    frontiers = [edge for (a, b), edge in edges.items() if homes[a] != homes[b]]
    return Artwork(
        page,
        {name: Land(*found[number], outline(lands[number])) for name, number in numbers.items()},
        continents,
        routes,
        [(names[a], names[b]) for a, b in two_way if (a, b) in edges],
        captions,
        outline(shelf),
        strokes(shapely.line_merge(shapely.GeometryCollection(frontiers))),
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


def _only_neighbors_touching(shapes: Array, borders: set[Pair]) -> tuple[Array, dict[Pair, Shape]]:
    """Also the edges that are long enough to show a border."""
    edges = land.shared_edges(shapes)
    walls = {p: e for p, e in edges.items() if p not in borders and e.length > _LONGEST_CORNER}
    shown = {p: e for p, e in edges.items() if p in borders and e.length >= _LEAST_BORDER}
    return land.parted(shapes, walls), shown


def _continents(
    board: Map, terrain: Terrain, homes: Array, rims: Rims, edges: Mapping[Pair, Shape], grow: bool
) -> tuple[dict[str, Coast], tuple[int, int]]:
    """Titles go on the sea, or else on their own land, or else in a key. Also the page's size."""
    numbers = {name: home for home, name in enumerate(board.continents)}
    shores = {name: rims.points(home) for name, home in numbers.items()}
    at_sea = titles_beside(terrain, terrain.shallows, shores)
    ground = np.where(terrain.owners == SEA, -1, homes[terrain.owners])
    rest = {name: home for name, home in numbers.items() if name not in at_sea}
    titles = at_sea | titles_within(terrain, ground, rest)
    listed, size = key(terrain, terrain.shallows, [n for n in rest if n not in titles], grow)
    titles |= listed
    coasts = {
        name: Coast(
            *titles[name],
            list(board.continents[name].territories),
            strokes(rims.lines(home, edges, inland=name in rest)),
        )
        for name, home in numbers.items()
    }
    return coasts, size
