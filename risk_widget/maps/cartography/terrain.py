"""The land as a grid, which tells quickly what lies under a name or a route."""

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage

from ...drawing.space import Array, Space
from .geometry import Shape

SEA = -1


class Terrain(Space):
    def __init__(self, size: tuple[int, int], shapes: Array, shelf: Shape) -> None:
        super().__init__(size)
        self.owners = self._painted(shapes)
        shallows = self._painted(np.array([shelf])) != SEA
        self.shallows = shallows | (self.owners != SEA)
        self.rims = shallows != np.roll(shallows, (1, 1), (0, 1))
        inner = np.zeros(self.shape, bool)
        middle = self.owners[:-1, :-1]
        inner[:-1, :-1] = (middle == self.owners[1:, :-1]) & (middle == self.owners[:-1, 1:])
        inner[0] = inner[:, 0] = False
        # How far each cell is from a border or a coast.
        self.depths = ndimage.distance_transform_edt(inner) * self.cell

    def _painted(self, shapes: Array) -> Array:
        """The number of the shape that each cell is in."""
        image = Image.new("I", self.shape[::-1], SEA)
        pen = ImageDraw.Draw(image)
        parts, numbers = shapely.get_parts(shapes, return_index=True)
        hulls = shapely.area(shapely.polygons(shapely.get_exterior_ring(parts)))
        for part in np.argsort(-hulls, kind="stable"):  # an enclave comes after the hole it is in
            for index, ring in enumerate(shapely.get_rings(parts[part])):
                corners = shapely.get_coordinates(ring) / self.cell
                pen.polygon(corners.ravel().tolist(), SEA if index else int(numbers[part]))
        return np.asarray(image).astype(np.int16)
