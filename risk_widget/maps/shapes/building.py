"""The steps from features to a board, in order."""

import numpy as np
import shapely

from ...drawing.artwork import MAX_TEXT_LENGTH
from ...drawing.space import Array
from ...engine.board import Board, with_artwork
from ...inputs import folded, instance, one_line
from ..cartography import draw
from ..cartography.geometry import each_valid, main_part
from ..cartography.land import Pair
from ..continents import grouped, suggested_bonus
from . import compacting
from .borders import land_borders, sea_routes
from .features import Features, Territory, note
from .projection import projected, whole

_NOTICEABLE = 0.05  # share of a territory's area
_MOST_POINTS = 30_000


def build(
    features: Features, title: str, credit: str, oddities: list[str], *, join_islands: bool
) -> Board:
    credit = one_line(instance(credit, str, "credit must be a text"))
    if len(credit) > MAX_TEXT_LENGTH:
        raise ValueError(f"credit has a limit of {MAX_TEXT_LENGTH} characters")
    territories = features.territories
    names = [territory.name for territory in territories]
    shapes, land = _laid_out(features, oddities)
    borders = land | _listed(territories, oddities)
    routes = sea_routes(shapes, borders)
    if routes and not join_islands:
        a, b = min(routes)
        raise ValueError(
            f"The map is in pieces: nothing joins {names[a]} and {names[b]}. List sea routes in "
            "the property 'neighbors', or let rw.maps.from_shapes find them"
        )
    neighbors: dict[str, list[str]] = {name: [] for name in names}
    for a, b in sorted(borders | routes):
        neighbors[names[a]].append(names[b])
        neighbors[names[b]].append(names[a])
    shapes = compacting.magnified(_lightened(shapes), land)
    centers = [main_part(shape).centroid.coords[0] for shape in shapes]
    groups = _given(territories) or grouped(neighbors, dict(zip(names, centers, strict=True)))
    continents = {
        name: {"bonus": suggested_bonus(neighbors, members), "territories": members}
        for name, members in groups.items()
    }
    board = Board(neighbors, continents, name=title)
    return with_artwork(board, draw(board, dict(zip(names, shapes, strict=True)), credit=credit))


def _laid_out(features: Features, oddities: list[str]) -> tuple[Array, set[Pair]]:
    """The shapes as they go on the page, and their land borders."""
    names = np.array([territory.name for territory in features.territories])
    given = np.array([whole(each.polygons, features.in_degrees) for each in features.territories])
    if features.in_degrees:
        full, is_region = projected(given)
    else:
        full, is_region = each_valid(shapely.transform(given, lambda at: at * (1, -1))), True
    for name in names[shapely.is_empty(full)]:
        raise ValueError(f"{name}'s polygons enclose no area")
    shapes = compacting.cropped(full)
    diagonal = compacting.diagonal_of(shapes)
    shapes = compacting.without_outposts(shapes, diagonal)
    is_cut = shapely.area(shapes) < (1 - _NOTICEABLE) * shapely.area(full)
    note(oddities, "Drawn without their far-flung parts", names[is_cut])
    borders = land_borders(shapes)
    if is_region and len(groups := compacting.far_groups(shapes)) > 1:
        upright = [
            compacting.without_outposts(projected(given[group])[0], diagonal)
            if features.in_degrees and number
            else shapes[group]
            for number, group in enumerate(groups)
        ]
        shapes = compacting.gathered(shapes, groups, upright)
    return shapes, borders


def _lightened(shapes: Array) -> Array:
    """Without the detail that no page could show."""
    if shapely.get_num_coordinates(shapes).sum() < _MOST_POINTS:
        return shapes
    widths = np.sqrt(shapely.area(shapes))
    light = each_valid(shapely.simplify(shapes, np.median(widths) / 400, preserve_topology=False))
    return np.where(shapely.area(light) > widths**2 / 2, light, shapes)


def _listed(territories: list[Territory], oddities: list[str]) -> set[Pair]:
    numbers = {folded(each.name): number for number, each in enumerate(territories)}
    entries = [(a, name) for a, each in enumerate(territories) for name in each.listed]
    unknown = [name for _, name in entries if folded(name) not in numbers]
    note(oddities, "Dropped as neighbors, since no territory has the name", unknown)
    pairs = [(a, numbers.get(folded(name), a)) for a, name in entries]
    return {(min(a, b), max(a, b)) for a, b in pairs if a != b}


def _given(territories: list[Territory]) -> dict[str, list[str]]:
    spellings: dict[str, str] = {}
    groups: dict[str, list[str]] = {}
    for each in territories:
        if each.continent:
            name = spellings.setdefault(folded(each.continent), each.continent)
            groups.setdefault(name, []).append(each.name)
    return groups
