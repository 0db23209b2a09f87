"""Polygons in, and paths out."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely

from ...drawing.artwork import polylines
from ...drawing.space import Array

Shape = Any  # a geometry of shapely, whose stubs lose the kind at every step

NOTHING = shapely.Polygon()
MAX_CROSSINGS = 20_000


def polygons(shape: Shape) -> Array:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return np.asarray(parts[shapely.area(parts) > 0])


def valid(shape: Shape) -> Shape:
    """The area that a shape encloses, however its rings cross or its parts overlap."""
    if shape.geom_type in ("Polygon", "MultiPolygon") and shape.is_valid:
        return shape
    mended = polygons(shapely.make_valid(shape, method="structure", keep_collapsed=False))
    return shapely.union_all(mended) if len(mended) else NOTHING


def enclosed(rings: list[Shape]) -> Shape:
    """The area within polygons, where one inside another is a hole."""
    if len(rings) < 2:
        return valid(rings[0]) if rings else NOTHING
    half = len(rings) // 2
    return valid(enclosed(rings[:half]) ^ enclosed(rings[half:]))


def check_crossings(shapes: Iterable[Shape]) -> None:
    """Mending a scribble would take minutes."""
    crossings = 0
    for shape in shapes:
        if not shape.is_valid:
            rings = shapely.get_rings(shapely.get_parts(shape))
            points, ring = shapely.get_coordinates(rings, return_index=True)
            ends = np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]
            tree = shapely.STRtree(sides := np.asarray(shapely.linestrings(ends)))
            for start in range(0, len(sides), 8):
                crossings += tree.query(sides[start : start + 8], "crosses").shape[1]
                if crossings > 2 * MAX_CROSSINGS:  # each is found from both of its sides
                    raise ValueError(f"Outlines cross themselves over {MAX_CROSSINGS:,} times")


def each_valid(shapes: Array) -> Array:
    return np.array([valid(shape) for shape in shapes])


def main_part(shape: Shape) -> Shape:
    if shape.geom_type == "Polygon":
        return shape
    return max(shape.geoms, key=lambda part: part.area, default=NOTHING)


def without_specks(shape: Shape, least: float) -> Shape:
    if shape.geom_type == "Polygon" or shape.is_empty:
        return shape
    parts = shapely.get_parts(shape)
    areas = shapely.area(parts)
    return shapely.multipolygons(parts[areas >= min(least, areas.max())])


def outline(shape: Shape) -> str:
    rings = shapely.get_rings(polygons(shape))
    return "".join(_steps(shapely.get_coordinates(ring)[:-1], "z") for ring in rings)


def strokes(lines: Shape) -> str:
    parts = shapely.get_parts(shapely.get_parts(lines))
    return "".join(_steps(shapely.get_coordinates(line), "") for line in parts)


def _steps(points: Array, ending: str) -> str:
    tenths = np.rint(points * 10)  # rounded before the steps are taken, so that errors never add up
    steps = tenths[1:] - tenths[:-1]
    steps = steps[steps.any(axis=1)]
    if len(steps) <= len(ending):
        return ""
    numbers = ("%g " * steps.size) % tuple((steps.ravel() / 10 + 0).tolist())
    short = re.sub(r"\b0\.", ".", numbers).replace(" -", "-").rstrip()
    return f"M{tenths[0, 0] / 10:g} {tenths[0, 1] / 10:g}l{short}{ending}"


def shape_of(path: str) -> Shape:
    """The shape of an outline, so that a drawing can be drawn again."""
    rings = [shapely.Polygon(np.round(ring, 4)) for ring in polylines(path) if len(ring) > 2]
    return enclosed(rings)
