"""Getting features and polygons out of whatever holds them."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from ...inputs import shown
from ..cartography.geometry import NOTHING, Shape, polygons

MAX_BYTES = 64 * 2**20
MAX_FEATURES = 20_000
_FARTHEST = 1e12


def features_in(data: object) -> list[Mapping[str, Any]]:
    if isinstance(data, os.PathLike) or (isinstance(data, str) and "{" not in data):
        with Path(data).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if isinstance(data, str | bytes):
        data = _parsed(data)
    found = _plain(data)
    if isinstance(found, Mapping) and found.get("type") == "Topology":
        raise ValueError("This is TopoJSON. Read it with geopandas.read_file, and pass the result")
    found = found.get("features") if isinstance(found, Mapping) else found
    if not isinstance(found, list | tuple):
        raise ValueError(
            f"The shapes must be a GeoJSON FeatureCollection or a GeoDataFrame, not {shown(data)}"
        )
    if len(found) > MAX_FEATURES:
        raise ValueError(f"The limit is {MAX_FEATURES:,} features, and this has {len(found):,}")
    features = [_plain(feature) for feature in found]
    for number, feature in enumerate(features, 1):
        if not isinstance(feature, Mapping) or not isinstance(properties_of(feature), Mapping):
            raise ValueError(f"Feature {number} is not a GeoJSON feature: {shown(feature)}")
    return features


def properties_of(feature: Mapping[str, Any]) -> Any:
    return feature.get("properties") or {}


def _plain(thing: object) -> Any:
    return getattr(thing, "__geo_interface__", thing)


def _parsed(text: str | bytes) -> Any:
    if len(text) > MAX_BYTES:
        raise ValueError(f"The GeoJSON is larger than the limit of {MAX_BYTES >> 20} MB")
    try:
        return json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise ValueError(
            f"This is not GeoJSON: {error}. Read other formats with geopandas.read_file"
        ) from None


def polygons_of(feature: Mapping[str, Any], name: str) -> list[Shape]:
    """As they were given, which may not be valid. Points and lines are left out."""
    try:
        with np.errstate(invalid="ignore"):
            whole = shape(feature["geometry"]) if feature.get("geometry") else NOTHING
    except (ShapelyError, ValueError, TypeError, LookupError, AttributeError, OverflowError) as e:
        raise ValueError(f"{name}'s geometry cannot be read: {e}") from None
    if not (abs(shapely.get_coordinates(whole)) < _FARTHEST).all():
        raise ValueError(f"{name}'s geometry has a coordinate that is missing or far too large")
    parts = shapely.get_parts(shapely.get_parts(shapely.force_2d(whole)))
    return [
        part
        for part in parts
        if part.geom_type == "Polygon" and len(polygons(shapely.convex_hull(part)))
    ]
