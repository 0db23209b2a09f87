"""Drawing an imported map from its pictures, or from an SVG."""

import base64
import io
import struct
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

import risk_widget as rw
from risk_widget.engine.board import artwork_of
from risk_widget.maps.formats import read_with_oddities, regions
from risk_widget.maps.formats.tracing import outlines

from .samples import (
    BOXES,
    CONQUEST,
    DOMINATION,
    drawn,
    encoded,
    index_image,
    is_traced,
    painted,
    white_land,
)


def conquest(picture, text=CONQUEST):
    return read_with_oddities({"shores.map": text.encode(), "shores.bmp": picture})


def domination(**pictures):
    names = {"index": "shores_map.gif", "picture": "shores_pic.png"}
    files = {names[role]: content for role, content in pictures.items()}
    return read_with_oddities({"shores.map": DOMINATION.encode(), **files})


@pytest.mark.parametrize(
    "read",
    [
        lambda: conquest(white_land()),
        lambda: conquest(white_land(white=(252, 254, 252))),
        lambda: domination(index=index_image()),
        lambda: domination(index=index_image(transparency=1)),
    ],
)
def test_traced_neighbors_meet_and_an_island_has_a_route(read):
    board, oddities = read()
    shapes, artwork = drawn(board), artwork_of(board)
    assert is_traced(board)
    assert shapes["Old Mill"].distance(shapes["Ferry"]) < 0.2
    assert sorted(map(sorted, artwork.land_borders)) == [["Ferry", "Market"], ["Ferry", "Old Mill"]]
    assert [sorted(route.ends) for route in artwork.routes] == [["Isle", "Market"]]
    assert all(
        shapes[name].contains(shapely.Point(artwork.territories[name].marker)) for name in BOXES
    )
    assert (artwork.backdrop, oddities) == ("", [])


def test_a_large_picture_is_traced_like_a_small_one():
    text = CONQUEST
    for x in 50, 113, 176, 280:
        text = text.replace(f",{x},60,", f",{x * 8},480,")
    picture = Image.open(io.BytesIO(white_land())).resize((320 * 8, 120 * 8))
    assert is_traced(conquest(encoded(picture, "BMP"), text)[0])


def test_outlines_are_smooth_and_leave_no_gaps():
    image = Image.new("L", (100, 100))
    pen = ImageDraw.Draw(image)
    for number in range(3):
        pen.pieslice((10, 10, 89, 89), 120 * number + 10, 120 * number + 130, number + 1, 0, 2)
    pen.text((65, 60), "x", 0)
    pen.ellipse((10, 10, 89, 89), outline=0)
    pen.point((2, 2), 1)
    shapes = list(outlines(regions.joined(np.asarray(image), [(1, 2), (2, 3), (3, 1)])).values())
    whole = shapely.union_all(shapes)
    assert shapely.coverage_is_valid(shapes)
    assert (whole.geom_type, len(whole.interiors)) == ("Polygon", 0)
    assert whole.length < 1.05 * whole.convex_hull.length  # stairs would give 1.27


def test_an_emblem_is_filled_in_and_a_lake_between_territories_is_not():
    pixels = np.repeat([[1] * 50 + [2] * 50], 50, axis=0)
    pixels[15:35, 10:30] = pixels[15:35, 40:60] = 0
    whole = shapely.union_all(list(outlines(regions.joined(pixels, [(1, 2)])).values()))
    [lake] = whole.interiors
    assert lake.centroid.x == pytest.approx(50 + regions.MARGIN, abs=1)


def test_a_territory_is_all_the_pixels_of_its_level():
    boxes = {**BOXES, "exclave": (240, 90, 310, 115), "stray": (230, 5, 310, 25)}
    image = painted("white", [(level,) * 3 for level in (1, 2, 3, 4, 1, 77)], boxes)
    shapes = drawn(domination(index=encoded(image.quantize(), "GIF"))[0])
    assert [len(shapely.get_parts(shape)) for shape in shapes.values()] == [2, 1, 1, 1]


@pytest.mark.parametrize("point", ["240,60", "9999,-5"])
def test_a_point_that_is_not_on_white_gets_only_a_marker(point):
    board, [oddity] = conquest(white_land(), CONQUEST.replace("280,60", point))
    assert "only a marker for Isle" in oddity
    assert drawn(board)["Isle"].area < drawn(board)["Ferry"].area / 4


def test_points_that_share_an_area_have_no_pixels():
    picture = Image.open(io.BytesIO(white_land())).convert("RGB")
    pixels = regions.from_fills(picture, [(20, 20), (50, 60), (113, 60)])
    assert np.unique(pixels).tolist() == [0, 3]


def test_a_picture_that_cannot_be_traced_lies_under_discs():
    picture = encoded(painted("navy", ["red"] * 4), "PNG") + b"<script>"
    noise = np.random.default_rng(1).integers(0, 5, (120, 320), np.uint8)
    for board, _ in [
        conquest(picture),
        domination(picture=picture),
        domination(picture=picture, index=encoded(Image.fromarray(noise), "GIF")),
    ]:
        artwork = artwork_of(board)
        content = base64.b64decode(artwork.backdrop.partition(",")[2])
        assert b"<script>" not in content
        backdrop = Image.open(io.BytesIO(content)).resize(artwork.size)
        assert all(backdrop.getpixel(land.marker)[0] > 200 for land in artwork.territories.values())


@pytest.mark.parametrize("picture", [b"", b"%!PS-Adobe-3.0", white_land()[:5000]], ids=len)
def test_a_damaged_picture_is_left_out(picture):
    board, [oddity] = conquest(picture)
    assert "Left out shores.bmp" in oddity
    assert artwork_of(board).routes


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [(4001, 4000), (10_000, 10_000), (60_000, 60_000), (10_001, 9)])
def test_too_many_pixels_are_refused_by_the_header(size):
    picture = white_land()
    with pytest.raises(ValueError, match="limit of 16,000,000 pixels"):
        conquest(picture[:18] + struct.pack("<ii", *size) + picture[26:])


SCRIBBLE = " ".join(map(str, np.random.default_rng(1).integers(0, 999, 4000)))
SVG = """<?xml version="1.0"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 120" onload="alert(1)">
  <script>alert(2)</script>
  <image href="alert.png" width="320" height="120"/>
  <rect id="BonusLink_West_Bank" width="320" height="120"/>
  <defs><rect id="Ferry" width="320" height="120"/></defs>
  <path id="old-mill" d="M10 10h80v100H10z" onclick="alert(3)"/>
  <g transform="translate(90 10)">
    <rect id="Territory_2" width="20" height="50" transform="scale(2)"/>
    <g id="Market"><polygon points="40,0 120,0 120,100 40,100"/><use href="#Market"/></g>
  </g>
  <a href="javascript:alert(4)"><circle id="Isle" cx="280" cy="60" r="22"/></a>
</svg>"""


def with_svg(svg):
    Path("shores.map").write_text(CONQUEST)
    Path("art.svg").write_text(svg)
    return rw.load_map("shores.map", artwork="art.svg")


def test_an_svg_gives_its_geometry_and_nothing_else():
    board = with_svg(SVG)
    assert artwork_of(board).credit == "Map by A. Person"
    assert is_traced(board)
    assert len(artwork_of(board).land_borders) == 2
    board.save("saved.riskmap")
    assert "alert" not in Path("saved.riskmap").read_text()


def test_an_svg_that_comes_with_a_map_is_its_artwork():
    files = {"shores.map": CONQUEST.encode(), "art.svg": SVG.encode()}
    assert is_traced(read_with_oddities(files)[0])
    board, [oddity] = read_with_oddities(
        {**files, "art.svg": b"<svg><rect/></svg>", "shores.bmp": white_land()}
    )
    assert is_traced(board)
    assert "no shape in art.svg" in oddity


def test_a_territory_that_an_svg_lacks_gets_a_marker():
    with pytest.warns(UserWarning, match="only a marker for Isle"):
        assert "Isle" in drawn(with_svg(SVG.replace('id="Isle"', "")))


@pytest.mark.parametrize(
    ("svg", "cause"),
    [
        ('<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "declares XML entities"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "shores.map">]><svg>&a;</svg>', "declares XML entities"),
        (SVG[:-9], "line 13"),
        ("<svg>" + "<g>" * 200 + "</g>" * 200 + "</svg>", "nested deeper"),
        (SVG.replace("h80v100", "h1e300v100"), "Old Mill lies too far out"),
        ('<svg><path id="Isle" d="M0 0A1e-300 1e300 0 1 1 5 5z"/></svg>', "not a sound SVG"),
        (f'<svg><polygon id="Isle" points="{SCRIBBLE}"/></svg>', "cross themselves"),
        ("<svg/>", "such as 'Territory_1' or 'Old-Mill'"),
    ],
    ids=range(8),
)
def test_a_bad_svg_is_refused_with_the_cause(svg, cause):
    with pytest.raises(ValueError, match=cause):
        with_svg(svg)


def test_one_place_beyond_a_picture_does_not_lose_the_picture():
    text = CONQUEST.replace("Isle,280", "Isle,999")
    picture = encoded(painted("navy", ["red"] * 4), "PNG")
    board, _ = read_with_oddities({"shores.map": text.encode(), "shores.bmp": picture})
    assert artwork_of(board).backdrop
