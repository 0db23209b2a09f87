"""Each territory's marker and name, placed together where they hide least."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...drawing.artwork import Point
from ...drawing.lettering import name_size, wrappings
from ...drawing.space import MARKER, Array, beside, boxes_around, compass, distances, point
from .markers import APART
from .terrain import SEA, Terrain

# The sides of its marker on which a name may stand, and how much less each is liked.
_SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (0.4, 1), (-0.4, 1), (0.4, -1), (-0.4, -1)])
_DISLIKES = np.array([0, 1.5, 1.5, 2.5, 1.2, 1.2, 2.5, 2.5])
_SHIFTS = np.stack(np.meshgrid(*[np.arange(-6, 7)] * 2), axis=-1).reshape(-1, 2) / 6
_MOST_SPOTS = 48
_FAR_GAPS, _FAR_DIRECTIONS = np.array([15, 20, 26, 33, 42, 54]), compass(16)
_GOOD_ENOUGH = 8


class Place(NamedTuple):
    marker: Point
    label: Point
    lines: list[str]
    offshore: bool


class _Choice(NamedTuple):
    cost: float
    marker: Array
    box: Array
    lines: list[str]
    offshore: bool


def places(
    terrain: Terrain, names: Sequence[str], markers: Array, pinned: Array, kept: Mapping[str, Place]
) -> dict[str, Place]:
    """The most cramped territories choose first."""
    markers, found = markers.copy(), dict(kept)
    for marker in markers:
        terrain.fill(terrain.taken, _body(marker))
    for place in kept.values():
        terrain.fill(terrain.taken, name_box(place))
    areas = np.bincount(terrain.owners.ravel() + 1, minlength=len(names) + 1)[1:]
    waiting = [number for number, name in enumerate(names) if name not in kept]
    for number in sorted(waiting, key=lambda each: areas[each] / (len(names[each]) + 9)):
        terrain.fill(terrain.taken, _body(markers[number]), False)
        reach = 0 if pinned[number] else min(48, 0.55 * terrain.cell * areas[number] ** 0.5)
        spots, costs = _spots(terrain, number, markers, reach)
        forms = wrappings(names[number])
        best = _next_to_marker(terrain, number, forms, spots, costs)
        if best.cost > costs.min() + _GOOD_ENOUGH:
            far = _farther_off(terrain, number, forms, spots[costs.argmin()], costs.min())
            best = far if far.cost < best.cost else best
        markers[number] = best.marker
        terrain.fill(terrain.taken, _body(best.marker))
        terrain.fill(terrain.taken, best.box)
        label = np.array([(best.box[0] + best.box[2]) / 2, best.box[1] + 9])
        found[names[number]] = Place(point(best.marker), point(label), best.lines, best.offshore)
    return found


def name_box(place: Place) -> Array:
    (x, y), (width, height) = place.label, name_size(place.lines or [""])
    return np.array([x - width / 2, y - 9, x + width / 2, y - 9 + height])


def _body(markers: Array) -> Array:
    return boxes_around(markers, 2 * MARKER - 2)


def _spots(terrain: Terrain, number: int, markers: Array, reach: float) -> tuple[Array, Array]:
    """The best places for a marker within reach of its first, and their costs."""
    first = markers[number]
    spots = first + _SHIFTS * reach if reach else first[None]
    near = abs(markers - first).max(axis=1) < reach + APART
    near[number] = False
    cells = terrain.cells(spots)
    is_free = (terrain.owners[cells] == number) & (distances(spots, markers[near]) >= APART).all(1)
    is_free[len(spots) // 2] = True  # the first place, which the others have kept clear of
    spots, depths = spots[is_free], terrain.depths[cells][is_free]
    cover = terrain.cover(_body(spots))
    costs = (
        1.6 * np.maximum(0, MARKER + 1 - depths)
        + 0.15 * np.maximum(0, 2 * MARKER - depths)
        + 0.05 * np.hypot(*(spots - first + (0, 6)).T)  # a little high, for the name below
        + 400 * cover.share(terrain.taken[cover.window])
        + 80 * cover.share(terrain.routes[cover.window])
        + 100 * cover.off_page
    )
    best = np.argsort(costs, kind="stable")[:_MOST_SPOTS]
    return spots[best], costs[best]


def _next_to_marker(
    terrain: Terrain, number: int, forms: list[list[str]], spots: Array, costs: Array
) -> _Choice:
    sizes = np.array([name_size(lines) for lines in forms])
    steps = _SIDES * (sizes[:, None] / 2 + np.where(abs(_SIDES) == 1, MARKER + 1.5, 0))
    centers = steps[:, None] + spots[:, None]
    return _cheapest(terrain, number, forms, spots, centers, costs[:, None] + _DISLIKES)


def _farther_off(
    terrain: Terrain, number: int, forms: list[list[str]], spot: Array, cost: float
) -> _Choice:
    """Mostly out at sea, but never across another territory's land."""
    centers = spot + np.array(
        [beside(_FAR_DIRECTIONS, _FAR_GAPS, name_size(lines)) for lines in forms]
    )
    passed = terrain.owners[terrain.cells(spot + _FAR_DIRECTIONS * _FAR_GAPS[:, None, None])]
    costs = (
        cost
        + 2
        + 0.12 * _FAR_GAPS[:, None]
        + 16 * ((passed != number) & (passed != SEA)).cumsum(axis=0)
        + 1.5 * (passed == SEA).cumsum(axis=0)
    )
    return _cheapest(terrain, number, forms, spot[None], centers[:, None], costs.reshape(1, -1))


def _cheapest(
    terrain: Terrain, number: int, forms: list[list[str]], spots: Array, centers: Array, base: Array
) -> _Choice:
    """`centers` holds the name's possible places, by form, spot and side."""
    sizes = np.array([name_size(lines) for lines in forms])
    boxes = boxes_around(centers, sizes[:, None, None]).reshape(-1, 4)
    cover = terrain.cover(boxes)
    owners = terrain.owners[cover.window]
    sea, own = cover.share(owners == SEA), cover.share(owners == number)
    hidden = cover.share(terrain.taken[cover.window])
    costs = (
        70 * (1 - sea - own)
        + np.minimum(110 * sea, 4 + 110 * (1 - sea))  # one ink cannot suit both land and sea
        + 600 * hidden
        + 25 * (hidden > 0)
        + 120 * cover.share(terrain.routes[cover.window])
        + 25 * cover.share(terrain.rims[cover.window])
        + 1000 * cover.off_page
    ).reshape(centers.shape[:3])
    shapeliness = 1.2 * np.arange(len(forms)) + 0.06 * np.maximum(0, sizes[:, 0] - 70)
    costs += base + shapeliness[:, None, None]
    best = int(costs.argmin())
    form, spot, _ = np.unravel_index(best, costs.shape)
    return _Choice(costs.flat[best], spots[spot], boxes[best], forms[form], bool(sea[best] > 0.5))
