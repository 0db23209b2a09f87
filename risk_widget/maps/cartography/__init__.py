"""From territories' shapes to a finished drawing, in the style of the world map."""

from .drawing import draw
from .geometry import shape_of

__all__ = ["draw", "shape_of"]
