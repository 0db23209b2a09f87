"""A theater's drawing: outlines from a few corners, or else a diagram."""

import random
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from .artwork import Point
from .diagram import disc, spread

SIZE = (1000, 430)
_SHORTEST_STEP = 7
_ROUGHNESS = 0.15
_DISC = 62


def _ragged(start: complex, end: complex, rng: random.Random) -> list[complex]:
    """From `start` up to but without `end`."""
    if abs(end - start) < _SHORTEST_STEP:
        return [start]
    middle = (start + end) / 2 + (end - start) * 1j * rng.uniform(-_ROUGHNESS, _ROUGHNESS)
    return _ragged(start, middle, rng) + _ragged(middle, end, rng)


def _border(start: Point, end: Point) -> list[complex]:
    """The same line from either side, so that neighbors fit together."""
    low, high = sorted((start, end))
    if any(low[axis] == high[axis] and low[axis] in (0, SIZE[axis]) for axis in (0, 1)):
        return [complex(*start)]  # along the frame
    line = [*_ragged(complex(*low), complex(*high), random.Random(f"{low}{high}")), complex(*high)]
    return (line if low == start else line[::-1])[:-1]


def outline(corners: Sequence[Point]) -> list[Point]:
    points = [point for edge in pairwise([*corners, corners[0]]) for point in _border(*edge)]
    return [(round(point.real, 1), round(point.imag, 1)) for point in points]


def _path(points: Sequence[Point]) -> str:
    """In relative steps, which `polylines` reads."""
    steps = " ".join(f"{x - a:.1f} {y - b:.1f}" for (a, b), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{steps}z"


def theater_artwork(
    neighbors: Mapping[str, Sequence[str]], art: Mapping[str, Any] | None
) -> dict[str, Any]:
    if art:
        shapes = {
            name: {"at": each["at"], "outline": _path(outline(each["corners"]))}
            for name, each in art.items()
        }
        return {"size": SIZE, "shapes": shapes, "links": []}
    middles = spread(neighbors) if len(neighbors) > 1 else [(500.0, 272.0)]
    spots = dict(zip(neighbors, middles, strict=True))
    radius = min(_DISC, 240 / len(spots) ** 0.5)
    return {
        "size": (1000, 544),
        "shapes": {name: {"at": at, "outline": disc(at, radius)} for name, at in spots.items()},
        "links": [(spots[a], spots[b]) for a, others in neighbors.items() for b in others if a < b],
    }
