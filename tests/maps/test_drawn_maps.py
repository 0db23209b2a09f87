"""The built-in maps, random maps and diagrams: each drawing tells the truth about its board."""

import random
import re
from itertools import combinations
from math import dist
from pathlib import Path

import numpy as np
import pytest
import shapely
from scipy.spatial import Delaunay

import risk_widget as rw
from risk_widget.engine.board import artwork_of, stored_board, with_artwork
from risk_widget.maps.cartography import shape_of

from ..helpers import grid

MARKER = 24  # its width


def check_drawing(board):
    art = artwork_of(board)
    shapes = {name: shape_of(land.outline) for name, land in art.territories.items()}
    for a, b in art.land_borders:
        assert shapes[a].distance(shapes[b]) < 1, (a, b)
    for a, b in combinations(shapes, 2):
        if b not in board.neighbors[a] and shapes[a].distance(shapes[b]) < 0.5:
            assert (shapes[a].boundary & shapes[b].buffer(0.5)).length < 8, (a, b)
    for name, land in art.territories.items():
        assert shapes[name].distance(shapely.Point(land.marker)) < MARKER / 2, name
    assert least_gap(art) >= MARKER


def least_gap(art):
    return min(dist(a.marker, b.marker) for a, b in combinations(art.territories.values(), 2))


@pytest.mark.parametrize("name", rw.maps.names()[1:])
def test_a_built_in_map_is_drawn_as_it_plays_and_as_the_manual_says(name):
    board = rw.maps.get(name)
    check_drawing(board)
    manual = (Path(__file__).parents[2] / "docs/maps.md").read_text(encoding="utf-8")
    assert f"| `{name}` | {len(board.territories)} | {len(board.continents)} |" in manual
    art = artwork_of(board)
    for title, coast in art.continents.items():
        nearest = min(dist(coast.pill, art.territories[each].marker) for each in coast.territories)
        assert nearest < 200, title
    assert rw.play([rw.bots.Greedy()] * 3, board=name, seed=1).winner is not None


@pytest.mark.parametrize("size", [6, 42, 120])
def test_a_random_map_is_drawn_as_it_plays(size):
    board = rw.maps.generate(size, seed=size)
    assert len(board.territories) == size
    assert sum(len(each.territories) for each in board.continents.values()) == size
    check_drawing(board)


def test_a_random_map_comes_again_from_the_seed_in_its_name():
    board = rw.maps.generate(12)
    seed = int(re.search(r"\d+$", board.name)[0])
    assert stored_board(rw.maps.generate(12, seed)) == stored_board(board)
    assert rw.maps.generate(12, seed + 1) != board


@pytest.mark.parametrize("size", [5, 257, 4.5, "many"])
def test_a_random_map_of_an_impossible_size_is_refused(size):
    with pytest.raises(ValueError, match="territories must"):
        rw.maps.generate(size)


def planar_board(size, seed):
    chance = random.Random(seed)
    near = {str(number): set() for number in range(size)}
    for triangle in Delaunay([(chance.random(), chance.random()) for _ in near]).simplices:
        for a, b in combinations(map(str, triangle), 2):
            near[a].add(b)
            near[b].add(a)
    return rw.Board({name: sorted(others) for name, others in near.items()})


@pytest.mark.parametrize("board", [grid(6, 5), planar_board(12, 1), planar_board(40, 2)])
def test_a_planar_board_gets_a_diagram_without_crossings(board):
    art = artwork_of(board)
    lines = {
        route.ends: shapely.LineString([art.territories[end].marker for end in route.ends])
        for route in art.routes
    }
    assert not [(a, b) for a, b in combinations(lines, 2) if lines[a].crosses(lines[b])]
    assert least_gap(art) > 1.5 * MARKER


def test_a_grid_is_drawn_in_rows_and_columns():
    xs, ys = zip(
        *(land.marker for land in artwork_of(grid(6, 5)).territories.values()), strict=True
    )
    assert (len(set(map(round, xs))), len(set(map(round, ys)))) == (6, 5)


def test_positions_place_the_territories_and_are_saved():
    near = {"Ash": ["Elm"], "Elm": ["Ash", "Fir"], "Fir": ["Elm", "Oak"], "Oak": ["Fir"]}
    rw.Board(near, positions={"ash": (9, 0), "Elm": (0, 0), "Fir": (0, 5)}).save("woods.riskmap")
    art = artwork_of(rw.load_map("woods.riskmap"))
    ash, elm, fir, _ = (land.marker for land in art.territories.values())
    assert ash[0] > elm[0] == pytest.approx(fir[0], abs=1)
    assert fir[1] > elm[1] == pytest.approx(ash[1], abs=1)


@pytest.mark.parametrize("positions", [None, {str(n): (0, n % 2) for n in range(256)}])
def test_a_sprawling_diagram_stays_within_what_a_file_can_hold(positions):
    near = {str(n): [str(k) for k in range(3 * n + 1, min(3 * n + 4, 256))] for n in range(256)}
    near = {a: [*near[a], *(b for b in near if a in near[b])] for a in near}
    board = rw.Board(near, positions=positions)
    assert with_artwork(board, artwork_of(board)) == board


def test_one_stray_position_does_not_crowd_the_others():
    board = grid(8, 6)
    positions = {name: tuple(map(int, name.split("-"))) for name in board.territories}
    art = artwork_of(rw.Board(board.neighbors, positions=positions | {"7-5": (99_999, 5)}))
    row = [art.territories[f"{x}-2"].marker for x in range(8)]
    assert (row, len({y for _, y in row})) == (sorted(row), 1)


@pytest.mark.parametrize("position", [(10**400, 0), np.array(3), (1, 2, 3), "xy", (1, np.nan)])
def test_a_position_must_be_two_numbers(position):
    with pytest.raises(ValueError, match="must be a pair of numbers"):
        rw.Board(grid(2, 2).neighbors, positions={"0-0": position})


def test_a_board_draws_itself_in_a_cell():
    data, _ = rw.maps.get("australasia")._repr_mimebundle_()
    assert "image/png" in data


@pytest.mark.parametrize("path", ["maps/europe.map", Path("europe")])
def test_a_path_in_place_of_a_board_is_pointed_to_load_map(path):
    with pytest.raises(ValueError, match="load_map"):
        rw.Game(board=path)
