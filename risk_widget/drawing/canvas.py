"""Pillow's drawing, in an artwork's units."""

import base64
import io
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

from .artwork import Artwork, Point, polylines

_MOST_BACKDROP_PIXELS = 25_000_000
_PLAIN_SIGNS = "\u2039\u203a…·©"  # that Pillow's font has, beyond ASCII


@lru_cache(maxsize=32)
def _font(pixels: float, is_plain: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has no accents. Matplotlib's is found without the slow import."""
    if not is_plain and (package := find_spec("matplotlib")) and package.origin:
        file = Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
        if file.exists():
            return ImageFont.truetype(file, 0.9 * pixels)  # it runs wider
    return ImageFont.load_default(pixels)


def backdrop_of(art: Artwork) -> Image.Image | None:
    """Like a browser, it leaves out a picture that it cannot read."""
    try:
        file = io.BytesIO(base64.b64decode(art.backdrop.partition(",")[2]))
        picture = Image.open(file, formats=["PNG", "JPEG"])
        is_modest = picture.width * picture.height <= _MOST_BACKDROP_PIXELS
        return picture.convert("RGBA") if is_modest else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


class Canvas:
    def __init__(self, width: float, height: float, scale: float) -> None:
        self.image = Image.new("RGB", (round(width * scale), round(height * scale)))
        self.scale = scale
        self._is_plain = True
        self._draw = ImageDraw.Draw(self.image)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.scale, y * self.scale) for x, y in points]

    def choose_font(self, texts: Sequence[str]) -> None:
        """One that has the letters of all the text to come."""
        self._is_plain = all(
            letter.isascii() or letter in _PLAIN_SIGNS for letter in "".join(texts)
        )

    def clear(self, color: str, top: float = 0) -> None:
        self._draw.rectangle((0, top * self.scale, *self.image.size), color)

    def paste(self, picture: Image.Image, size: Point, opacity: float) -> None:
        pixels = round(size[0] * self.scale), round(size[1] * self.scale)
        large = picture.resize(pixels, Image.Resampling.BILINEAR)
        self.image.paste(large, mask=large.getchannel("A").point(lambda alpha: alpha * opacity))

    def polygon(self, points: Sequence[Point], color: str) -> None:
        self._draw.polygon(self._scaled(points), color)

    def fill(self, path: str, color: str) -> None:
        """A ring inside another is a hole."""
        rings = [self._scaled(ring) for ring in polylines(path)]
        if len(rings) < 2:
            for ring in rings:
                self._draw.polygon(ring, color)
            return
        left, top, right, bottom = self._box([point for ring in rings for point in ring])
        mask = Image.new("1", (right - left, bottom - top))
        for ring in rings:
            x0, y0, x1, y1 = self._box(ring)
            piece, box = Image.new("1", (x1 - x0, y1 - y0)), (x0 - left, y0 - top)
            ImageDraw.Draw(piece).polygon([(x - x0, y - y0) for x, y in ring], 1)
            under = mask.crop((*box, x1 - left, y1 - top))
            mask.paste(ImageChops.logical_xor(under, piece), box)
        self._draw.bitmap((left, top), mask, color)

    def _box(self, pixels: Sequence[Point]) -> tuple[int, int, int, int]:
        """Around the part that is on the canvas."""
        xs, ys = zip(*pixels, strict=True)
        left, right = (int(min(max(x, 0), self.image.width)) for x in (min(xs), max(xs)))
        top, bottom = (int(min(max(y, 0), self.image.height)) for y in (min(ys), max(ys)))
        return left, top, right + 1, bottom + 1

    def line(self, points: Sequence[Point], color: str, width: float) -> None:
        self._draw.line(self._scaled(points), color, max(1, round(width * self.scale)))

    def stroke(self, path: str, color: str, width: float, closed: bool = False) -> None:
        for points in polylines(path):
            self.line([*points, points[0]] if closed else points, color, width)

    def text(
        self, at: Point, text: str, size: float, color: str, anchor: str = "ms", bold: bool = False
    ) -> None:
        font, line = _font(size * self.scale, self._is_plain), " ".join(text.split())
        weight = 1 if bold and size * self.scale > 20 else 0
        self._draw.text(self._scaled([at])[0], line, color, font, anchor, stroke_width=weight)

    def regular_polygon(
        self, at: Point, radius: float, sides: int, rotation: float, color: str, edge: str
    ) -> None:
        circle = *self._scaled([at])[0], radius * self.scale
        self._draw.regular_polygon(circle, sides, rotation, color, edge, max(1, round(self.scale)))
