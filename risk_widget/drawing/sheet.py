"""A panel's still picture: figures beside a column of text, as a PNG."""

import base64
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor, ImageDraw, ImageFont

from .artwork import Point
from .charts import BLUE, GRAY, RED, ticks

WIDTH, HEIGHT = 900, 400
INK, DIM, LINE, PAPER = "#18212a", "#626e79", "#e2e5e7", "#ffffff"
TONES = {"attack": BLUE, "defense": RED, "even": GRAY}

_SCALE = 2
_MARGIN, _COLUMN, _LEADING = 16, 610, 16
_PLAIN = str.maketrans({"…": "...", "±": "+/-"})  # Pillow's own font has few signs


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


FIGURE = Box(_MARGIN, 48, _COLUMN - 24, HEIGHT - _MARGIN)


@cache
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _SCALE)


def width_of(text: str, size: float) -> float:
    return float(_font(size).getlength(text)) / _SCALE


def wrapped(pieces: Iterable[str], size: float, width: float, joint: str = " ") -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and width_of(longer := lines[-1] + joint + piece, size) <= width:
            lines[-1] = longer
        else:
            lines.append(piece)
    return lines


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]


class Sheet:
    """Figures go in `FIGURE`. `say` and `facts` fill the column, as far as there is room."""

    def __init__(self, title: str) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, HEIGHT * _SCALE), PAPER)
        self._draw = ImageDraw.Draw(self._image)
        self._said, self._next_line = [title], FIGURE.top + 12
        self.text((_MARGIN, 28), title, 16, anchor="ls")

    def text(
        self, at: Point, text: str, size: float = 11, color: str = INK, anchor: str = "ms"
    ) -> None:
        self._draw.text(_scaled([at])[0], text.translate(_PLAIN), color, _font(size), anchor)

    def line(self, points: Sequence[Point], color: str = INK, width: float = 1) -> None:
        self._draw.line(_scaled(points), color, round(width * _SCALE))

    def shape(self, points: Sequence[Point], color: str, edge: str | None = None) -> None:
        self._draw.polygon(_scaled(points), color, edge)

    def box(self, box: Box, color: str, edge: str | None = None) -> None:
        self._draw.rectangle(_scaled([box[:2], box[2:]]), color, edge)

    def dot(self, at: Point, radius: float, color: str) -> None:
        corners = [(at[0] + side * radius, at[1] + side * radius) for side in (-1, 1)]
        self._draw.ellipse(_scaled(corners), color)

    def say(self, words: str, color: str = INK) -> None:
        for line in wrapped(words.split(), 12, WIDTH - _MARGIN - _COLUMN):
            self._row(line, "", color)
        self._said.append(words)
        self._next_line += 6 * bool(words)

    def facts(self, facts: Iterable[Sequence[str]]) -> None:
        for name, value in facts:
            if width_of(f"{name}    {value}", 12) > WIDTH - _MARGIN - _COLUMN:
                self._row(name, "", DIM)
                self._row("", value, DIM)
            else:
                self._row(name, value, DIM)
            self._said.append(f"{name}: {value}")
        self._next_line += 6

    def _row(self, left: str, right: str, color: str) -> None:
        if self._next_line <= FIGURE.bottom:
            self.text((_COLUMN, self._next_line), left, 12, color, "ls")
            self.text((WIDTH - _MARGIN, self._next_line), right, 12, INK, "rs")
        self._next_line += _LEADING

    def axes(self, box: Box, across: str, up: str) -> Box:
        """Names the axes, and returns the room between them."""
        self.text((box.left, box.top + 10), up, color=DIM, anchor="ls")
        self.text(((box.left + box.right) / 2 + 17, box.bottom), across, color=DIM)
        return Box(box.left + 34, box.top + 22, box.right, box.bottom - 32)

    def bars(self, chart: Mapping[str, Any], up: str = "Chance", box: Box = FIGURE) -> None:
        """`chart` is as `Chart.as_data` gives it."""
        bars, (left, top, right, floor) = chart["bars"], self.axes(box, chart["across"], up)
        tallest = max(max(b["chance"], b["mark"] or 0, *b["interval"] or ()) for b in bars) or 1
        slot = (right - left) / len(bars)
        step = math.ceil((max(width_of(bar["label"], 11) for bar in bars) + 8) / slot)

        def height(chance: float) -> float:
            return floor - chance / tallest * (floor - top)

        for tick in ticks(tallest):
            self.line([(left, height(tick)), (right, height(tick))], LINE)
            self.text((left - 4, height(tick)), f"{100 * tick:.3g}%", color=DIM, anchor="rm")
        for index, bar in enumerate(bars):
            x, reach = left + slot * (index + 0.5), min(0.42 * slot, 36)
            self.box(Box(x - reach, height(bar["chance"]), x + reach, floor), TONES[bar["color"]])
            if bar["interval"]:
                self.line([(x, height(end)) for end in bar["interval"]])
            if bar["mark"] is not None:
                self.line([(x + side * (reach + 4), height(bar["mark"])) for side in (-1, 1)])
            if not index % step:
                self.text((x, floor + 14), bar["label"], color=DIM)

    def cells(
        self, box: Box, leans: ArrayLike, widths: Sequence[float], heights: Sequence[float]
    ) -> None:
        """Rows run upward, and each cell is from red at 0 to blue at 1."""
        left, top, right, bottom = (round(edge * _SCALE) for edge in box)
        columns, rows = (
            np.searchsorted(np.cumsum(sizes) / sum(sizes), (np.arange(pixels) + 0.5) / pixels)
            for sizes, pixels in ((widths, right - left), (heights, bottom - top))
        )
        scale = np.transpose([ImageColor.getrgb(color) for color in (RED, LINE, BLUE)])
        colors = np.dstack([np.interp(np.asarray(leans), (0, 0.5, 1), part) for part in scale])
        pixels = colors.astype(np.uint8)[rows[::-1]][:, columns]
        self._image.paste(Image.fromarray(pixels), (left, top))

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The picture and its words, as Jupyter's display data and metadata."""
        file = io.BytesIO()
        self._image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG")
        png, words = base64.b64encode(file.getvalue()).decode(), filter(None, self._said)
        return {"image/png": png, "text/plain": "\n".join(words)}, {"image/png": {"width": WIDTH}}
