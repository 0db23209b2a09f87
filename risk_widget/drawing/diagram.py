"""The drawing of a board that has no artwork: discs joined by lines."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from . import wrapping
from .artwork import MAX_SIDE, Artwork, Caption, Coast, Land, Map, Point, Route
from .flattening import offsets
from .layout import completed, laid_out
from .lettering import name_size, wrappings
from .space import (
    PAGE,
    Array,
    Space,
    along,
    beside,
    boxes_around,
    compass,
    distances,
    point,
    separated,
)
from .titles import key, titles_beside

_MARGINS = np.array([(115, 62), (115, 102)])  # for titles, names and the legend
_SPACING = 78  # between discs' centers, with room for their names
_RINGS = 3, 4.3  # two lines that make one thick one, in the continent's color
_MOST_AREA = 30_000  # of page for a territory
_MOST_STRETCH = 1.7
_BENDS = np.array([0, 0.12, -0.12, 0.24, -0.24, 0.4, -0.4, 0.6, -0.6])
_SIDES = compass(12)


def diagram(board: Map, positions: Mapping[str, Point] | None = None) -> Artwork:
    """`positions` are on any scale. They may be partial, and are moved apart where they crowd."""
    names, positions = list(board.neighbors), positions or {}
    numbers = {name: number for number, name in enumerate(names)}
    attacks = {(numbers[a], numbers[b]) for a, near in board.neighbors.items() for b in near}
    links = np.array(sorted({(min(pair), max(pair)) for pair in attacks}))
    radius = 30 if len(names) <= 24 else 21
    if is_given := len({tuple(each) for each in positions.values()}) > 1:
        places = np.array([complex(*positions.get(name, (0, 0))) for name in names])
        if len(positions) < len(names):
            places = completed(places, np.array([name in positions for name in names]), links)
    else:
        places = laid_out(len(names), links)
    spots, size = _on_page(places, None if is_given else links, radius)

    space = Space(size)
    land = np.zeros(space.shape, bool)
    for spot in spots:
        for box in boxes_around(spot, np.array([(2, 1.1), (1.6, 1.6), (1.1, 2)]) * (radius + 4)):
            space.fill(space.taken, box)
    ends = [(a, b) if (a, b) in attacks else (b, a) for a, b in links.tolist()]
    curves, captions = _routes(space, names, spots, ends, radius, may_wrap=is_given)
    routes = [
        Route((names[a], names[b]), each, (b, a) not in attacks)
        for (a, b), each in zip(ends, curves, strict=True)
    ]
    territories = {
        name: _land(space, name, spot, radius) for name, spot in zip(names, spots, strict=True)
    }
    members = {
        name: spots[[numbers[each] for each in continent.territories]]
        for name, continent in board.continents.items()
    }
    rims = {
        name: (own[:, None] + compass(6) * (radius + 4)).reshape(-1, 2)
        for name, own in members.items()
    }
    titles = titles_beside(space, land, rims, rims)
    listed, size = key(space, land, [name for name in members if name not in titles])
    continents = {
        name: Coast(
            *(titles | listed)[name],
            list(board.continents[name].territories),
            "".join(disc(point(spot), radius + more) for spot in own for more in _RINGS),
        )
        for name, own in members.items()
    }
    return Artwork(size, territories, continents, routes, [], captions, "", "")


def _on_page(places: Array, links: Array | None, radius: int) -> tuple[Array, tuple[int, int]]:
    """A layout of our own comes with its links. It may be stretched, and is kept flat."""
    spots = np.column_stack([places.real, places.imag])
    low, high = np.quantile(spots, [0.05, 0.95], axis=0)
    if links is None and (span := (high - low).max()):  # a slip must not shrink all the rest
        spots = np.clip(spots, low - span, high + span)
    spots = (spots - spots.min(0)) / np.ptp(spots, axis=0).max()
    inner, extent = PAGE - _MARGINS.sum(0), np.maximum(np.ptp(spots, axis=0), 1e-3)
    nearest = np.sort(distances(spots, spots))[:, 1] + 1e-9
    least_gap = 2 * radius + 16
    most = (_MOST_AREA * len(spots) / extent.prod()) ** 0.5
    scale = min((_SPACING + 2 * (radius - 21)) / np.quantile(nearest, 0.25), most)
    if links is not None and len(links) <= 4 * len(spots):
        clearance = abs(offsets(spots @ (1, 1j), links)[0]).min() + 1e-9
        scale = max(scale, least_gap / nearest.min(), min((radius + 3) / clearance, 1.5 * scale))
    scale = max(scale, (inner / extent).min())
    spots *= scale
    if links is not None:
        wanted = max(inner[0], extent[1] * scale * PAGE[0] / PAGE[1] - _MARGINS[:, 0].sum())
        spots[:, 0] *= np.clip(wanted / (extent[0] * scale), 1, _MOST_STRETCH)
    spots = _within(separated(_within(spots, 0.7 * MAX_SIDE), least_gap - 0.1), 0.9 * MAX_SIDE)
    extent = np.ptp(spots, axis=0)
    width, height = np.maximum(PAGE, np.round(extent + _MARGINS.sum(0)))
    spare = (width, height) - _MARGINS.sum(0) - extent
    return spots - spots.min(0) + _MARGINS[0] + spare / 2, (int(width), int(height))


def _within(spots: Array, side: float) -> Array:
    return np.asarray(spots * min(1, side / np.ptp(spots, axis=0).max()))


def _routes(
    space: Space,
    names: list[str],
    spots: Array,
    ends: list[tuple[int, int]],
    radius: int,
    may_wrap: bool,
) -> tuple[list[list[tuple[Point, Point, Point]]], list[Caption]]:
    boxes, whole = np.hstack([spots, spots]), np.hstack([spots.min(0), spots.max(0)])
    straight = _curves(spots[[a for a, _ in ends]], spots[[b for _, b in ends]], 0, radius)
    drawn, stubs = [], list[tuple[str, Array, wrapping.Exit]]()
    for (a, b), curve in zip(ends, straight, strict=True):
        curves = curve[None]
        if len(ends) <= 8 * len(names) and (hits := _hits(spots, curves, a, b, radius)[0]):
            exits = may_wrap and hits > 1 and wrapping.exits(boxes[a], boxes[b], whole, space.size)
            if exits:
                curves = np.array(
                    [_stub(spots, *each, radius) for each in zip((a, b), exits, strict=True)]
                )
                stubs += zip((names[b], names[a]), curves[:, 2], exits, strict=True)
            else:
                options = _curves(spots[[a]], spots[[b]], _BENDS[:, None], radius)
                is_lost = (abs(along(options, 9) / space.size - 0.5) > 0.5).any(axis=(1, 2))
                curves = options[[(_hits(spots, options, a, b, radius) + 99 * is_lost).argmin()]]
        drawn.append(curves)
    for first in range(0, min(len(drawn), 8 * len(names)), 64):
        space.lay(np.concatenate(drawn[first : first + 64]))
    captions = [wrapping.caption(space, space.taken, *stub) for stub in stubs]
    return [[(point(p), point(q), point(r)) for p, q, r in each] for each in drawn], captions


def _curves(starts: Array, ends: Array, bends: Array | float, radius: int) -> Array:
    """From the edge of one disc to that of another."""
    middles = (starts + ends) / 2 + bends * (ends - starts)[:, ::-1] * (1, -1)
    first, last = (
        at + (middles - at) * radius / np.linalg.norm(middles - at, axis=1, keepdims=True)
        for at in (starts, ends)
    )
    return np.stack([first, middles, last], axis=1)


def _stub(spots: Array, number: int, way: wrapping.Exit, radius: int) -> Array:
    ends = way.reached(spots[number] + 400 * _BENDS[:5, None] / 2)
    options = _curves(spots[[number]], ends, 0, radius)
    options[:, 2] = ends
    return np.asarray(options[_hits(spots, options, number, number, radius).argmin()])


def _hits(spots: Array, curves: Array, a: int, b: int, radius: int) -> Array:
    """How many discs each curve runs over, besides its own two."""
    low, high = curves.min(axis=(0, 1)) - radius, curves.max(axis=(0, 1)) + radius
    is_near = ((spots > low) & (spots < high)).all(1)
    is_near[[a, b]] = False
    points = along(curves, int((high - low).max() / 12))
    gaps = distances(points.reshape(-1, 2), spots[is_near]).reshape(*points.shape[:2], -1)
    return np.asarray((gaps.min(1) < radius + 1).sum(1))


def _land(space: Space, name: str, spot: Array, radius: int) -> Land:
    """Its name goes below it, or on whichever side is freer."""
    forms = wrappings(name)
    sizes = np.array([name_size(lines) for lines in forms])
    centers = spot + np.array([beside(_SIDES, np.array([radius + 7]), size) for size in sizes])
    boxes = boxes_around(centers, sizes[:, None]).reshape(-1, 4)
    cover = space.cover(boxes)
    costs = (
        300 * cover.share(space.taken[cover.window])
        + 100 * cover.share(space.routes[cover.window])
        + 1000 * cover.off_page
    ).reshape(len(forms), -1)
    costs += 0.6 * abs(_SIDES - (0.3, 1)).sum(1)
    costs += (np.arange(len(forms)) + 0.06 * np.maximum(0, sizes[:, 0] - 70))[:, None]
    box = boxes[costs.argmin()]
    space.fill(space.taken, box)
    label = point(np.array([(box[0] + box[2]) / 2, box[1] + 9]))
    lines = forms[costs.argmin() // len(_SIDES)]
    return Land(point(spot), label, lines, True, disc(point(spot), radius))


def disc(center: Point, radius: float) -> str:
    return f"M{center[0] + radius:.1f} {center[1]:.1f}l{_circle(radius)}z"


@lru_cache
def _circle(radius: float) -> str:
    angles = np.linspace(0, 2 * np.pi, 37)
    corners = np.round(np.column_stack([np.cos(angles), np.sin(angles)]) * radius, 1)
    return " ".join(f"{step:.1f}" for step in np.diff(corners, axis=0).flat)
