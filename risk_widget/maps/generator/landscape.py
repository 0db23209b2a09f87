"""Random land on a grid: first the islands, and then the territories on them."""

import numpy as np
from numpy.random import Generator
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from ...drawing.space import PAGE, Array

_LAND = 0.4  # its share of the grid
_CELLS, _LEAST_CELLS = 420, 30_000  # of land, in a territory and in all
_LEAST_ISLAND = 0.45  # in territories
_ROUNDS = 5  # of evening out the territories

# Lengths are in widths of a territory.
_STRAIT = 0.11  # half of the narrowest
_SLOPE = 0.9  # how far from a plate's edge the ground still rises


def landscape(count: int, rng: Generator) -> Array:
    """Each cell's territory, numbered from 1, or 0 for the sea. A territory is in one piece."""
    cells = max(_CELLS * count, _LEAST_CELLS)
    rows = (cells / _LAND * PAGE[1] / PAGE[0]) ** 0.5
    shape, width = (round(rows), round(rows * PAGE[0] / PAGE[1])), (cells / count) ** 0.5
    islands, shares = _islands(_heights(shape, count, width, rng), count, width)
    return _territories(islands, shares, width, rng)


def _noise(shape: tuple[int, int], wavelength: float, rng: Generator, roughness: float) -> Array:
    """Hills of about this length with ever smaller ones on them, and a spread of 1."""
    waves = np.hypot(np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])) * wavelength
    spectrum = np.fft.rfft2(rng.normal(size=shape)) * waves**2 / (1 + waves**2) ** (2.5 - roughness)
    hills = np.fft.irfft2(spectrum, shape)
    return np.asarray(hills / hills.std())


def _heights(shape: tuple[int, int], count: int, width: float, rng: Generator) -> Array:
    """The ground rises from the crooked edges of a few plates, so that seas run between them."""
    cells = np.indices(shape).reshape(2, -1).T
    centers = rng.random((round(0.55 * count**0.5) + 1, 2)) * shape
    for _ in range(2):  # they spread out, but stay unequal
        sample = rng.random((2000, 2)) * shape
        nearest = KDTree(centers).query(sample)[1]
        centers = np.array([sample[nearest == each].mean(0) for each in np.unique(nearest)])
    reach = (len(cells) / len(centers)) ** 0.5
    drift = np.column_stack([_noise(shape, 1.2 * reach, rng, -0.2).ravel() for _ in range(2)])
    plates: Array = np.reshape(KDTree(centers).query(cells + 0.13 * reach * drift)[1], shape)
    # The outer sea is a plate too, so that no coast follows the grid's edge.
    outward = (abs(2 * (cells + 0.1 * reach * drift) / shape - 1) ** 3).sum(1)
    plates[outward.reshape(shape) > 0.9] = -1
    is_inner = np.pad((ndimage.morphological_gradient(plates, (2, 2)) == 0)[1:-1, 1:-1], 1) & (
        plates >= 0
    )
    depth = ndimage.distance_transform_edt(is_inner) / width
    hills = _noise(shape, 3 * width, rng, 0.52)
    heights = np.tanh(depth / _SLOPE) - 0.06 / (depth + 0.01) + 0.27 * hills
    return np.where(depth > _STRAIT, ndimage.gaussian_filter(heights, 0.6), -np.inf)


def _islands(heights: Array, count: int, width: float) -> tuple[Array, Array]:
    """Each cell's island, numbered from 1, and how many territories each island has."""
    land = heights > np.quantile(heights, 1 - _LAND, method="nearest")
    waters = ndimage.label(~land)[0]
    land |= (np.bincount(waters.ravel()) < 0.2 * width**2)[waters]  # ponds
    islands = ndimage.label(ndimage.binary_opening(land))[0]
    areas = np.bincount(islands.ravel())[1:]
    kept = np.argsort(-areas, kind="stable")[:count]
    kept = kept[areas[kept] >= min(_LEAST_ISLAND * width**2, areas.max())]
    shares = np.ones(len(kept), int)
    while shares.sum() < count:
        shares[(areas[kept] / (shares + 0.5)).argmax()] += 1
    numbers = np.zeros(len(areas) + 1, int)
    numbers[kept + 1] = np.arange(1, len(kept) + 1)
    return numbers[islands], shares


def _territories(islands: Array, shares: Array, width: float, rng: Generator) -> Array:
    """Each cell goes to the capital that is the shortest walk away, over uneven ground."""
    cells = np.argwhere(islands)
    capitals = np.concatenate(
        [
            _spread(cells, np.flatnonzero(islands[islands > 0] == number), share, rng)
            for number, share in enumerate(shares, 1)
        ]
    )
    paths = _paths(islands > 0, np.exp(0.6 * _noise(islands.shape, 0.55 * width, rng, -0.5)))
    for _ in range(_ROUNDS):
        nearest = dijkstra(paths, False, capitals, True, min_only=True)[2]
        owners = np.unique(nearest, return_inverse=True)[1]
        middles = np.column_stack([np.bincount(owners, at) / np.bincount(owners) for at in cells.T])
        order = np.lexsort([np.hypot(*(cells - middles[owners]).T), owners])
        capitals = order[np.unique(owners[order], return_index=True)[1]]
    territories = np.zeros_like(islands)
    territories[islands > 0] = owners + 1
    return territories


def _spread(cells: Array, choices: Array, count: int, rng: Generator) -> Array:
    """Cells that each stand for as much land, found by halving it across its length."""
    if count == 1:
        return choices[[np.hypot(*(cells[choices] - cells[choices].mean(0)).T).argmin()]]
    (down, both), (_, across) = np.cov(cells[choices].T)
    angle = np.arctan2(2 * both, down - across) / 2 + rng.normal(0, 0.25)
    axis = np.cos(angle), np.sin(angle)
    ordered, half = choices[np.argsort(cells[choices] @ axis, kind="stable")], count // 2
    first, second = np.split(ordered, [len(choices) * half // count])
    return np.concatenate(
        [_spread(cells, first, half, rng), _spread(cells, second, count - half, rng)]
    )


def _paths(land: Array, effort: Array) -> sparse.csr_array:
    """The steps between cells of land that share a side, and what each costs."""
    numbers = (np.cumsum(land).reshape(land.shape) - 1).astype(np.int32)
    down, across = land[:-1] & land[1:], land[:, :-1] & land[:, 1:]
    starts = np.concatenate([numbers[:-1][down], numbers[:, :-1][across]])
    ends = np.concatenate([numbers[1:][down], numbers[:, 1:][across]])
    costs = effort[land][starts] + effort[land][ends]
    return sparse.csr_array((costs, (starts, ends)), shape=(land.sum(), land.sum()))
