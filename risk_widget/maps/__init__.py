"""Maps to play on: our own, other programs' files, your own shapes and random ones."""

from ..engine.collection import get, names
from .generator import generate
from .shapes import from_shapes

__all__ = ["from_shapes", "generate", "get", "names"]
