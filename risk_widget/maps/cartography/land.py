"""Making shapes fit together, and finding where they meet."""

import numpy as np
import shapely

from ...drawing.space import Array
from .geometry import NOTHING, Shape, each_valid, valid, without_specks

Pair = tuple[int, int]  # of territories by number, the lower first

_DETAIL = 1.1  # that outlines keep
_SLIVER = 2.0
_SPECK = 20
_LEAST_CRACK = 24  # in length
_WIDEST_GAP = 10.0
_THICKEST_LINE = 6  # in pixels
_LARGEST_PIXEL = 5.0
_WIDEST_CRACK = 4.9
_CHANNEL = 7
_MANY_POINTS = 40_000


def fitted(shapes: Array, borders: set[Pair]) -> Array:
    """Smooth shapes that share their borders exactly, from ones that may be traced or careless."""
    if pixel := _pixel(shapes):
        shapes = _without_stairs(shapes, pixel)
    elif shapely.get_num_coordinates(shapes).sum() > _MANY_POINTS:
        shapes = each_valid(shapely.simplify(shapes, _DETAIL / 3, preserve_topology=False))
    gaps = _gaps(shapes, borders, max(_WIDEST_GAP, _THICKEST_LINE * pixel))
    if gap := float(gaps.mean()):
        grown = shapely.buffer(shapes, gaps / 2, quad_segs=2)
        shapes = each_valid(shapely.simplify(grown, 0.3, preserve_topology=False))
    shapes = _bridged(partition(shapes, _SLIVER + gap / 2), borders)
    shapes = np.array([without_specks(shape, _SPECK) for shape in shapes])
    drawn = ~shapely.is_empty(shapes)
    if drawn.any():
        shapes[drawn] = each_valid(shapely.coverage_simplify(shapes[drawn], _DETAIL + gap / 8))
    return shapes


def _pixel(shapes: Array) -> float:
    """The size of a pixel if the shapes are made of them, or else 0."""
    steps = abs(np.diff(shapely.get_coordinates(shapes), axis=0))
    if len(steps) < 20 * len(shapes) or (steps.min(axis=1) < 1e-6).mean() < 0.85:
        return 0
    pixel = float(np.quantile(steps.max(axis=1), 0.2))
    return pixel if pixel < _LARGEST_PIXEL else 0


def _without_stairs(shapes: Array, pixel: float) -> Array:
    if shapely.coverage_is_valid(shapes):
        return each_valid(shapely.coverage_simplify(shapes, 1.5 * pixel))
    return each_valid(shapely.simplify(shapes, pixel, preserve_topology=False))


def _gaps(shapes: Array, borders: set[Pair], widest: float) -> Array:
    """How far each stands from its neighbors, if most of them have a line drawn between them."""
    pairs, widths = np.array(sorted(borders)), np.zeros(len(shapes))
    sample = pairs[:: len(pairs) // 40 + 1]
    gaps = shapely.distance(shapes[sample[:, 0]], shapes[sample[:, 1]])
    thin = gaps[gaps < widest]
    if len(thin) > len(gaps) / 3 and np.median(thin) > 0.01:
        gaps = shapely.distance(shapes[pairs[:, 0]], shapes[pairs[:, 1]])
        widths += np.median(thin)
        np.maximum.at(widths, pairs[gaps < widest], gaps[gaps < widest, None])
        widths = 1.25 * widths + 2  # the narrowest place was measured
    return widths


def _bridged(shapes: Array, borders: set[Pair]) -> Array:
    """Fills the cracks that are left between neighbors, but not the straits."""
    apart = np.array(sorted(borders - shared_edges(shapes).keys()), int).reshape(-1, 2)
    bridges = {}
    for a, b in apart[
        shapely.dwithin(shapes[apart[:, 0]], shapes[apart[:, 1]], _WIDEST_CRACK)
    ].tolist():
        width = shapes[a].distance(shapes[b]) + 0.8
        bridge = shapes[a].buffer(width, quad_segs=2) & shapes[b].buffer(width, quad_segs=2)
        if bridge.area > _LEAST_CRACK * width:
            bridges[a, b] = bridge
    if not bridges:
        return shapes
    pieces = np.array([*shapes, *bridges.values()])
    pieces = partition(pieces, _SLIVER, ranks=np.arange(len(pieces)))
    for (a, _), piece in zip(bridges, pieces[len(shapes) :], strict=True):
        pieces[a] |= piece
    return pieces[: len(shapes)]


def partition(shapes: Array, sliver: float, ranks: Array | None = None) -> Array:
    """Gives an overlap to the lowest in rank or area, and a sliver to the nearest."""
    rings = shapely.get_rings(shapely.get_parts(shapes))
    lines = shapely.union_all(shapely.multilinestrings(rings)) if len(rings) else NOTHING
    faces = shapely.get_parts(shapely.polygonize([lines]))
    insides = shapely.point_on_surface(faces)
    order = np.argsort(shapely.area(shapes) if ranks is None else ranks, kind="stable")
    claimant, face = shapely.STRtree(insides).query(shapes[order], "contains")
    owners = np.full(len(faces), len(shapes))
    np.minimum.at(owners, face, claimant)
    is_thin = 2 * shapely.area(faces) < sliver * shapely.length(faces)
    slivers = np.flatnonzero(is_thin & (owners == len(shapes)))
    face, nearest = shapely.STRtree(shapes[order]).query_nearest(insides[slivers])
    owners[slivers[face]] = nearest
    joined = [shapely.coverage_union_all(faces[owners == place]) for place in np.argsort(order)]
    return each_valid(np.array(joined))


def shared_edges(shapes: Array) -> dict[Pair, Shape]:
    """The lines along which the shapes of a partition meet."""
    parts, owners = shapely.get_parts(shapes, return_index=True)
    rings, part = shapely.get_rings(parts, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    starts = np.flatnonzero(ring[:-1] == ring[1:])
    ends = np.sort((points @ (1, 1j))[np.column_stack([starts, starts + 1])])
    order = np.lexsort(ends.T)
    ends, owner = ends[order], owners[part[ring[starts]]][order]
    twins = np.flatnonzero((ends[:-1] == ends[1:]).all(axis=1) & (owner[:-1] != owner[1:]))
    if not len(twins):
        return {}
    pairs, pair = np.unique(owner[twins] * len(shapes) + owner[twins + 1], return_inverse=True)
    order = np.argsort(pair, kind="stable")
    segments: Shape = shapely.linestrings(np.stack([ends.real, ends.imag], axis=-1)[twins[order]])
    edges: Shape = shapely.line_merge(shapely.multilinestrings(segments, indices=pair[order]))
    return {divmod(int(key), len(shapes)): edge for key, edge in zip(pairs, edges, strict=True)}


def parted(shapes: Array, walls: dict[Pair, Shape]) -> Array:
    """With a channel of water along each wall, so that only neighbors touch."""
    shapes = shapes.copy()
    for pair, wall in walls.items():
        channel = wall.buffer(_CHANNEL / 2, quad_segs=2)
        for side in pair:
            rest = without_specks(valid(shapes[side] - channel), _SPECK)
            shapes[side] = shapes[side] if rest.is_empty else rest
    return shapes
