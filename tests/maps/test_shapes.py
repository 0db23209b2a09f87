"""Boards from GeoJSON and from anything with `__geo_interface__`."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import shapely

import risk_widget as rw
from risk_widget.engine.board import artwork_of
from risk_widget.maps.cartography import shape_of
from risk_widget.maps.continents import suggested_bonus

BRAZIL = Path(__file__).parents[2] / "examples" / "brazil.geojson"
SCRIBBLE = {
    "properties": {"name": "Scribble"},
    "geometry": shapely.Polygon(np.random.default_rng(1).random((2000, 2))).__geo_interface__,
}


def feature(x, y, side=1, **properties):
    square = shapely.box(x, y, x + side, y + side)
    return {"type": "Feature", "properties": properties, "geometry": square.__geo_interface__}


def collection(*features):
    return {"type": "FeatureCollection", "features": list(features)}


def squares(columns, rows, x=0, y=0, side=1):
    return [
        feature(x + side * column, y + side * row, side, name=f"{column}-{row}")
        for column in range(columns)
        for row in range(rows)
    ]


def markers(board):
    return {name: land.marker for name, land in artwork_of(board).territories.items()}


@pytest.mark.parametrize(
    "place",
    [{}, {"x": 178.5, "y": -20}, {"x": 400_000, "y": 5_000_000, "side": 20_000}],
    ids=["degrees", "date line", "meters"],
)
def test_an_edge_is_a_border_and_a_corner_is_not_and_north_is_up(place):
    board = rw.maps.from_shapes(collection(*squares(3, 3, **place)))
    assert set(board.neighbors["1-1"]) == {"0-1", "2-1", "1-0", "1-2"}
    assert sum(map(len, board.neighbors.values())) == 2 * 12
    at = markers(board)
    assert at["0-1"][0] < at["2-1"][0]
    assert at["1-2"][1] < at["1-0"][1]


def test_a_sliver_between_neighbors_is_no_sea():
    board = rw.maps.from_shapes(collection(*squares(2, 1), feature(2.002, 0, name="Near")))
    assert board.neighbors["Near"] == ("1-0",)
    assert not artwork_of(board).routes


def test_an_island_gets_a_sea_route_but_a_loaded_file_must_list_its_own():
    shapes = collection(*squares(3, 1), feature(3.5, 0, name="Isle"))
    board = rw.maps.from_shapes(shapes)
    assert {"2-0", "Isle"} in [set(route.ends) for route in artwork_of(board).routes]
    path = Path("isles.geojson")
    path.write_text(json.dumps(shapes))
    with pytest.raises(ValueError, match="nothing joins"):
        rw.load_map(path)
    shapes["features"][-1]["properties"]["neighbors"] = "0-0, 2-0"
    path.write_text(json.dumps(shapes))
    assert rw.load_map(path).neighbors["Isle"] == ("0-0", "2-0")


def test_a_country_with_many_overseas_parts_still_fills_its_page():
    far = [(-61, 14), (-61, 16), (-53, 4), (45, -13), (55, -21)]
    overseas = [feature(x, y, name=f"Isle {x} {y}") for x, y in far]
    art = artwork_of(rw.maps.from_shapes(collection(*squares(4, 3, y=43, side=2.5), *overseas)))
    land = sum(shape_of(each.outline).area for each in art.territories.values())
    assert land > 0.15 * art.size[0] * art.size[1]


def test_a_giant_beside_specks_gets_a_drawing_of_modest_size():
    specks = [*squares(2, 2), feature(2, 0, 0.1, name="Speck")]
    board = rw.maps.from_shapes(collection(feature(-1e7, 0, 1e7, name="Giant"), *specks))
    assert len(artwork_of(board).territories["Giant"].outline) < 10_000


def test_columns_are_found_in_any_case_and_one_name_is_one_territory():
    rows = [("Ash", "West"), ("ash ", "West"), ("Elm", "west"), ("Fir", "East"), ("Oak", "East")]
    features = [feature(x, 0, NAME=name, Region=home) for x, (name, home) in enumerate(rows)]
    frame = SimpleNamespace(__geo_interface__=collection(*features))
    board = rw.maps.from_shapes(frame, continent="region", title="Woods", credit="Ann")
    homes = {name: each.territories for name, each in board.continents.items()}
    assert homes == {"West": ("Ash", "Elm"), "East": ("Fir", "Oak")}
    assert (board.name, artwork_of(board).credit) == ("Woods", "Ann")


def test_a_real_country_gets_its_borders_and_continents_in_one_piece():
    board = rw.maps.from_shapes(BRAZIL)
    assert set(board.neighbors["Acre"]) == {"Amazonas", "Rondônia"}
    assert set(board.neighbors["Paraná"]) == {"Mato Grosso do Sul", "Santa Catarina", "São Paulo"}
    members = [name for each in board.continents.values() for name in each.territories]
    assert sorted(members) == sorted(board.territories)
    for continent in board.continents.values():
        inside = set(continent.territories)
        reached = {continent.territories[0]}
        for _ in inside:
            reached |= {near for name in reached for near in board.neighbors[name]} & inside
        assert reached == inside
    assert rw.play([rw.bots.Search("medium")] * 3, board=board, seed=1).winner is not None


def test_suggested_bonuses_are_near_the_classic_ones():
    for continent in rw.WORLD.continents.values():
        suggested = suggested_bonus(rw.WORLD.neighbors, continent.territories)
        assert abs(suggested - continent.bonus) <= 1


def test_a_feature_without_a_polygon_is_left_out_with_a_warning():
    town = {"properties": {"name": "Town"}, "geometry": {"type": "Point", "coordinates": [1, 1]}}
    with pytest.warns(UserWarning, match="Left out .*: Town"):
        assert len(rw.maps.from_shapes(collection(*squares(2, 2), town)).territories) == 4


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (42, {}, "must be a GeoJSON FeatureCollection"),
        ('{"features": [', {}, "not GeoJSON"),
        ({"type": "Topology"}, {}, "TopoJSON"),
        (collection(), {}, "no features"),
        (collection(*squares(2, 1)), {}, "3 to 256 territories"),
        (collection(*squares(20, 13)), {}, "260 different names"),
        (collection(*squares(2, 2)), {"name": "nmae"}, "no property called 'nmae'"),
        (collection(*(feature(x, 0, name="A" * 60 + str(x)) for x in range(3))), {}, "names begin"),
        (collection(*squares(2, 1), SCRIBBLE), {}, "cross themselves"),
        (collection(feature(0, 0, title="Ash")), {}, "Pass name= one of these: 'title'"),
    ],
)
def test_bad_shapes_are_refused_with_the_cause(data, options, cause):
    with pytest.raises(ValueError, match=cause):
        rw.maps.from_shapes(data, **options)
