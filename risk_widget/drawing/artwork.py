"""A board's drawing, as plain data.

Its units are pixels at the scale where it is best read: a marker is 24 across, and a name 11 high.
So a crowded map has a larger `size`, and the page zooms it.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import Annotated, Protocol

import msgspec

MAX_SIDE = 8000
MAX_TEXT_LENGTH = 200
Point = tuple[float, float]

# A drawing may come from a stranger, so these let nothing in but geometry and pixels.
_Coordinate = Annotated[float, msgspec.Meta(ge=-MAX_SIDE, le=2 * MAX_SIDE)]
_Point = tuple[_Coordinate, _Coordinate]
_Side = Annotated[int, msgspec.Meta(ge=100, le=MAX_SIDE)]
_NUMBER = r" ?-?(?:\d{1,5}(?:\.\d{1,4})?|\.\d{1,4})(?![\d.])"
_Path = Annotated[
    str, msgspec.Meta(pattern=rf"\A(?:M(?:{_NUMBER}){{2}}l(?:(?:{_NUMBER}){{2}})++z?)*+\Z")
]
_Text = Annotated[str, msgspec.Meta(max_length=MAX_TEXT_LENGTH)]
_Lines = Annotated[list[_Text], msgspec.Meta(max_length=6)]
_Picture = Annotated[
    str, msgspec.Meta(pattern=r"\A(?:data:image/(?:png|jpeg);base64,[A-Za-z0-9+/=]++)?\Z")
]


class Region(Protocol):
    @property
    def bonus(self) -> int: ...
    @property
    def territories(self) -> Sequence[str]: ...


class Map(Protocol):
    """What drawing needs of a board."""

    @property
    def neighbors(self) -> Mapping[str, Sequence[str]]: ...
    @property
    def continents(self) -> Mapping[str, Region]: ...


class Land(msgspec.Struct):
    marker: _Point
    label: _Point
    lines: _Lines
    offshore: bool  # whether the name is written on the sea
    outline: _Path

    def __post_init__(self) -> None:
        ends = (abs(end) for line in polylines(self.outline) for point in line for end in point)
        if max(ends, default=0) > 2 * MAX_SIDE:
            raise ValueError("An outline runs far off the page")


class Coast(msgspec.Struct):
    label: _Point
    lines: _Lines
    pill: _Point
    territories: list[str]
    rim: _Path


class Route(msgspec.Struct):
    """A border that touching outlines do not show. Every one-way border has one."""

    ends: tuple[str, str]
    # Quadratic; two where it leaves the map's edge, each starting from its own territory.
    curves: Annotated[list[tuple[_Point, _Point, _Point]], msgspec.Meta(min_length=1, max_length=2)]
    one_way: bool = False  # from the first end to the second


class Caption(msgspec.Struct):
    text: _Text
    at: _Point


class Artwork(msgspec.Struct):
    """Outlines, rims, the shelf and the frontiers are SVG paths of straight relative steps."""

    size: tuple[_Side, _Side]
    territories: dict[str, Land]
    continents: dict[str, Coast]
    routes: list[Route]
    land_borders: list[tuple[str, str]]
    captions: list[Caption]
    shelf: _Path
    frontiers: _Path
    backdrop: _Picture = ""  # a data URL, stretched under the whole drawing
    credit: _Text = ""  # its author, or the source of its shapes


@lru_cache(maxsize=1024)
def polylines(path: str) -> list[list[Point]]:
    lines = []
    for piece in path.split("M")[1:]:
        numbers = [float(number) for number in re.findall(r"-?\d*\.?\d+", piece)]
        lines.append(list(zip(accumulate(numbers[::2]), accumulate(numbers[1::2]), strict=True)))
    return lines


@cache
def world_artwork() -> Artwork:
    return msgspec.json.decode(files(__package__).joinpath("world.json").read_bytes(), type=Artwork)


def mismatch(artwork: Artwork, board: Map) -> str | None:
    """What a drawing gets wrong about a board, if anything."""
    if strays := artwork.territories.keys() ^ board.neighbors.keys():
        return f"the territory {min(strays)}"
    homes = {name: set(region.territories) for name, region in board.continents.items()}
    if homes != {name: set(coast.territories) for name, coast in artwork.continents.items()}:
        return "the continents"
    two_way = [*artwork.land_borders, *(each.ends for each in artwork.routes if not each.one_way)]
    drawn = {*two_way, *((b, a) for a, b in two_way), *(each.ends for each in artwork.routes)}
    if wrong := drawn ^ {(a, b) for a, others in board.neighbors.items() for b in others}:
        return "the border from {} to {}".format(*min(wrong))
    return None
