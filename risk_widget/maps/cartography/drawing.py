"""The steps from shapes to a drawing, in order."""

from collections.abc import Mapping

import numpy as np
import shapely
from msgspec.structs import replace

from ...drawing.artwork import Artwork, Map, Point
from ...drawing.diagram import diagram
from ...drawing.space import Array
from . import land
from .composing import Ground, Kept, borders_on, composed
from .frame import frame_for
from .geometry import NOTHING, Shape, each_valid, valid
from .markers import first_markers, with_discs


def draw(
    board: Map,
    shapes: Mapping[str, Shape],
    markers: Mapping[str, Point] | None = None,
    *,
    credit: str = "",
    size: tuple[int, int] | None = None,
) -> Artwork:
    """A drawing of a board from its territories' shapes. The borders are the board's.

    shapes: polygons in any units, with y downward. A territory without one becomes a disc.
    markers: where markers are wanted, in the same units.
    size: keeps the units, on a page of this size, and the given markers where they are.
    """
    names = list(board.neighbors)
    lands = np.array([valid(shapes.get(name) or NOTHING) for name in names])
    if size is None and shapely.is_empty(lands).all():
        return replace(diagram(board, markers), credit=credit)
    wishes, is_given = _wishes(board, lands, markers or {})
    pinned, page = is_given & (size is not None), size
    if page is None:
        frame = frame_for(names, lands, wishes)
        lands, wishes = each_valid(shapely.transform(lands, frame.moved)), frame.moved(wishes)
        page = frame.size

    lands = land.fitted(lands, borders_on(board))
    is_disc = shapely.is_empty(lands)
    spots = first_markers(lands, wishes, pinned, page)
    ground = Ground(with_discs(lands, spots, pinned), is_disc, spots, pinned, page, size is None)
    return replace(composed(board, ground, Kept()), credit=credit)


def _wishes(board: Map, shapes: Array, markers: Mapping[str, Point]) -> tuple[Array, Array]:
    """A point for every territory, and whether it was given. The lost go among their neighbors."""
    known = {
        name: shape.centroid.coords[0]
        for name, shape in zip(board.neighbors, shapes, strict=True)
        if not shape.is_empty
    } | dict(markers)
    for name, near in board.neighbors.items():
        if name not in known:
            around = [known[other] for other in near if other in known] or [*known.values()]
            known[name] = np.mean(around or [(100, 100)], axis=0)
    wishes = np.array([known[name] for name in board.neighbors], float)
    return wishes, np.array([name in markers for name in board.neighbors])
