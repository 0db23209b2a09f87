"""The room on a drawing, as a grid that answers for many boxes at once."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .artwork import Point

Array = NDArray[Any]

PAGE = (1000, 544)  # the world's, which suits the table best
LEGEND = (170, 70)  # the page draws it in the bottom left corner
MARKER = 13  # a marker's radius, with its edge
_MOST_CELLS = 500_000


class Space:
    """A box is a row of left, top, right and bottom."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = width, height = size
        self.cell = max(2, (width * height / _MOST_CELLS) ** 0.5)
        self.shape = int(height / self.cell) + 1, int(width / self.cell) + 1
        self.taken = np.zeros(self.shape, bool)  # by what nothing may cover
        self.routes = np.zeros(self.shape, bool)
        self.fill(self.taken, (0, height - LEGEND[1], LEGEND[0], height))

    def cells(self, points: Array) -> tuple[Array, Array]:
        """The rows and columns that points lie in."""
        rows, columns = (np.multiply(points[..., axis], 1 / self.cell) for axis in (1, 0))
        return (
            np.minimum(np.maximum(rows.astype(int), 0), self.shape[0] - 1),
            np.minimum(np.maximum(columns.astype(int), 0), self.shape[1] - 1),
        )

    def fill(self, layer: Array, box: ArrayLike, value: bool = True) -> None:
        left, top, right, bottom = (max(0, int(side / self.cell)) for side in np.asarray(box))
        layer[top : bottom + 1, left : right + 1] = value

    def lay(self, curves: Array) -> Array:
        """Marks routes, and returns the points along them."""
        points = along(curves, int(np.ptp(curves, axis=1).sum(1).max() / self.cell) + 2)
        self.routes[self.cells(points)] = True
        return points

    def cover(self, boxes: Array) -> "Cover":
        return Cover(self, boxes)


class Cover:
    """How much of each of some boxes a layer covers, by a table of running sums."""

    def __init__(self, space: Space, boxes: Array) -> None:
        (top, left), (bottom, right) = space.cells(boxes[:, :2]), space.cells(boxes[:, 2:])
        y, x, stride = top.min(), left.min(), right.max() - left.min() + 2
        self.window = np.s_[y : bottom.max() + 1, x : right.max() + 1]
        top, bottom, left, right = top - y, bottom + 1 - y, left - x, right + 1 - x
        self._cells = (bottom - top) * (right - left)
        top, bottom = top * stride, bottom * stride
        self._corners = bottom + right, top + left, top + right, bottom + left
        self.off_page = (np.minimum(boxes[:, 0], boxes[:, 1]) < 2) | (
            (boxes[:, 2] > space.size[0] - 2) | (boxes[:, 3] > space.size[1] - 2)
        )

    def share(self, part: Array) -> Array:
        """`part` is the `window` of a layer."""
        sums = np.zeros((part.shape[0] + 1, part.shape[1] + 1), np.int32)
        part.cumsum(1, np.int32).cumsum(0, out=sums[1:, 1:])
        a, b, c, d = (sums.take(corner) for corner in self._corners)
        return np.asarray((a + b - c - d) / self._cells)


def boxes_around(centers: Array, sizes: ArrayLike) -> Array:
    half = np.divide(sizes, 2)
    return np.concatenate([centers - half, centers + half], axis=-1)


def compass(count: int) -> Array:
    """Evenly spread directions, the first of them downward."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.sin(angles), np.cos(angles)])


def beside(directions: Array, gaps: Array, size: ArrayLike) -> Array:
    """From a point to the centers of boxes that clear it by each gap, in each direction."""
    outward = np.clip(directions * 1.6, -1, 1) * np.divide(size, 2)
    return np.asarray((directions * gaps[:, None, None] + outward).reshape(-1, 2))


def distances(points: Array, others: Array) -> Array:
    across, down = (points[:, None, axis] - others[None, :, axis] for axis in (0, 1))
    return np.asarray(np.sqrt(across * across + down * down))


def along(curves: Array, steps: int) -> Array:
    """Points on quadratic curves, which are rows of a start, a bend and an end."""
    t = np.linspace(0, 1, steps)
    return np.asarray(np.column_stack([(1 - t) ** 2, 2 * t * (1 - t), t**2]) @ curves)


def separated(points: Array, gap: float, pinned: Array | None = None) -> Array:
    """The points, pushed apart until no two are nearer than `gap`, unless both are pinned."""
    free = np.ones(len(points), bool) if pinned is None else ~pinned
    turns = np.arange(len(points)) * 2.4  # so that points in one place part in all directions
    nudges = np.column_stack([np.cos(turns), np.sin(turns)]) * np.sqrt(turns)[:, None] * gap / 500
    points = points.astype(float)
    for attempt in range(400):
        a, b = np.nonzero((distances(points, points) < gap) & free[:, None])
        a, b = a[a != b], b[a != b]
        if not len(a):
            break
        apart = points[a] - points[b] + nudges[a] - nudges[b]
        length = np.linalg.norm(apart, axis=1, keepdims=True) + 1e-9
        wanted = gap * (1.06 + attempt / 1000)  # overshooting ends it sooner
        np.add.at(points, a, apart / length * np.maximum(wanted - length, gap / 50) / 2)
    return points


def point(pair: Array) -> Point:
    return round(float(pair[0]), 1), round(float(pair[1]), 1)
