"""Continents' titles and bonus pills: beside their continents, on them, or in a key."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from .artwork import MAX_SIDE, Point
from .lettering import TITLE_LEADING, TITLE_LETTER, longest, wrappings
from .space import LEGEND, PAGE, Array, Space, beside, boxes_around, compass, distances, point

_PILL = (30, 17)
_KEY_ROW, _KEY_MARGIN = 23, 12
_GAPS = np.array([7, 16, 28, 44])


class Title(NamedTuple):
    label: Point
    lines: list[str]
    pill: Point


def titles_beside(
    space: Space, land: Array, rims: Mapping[str, Array], names: Iterable[str]
) -> dict[str, Title]:
    """For those of the named continents that have free room by the points of their rims."""
    titles = {}
    for name in sorted(names, key=lambda name: len(rims[name])):
        others = [points for other, points in rims.items() if other != name]
        foreign = np.concatenate([*others, [(-MAX_SIDE, -MAX_SIDE)]])
        if len(rims[name]) and (title := _beside(space, land, name, rims[name], foreign)):
            titles[name] = title
    return titles


def _beside(space: Space, land: Array, name: str, rim: Array, foreign: Array) -> Title | None:
    forms = wrappings(name.upper())
    anchors = rim[:: len(rim) // 40 + 1]
    sizes = np.array([_size(lines) for lines in forms])
    steps = np.array([beside(compass(8), _GAPS, size) for size in sizes])
    centers = (steps[:, :, None] + anchors).reshape(-1, 2)
    form = np.repeat(np.arange(len(forms)), len(centers) // len(forms))
    boxes = boxes_around(centers, sizes[form] + 6)
    cover = space.cover(boxes)
    busy = space.taken[cover.window] | space.routes[cover.window] | land[cover.window]
    free = np.flatnonzero((cover.share(busy) == 0) & ~cover.off_page)
    if not len(free):
        return None
    free = free[:: len(free) // 150 + 1]
    own, other = _clearance(boxes[free], rim), _clearance(boxes[free], foreign)
    costs = (
        abs(own - 8)
        + 1.5 * np.maximum(0, own + 30 - other)  # it must be plain whose title it is
        + 0.12 * distances(centers[free], rim).mean(1)
        + 0.1 * abs(sizes[form[free], 0] - 90)
        + 5 * form[free]
    )
    best = free[costs.argmin()]
    if own[costs.argmin()] > other[costs.argmin()] + 6:
        return None
    return _written(space, forms[form[best]], centers[best])


def titles_within(space: Space, ground: Array, numbers: Mapping[str, int]) -> dict[str, Title]:
    """For those continents that have free room where `ground` has their numbers."""
    titles = {}
    for name, number in numbers.items():
        cells = np.argwhere(ground[::2, ::2] == number)[:, ::-1] * 2 * space.cell
        cells = cells[:: len(cells) // 4000 + 1]
        for lines in wrappings(name.upper()) if len(cells) else ():
            cover = space.cover(boxes_around(cells, np.add(_size(lines), 3)))
            own = cover.share(ground[cover.window] == number)
            busy = cover.share(space.taken[cover.window] | space.routes[cover.window])
            costs = np.hypot(*(cells - cells.mean(0)).T) + 2000 * (1 - own)
            if len(free := np.flatnonzero((busy == 0) & (own > 0.9) & ~cover.off_page)):
                titles[name] = _written(space, lines, cells[free[costs[free].argmin()]])
                break
    return titles


def centered(lines: list[str], center: Array) -> Title:
    x, top = center - (0, _size(lines)[1] / 2)
    pill = x - 1, top + 10 + TITLE_LEADING * len(lines)
    return Title(point(np.array([x, top + 10])), lines, point(np.array(pill)))


def title_box(title: Title) -> Array:
    (x, y), (width, height) = title.label, _size(title.lines)
    words = x - width / 2, y - 10, x + width / 2, y - 10 + height - _PILL[1]
    both = np.array([words, boxes_around(np.array(title.pill), _PILL)])
    return np.concatenate([both[:, :2].min(0), both[:, 2:].max(0)])


def reserve(space: Space, title: Title) -> None:
    space.fill(space.taken, title_box(title) + np.array([-9, -7, 9, 7]))


def _written(space: Space, lines: list[str], center: Array) -> Title:
    reserve(space, title := centered(lines, center))
    return title


def _size(lines: list[str]) -> tuple[float, float]:
    width = max(TITLE_LETTER * longest(lines) + 3, _PILL[0])
    return width, TITLE_LEADING * len(lines) + _PILL[1] + 2


def _clearance(boxes: Array, points: Array) -> Array:
    """From each box to the nearest of the points."""
    across, down = (
        np.maximum(0, np.maximum(boxes[:, [axis]] - at, at - boxes[:, [axis + 2]]))
        for axis, at in enumerate(points.T)
    )
    return np.asarray(np.sqrt((across * across + down * down).min(1)))


def key(
    space: Space, land: Array, names: list[str], grow: bool = True
) -> tuple[dict[str, Title], tuple[int, int]]:
    """Titles in rows, and the drawing's size, which grows if they find no free room in it."""
    if not names:
        return {}, space.size
    width, height = space.size
    tall = _rows(names, (height - 2 * _KEY_MARGIN) // _KEY_ROW)
    wide = next(
        (
            block
            for count in range(1, len(names))
            if (block := _rows(names, count))[1][0] <= width - LEGEND[0]
        ),
        tall,
    )
    share, corner, (titles, _) = min(
        (
            (*_emptiest(space, land, block[1]), block)
            for block in (tall, _rows(names, -(-len(names) // 2)), wide)
        ),
        key=lambda option: option[0],
    )
    if share > 0 and grow:
        # A route that leaves by an edge should still reach it.
        is_low = width / height > PAGE[0] / PAGE[1] and not space.routes[-1].any()
        if is_low or space.routes[:, -1].any() or width + tall[1][0] > MAX_SIDE:
            titles, corner = wide[0], (LEGEND[0], height - _KEY_MARGIN / 2)
            height = min(MAX_SIDE, height + wide[1][1])
        else:
            titles, corner = tall[0], (width - _KEY_MARGIN / 2, (height - tall[1][1]) / 2)
            width += tall[1][0]
    moved = {
        name: Title(point(np.add(label, corner)), lines, point(np.add(pill, corner)))
        for name, (label, lines, pill) in titles.items()
    }
    return moved, (width, height)


def _rows(names: list[str], count: int) -> tuple[dict[str, Title], tuple[int, int]]:
    """A block of columns with `count` titles each, and its size."""
    count = -(-len(names) // -(-len(names) // count))  # evens out the columns
    titles, left = {}, float(_KEY_MARGIN)
    for first in range(0, len(names), count):
        column = [name.upper() for name in names[first : first + count]]
        for row, text in enumerate(column):
            y = _KEY_MARGIN + _KEY_ROW * (row + 0.5)
            x = left + _PILL[0] + 8 + TITLE_LETTER * longest([text]) / 2
            titles[names[first + row]] = Title((x, y + 4), [text], (left + _PILL[0] / 2, y))
        left += _PILL[0] + 8 + TITLE_LETTER * longest(column) + _KEY_MARGIN
    return titles, (int(left), count * _KEY_ROW + 2 * _KEY_MARGIN)


def _emptiest(space: Space, land: Array, size: tuple[int, int]) -> tuple[float, Point]:
    """The least covered place for a block, as far right and down as may be."""
    xs, ys = (np.linspace(max(3, space.size[i] - size[i] - 3), 3, 40) for i in (0, 1))
    corners = np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1).reshape(-1, 2)
    cover = space.cover(np.hstack([corners, corners + size]))
    shares = cover.share((space.taken | space.routes | land)[cover.window]) + cover.off_page
    return shares.min(), point(corners[shares.argmin()])
