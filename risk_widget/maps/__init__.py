"""Maps to play on: our own, other programs' files, your own shapes and random ones."""

from ..engine.collection import get, names

__all__ = ["get", "names"]
