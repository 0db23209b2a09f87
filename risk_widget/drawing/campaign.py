"""A campaign's still picture, for the saved notebook."""

import base64
import io
import re
from collections.abc import Mapping
from typing import Any

from .artwork import Point
from .canvas import Canvas

_SCALE, _WIDTH = 0.75, 900  # of the picture, and in the notebook
_SEA, _LINE, _COAST, _NEUTRAL = "#dfeaf1", "#b4c7d5", "#34424f", "#f3efe2"
# By power, in the order of turns: its land, its marker, and the number on that.
_COLORS = (
    ("#e8957b", "#a92b17", "#ffffff"),
    ("#c4c7ca", "#555c63", "#ffffff"),
    ("#92c7f7", "#1a62c5", "#ffffff"),
    ("#f6d77f", "#f6b80f", "#1c1c1a"),
    ("#b3e3c6", "#0f7560", "#ffffff"),
)
_MARKER = 19


def _rings(path: str) -> list[list[Point]]:
    numbers = ([float(n) for n in re.findall(r"-?[\d.]+", ring)] for ring in path.split("M")[1:])
    return [list(zip(each[::2], each[1::2], strict=True)) for each in numbers]


def _draw_shape(canvas: Canvas, path: str, color: str, edge: str) -> None:
    for ring in _rings(path):
        canvas.polygon(ring, color)
        canvas.line([*ring, ring[0]], edge, 1.5)


def campaign_picture(
    art: Mapping[str, Any], position: Mapping[str, Any], caption: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """As Jupyter's display data and metadata. Each marker has a power's units in a place."""
    (width, height), owners, places = art["size"], position["owner"], art["places"]
    canvas = Canvas(width, height, _SCALE)
    canvas.clear(_SEA)
    for name in places.keys() - owners.keys():
        for ring in _rings(places[name]["path"]):
            canvas.line([*ring, ring[0]], _LINE, 1.5)
    _draw_shape(canvas, art["scenery"], _NEUTRAL, _LINE)
    for name, seat in owners.items():
        color = _NEUTRAL if seat is None else _COLORS[seat][0]
        _draw_shape(canvas, places[name]["path"], color, _COAST)
    for name, stacks in position["armies"].items():
        seats, (x, y) = list(dict.fromkeys(seat for seat, *_ in stacks)), places[name]["at"]
        for index, seat in enumerate(seats):
            at, (_, mark, ink) = (x + (2 * index - len(seats) + 1) * _MARKER, y), _COLORS[seat]
            canvas.regular_polygon(at, _MARKER, 24, 0, mark, "#ffffff")
            total = sum(number for whose, _, number in stacks if whose == seat)
            canvas.text(at, str(total), 1.2 * _MARKER, ink, "mm")
    canvas.text((24, height - 24), caption, 40, _COAST, "ls")
    canvas.image.quantize(64).save(file := io.BytesIO(), "PNG")
    png = base64.b64encode(file.getvalue()).decode()
    return {"image/png": png, "text/plain": caption}, {"image/png": {"width": _WIDTH}}
