"""A still picture of a position. It is a PNG, which even an untrusted notebook shows."""

import base64
import io
import math
import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from PIL import Image

from .artwork import Artwork, Map, Point, Route
from .canvas import Canvas, backdrop_of
from .marks import ONE_WAY_COLOR, arrowhead, land_color, rim_color, signed, title_color
from .seat_colors import Colors, palette_of

Bundle = tuple[dict[str, Any], dict[str, Any]]  # Jupyter's display data and metadata

_SCALE = 3  # drawn large and then halved, since Pillow does not smooth its polygons
_MOST_PIXELS = 10_000_000  # before it is halved
_READABLE_SCALE = 1.4  # below it names are left out, and markers stop shrinking
_PAGE = (1100, 900)  # the most room that a picture takes in a notebook
_SCORE_WIDTH = 164
_SEA, _SHELF, _COAST, _INK, _ROUTE = "#eef4f7", "#d5e5ef", "#34424f", "#18212a", "#b58100"
_DIM, _NO_CONTINENT = "#626e79", "#f1f3f4"
_FOG, _ICE, _GOLD = "#b4bcc4", "#e0f5fb", "#d9a000"


class Scene(Protocol):
    """What a picture shows. A territory without an owner has no armies, or None in the fog."""

    @property
    def board(self) -> Map: ...
    @property
    def owner(self) -> Mapping[str, Any]: ...
    @property
    def armies(self) -> Mapping[str, Any]: ...
    @property
    def hand_sizes(self) -> Sequence[int]: ...
    @property
    def standing(self) -> Sequence[int]: ...
    @property
    def frozen(self) -> Sequence[str]: ...
    @property
    def capitals(self) -> Mapping[str, int]: ...


# One canvas is reused: the allocator keeps each thread's freed 20 MB, and tables draw from many.
_shared_canvas = lru_cache(maxsize=1)(Canvas)
_canvas_lock = threading.Lock()


def _shrinkage(art: Artwork) -> float:
    """How many of the artwork's units make a pixel in the notebook."""
    return max(1, art.size[0] / _PAGE[0], art.size[1] / _PAGE[1])


def picture(
    scene: Scene, art: Artwork, names: Sequence[str], caption: str, colors: Sequence[str] = ()
) -> bytes:
    (width, height), unit, palette = art.size, _shrinkage(art), palette_of(colors)
    columns = max(1, min(len(names), int(width / unit / _SCORE_WIDTH)))
    height_in_all = height + unit * (34 + 18 * math.ceil(len(names) / columns))
    scale = min(_SCALE, math.sqrt(_MOST_PIXELS / (width * height_in_all)))
    words = _words(art)
    fills = {
        name: _NO_CONTINENT if seat is None else palette[seat].land
        for name, seat in scene.owner.items()
    }
    fills |= {name: _FOG for name, armies in scene.armies.items() if armies is None}
    fills |= dict.fromkeys(scene.frozen, _ICE)
    with _canvas_lock:
        canvas = _shared_canvas(width, height_in_all, scale)
        canvas.choose_font(words)
        _draw_land(canvas, art, fills)
        _draw_names(canvas, art, scene.board)
        _draw_markers(canvas, art, scene, palette)
        canvas.clear("#ffffff", top=height)
        canvas.choose_font([*words, *names, caption])
        canvas.text((14 * unit, height + 19 * unit), caption, 13 * unit, _INK, "ls", bold=True)
        _draw_scores(canvas, art, scene, names, palette, columns)
        return _png(canvas)


def map_picture(board: Map, art: Artwork) -> bytes:
    """With no game on it, so the land has its continents' colors."""
    fills = dict.fromkeys(art.territories, _NO_CONTINENT)
    for index, coast in enumerate(art.continents.values()):
        fills |= dict.fromkeys(coast.territories, land_color(index))
    with _canvas_lock:
        canvas = _shared_canvas(
            *art.size, min(_SCALE, math.sqrt(_MOST_PIXELS / math.prod(art.size)))
        )
        canvas.choose_font(_words(art))
        _draw_land(canvas, art, fills)
        _draw_names(canvas, art, board)
        for land in art.territories.values():
            canvas.regular_polygon(land.marker, 4, 16, 0, _COAST, _COAST)
        return _png(canvas)


def _words(art: Artwork) -> list[str]:
    return [*art.territories, *art.continents, *(each.text for each in art.captions), art.credit]


def _png(canvas: Canvas) -> bytes:
    canvas.image.reduce(2).quantize(128, Image.Quantize.FASTOCTREE).save(
        file := io.BytesIO(), "PNG"
    )
    return file.getvalue()


def _draw_land(canvas: Canvas, art: Artwork, fills: Mapping[str, str]) -> None:
    pen = max(1, _READABLE_SCALE / canvas.scale)
    canvas.clear(_SEA)
    canvas.fill(art.shelf, _SHELF)
    if art.backdrop and (backdrop := backdrop_of(art)):
        canvas.paste(backdrop, art.size, 0.5)
    for index, coast in enumerate(art.continents.values()):
        canvas.stroke(coast.rim, rim_color(index), 1.5 * pen)
    for name, land in art.territories.items():
        canvas.fill(land.outline, fills[name])
    for land in art.territories.values():
        canvas.stroke(land.outline, _COAST, 0.7 * pen, closed=True)
    canvas.stroke(art.frontiers, _COAST, 2.4 * pen)
    for route in art.routes:
        _draw_route(canvas, route, pen)


def _draw_route(canvas: Canvas, route: Route, pen: float) -> None:
    for start, bend, end in np.array(route.curves):
        along = np.linspace(0, 1, 2 * int(np.linalg.norm(end - start) / (7 * pen) + 1))[:, None]
        points = (1 - along) ** 2 * start + 2 * along * (1 - along) * bend + along**2 * end
        if route.one_way:
            canvas.line(points.tolist(), ONE_WAY_COLOR, 1.6 * pen)
        else:
            for dash in points.reshape(-1, 2, 2).tolist():
                canvas.line(dash, _ROUTE, 1.6 * pen)
    if route.one_way:
        canvas.polygon(arrowhead(route, 9 * pen), ONE_WAY_COLOR)


def _draw_names(canvas: Canvas, art: Artwork, board: Map) -> None:
    def write(at: Point, lines: list[str], size: float, leading: float, color: str) -> None:
        for row, line in enumerate(lines):
            canvas.text((at[0], at[1] + row * leading), line, size, color)

    boost = max(1, _READABLE_SCALE / canvas.scale)
    for index, (name, coast) in enumerate(art.continents.items()):
        color, bonus = title_color(index), signed(board.continents[name].bonus)
        write(coast.label, coast.lines, 12 * boost, 14 * boost, color)
        x, y = np.add(coast.label, boost * np.subtract(coast.pill, coast.label))
        canvas.text((x, y), bonus, 13 * boost, color, "mm", bold=True)
    if boost == 1:
        for land in art.territories.values():
            write(land.label, land.lines, 10.5, 11, _INK)
        for caption in art.captions:
            write(caption.at, [caption.text], 10.5, 0, _DIM)


def _draw_markers(canvas: Canvas, art: Artwork, scene: Scene, palette: list[Colors]) -> None:
    owner, armies, boost = scene.owner, scene.armies, max(1, _READABLE_SCALE / canvas.scale)
    capitals = scene.capitals
    for name, land in art.territories.items():
        if name in capitals:
            canvas.regular_polygon(land.marker, 18 * boost, 40, 0, _GOLD, _INK)
        if owner[name] is None:
            if name in scene.frozen:
                canvas.text(land.marker, "frozen", 10 * boost, _DIM, "mm")
            continue
        colors, digits = palette[owner[name]], str(armies[name])
        _draw_marker(canvas, land.marker, boost * max(11.5, 3.8 * len(digits) + 3), colors)
        canvas.text(land.marker, digits, 12.5 * boost, colors.ink, "mm", bold=True)


def _draw_marker(canvas: Canvas, at: Point, radius: float, colors: Colors) -> None:
    radius *= 1.15 if colors.sides == 4 else 1.05 if colors.sides == 5 else 1
    canvas.regular_polygon(at, radius, colors.sides, colors.rotation, colors.marker, colors.ink)


def _draw_scores(
    canvas: Canvas,
    art: Artwork,
    scene: Scene,
    names: Sequence[str],
    palette: list[Colors],
    columns: int,
) -> None:
    (width, top), unit, owner, armies = art.size, _shrinkage(art), scene.owner, scene.armies
    for seat, name in enumerate(names):
        held = [armies[territory] for territory in owner if owner[territory] == seat]
        score = f"{sum(held)} {'in sight' if None in armies.values() else 'armies'}"
        score = f"{score}, cards: {scene.hand_sizes[seat]}" if seat in scene.standing else "out"
        row, column = divmod(seat, columns)
        x = 20 * unit + column * min(200 * unit, (width - 16 * unit) // columns)
        y = top + (36 + 18 * row) * unit
        _draw_marker(canvas, (x, y), 6 * unit, palette[seat])
        canvas.text((x + 11 * unit, y + 4 * unit), f"{name[:12]}: {score}", 11 * unit, _INK, "ls")
    letters = int((width / unit - 300) / 5)  # beside the caption
    if letters > 10:
        credit = art.credit if len(art.credit) <= letters else f"{art.credit[: letters - 1]}…"
        canvas.text((width - 10 * unit, top + 18 * unit), credit, 9.5 * unit, _DIM, "rs")


def picture_bundle(
    scene: Scene, art: Artwork, names: Sequence[str], caption: str, colors: Sequence[str] = ()
) -> Bundle:
    return _bundle(picture(scene, art, names, caption, colors), art)


def map_bundle(board: Map, art: Artwork) -> Bundle:
    return _bundle(map_picture(board, art), art)


def _bundle(png: bytes, art: Artwork) -> Bundle:
    width = round(art.size[0] / _shrinkage(art))
    return {"image/png": base64.b64encode(png).decode()}, {"image/png": {"width": width}}
