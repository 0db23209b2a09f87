"""The world game's drawing shows the borders of its board, and has room for every marker."""

import json
import re
from importlib.resources import files
from itertools import combinations

import pytest
import shapely
from shapely import Point, Polygon, affinity, box

CAMPAIGN = files("risk_widget.arms") / "campaign"
BOARD = json.loads((CAMPAIGN / "board.json").read_bytes())
DRAWING = json.loads((CAMPAIGN / "drawing.json").read_bytes())
PLACES = DRAWING["places"]
PAGE = box(0, 0, *DRAWING["size"])
NEIGHBORS = {name: land["neighbors"] for name, land in BOARD["land"].items()} | BOARD["sea"]
NEARLY_ALWAYS_EMPTY = {"Afghanistan", "Eire", "Gibraltar", "Rio de Oro", "Sweden", "Switzerland"}
SHORTEST_BORDER = 10


def filled(path):
    assert re.fullmatch(r"(M[\d. ]+L[\d. ]+Z)+", path)
    shape = Polygon()
    for ring in path.split("Z")[:-1]:
        numbers = [float(number) for number in re.findall(r"[\d.]+", ring)]
        shape ^= Polygon(zip(numbers[::2], numbers[1::2], strict=True))
    return shape


@pytest.fixture(scope="module")
def visible():
    """Sea zones run under the land, which is painted over them."""
    shapes = {name: filled(place["path"]) for name, place in PLACES.items()}
    land = shapely.union_all([filled(DRAWING["scenery"]), *map(shapes.get, BOARD["land"])])
    return shapes | {name: shapes[name] - land for name in BOARD["sea"]}


def test_the_drawn_borders_are_those_of_the_board(visible):
    assert visible.keys() == NEIGHBORS.keys()
    names, shapes = list(visible), list(visible.values())
    beyond_the_seam = [affinity.translate(shape, DRAWING["size"][0]) for shape in shapes]
    drawn = {}
    for others in shapes, beyond_the_seam:
        for one, other in shapely.STRtree(others).query(shapes, "intersects").T:
            if one < other or (one != other and others is beyond_the_seam):
                shared = shapes[one] & others[other]
                assert shared.area == 0, (names[one], names[other])
                if shared.length:  # a corner joins nothing
                    drawn[frozenset((names[one], names[other]))] = shared.length
    borders = {frozenset((name, other)) for name in NEIGHBORS for other in NEIGHBORS[name]}
    canals = {frozenset(canal["joins"]) for canal in BOARD["canals"].values()}
    assert drawn.keys() == borders - canals
    assert not [pair for pair, length in drawn.items() if length < SHORTEST_BORDER]


@pytest.mark.parametrize("name", BOARD["canals"])
def test_a_canal_is_marked_between_its_seas(visible, name):
    canal, mark = BOARD["canals"][name], Point(DRAWING["canals"][name])
    assert all(visible[place].distance(mark) < 30 for place in canal["joins"] + canal["needs"])


def test_every_marker_is_in_its_place_and_clear_of_the_others(visible):
    markers = {}
    for name, place in PLACES.items():
        (x, y), (across, down) = place["at"], (30, 13) if name in NEARLY_ALWAYS_EMPTY else (48, 22)
        markers[name] = box(x - across, y - down, x + across, y + down)
        assert visible[name].contains(Point(x, y)), name
        assert PAGE.contains(markers[name]) and PAGE.contains(visible[name]), name
    assert not [(a, b) for a, b in combinations(markers, 2) if markers[a].intersects(markers[b])]
