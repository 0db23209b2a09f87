"""A still picture of a position. It is a PNG, which even an untrusted notebook shows."""

import base64
import io
import threading
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .artwork import Artwork, Map, Point, polylines

_SCALE = 3  # drawn large and then halved, since Pillow does not smooth its polygons
_STRIP = 52  # the height of the caption and scores under the map
_SEA, _SHELF, _COAST, _INK, _ROUTE = "#eef4f7", "#d5e5ef", "#34424f", "#18212a", "#b58100"
_RIMS = ("#39a7ad", "#df7c93", "#668fdd", "#d9854f", "#6fab5e", "#a583d0")


class Colors(NamedTuple):
    land: str
    marker: str
    ink: str
    sides: int
    rotation: float


COLOR_NAMES = ("blue", "red", "yellow", "green", "purple", "white")
# By seat, with the neutral army last. js/styles/theme.css has the same colors.
SEAT_COLORS = (
    Colors("#92c7f7", "#1a62c5", "#ffffff", 40, 0),
    Colors("#e8957b", "#a92b17", "#ffffff", 4, 0),
    Colors("#f6d77f", "#f6b80f", "#1c1c1a", 6, 30),
    Colors("#b3e3c6", "#0f7560", "#ffffff", 5, 180),
    Colors("#bb97cb", "#532377", "#ffffff", 4, 45),
    Colors("#fefcf6", "#ffffff", "#1c1c1a", 5, 0),
    Colors("#8d8d8d", "#aeb0b3", "#1c1c1a", 8, 0),
)


class Scene(Protocol):
    """What a picture shows. All of it is public."""

    @property
    def board(self) -> Map: ...
    @property
    def owner(self) -> Mapping[str, int]: ...
    @property
    def armies(self) -> Mapping[str, int]: ...
    @property
    def hand_sizes(self) -> Sequence[int]: ...


@cache
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _SCALE)


class _Canvas:
    """Pillow's drawing, in the artwork's units."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self.image)

    def clear(self) -> None:
        self._draw.rectangle((0, 0, *self.image.size), _SEA)

    def fill(self, path: str, color: str) -> None:
        for ring in polylines(path):
            self._draw.polygon([(x * _SCALE, y * _SCALE) for x, y in ring], color)

    def line(self, points: Sequence[Point], color: str, width: float) -> None:
        scaled = [(x * _SCALE, y * _SCALE) for x, y in points]
        self._draw.line(scaled, color, round(width * _SCALE))

    def stroke(self, path: str, color: str, width: float, closed: bool = False) -> None:
        for points in polylines(path):
            self.line([*points, points[0]] if closed else points, color, width)

    def text(
        self, at: Point, text: str, size: float, color: str = _INK, anchor: str = "ms"
    ) -> None:
        spot = at[0] * _SCALE, at[1] * _SCALE
        self._draw.text(spot, text, color, _font(size), anchor, stroke_width=1 if size > 12 else 0)

    def marker(self, at: Point, radius: float, colors: Colors) -> None:
        radius *= 1.15 if colors.sides == 4 else 1.05 if colors.sides == 5 else 1
        circle = at[0] * _SCALE, at[1] * _SCALE, radius * _SCALE
        self._draw.regular_polygon(
            circle, colors.sides, colors.rotation, colors.marker, colors.ink, _SCALE
        )


# One canvas is reused: the allocator keeps each thread's freed 20 MB, and tables draw from many.
_shared_canvas = lru_cache(maxsize=1)(_Canvas)
_canvas_lock = threading.Lock()


def _palette(chosen: Sequence[str]) -> list[Colors]:
    """A seat keeps its shape, whichever color it has chosen."""
    palette = list(SEAT_COLORS)
    for seat, name in enumerate(chosen):
        shape, colors = SEAT_COLORS[seat], SEAT_COLORS[COLOR_NAMES.index(name)]
        palette[seat] = colors._replace(sides=shape.sides, rotation=shape.rotation)
    return palette


def picture(
    scene: Scene, art: Artwork, names: Sequence[str], caption: str, colors: Sequence[str] = ()
) -> bytes:
    (width, height), file = art.size, io.BytesIO()
    with _canvas_lock:
        canvas = _shared_canvas(width, height + _STRIP)
        _draw_scene(canvas, scene, art, names, caption, _palette(colors))
        canvas.image.reduce(2).quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _draw_scene(
    canvas: _Canvas,
    scene: Scene,
    art: Artwork,
    names: Sequence[str],
    caption: str,
    palette: list[Colors],
) -> None:
    owner, armies = scene.owner, scene.armies
    canvas.clear()
    _draw_map(canvas, art, scene.board, {name: palette[seat].land for name, seat in owner.items()})
    for name, land in art.territories.items():
        colors, digits = palette[owner[name]], str(armies[name])
        canvas.marker(land.marker, max(11.5, 3.8 * len(digits) + 3), colors)
        canvas.text(land.marker, digits, 12.5, colors.ink, "mm")
    top = art.size[1]
    canvas.fill(f"M0 {top}l{art.size[0]} 0 0 {_STRIP} {-art.size[0]} 0z", "#ffffff")
    canvas.text((14, top + 19), caption, 13, anchor="ls")
    for seat, name in enumerate(names):
        held = [armies[territory] for territory in owner if owner[territory] == seat]
        score = f"{sum(held)} armies, cards: {scene.hand_sizes[seat]}" if held else "out"
        left = 20 + seat * min(200, 984 // len(names))
        canvas.marker((left, top + 36), 6, palette[seat])
        canvas.text((left + 11, top + 40), f"{name[:12]}: {score}", 11, anchor="ls")


def _draw_map(canvas: _Canvas, art: Artwork, board: Map, fills: Mapping[str, str]) -> None:
    canvas.fill(art.shelf, _SHELF)
    for index, (name, coast) in enumerate(art.continents.items()):
        canvas.stroke(coast.rim, _RIMS[index % len(_RIMS)], 1.5)
        _draw_lines(canvas, coast.label, coast.lines, 12, 14)
        canvas.text(coast.pill, f"+{board.continents[name].bonus}", 13, anchor="mm")
    for name, land in art.territories.items():
        canvas.fill(land.outline, fills[name])
    for land in art.territories.values():
        canvas.stroke(land.outline, _COAST, 0.7, closed=True)
    canvas.stroke(art.frontiers, _COAST, 2.4)
    for start, bend, end in (np.array(curve) for route in art.routes for curve in route.curves):
        along = np.linspace(0, 1, 2 * int(np.linalg.norm(end - start) / 7 + 1))[:, None]
        points = (1 - along) ** 2 * start + 2 * along * (1 - along) * bend + along**2 * end
        for dash in points.reshape(-1, 2, 2).tolist():
            canvas.line(dash, _ROUTE, 1.6)
    for land in art.territories.values():
        _draw_lines(canvas, land.label, land.lines, 10.5, 11)


def _draw_lines(canvas: _Canvas, at: Point, lines: list[str], size: float, leading: int) -> None:
    for row, line in enumerate(lines):
        canvas.text((at[0], at[1] + row * leading), line, size)


def picture_bundle(
    scene: Scene, art: Artwork, names: Sequence[str], caption: str, colors: Sequence[str] = ()
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The picture as Jupyter's display data and metadata."""
    png = base64.b64encode(picture(scene, art, names, caption, colors)).decode()
    return {"image/png": png}, {"image/png": {"width": art.size[0]}}
