"""From longitude and latitude to the plane, with y downward."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import shapely
from shapely.affinity import translate

from ...drawing.space import Array
from ..cartography.geometry import Shape, each_valid, main_part, valid

_WIDEST_REGION = np.cos(np.radians(50))  # from its middle; anything wider is drawn as the world
_HOMELAND = np.cos(np.radians(15))  # with a majority this near, the others are overseas
_BERING_STRAIT = -169


def whole(parts: Sequence[Shape], in_degrees: bool) -> Shape:
    """One territory's polygons as one valid shape, which the date line does not cut."""
    if in_degrees:
        parts = [_unbroken(part) for part in parts]
        middle = max(parts, key=lambda part: part.area).centroid.x
        turns = [round((middle - part.centroid.x) / 360) for part in parts]
        parts = [translate(p, 360 * n) if n else p for p, n in zip(parts, turns, strict=True)]
    return valid(shapely.multipolygons(parts))


def _unbroken(polygon: Shape) -> Shape:
    """A ring that hops from 179 to -179 means the short way."""
    longitudes = shapely.get_coordinates(polygon.exterior)[:, 0]
    hops = abs(np.diff(longitudes))
    if hops.max() <= 180 or (abs(longitudes) < 90).any() or (abs(longitudes) >= 180).all():
        return polygon
    return shapely.transform(polygon, lambda at: np.column_stack([at[:, 0] % 360, at[:, 1]]))


def projected(shapes: Array) -> tuple[Array, bool]:
    """A region keeps its areas, and the world looks as in an atlas. Also whether it is a region."""
    mains = np.array([main_part(shape) for shape in shapes])
    directions = _on_sphere(shapely.get_coordinates(shapely.centroid(mains)))
    middle = _middle(directions, shapely.area(mains))
    most, majority = np.quantile(directions @ middle, [0.15, 0.45])
    if is_region := most > _WIDEST_REGION or majority > _HOMELAND:
        project = partial(_lambert, middle)
    else:
        shapes, project = _side_by_side(shapes, mains), partial(_miller)
    return each_valid(shapely.transform(shapely.segmentize(shapes, 1), project)), bool(is_region)


def _middle(directions: Array, areas: Array) -> Array:
    """Leaves out the farthest, so that overseas lands do not tilt the map."""
    away = np.linalg.norm(directions - np.median(directions, axis=0), axis=1)
    weights = np.minimum(areas, np.quantile(areas, 0.95))
    farthest = min(3 * np.quantile(away, 0.85), 8 * np.median(away))
    middle = (weights * (away <= farthest)) @ directions
    return np.asarray(middle / (np.linalg.norm(middle) or 1))


def _on_sphere(degrees: Array) -> Array:
    longitude, latitude = np.radians(degrees.T)
    ring = np.cos(latitude)
    return np.column_stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)])


def _lambert(middle: Array, degrees: Array) -> Array:
    """Lambert's azimuthal equal-area projection."""
    longitude = np.arctan2(middle[1], middle[0])
    east = np.array([-np.sin(longitude), np.cos(longitude), 0])
    points = _on_sphere(degrees)
    stretch = np.sqrt(2 / np.maximum(1 + points @ middle, 1e-6))
    flat = np.column_stack([points @ east, points @ np.cross(east, middle)])
    return np.asarray(np.degrees(flat * stretch[:, None]))


def _miller(degrees: Array) -> Array:
    """Miller's projection, with Antarctica pressed thin."""
    latitude = np.radians(np.maximum(degrees[:, 1], -60 + (degrees[:, 1] + 60) / 3))
    down = -np.degrees(1.25 * np.log(np.tan(np.pi / 4 + 0.4 * latitude)))
    return np.column_stack([degrees[:, 0], down])


def _side_by_side(shapes: Array, mains: Array) -> Array:
    """Cuts the globe open along its widest ocean, or at the Bering Strait if it has none."""
    west, _, east, _ = shapely.bounds(mains).T
    meridians = np.arange(-180, 180)
    is_land = ((meridians[:, None] - np.floor(west)) % 360 <= np.ceil(east - west)).any(axis=1)
    coasts = meridians[is_land]
    oceans = np.diff(coasts, append=coasts[0] + 360)
    cut = coasts[oceans.argmax()] + oceans.max() / 2 if oceans.max() > 40 else _BERING_STRAIT
    turns = ((west + east) / 2 - cut) // 360
    return np.array([translate(shape, -360 * n) for shape, n in zip(shapes, turns, strict=True)])
