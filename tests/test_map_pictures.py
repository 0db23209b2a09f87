"""Still pictures and plots of maps that are not the world."""

import base64
import io

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageColor

import risk_widget as rw
from risk_widget.drawing.artwork import Artwork, Coast, Land, Route
from risk_widget.drawing.marks import ONE_WAY_COLOR, RIM_COLORS
from risk_widget.drawing.seat_colors import SEAT_COLORS
from risk_widget.engine.board import with_artwork
from risk_widget.frontend import stylesheet

LAKE = (200, 300)


def square(x, y, side):
    return f"M{x} {y}l{side} 0 0 {side} {-side} 0z"


def island(size=(1000, 600), first="Ash", **more):
    """The first territory has a lake, and a one-way route to the last."""
    names = [first, "Birch", "Cedar"]
    outlines = [
        square(50, 150, 300) + square(150, 250, 100),
        square(350, 150, 300),
        square(650, 150, 300),
    ]
    lands = {
        name: Land((100 + 300 * at, 200), (100 + 300 * at, 225), [name], False, outlines[at])
        for at, name in enumerate(names)
    }
    coasts = {"Isle": Coast((500, 520), ["ISLE"], (500, 540), names, "")}
    route = Route((first, "Cedar"), [((300, 100), (500, 100), (700, 100))], one_way=True)
    art = Artwork(
        size, lands, coasts, [route], [(first, "Birch"), ("Birch", "Cedar")], [], "", "", **more
    )
    near = {first: ["Birch", "Cedar"], "Birch": [first, "Cedar"], "Cedar": ["Birch"]}
    board = rw.Board(near, {"Isle": {"bonus": -2, "territories": names}}, one_way=True)
    return with_artwork(board, art)


def picture_of(board):
    owner = {name: seat for seat, name in enumerate(board.territories)}
    game = rw.Game.from_position(owner, dict.fromkeys(owner, 1), 3, board=board)
    data, metadata = game._repr_mimebundle_()
    image = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB")
    return image, metadata["image/png"]["width"]


def has_color(image, at, color):
    pixel = image.getpixel((1.5 * at[0], 1.5 * at[1]))
    return pixel == pytest.approx(ImageColor.getrgb(color), abs=24)


def test_a_picture_shows_holes_and_the_direction_of_a_border():
    image, _ = picture_of(island())
    assert has_color(image, (100, 400), SEAT_COLORS[0].land)
    assert image.getpixel((1.5 * LAKE[0], 1.5 * LAKE[1])) == image.getpixel((5, 5))
    assert has_color(image, (693, 102), ONE_WAY_COLOR)
    assert not has_color(image, (307, 102), ONE_WAY_COLOR)


def test_a_backdrop_is_drawn_under_the_land_and_a_broken_one_is_left_out():
    file = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(file, "PNG")
    url = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    image, _ = picture_of(island(backdrop=url))
    assert has_color(image, LAKE, "#f77a7b")
    assert has_color(image, (100, 400), SEAT_COLORS[0].land)
    assert picture_of(island(backdrop=url[:60]))[0] == picture_of(island())[0]


def test_accented_letters_are_drawn_and_not_boxes_in_their_place():
    assert picture_of(island(first="Lé"))[0] != picture_of(island(first="Lø"))[0]


@pytest.mark.parametrize("size", [(8000, 8000), (8000, 600), (1000, 8000)])
def test_the_picture_of_a_huge_drawing_is_modest(size):
    image, width = picture_of(island(size))
    assert image.width * image.height < 2_600_000
    assert width <= 1100
    assert width * image.height / image.width < 1100


def test_a_plot_shows_holes_names_and_bonuses():
    figure = Figure((10, 6))
    ax = rw.plot_map(
        {"$é$": 1, "Birch": 2}, figure.subplots(), board=island(first="$é$", credit="By Ann")
    )
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1]
    lake, shore = ax.transData.transform([LAKE, (100, 400)]).astype(int)
    assert pixels[lake[1], lake[0]].min() == 255 > pixels[shore[1], shore[0]].min()
    assert {"Cedar", "ISLE", "-2", "By Ann"} <= {text.get_text() for text in ax.texts}


def test_a_plot_takes_a_built_in_map_by_name():
    board = rw.maps.get("europe")
    ax = rw.plot_map({board.territories[0]: 1}, Figure().subplots(), board="Europe")
    assert {patch.get_gid() for patch in ax.patches} - {None} == set(board.territories)


def test_pictures_and_the_page_use_the_same_colors_for_continents():
    assert all(f"--rim-{at}: {color};" in stylesheet() for at, color in enumerate(RIM_COLORS))
