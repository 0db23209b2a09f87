"""Reading maps from files: Domination's, Conquest's, GeoJSON and our own."""

from .finding import SeveralMaps
from .loading import load_map, read_with_oddities

__all__ = ["SeveralMaps", "load_map", "read_with_oddities"]
