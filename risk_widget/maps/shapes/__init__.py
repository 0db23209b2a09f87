"""Boards from GeoJSON and GeoDataFrames. The geometry's libraries load on first use."""

import warnings

from ...engine.board import Board


def from_shapes(
    data: object,
    name: str | None = None,
    continent: str | None = None,
    *,
    neighbors: str | None = None,
    title: str = "",
    credit: str = "",
) -> Board:
    """A board with its drawing, from polygons in longitude and latitude or in any projection.

    data: GeoJSON as a dict, a text or a path, or anything with `__geo_interface__`, such as a
        GeoDataFrame. Features with the same name make one territory.
    name, continent, neighbors: the properties or columns that hold each territory's name, its
        continent, and any neighbors that it does not touch. By default, those that are so called.
        Without continents, the territories are grouped into some.
    title: the board's name.
    credit: the source of the shapes, which is kept with the drawing.

    Shapes that share an edge are neighbors, and islands are joined by sea routes.
    """
    from .building import build
    from .features import read_features

    oddities: list[str] = []
    features = read_features(data, name, continent, neighbors, oddities)
    board = build(features, title, credit, oddities, join_islands=True)
    for oddity in oddities:
        warnings.warn(oddity, stacklevel=2)
    return board


def read_geojson(content: bytes, title: str, oddities: list[str]) -> Board:
    """A GeoJSON file as a map, which has only the sea routes that it lists."""
    from .building import build
    from .features import read_features

    features = read_features(content, None, None, None, oddities)
    return build(features, title, "", oddities, join_islands=False)
