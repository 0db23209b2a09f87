"""Which pixels are whose: arrays with each territory's number from 1, and 0 for the sea."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from ...drawing.artwork import Point

Regions = NDArray[np.int32]
Mask = NDArray[np.bool_]

MARGIN = 6  # pixels of sea that `joined` adds on every side
_WHITE = 250
_NO_TERRITORY = 255
_HALF_SEAM = 3.5  # pixels: a line between neighbors that is over twice as wide is water
_SPECK = 8  # pixels
_POND, _EMBLEM = 0.1, 0.5  # of a typical territory
_MOST_EDGES = 250_000  # sides of pixels


def from_levels(image: Image.Image, levels: Sequence[int]) -> Regions:
    """Domination's way: a territory is all the pixels whose blue is its level."""
    numbers = np.zeros(256, np.int32)
    for number, level in enumerate(levels, 1):
        if 0 <= level < _NO_TERRITORY:
            numbers[level] = number
    return numbers.take(np.asarray(image.getchannel("B")))


def from_fills(image: Image.Image, points: Sequence[Point | None]) -> Regions:
    """Conquest's way: a territory is the white around its point, unless another shares it."""
    red, green, blue = (np.asarray(channel) >= _WHITE for channel in image.split())
    areas, total = ndimage.label(red & green & blue)
    filled = [
        areas[int(point[1]), int(point[0])]
        if point and 0 <= point[0] < image.width and 0 <= point[1] < image.height
        else 0
        for point in points
    ]
    numbers = np.zeros(total + 1, np.int32)
    for number, area in enumerate(filled, 1):
        if area and filled.count(area) == 1:
            numbers[area] = number
    return numbers[areas]


def look_like_land(regions: Regions, territories: int) -> bool:
    """Whether most territories have an area, and the areas are not the noise of a photograph."""
    areas = np.bincount(regions.ravel())[1:]
    edges = np.count_nonzero(np.diff(regions, axis=0)) + np.count_nonzero(np.diff(regions, axis=1))
    is_plain = edges < min(_MOST_EDGES, areas.sum())
    return bool(is_plain and 2 * np.count_nonzero(areas >= _SPECK) > territories)


def joined(regions: Regions, borders: Collection[tuple[int, int]]) -> Regions:
    """Without specks, cracks and ponds, and with neighbors grown over the lines between them."""
    regions = np.pad(_without_specks(regions), MARGIN)
    from_land, (rows, columns) = ndimage.distance_transform_edt(regions == 0, return_indices=True)
    nearest = regions[rows, columns]
    narrows = ndimage.distance_transform_edt(from_land <= _HALF_SEAM) > _HALF_SEAM
    seams = ndimage.maximum_filter(_meetings(nearest, narrows, borders), 2 * int(_HALF_SEAM) + 1)
    cracks = ndimage.binary_closing(regions > 0, np.ones((3, 3), bool))
    land = cracks | (narrows & seams)
    return np.where(land | _ponds(land, nearest, _typical_area(regions)), nearest, 0)


def _typical_area(regions: Regions) -> float:
    areas = np.bincount(regions.ravel())[1:]
    return float(np.median(areas[areas > 0]))


def _ponds(land: Mask, nearest: Regions, typical_area: float) -> Mask:
    """Small waters, and larger ones inside one territory, which are mostly words and emblems."""
    waters, total = ndimage.label(~land)
    largest = np.full(total + 1, _EMBLEM * typical_area)
    largest[waters[1:][nearest[1:] != nearest[:-1]]] = _POND * typical_area
    largest[waters[:, 1:][nearest[:, 1:] != nearest[:, :-1]]] = _POND * typical_area
    largest[waters[0, 0]] = 0
    return (np.bincount(waters.ravel()) < largest).take(waters)


def _without_specks(regions: Regions) -> Regions:
    """A territory keeps its largest piece, however small."""
    kept = regions.copy()
    for number, box in enumerate(ndimage.find_objects(regions), 1):
        if box:
            pieces, _ = ndimage.label(regions[box] == number)
            sizes = np.bincount(pieces.ravel())
            specks = sizes < min(_SPECK, sizes[1:].max())
            kept[box][specks[pieces] & (pieces > 0)] = 0
    return kept


def _meetings(nearest: Regions, within: Mask, borders: Collection[tuple[int, int]]) -> Mask:
    """Where the nearest territory changes to a neighbor of it."""
    are_neighbors = np.zeros((max(map(max, borders)) + 1,) * 2, bool)
    for a, b in borders:
        are_neighbors[a, b] = are_neighbors[b, a] = True
    meetings = np.zeros_like(within)
    meetings[1:] |= are_neighbors[nearest[1:], nearest[:-1]]
    meetings[:, 1:] |= are_neighbors[nearest[:, 1:], nearest[:, :-1]]
    return meetings & within
