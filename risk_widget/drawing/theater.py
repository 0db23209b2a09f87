"""A theater's drawing: outlines from a few corners, or else a diagram."""

import random
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from .artwork import Point
from .diagram import disc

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


def _spread(neighbors: Mapping[str, Sequence[str]]) -> list[Point]:
    """Places whose distances follow the number of borders between them (stress majorization)."""
    names = list(neighbors)
    hops = np.array([[1.0 if b in neighbors[a] else np.inf for b in names] for a in names])
    np.fill_diagonal(hops, 0)
    for via in range(len(names)):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via], :])
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1  # a theater may have islands
    hops **= 0.75  # lets long chains bend, and so fill the page
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)[:, :, None]
    angles = np.linspace(0, 2 * np.pi, len(names), endpoint=False)
    spots = np.column_stack([np.cos(angles), np.sin(angles)])
    for _ in range(300):
        apart = spots[:, None] - spots[None]
        directions = apart / (np.linalg.norm(apart, axis=2, keepdims=True) + 1e-9)
        wanted = (weights * (spots[None] + hops[:, :, None] * directions)).sum(1) / weights.sum(1)
        spots = (spots + wanted) / 2
    spots -= spots.mean(0)
    spots = spots @ np.linalg.svd(spots)[2].T  # the long axis runs across the page
    spots = (spots - spots.min(0)) / (np.ptp(spots, axis=0) + 1e-9)
    return [(round(80 + 840 * x, 1), round(88 + 350 * y, 1)) for x, y in spots.tolist()]


def theater_artwork(
    neighbors: Mapping[str, Sequence[str]], art: Mapping[str, Any] | None
) -> dict[str, Any]:
    if art:
        shapes = {
            name: {"at": each["at"], "outline": _path(outline(each["corners"]))}
            for name, each in art.items()
        }
        return {"size": SIZE, "shapes": shapes, "links": []}
    middles = _spread(neighbors) if len(neighbors) > 1 else [(500.0, 272.0)]
    spots = dict(zip(neighbors, middles, strict=True))
    radius = min(_DISC, 240 / len(spots) ** 0.5)
    return {
        "size": (1000, 544),
        "shapes": {name: {"at": at, "outline": disc(at, radius)} for name, at in spots.items()},
        "links": [(spots[a], spots[b]) for a, others in neighbors.items() for b in others if a < b],
    }
