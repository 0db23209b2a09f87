"""Territories as the data describes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import shapely

from ...engine.board_checks import MAX_TERRITORIES
from ...inputs import MAX_NAME_LENGTH, folded, named, one_line, shown, some
from ..cartography.geometry import Shape, check_crossings
from .geojson import features_in, polygons_of, properties_of

_LONGEST_CELL = 1000


@dataclass
class Territory:
    name: str
    continent: str  # or nothing
    polygons: list[Shape] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)  # as its neighbors


@dataclass
class Features:
    territories: list[Territory]
    in_degrees: bool


def read_features(
    data: object, name: str | None, continent: str | None, near: str | None, oddities: list[str]
) -> Features:
    features = features_in(data)
    if not features:
        raise ValueError("There are no features to make territories of")
    columns = list({str(key): None for feature in features for key in properties_of(feature)})
    name = _column(name, "name", columns)
    continent, near = _column(continent, "continent", columns), _column(near, "neighbors", columns)
    if name is None and (columns or "id" not in features[0]):
        choices = ", ".join(map(shown, columns[:20])) or "none"
        raise ValueError(f"No property is called 'name'. Pass name= one of these: {choices}")
    found: dict[str, Territory] = {}
    full_names: dict[str, str] = {}
    skipped, split = [], []
    for number, feature in enumerate(features, 1):
        values = {str(key): value for key, value in properties_of(feature).items()}
        given = values.get(name) if name else feature.get("id")
        title, full = _text(given), folded(_text(given, _LONGEST_CELL))
        if not title or not (parts := polygons_of(feature, title)):
            skipped.append(title or f"feature {number}")
            continue
        if full_names.setdefault(folded(title), full) != full:
            raise ValueError(f"Several names begin with {title!r}, and only that much is kept")
        home = _text(values.get(continent)) if continent else ""
        territory = found.setdefault(folded(title), Territory(title, home))
        territory.continent = territory.continent or home
        if home and folded(home) != folded(territory.continent):
            split.append(title)
        territory.polygons += parts
        territory.listed += _names(values.get(near), title) if near else []
    if not 3 <= len(found) <= MAX_TERRITORIES:
        raise ValueError(
            f"A board has 3 to {MAX_TERRITORIES} territories, but these features have "
            f"{len(found):,} different names with polygons"
        )
    note(oddities, "Left out for want of a name or a polygon", skipped)
    note(oddities, "Listed in several continents, and put in the first", split)
    territories = list(found.values())
    check_crossings(part for territory in territories for part in territory.polygons)
    return Features(territories, _in_degrees(data, territories))


def note(oddities: list[str], what: str, names: Iterable[str]) -> None:
    if names := list(dict.fromkeys(names)):
        oddities.append(f"{what}: {some(names, 5)}")


def _column(given: str | None, usual: str, columns: Sequence[str]) -> str | None:
    if given is not None:
        return given if given in columns else named(given, columns, "property")
    return usual if usual in columns else next((c for c in columns if folded(c) == usual), None)


def _text(value: Any, length: int = MAX_NAME_LENGTH) -> str:
    """A cell as a name. Tables keep whole numbers as floats, and what is missing as NaN."""
    if isinstance(value, float) and (value != value or value.is_integer()):
        value = int(value) if value == value else None
    return "" if value is None else one_line(str(value)[:_LONGEST_CELL])[:length].rstrip()


def _names(value: Any, title: str) -> list[str]:
    if isinstance(value, Mapping):
        raise ValueError(f"{title}'s neighbors must be a list of names, not {shown(value)}")
    if isinstance(value, str):
        value = value.split(",")
    return list(filter(None, map(_text, value if isinstance(value, Iterable) else [value])))


def _in_degrees(data: object, territories: list[Territory]) -> bool:
    """A GeoDataFrame knows. Otherwise, whatever fits on the globe is taken to be on it."""
    parts = [part for territory in territories for part in territory.polygons]
    west, south, east, north = shapely.total_bounds(parts)
    fits = max(-west, east) <= 361 and east - west <= 400 and max(-south, north) <= 90.1
    return bool(fits and getattr(getattr(data, "crs", None), "is_geographic", True))
