"""The borders that touching land does not show: sea routes, and those that go one way."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from ...drawing import wrapping
from ...drawing.artwork import Caption, Route
from ...drawing.space import MARKER, Array, along, boxes_around, distances, point
from .geometry import Shape
from .land import Pair
from .terrain import SEA, Terrain

_BENDS = np.array([0.1, -0.1, 0.28, -0.28, 0.55, -0.55])
_BESIDE = np.array([(0, 0), (-3, 0), (3, 0), (0, -3), (0, 3)])
_SHORTEST = 17  # that shows a few dashes
_CROSSING = 11  # how far a one-way route reaches to each side of a land border
_MOST_TRIES = 60_000  # pairs of ports, for all routes together
_MOST_AVOIDED = 1000  # of kept routes. More leave no room to avoid them.


class Router:
    """Lays routes one by one, each keeping clear of land, markers and the earlier ones."""

    def __init__(self, terrain: Terrain, names: Sequence[str], shapes: Array, markers: Array):
        self._terrain, self._names, self._shapes, self._markers = terrain, names, shapes, markers
        self._bounds, self._land = shapely.bounds(shapes), shapely.total_bounds(shapes)
        self._shores: dict[tuple[int, bool], Array] = {}
        self._busy = np.zeros(terrain.shape, bool)
        for box in boxes_around(markers, 2 * MARKER + 2):
            terrain.fill(self._busy, box)
        self._busy |= terrain.taken
        self._stubs: list[tuple[str, Array, wrapping.Exit]] = []

    def routes(
        self,
        by_sea: list[Pair],
        one_way: list[tuple[int, int]],
        edges: Mapping[Pair, Shape],
        kept: Sequence[Route],
    ) -> list[Route]:
        """`edges` says where land meets. The short routes are laid first."""
        borders = dict.fromkeys(by_sea, False) | dict.fromkeys(one_way, True)
        routes = self._keep(kept, borders)
        ports = int(np.clip((_MOST_TRIES / max(1, len(borders))) ** 0.5 / 2, 1, 12))
        for a, b in sorted(borders, key=lambda ends: np.hypot(*np.subtract(*self._at(ends)))):
            if edge := edges.get((min(a, b), max(a, b))):
                curves = self._across(edge, a, b)
            else:
                stubs = self._around(a, b)
                curves = self._between(a, b, ports) if stubs is None else stubs
            self._mark(curves)
            drawn = [(point(start), point(bend), point(end)) for start, bend, end in curves]
            routes.append(Route((self._names[a], self._names[b]), drawn, borders[a, b]))
        return routes

    def _keep(self, kept: Sequence[Route], borders: dict[Pair, bool]) -> list[Route]:
        """Those that still show one of the borders, which is then struck off."""
        numbers, routes = {name: number for number, name in enumerate(self._names)}, []
        for route in kept:
            a, b = (numbers[end] for end in route.ends)
            ends = (a, b) if route.one_way else (min(a, b), max(a, b))
            if borders.get(ends) is route.one_way:
                del borders[ends]
                routes.append(route)
        for number, route in enumerate(routes):
            curves = np.array(route.curves)
            if number < _MOST_AVOIDED:
                self._mark(curves)
            for other, end in (
                zip(route.ends[::-1], curves[:, 2], strict=True) if len(curves) > 1 else ()
            ):
                self._stubs.append((other, end, wrapping.Exit.nearest(end, self._terrain.size)))
        return routes

    def _at(self, numbers: Sequence[int]) -> Array:
        return self._markers[list(numbers)]

    def _mark(self, curves: Array) -> None:
        points = self._terrain.lay(curves)
        self._busy[self._terrain.cells(points[:, :, None] + _BESIDE)] = True
        for port in curves[:, ::2].reshape(-1, 2):
            self._terrain.fill(self._busy, boxes_around(port, 12))

    def _shore(self, number: int, inland: bool = False) -> Array:
        if (number, inland) not in self._shores:
            shape = self._shapes[number]
            inner = shape.buffer(-5, quad_segs=2) if inland else shape
            line = (shape if inner.is_empty else inner).boundary
            steps = np.linspace(0, 1, int(np.clip(line.length / 7, 16, 120)), endpoint=False)
            ports = shapely.line_interpolate_point(line, steps, normalized=True)
            self._shores[number, inland] = shapely.get_coordinates(ports)
        return self._shores[number, inland]

    def _across(self, edge: Shape, a: int, b: int) -> Array:
        """A short step over a land border, near its middle."""
        line = max(shapely.get_parts(edge), key=lambda part: part.length)
        places = line.length * np.array([0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8])
        before, middle, after = (
            shapely.get_coordinates(
                shapely.line_interpolate_point(line, np.maximum(0, places + by))
            )
            for by in (-6, 0, 6)
        )
        normal = (after - before)[:, ::-1] * (1, -1)
        normal *= _CROSSING / (np.linalg.norm(normal, axis=1, keepdims=True) + 1e-9)
        curves = np.stack([middle - normal, middle, middle + normal], axis=1)
        curves = np.concatenate([curves, curves[:, ::-1]])
        astray = ~shapely.contains_xy(self._shapes[[a, b]], curves[:, ::2, 0], curves[:, ::2, 1])
        busy = self._busy[self._terrain.cells(along(curves, 6))]
        return curves[[(10 * astray.sum(1) + busy.sum(1)).argmin()]]

    def _between(self, a: int, b: int, ports: int) -> Array:
        # Shapes that all but touch are joined from a little way inland, or nothing would show.
        inland = bool(shapely.dwithin(self._shapes[a], self._shapes[b], 6))
        starts, ends = self._shore(a, inland), self._shore(b, inland)
        gaps = distances(starts, ends)
        starts, ends = starts[_likely(gaps.min(1), ports)], ends[_likely(gaps.min(0), ports)]
        curves = _curves(starts[:, None, None], ends[None, :, None])
        lengths = np.linalg.norm(curves[:, 2] - curves[:, 0], axis=1)
        costs = self._costs(curves, (a, b), 0.5 if inland else 3) + 6 * np.maximum(
            0, _SHORTEST - lengths
        )
        return curves[[costs.argmin()]]

    def _costs(self, curves: Array, ends: Sequence[int], own_land: float) -> Array:
        points = along(curves, 14)
        cells = self._terrain.cells(points)
        owners, busy = self._terrain.owners[cells][:, 1:-1], self._busy[cells]
        is_own = (owners == ends[0]) | (owners == ends[-1])
        ground = np.where(is_own, own_land, np.where(owners == SEA, 0, 6)).mean(1)
        chord, bulge = curves[:, 2] - curves[:, 0], curves[:, 1] - curves[:, ::2].mean(1)
        lengths = np.sqrt((chord**2).sum(1) + 2 * (bulge**2).sum(1))
        is_lost = ((points < 0) | (points > self._terrain.size)).any(axis=(1, 2))
        return np.asarray(lengths * (1 + ground) + 14 * busy.sum(1) + 1e4 * is_lost)

    def _around(self, a: int, b: int) -> Array | None:
        """Two stubs to opposite edges, if the border goes round the world."""
        exits = wrapping.exits(self._bounds[a], self._bounds[b], self._land, self._terrain.size)
        return np.array([self._stub(a, b, exits[0]), self._stub(b, a, exits[1])]) if exits else None

    def _stub(self, number: int, other: int, way: wrapping.Exit) -> Array:
        shore = self._shore(number)
        starts = shore[_likely(abs(shore[:, way.axis] - way.edge), 16)]
        curves = _curves(starts[:, None], way.reached(starts)[:, None])
        curve: Array = curves[self._costs(curves, [number], 3).argmin()]
        self._mark(curve[None])
        self._stubs.append((self._names[other], curve[2], way))
        return curve

    def captions(self) -> list[Caption]:
        """For the routes that leave the page, once all are laid."""
        land = self._terrain.shallows
        return [wrapping.caption(self._terrain, land, *stub) for stub in self._stubs]


def _likely(gaps: Array, count: int) -> Array:
    """Ports to try: the nearest, and ever fewer of the farther."""
    ranks = np.linspace(0, 1, count) ** 2 * 0.6 * len(gaps)
    return np.argsort(gaps, kind="stable").take(np.unique(ranks.astype(int)))


def _curves(starts: Array, ends: Array) -> Array:
    """Every bend between the starts and the ends, which broadcast."""
    bends = (starts + ends) / 2 + _BENDS[:, None] * (ends - starts)[..., ::-1] * (1, -1)
    return np.stack(np.broadcast_arrays(starts, bends, ends), axis=-2).reshape(-1, 3, 2)
