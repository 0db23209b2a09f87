"""From shapes that fit together on a page to a drawing, perhaps keeping parts of an earlier one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import shapely

from ...drawing.artwork import Artwork, Coast, Land, Map, Route
from ...drawing.space import Array, distances
from ...drawing.titles import Title, key, reserve, titles_beside, titles_within
from . import land
from .coasts import Rims, shelf_around
from .geometry import Shape, outline, strokes
from .land import Pair
from .names import Place, places
from .routes import Router
from .terrain import SEA, Terrain

LEAST_BORDER = 6  # a shorter one looks like a corner
_LONGEST_CORNER = 2.5  # at which shapes may touch without being neighbors
_FARTHEST_TITLE = 90  # from its rim, for a title that is seen to belong to it


@dataclass
class Ground:
    """Each array has an entry for each territory, in the board's order."""

    lands: Array
    is_disc: Array
    markers: Array
    pinned: Array  # whether its marker must stay where it is
    page: tuple[int, int]
    may_grow: bool = False  # to make room for a key


@dataclass
class Kept:
    places: dict[str, Place] = field(default_factory=dict)
    routes: list[Route] = field(default_factory=list)  # those that are no longer needed are dropped
    titles: dict[str, Title] = field(default_factory=dict)
    shelf: Shape | None = None


def attacks_on(board: Map) -> set[Pair]:
    numbers = {name: number for number, name in enumerate(board.neighbors)}
    return {(numbers[a], numbers[b]) for a, near in board.neighbors.items() for b in near}


def borders_on(board: Map) -> set[Pair]:
    return {(min(pair), max(pair)) for pair in attacks_on(board)}


def composed(board: Map, ground: Ground, kept: Kept) -> Artwork:
    names, attacks, borders = list(board.neighbors), attacks_on(board), borders_on(board)
    numbers = {name: number for number, name in enumerate(names)}
    shelf = kept.shelf or shelf_around(shapely.union_all(ground.lands[~ground.is_disc]))
    lands, edges = _only_neighbors_touching(ground.lands, borders)

    terrain = Terrain(ground.page, lands, shelf)
    for title in kept.titles.values():
        reserve(terrain, title)
    two_way = [(a, b) for a, b in sorted(borders) if (a, b) in attacks and (b, a) in attacks]
    one_way = [(a, b) for a, b in sorted(attacks) if (b, a) not in attacks]
    router = Router(terrain, names, lands, ground.markers)
    by_sea = [pair for pair in two_way if pair not in edges]
    routes = router.routes(by_sea, one_way, edges, kept.routes)
    captions = router.captions()
    found = places(terrain, names, ground.markers, ground.pinned, kept.places)

    homes = np.full(len(names), -1)
    for home, continent in enumerate(board.continents.values()):
        homes[[numbers[name] for name in continent.territories]] = home
    rims = Rims(shelf, lands, homes, ground.is_disc, edges)
    continents, page = _continents(board, terrain, homes, rims, kept.titles, ground.may_grow)
    frontiers = [edge for (a, b), edge in edges.items() if homes[a] != homes[b]]
    return Artwork(
        page,
        {name: Land(*found[name], outline(lands[number])) for name, number in numbers.items()},
        continents,
        routes,
        [(names[a], names[b]) for a, b in two_way if (a, b) in edges],
        captions,
        outline(shelf),
        strokes(shapely.line_merge(shapely.GeometryCollection(frontiers))),
    )


def _only_neighbors_touching(shapes: Array, borders: set[Pair]) -> tuple[Array, dict[Pair, Shape]]:
    """Also the edges that are long enough to show a border."""
    edges = land.shared_edges(shapes)
    walls = {p: e for p, e in edges.items() if p not in borders and e.length > _LONGEST_CORNER}
    shown = {p: e for p, e in edges.items() if p in borders and e.length >= LEAST_BORDER}
    return land.parted(shapes, walls), shown


def _continents(
    board: Map, terrain: Terrain, homes: Array, rims: Rims, kept: Mapping[str, Title], grow: bool
) -> tuple[dict[str, Coast], tuple[int, int]]:
    """Titles go on the sea, or else on their own land, or else in a key. Also the page's size."""
    numbers = {name: home for home, name in enumerate(board.continents)}
    shores = {name: rims.points(home) for name, home in numbers.items()}
    untitled = {name: points for name, points in shores.items() if name not in kept}
    titles = {**kept, **titles_beside(terrain, terrain.shallows, shores, untitled)}
    ground = np.where(terrain.owners == SEA, -1, homes[terrain.owners])
    titles |= titles_within(terrain, ground, {n: numbers[n] for n in numbers if n not in titles})
    listed, size = key(terrain, terrain.shallows, [n for n in numbers if n not in titles], grow)
    coasts = {}
    for name, home in numbers.items():
        title = titles.get(name) or listed[name]
        pill = np.array([title.pill])
        is_offshore = name not in listed and not terrain.shallows[terrain.cells(pill)].any()
        is_by_rim = is_offshore and (distances(pill, shores[name]) < _FARTHEST_TITLE).any()
        members = list(board.continents[name].territories)
        coasts[name] = Coast(*title, members, strokes(rims.lines(home, inland=not is_by_rim)))
    return coasts, size
