"""The drawing of a board that has no artwork: discs joined by lines."""

from collections.abc import Mapping, Sequence

import numpy as np

from .artwork import Artwork, Coast, Land, Map, Point, Route

_SIZE = (1000, 544)


def diagram(board: Map, positions: Mapping[str, Point] | None = None) -> Artwork:
    """Territories as discs and borders as routes, with the continents listed along the top."""
    radius = 30 if len(board.neighbors) <= 24 else 21
    spots = dict(zip(board.neighbors, spread(board.neighbors), strict=True))
    spots.update(positions or {})
    territories = {
        name: Land((x, y), (x, y + radius + 17), [name], True, disc((x, y), radius))
        for name, (x, y) in spots.items()
    }
    continents = {}
    for index, (name, region) in enumerate(board.continents.items()):
        x = _SIZE[0] * (index + 0.5) / len(board.continents)
        rim = "".join(disc(spots[territory], radius + 4) for territory in region.territories)
        continents[name] = Coast((x, 20), [name.upper()], (x, 34), list(region.territories), rim)
    routes = [
        Route((a, b), [_link(spots[a], spots[b], radius)], a not in board.neighbors[b])
        for a, others in board.neighbors.items()
        for b in others
        if a < b or a not in board.neighbors[b]
    ]
    return Artwork(_SIZE, territories, continents, routes, [], [], "", "")


def spread(neighbors: Mapping[str, Sequence[str]]) -> list[Point]:
    """Places whose distances follow the number of borders between them (stress majorization)."""
    names = list(neighbors)
    hops = np.array([[1.0 if b in neighbors[a] else np.inf for b in names] for a in names])
    np.fill_diagonal(hops, 0)
    for via in range(len(names)):
        hops = np.minimum(hops, hops[:, [via]] + hops[[via], :])
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1  # a theater may have islands
    hops **= 0.75  # lets long chains bend, and so fill the page
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)[:, :, None]
    angles = np.linspace(0, 2 * np.pi, len(names), endpoint=False)
    spots = np.column_stack([np.cos(angles), np.sin(angles)])
    for _ in range(300):
        apart = spots[:, None] - spots[None]
        directions = apart / (np.linalg.norm(apart, axis=2, keepdims=True) + 1e-9)
        wanted = (weights * (spots[None] + hops[:, :, None] * directions)).sum(1) / weights.sum(1)
        spots = (spots + wanted) / 2
    spots -= spots.mean(0)
    spots = spots @ np.linalg.svd(spots)[2].T  # the long axis runs across the page
    spots = (spots - spots.min(0)) / (np.ptp(spots, axis=0) + 1e-9)
    return [(round(80 + 840 * x, 1), round(88 + 350 * y, 1)) for x, y in spots.tolist()]


def disc(center: Point, radius: float) -> str:
    angles = np.linspace(0, 2 * np.pi, 37)
    corners = np.round(np.column_stack([np.cos(angles), np.sin(angles)]) * radius, 1)
    steps = " ".join(f"{step:.1f}" for step in np.diff(corners, axis=0).flat)
    return f"M{center[0] + radius:.1f} {center[1]:.1f}l{steps}z"


def _link(a: Point, b: Point, radius: float) -> tuple[Point, Point, Point]:
    start, end = complex(*a), complex(*b)
    along = (end - start) / (abs(end - start) or 1)
    bend = (start + end) / 2 + along * 1j * abs(end - start) / 12
    first, middle, last = start + along * radius, bend, end - along * radius
    return (first.real, first.imag), (middle.real, middle.imag), (last.real, last.imag)
