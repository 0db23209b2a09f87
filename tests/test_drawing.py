"""The drawing agrees with the board, and pictures show the position."""

import base64
import io
import re
from functools import reduce
from itertools import combinations

import pytest
import shapely
from PIL import Image, ImageColor

import risk_widget as rw
from risk_widget.drawing.artwork import polylines
from risk_widget.drawing.seat_colors import SEAT_COLORS
from risk_widget.engine.board import artwork_of
from risk_widget.frontend import linked_module, stylesheet

from .helpers import SMALL

ART = artwork_of(rw.WORLD)
SHAPES = {
    name: reduce(
        shapely.symmetric_difference,
        [
            shapely.Polygon([(round(x, 1), round(y, 1)) for x, y in ring])
            for ring in polylines(land.outline)
        ],
    )
    for name, land in ART.territories.items()
}


def borders(board):
    return {frozenset((a, b)) for a, near in board.neighbors.items() for b in near}


def test_drawn_borders_and_sea_routes_are_exactly_the_boards():
    routes = {frozenset(route.ends) for route in ART.routes}
    near = {
        frozenset(pair)
        for pair in combinations(SHAPES, 2)
        if SHAPES[pair[0]].distance(SHAPES[pair[1]]) < 3
    }
    assert (len(near), len(routes)) == (58, 25)
    assert near | routes == borders(rw.WORLD)
    assert all((SHAPES[a].boundary & SHAPES[b].boundary).length >= 8 for a, b in near)


def test_routes_and_markers_are_on_their_own_land():
    for route in ART.routes:
        ends = shapely.MultiPoint([end for start, _, stop in route.curves for end in (start, stop)])
        assert {name for name, shape in SHAPES.items() if shape.distance(ends) < 1} == set(
            route.ends
        )
    for name, land in ART.territories.items():
        assert (
            min(SHAPES, key=lambda other: SHAPES[other].distance(shapely.Point(land.marker)))
            == name
        )


def test_another_board_gets_a_diagram_of_its_borders():
    art = artwork_of(SMALL)
    assert {frozenset(route.ends) for route in art.routes} == borders(SMALL)
    spots = [shapely.Point(land.marker) for land in art.territories.values()]
    assert min(a.distance(b) for a, b in combinations(spots, 2)) > 60


def test_a_world_with_a_border_moved_is_not_drawn_as_the_world():
    near = {name: set(others) for name, others in rw.WORLD.neighbors.items()}
    for a, b in (("Peru", "Brazil"), ("Peru", "China")):
        near[a] ^= {b}
        near[b] ^= {a}
    assert artwork_of(rw.Board(near, rw.WORLD.continents)) is not ART
    assert artwork_of(rw.Board(rw.WORLD.neighbors, rw.WORLD.continents, wilds=0)) is ART


@pytest.mark.parametrize("board", [rw.WORLD, SMALL])
def test_a_game_and_its_views_draw_each_marker_in_its_owners_color(board):
    game = rw.Game(6, board=board, seed=1)
    data, _ = game._repr_mimebundle_()
    assert game.view(2)._repr_mimebundle_()[0] == data
    image = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB")
    scale = image.width / 1000
    for name, land in artwork_of(board).territories.items():
        pixel = image.getpixel((scale * (land.marker[0] - 7), scale * land.marker[1]))
        assert pixel == pytest.approx(
            ImageColor.getrgb(SEAT_COLORS[game.owner[name]].marker), abs=24
        )


def test_the_page_uses_nothing_that_a_phone_from_2023_lacks():
    sources = stylesheet() + linked_module("guest.js")
    assert not re.findall(r"light-dark\(|checkVisibility|withResolvers|groupBy|\n\s*& ", sources)


def test_pictures_and_the_page_use_the_same_land_colors():
    assert all(f"-land: {colors.land};" in stylesheet() for colors in SEAT_COLORS)
