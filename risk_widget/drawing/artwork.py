"""A board's drawing: our own for the world, and a diagram for any other board."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import Protocol

import msgspec
import numpy as np

Point = tuple[float, float]

_SIZE = (1000, 544)


class Region(Protocol):
    @property
    def bonus(self) -> int: ...
    @property
    def territories(self) -> Sequence[str]: ...


class Map(Protocol):
    """What drawing needs of a board."""

    @property
    def neighbors(self) -> Mapping[str, Sequence[str]]: ...
    @property
    def continents(self) -> Mapping[str, Region]: ...
    def __hash__(self) -> int: ...


class Land(msgspec.Struct):
    marker: Point
    label: Point
    lines: list[str]
    offshore: bool  # whether the name is written on the sea
    outline: str


class Coast(msgspec.Struct):
    label: Point
    lines: list[str]
    pill: Point
    territories: list[str]
    rim: str


class Route(msgspec.Struct):
    ends: tuple[str, str]
    curves: list[tuple[Point, Point, Point]]  # quadratic; two where it leaves the map's edge


class Caption(msgspec.Struct):
    text: str
    at: Point


class Artwork(msgspec.Struct):
    """Outlines, rims, the shelf and the frontiers are SVG paths of straight relative steps."""

    size: tuple[int, int]
    territories: dict[str, Land]
    continents: dict[str, Coast]
    routes: list[Route]
    land_borders: list[tuple[str, str]]
    captions: list[Caption]
    shelf: str
    frontiers: str


@lru_cache(maxsize=256)
def polylines(path: str) -> list[list[Point]]:
    lines = []
    for piece in path.split("M")[1:]:
        numbers = [float(number) for number in re.findall(r"-?\d*\.?\d+", piece)]
        lines.append(list(zip(accumulate(numbers[::2]), accumulate(numbers[1::2]), strict=True)))
    return lines


@cache
def world_artwork() -> Artwork:
    return msgspec.json.decode(files(__package__).joinpath("world.json").read_bytes(), type=Artwork)


@lru_cache(maxsize=8)
def artwork_of(board: Map) -> Artwork:
    world = world_artwork()
    drawn = {*map(frozenset, world.land_borders), *(frozenset(r.ends) for r in world.routes)}
    borders = {frozenset((a, b)) for a, others in board.neighbors.items() for b in others}
    homes = {name: set(region.territories) for name, region in board.continents.items()}
    if borders == drawn and homes == {n: set(c.territories) for n, c in world.continents.items()}:
        return world
    return _diagram(board)


def _diagram(board: Map) -> Artwork:
    """Territories as discs and borders as routes, with the continents listed along the top."""
    radius = 30 if len(board.neighbors) <= 24 else 21
    spots = dict(zip(board.neighbors, spread(board.neighbors), strict=True))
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
        Route((a, b), [_link(spots[a], spots[b], radius)])
        for a, others in board.neighbors.items()
        for b in others
        if a < b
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
