"""Borders that go round the world, and so leave the page by opposite edges."""

from typing import NamedTuple

import numpy as np

from .artwork import Caption
from .lettering import name_size
from .space import Array, Space, boxes_around, point

_SHORTEST = 330  # a shorter route is clearer drawn whole
_CAPTIONS = (("‹ {}", "{} ›"), ("↑ {}", "↓ {}"))  # noqa: RUF001


class Exit(NamedTuple):
    axis: int
    edge: int

    @classmethod
    def nearest(cls, end: Array, size: tuple[int, int]) -> "Exit":
        ways = [cls(axis, edge) for axis, side in enumerate(size) for edge in (0, side)]
        return min(ways, key=lambda way: abs(end[way.axis] - way.edge))

    def reached(self, starts: Array) -> Array:
        return np.where(np.arange(2) == self.axis, self.edge, starts)


def exits(a: Array, b: Array, whole: Array, size: tuple[int, int]) -> tuple[Exit, Exit] | None:
    """For two territories, if the way round is far the shorter. All three are given as boxes."""
    for axis, side in enumerate(size):
        span = whole[axis + 2] - whole[axis]
        is_rising = a[axis] < b[axis]
        low, high = (a, b) if is_rising else (b, a)
        direct = high[axis] - low[axis + 2]
        around = low[axis] - whole[axis] + whole[axis + 2] - high[axis + 2]
        if direct > max(span / 2, 3 * around, _SHORTEST):
            ways = Exit(axis, 0), Exit(axis, side)
            return ways if is_rising else ways[::-1]
    return None


def caption(space: Space, land: Array, name: str, end: Array, way: Exit) -> Caption:
    """Says where a route leads, beside the place where it leaves."""
    axis, text = way.axis, _CAPTIONS[way.axis][way.edge > 0].format(name)
    size = np.array(name_size([text]))
    away = np.outer(np.arange(0, 70, 5) + size[1 - axis] / 2 + 4, (-1, 1)).ravel()
    centers = np.tile(end.astype(float), (len(away), 1))
    centers[:, 1 - axis] += away
    centers[:, axis] += (size[axis] / 2 + 4) * (-1 if way.edge else 1)
    boxes = boxes_around(centers, size)
    cover = space.cover(boxes)
    costs = (
        200 * cover.share(land[cover.window])
        + 900 * cover.share(space.routes[cover.window] | space.taken[cover.window])
        + 1000 * cover.off_page
        + abs(away)
    )
    space.fill(space.taken, boxes[costs.argmin()])
    return Caption(text, point(centers[costs.argmin()] + (0, 3.5)))
