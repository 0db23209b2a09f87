"""The drawing of a listed map: traced from its picture, or else laid over it, or else a diagram."""

import base64
import io
import math
import struct

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

from ...drawing.artwork import MAX_SIDE, Artwork, Point
from ...drawing.diagram import diagram
from ...engine.board import Board
from ...inputs import some
from ..cartography import draw
from . import regions
from .finding import Found
from .listing import Listing
from .sources import File
from .tracing import outlines

MAX_PIXELS = 16_000_000
MAX_PICTURE_SIDE = 10_000
_FORMATS = "BMP", "GIF", "JPEG", "PNG"
_TRACED_PIXELS = 2_000_000  # more would add time, but nothing that shows
_BACKDROP_SIDE = 1600
_ROOM = 60  # between neighboring markers on a backdrop


def drawing_of(board: Board, listing: Listing, found: Found, oddities: list[str]) -> Artwork | None:
    credit, points = listing.credit, listing.points()
    indexed = listing.index_image is not None
    traced = listing.picture if listing.index_image is None else listing.index_image
    source = opened(found.companion(traced), oddities)
    if source:
        if indexed:
            pixels = regions.from_levels(source, [each.number for each in listing.territories])
        else:
            pixels = regions.from_fills(source, [each.point for each in listing.territories])
        if artwork := _traced(board, pixels, _within(source, points), credit, oddities):
            return artwork
        oddities.append("Could not trace the territories from the picture, so they are discs")
    picture = opened(found.companion(listing.picture), oddities) if indexed else source
    if picture:
        inside = _within(picture, points)
        if 2 * len(set(inside.values())) > len(board.territories):
            return _over(picture, board, inside, credit)
        oddities.append("Left out the picture, since few of the territories have a place on it")
    if not points and not credit:
        return None
    artwork = diagram(board, points)
    artwork.credit = credit
    return artwork


def opened(file: File | None, oddities: list[str]) -> Image.Image | None:
    if not file:
        return None
    content = io.BytesIO(file.read())
    try:
        image = Image.open(content, formats=_FORMATS)
        if image.width * image.height <= MAX_PIXELS and max(image.size) <= MAX_PICTURE_SIDE:
            image.load()
            image.info.pop("transparency", None)
            return image.convert("RGB")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        pass
    except (OSError, ValueError, SyntaxError, struct.error):
        oddities.append(f"Left out {file.path.name}: it is not a whole BMP, GIF, JPEG or PNG")
        return None
    raise ValueError(
        f"{file.path.name} is past the limit of {MAX_PIXELS:,} pixels, "
        f"or of {MAX_PICTURE_SIDE:,} along a side"
    )


def _traced(
    board: Board,
    pixels: regions.Regions,
    points: dict[str, Point],
    credit: str,
    oddities: list[str],
) -> Artwork | None:
    step = math.ceil(math.sqrt(pixels.size / _TRACED_PIXELS))
    pixels = pixels[::step, ::step]
    numbers = {name: number for number, name in enumerate(board.territories, 1)}
    if not regions.look_like_land(pixels, len(numbers)):
        return None
    borders = [(numbers[a], numbers[b]) for a, near in board.neighbors.items() for b in near]
    traced = outlines(regions.joined(pixels, borders))
    shapes = {name: traced[number] for name, number in numbers.items() if number in traced}
    if missing := [name for name in numbers if name not in shapes]:
        oddities.append(f"Drew only a marker for {some(missing)}, with no area in the picture")
    margin = regions.MARGIN
    markers = {name: (x / step + margin, y / step + margin) for name, (x, y) in points.items()}
    return draw(board, shapes, markers, credit=credit)


def _within(picture: Image.Image, points: dict[str, Point]) -> dict[str, Point]:
    width, height = picture.size
    return {name: (x, y) for name, (x, y) in points.items() if 0 <= x <= width and 0 <= y <= height}


def _over(picture: Image.Image, board: Board, points: dict[str, Point], credit: str) -> Artwork:
    spots = np.array(list(set(points.values())))
    apart = float(np.median(KDTree(spots).query(spots, k=[2])[0]))
    scale = min(max(_ROOM / apart, 1000 / max(picture.size)), MAX_SIDE / 2 / max(picture.size))
    width, height = (max(round(side * scale), 100) for side in picture.size)
    markers = {
        name: (x * width / picture.width, y * height / picture.height)
        for name, (x, y) in points.items()
    }
    artwork = draw(board, {}, markers, credit=credit, size=(width, height))
    artwork.backdrop = as_backdrop(picture)
    return artwork


def as_backdrop(picture: Image.Image) -> str:
    """Only its pixels are kept."""
    picture.thumbnail((_BACKDROP_SIDE, _BACKDROP_SIDE))
    picture.info.clear()
    picture.save(jpeg := io.BytesIO(), "JPEG", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
