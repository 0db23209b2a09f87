"""A drawing in a few kilobytes, for a list of maps. The page gives it the theme's colors."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypedDict

from .artwork import Artwork, Point, polylines

_SIDE = 300  # the longer one, which is about twice what a page shows
_SHORTEST_STEP = 3


class Thumbnail(TypedDict):
    size: tuple[float, float]
    lands: list[str]  # an SVG path for each continent, and last for the land that is in none
    routes: str


def thumbnail(artwork: Artwork, apart: Iterable[str] | None = None) -> Thumbnail:
    """Given territories `apart`, it has a path for each of those in place of the continents."""
    scale = _SIDE / max(artwork.size)
    groups = [coast.territories for coast in artwork.continents.values()]
    in_continents = {name for group in groups for name in group}
    groups.append([name for name in artwork.territories if name not in in_continents])
    groups = groups if apart is None else [[name] for name in apart]

    def land(names: Iterable[str]) -> str:
        rings = (ring for name in names for ring in polylines(artwork.territories[name].outline))
        return "".join(f"{path}z" for ring in rings if (path := _coarse(ring, scale)))

    curves = (curve for route in artwork.routes for curve in route.curves)
    return {
        "size": (round(artwork.size[0] * scale), round(artwork.size[1] * scale)),
        "lands": list(map(land, groups)),
        "routes": "".join(_coarse([start, end], scale) for start, _, end in curves),
    }


def _coarse(line: Iterable[Point], scale: float) -> str:
    """A path through whole points that are some way apart, or nothing for a speck."""
    kept: list[tuple[int, int]] = []
    for x, y in ((round(x * scale), round(y * scale)) for x, y in line):
        if not kept or abs(x - kept[-1][0]) + abs(y - kept[-1][1]) >= _SHORTEST_STEP:
            kept.append((x, y))
    steps = " ".join(f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(kept))
    return "M{} {}l{}".format(*kept[0], steps.replace(" -", "-")) if steps else ""
