"""The steps from a seed to a board, in order."""

import numpy as np
import shapely

from ...drawing.space import PAGE, Array
from ...engine.board import Board, with_artwork
from ...engine.seeds import derived_seed
from ...inputs import shown
from ..cartography import draw
from ..cartography.geometry import each_valid
from ..cartography.land import shared_edges
from ..continents import grouped, suggested_bonus
from ..formats.tracing import outlines
from ..shapes.borders import sea_routes
from .landscape import landscape
from .place_names import place_names

_AREA = 4800  # of a territory, which then holds its marker and name
_MARGINS = np.array([(45, 30), (45, 72)])  # left and top, and right and bottom with the legend
_SHORT_BORDER, _VOYAGE = 0.2, 2.2  # in widths of a typical territory
_DETOUR = 5  # a voyage gets a route if the way round has more borders than this
_MOST_LENS = 1.6  # at 2.24 the land would fold over


def build(count: int, seed: int) -> Board:
    rng = np.random.default_rng(derived_seed(seed, "map"))
    shapes, size = _on_page(landscape(count, rng), count)
    shapes = _with_longer_borders(shapes)
    land = shared_edges(shapes)
    near: dict[str, list[str]] = {str(number): [] for number in range(count)}
    for a, b in sorted({*land, *sea_routes(shapes, land, _VOYAGE, _DETOUR)}):
        near[str(a)].append(str(b))
        near[str(b)].append(str(a))
    centers = {key: shapes[int(key)].centroid.coords[0] for key in near}
    groups = [*grouped(near, centers).values()]
    groups.sort(key=lambda group: min(centers[key] for key in group))

    names: dict[str, str] = {}
    continents = {}
    invented = place_names([len(group) for group in groups], rng)
    for group, (title, lands) in zip(groups, invented.items(), strict=True):
        names.update(zip(group, lands, strict=True))
        continents[title] = {"bonus": suggested_bonus(near, group), "territories": lands}
    neighbors = {name: [names[other] for other in near[key]] for key, name in names.items()}
    board = Board(neighbors, continents, name=f"Random {shown(seed)}")
    drawn = {name: shapes[int(key)] for key, name in names.items()}
    return with_artwork(board, draw(board, drawn, size=size))


def _on_page(grid: Array, count: int) -> tuple[Array, tuple[int, int]]:
    """The territories' shapes at reading scale, and the size of the page."""
    shapes = np.array([*outlines(grid).values()])
    low, high = shapely.total_bounds(shapes).reshape(2, 2)
    filling = ((PAGE - _MARGINS.sum(0)) / (high - low)).min()
    scale = max(filling, (_AREA * count / shapely.area(shapes).sum()) ** 0.5)
    width, height = size = np.maximum(PAGE, (high - low) * scale + _MARGINS.sum(0)).round()
    shift = (size + _MARGINS[0] - _MARGINS[1] - (low + high) * scale) / 2
    return shapely.transform(shapes, lambda at: at * scale + shift), (int(width), int(height))


def _with_longer_borders(shapes: Array) -> Array:
    """Magnifies the land around each border that could be taken for a corner."""
    enough = _SHORT_BORDER * np.sqrt(np.median(shapely.area(shapes)))
    short = [edge for edge in shared_edges(shapes).values() if edge.length < enough]
    strengths = [min(_MOST_LENS, enough / edge.length - 1) for edge in short]

    def magnified(points: Array) -> Array:
        middles = shapely.get_coordinates(shapely.centroid(short))
        places = np.concatenate([middles, points]) @ (1, 1j)
        for index, strength in enumerate(strengths):
            away = places - places[index]
            near = np.flatnonzero(abs(away) < 2 * enough)
            places[near] += (
                strength * away[near] * np.exp(-((abs(away[near]) / (0.7 * enough)) ** 2))
            )
        return np.column_stack([places.real, places.imag])[len(short) :]

    return each_valid(shapely.transform(shapes, magnified))
