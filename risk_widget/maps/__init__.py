"""Maps to play on: our own, other programs' files, your own shapes and random ones."""

from ..engine.collection import get, names
from .shapes import from_shapes

__all__ = ["from_shapes", "get", "names"]
