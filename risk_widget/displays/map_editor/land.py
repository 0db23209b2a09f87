"""Changing a draft's shapes. They never overlap, and those that touch share their edges exactly."""

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.affinity import scale, translate

from ...drawing.artwork import MAX_SIDE, Point
from ...drawing.space import MARKER, Array, point
from ...maps.cartography.composing import LEAST_BORDER
from ...maps.cartography.geometry import Shape, main_part, polygons, valid
from ...maps.cartography.land import partition, shared_edges
from ...maps.cartography.markers import APART, disc_at, first_markers
from .draft import Draft

_ISLAND = 42  # its radius
_LEAST_AREA = 600  # that holds a marker
_MEANDER = 4
_GROWTH = 1.25
_NO_ROOM = "Press Make more room, under the map"


def territory_at(draft: Draft, at: Point) -> str | None:
    holds = (name for name, shape in draft.shapes.items() if shapely.contains_xy(shape, *at))
    return next(holds, None)


def touching(draft: Draft, name: str) -> list[str]:
    others = [other for other in _near(draft, draft.shapes[name]) if other != name]
    edges = shared_edges(np.array([draft.shapes[each] for each in (name, *others)]))
    return [
        others[b - 1] for (a, b), line in edges.items() if not a and line.length >= LEAST_BORDER
    ]


def add(draft: Draft, name: str, at: Point) -> None:
    """In the sea."""
    at = _free_spot(draft, name, at)
    _settle(draft, name, _new_disc(draft, at) if draft.has_discs else _island(at), at)


def split(draft: Draft, parent: str, name: str, at: Point) -> None:
    """The new territory gets the half that lies toward the point."""
    whole = draft.shapes[parent]
    half = _half_toward(main_part(whole), at)
    piece = valid(whole & half)
    if min(main_part(piece).area, main_part(valid(whole - half)).area) < _LEAST_AREA:
        raise ValueError(f"{parent} is too small to divide. {_NO_ROOM}")
    # The rest keeps no shred that the cut has left on the far side.
    shreds = [
        part for part in polygons(whole - half) if part.area < 50 and part.dwithin(piece, 0.1)
    ]
    _fit(draft, name, shapely.union_all([piece, *shreds]), wins=True)
    draft.reshaped.add(parent)
    pair = np.array([draft.shapes[parent], draft.shapes[name]])
    wishes = np.array([draft.markers[parent], at])
    spots = first_markers(pair, wishes, np.zeros(2, bool), draft.artwork.size)
    draft.markers[parent], draft.markers[name] = map(point, spots)


def move(draft: Draft, name: str, to: Point) -> None:
    to = _free_spot(draft, name, to)
    if not draft.has_discs and territory_at(draft, to) == name:
        draft.markers[name] = to
        return
    shape = translate(draft.shapes.pop(name), *np.subtract(to, draft.markers[name]))
    _settle(draft, name, _new_disc(draft, to) if draft.has_discs else shape, to)
    if (home := draft.home_of(name)) and len(draft.continents[home].territories) == 1:
        del draft.artwork.continents[home]  # so that its title comes along


def enlarge(draft: Draft) -> None:
    art = draft.artwork
    width, height = (round(side * _GROWTH) for side in art.size)
    if max(width, height) > MAX_SIDE:
        raise ValueError("The map is as large as a map can be")
    for name, marker in draft.markers.items():
        shape, draft.markers[name] = draft.shapes[name], point(np.multiply(marker, _GROWTH))
        draft.shapes[name] = (
            translate(shape, *np.subtract(draft.markers[name], marker))
            if draft.has_discs
            else valid(scale(shape, _GROWTH, _GROWTH, origin=(0, 0)))
        )
    draft.artwork = replace(art, size=(width, height), continents={})
    draft.reshaped |= draft.shapes.keys()


def _free_spot(draft: Draft, name: str, at: Point) -> Point:
    """On the page, and clear of the other territories."""
    spot = point(np.clip(at, MARKER + 2, np.subtract(draft.artwork.size, MARKER + 2)))
    if (holder := territory_at(draft, spot)) and holder != name:
        raise ValueError(f"{holder} is there already")
    for other, marker in draft.markers.items():
        if other != name and np.hypot(*np.subtract(marker, spot)) < APART:
            raise ValueError(f"That is too near {other}. {_NO_ROOM}")
    return spot


def _settle(draft: Draft, name: str, shape: Shape, marker: Point) -> None:
    """It takes only what is sea."""
    page = shapely.box(2, 2, *np.subtract(draft.artwork.size, 2))
    _fit(draft, name, valid(shape & page), wins=False)
    parts = polygons(draft.shapes[name])
    own = [part for part in parts if part.dwithin(shapely.Point(marker), 0.1)]
    if not own or own[0].area < _LEAST_AREA / 2:
        raise ValueError(f"There is too little sea there. {_NO_ROOM}")
    if shape.geom_type == "Polygon":  # and not what reaches through to another shore
        draft.shapes[name] = own[0]
    draft.markers[name] = marker


def _fit(draft: Draft, name: str, shape: Shape, wins: bool) -> None:
    others = _near(draft, shape)
    ranks = np.array([0 if wins else 2, *[1] * len(others)])
    fitted = partition(np.array([shape, *(draft.shapes[other] for other in others)]), 1, ranks)
    draft.shapes.update(zip([name, *others], fitted, strict=True))
    draft.reshaped.add(name)


def _near(draft: Draft, shape: Shape) -> list[str]:
    return [name for name, other in draft.shapes.items() if shape.dwithin(other, 1)]


def _new_disc(draft: Draft, center: Point) -> Shape:
    """As large as the others."""
    disc = disc_at(center)
    areas = shapely.area(list(draft.shapes.values()))
    growth = np.clip(np.sqrt(np.median(areas) / disc.area), 1, 1.5) if len(areas) else 1
    return scale(disc, growth, growth)


def _waves(at: Point, phases: Array, counts: range) -> Array:
    """A ragged line between -1 and 1, which is the same for the same place."""
    shifts = np.random.default_rng([int(each) for each in at]).uniform(0, 2 * np.pi, len(counts))
    line = sum(np.sin(n * phases + shift) / n for n, shift in zip(counts, shifts, strict=True))
    return np.asarray(line / np.max(np.abs(line)))


def _island(at: Point) -> Shape:
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)
    shore = complex(*at) + _ISLAND * (1 + 0.28 * _waves(at, angles, range(2, 14))) * np.exp(
        1j * angles
    )
    return shapely.Polygon(np.column_stack([shore.real, shore.imag]))


def _half_toward(shape: Shape, at: Point) -> Shape:
    """One side of a meandering line through the middle. Near the middle, it cuts the short way."""
    middle = complex(*shape.centroid.coords[0])
    toward = complex(*at) - middle
    if abs(toward) < MARKER:
        rim = shapely.get_coordinates(shape.exterior.segmentize(5)) @ (1, 1j) - middle
        toward = np.sqrt((rim**2).sum()) or 1
    reach = shape.length
    across = np.arange(-reach, reach, 3)
    line = _MEANDER * _waves(at, across / 40, range(1, 9)) + 1j * across
    far = 2 * MAX_SIDE
    ring = middle + np.append(line, [far * 1j, far + far * 1j, far - far * 1j, -far * 1j]) * (
        toward / abs(toward)
    )
    return valid(shapely.Polygon(np.column_stack([ring.real, ring.imag])))
