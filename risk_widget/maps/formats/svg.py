"""An SVG as a board's artwork. Only the numbers of its shapes get past this module."""

import io
import re
from xml.etree.ElementTree import Element, ParseError, tostring

import numpy as np
import shapely
import svgelements
from defusedxml import DefusedXmlException, ElementTree

from ...drawing.artwork import Artwork
from ...engine.board import Board
from ...inputs import folded, some
from ..cartography import draw
from ..cartography.geometry import check_crossings, enclosed
from .sources import File

MAX_SVG_BYTES = 4 * 2**20
_DEEPEST = 100
_GROUPS = {"svg", "g", "a", "switch"}
_SHAPES = {"path", "polygon", "polyline", "rect", "circle", "ellipse"}
_GEOMETRY = {"d", "points", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}
_PLACING = {"transform", "viewBox", "preserveAspectRatio"}
_NAMING = "id", "data-name", "{http://www.inkscape.org/namespaces/inkscape}label"
_UNSOUND = ParseError, ValueError, ArithmeticError, LookupError, TypeError, AttributeError
_ALONG_CURVE = np.linspace(0, 1, 9)[1:]


def drawing_of(board: Board, file: File, credit: str, oddities: list[str]) -> Artwork:
    name, content = file.path.name, file.read(MAX_SVG_BYTES)
    try:
        shapes = _shapes(ElementTree.fromstring(content), board.territories)
    except DefusedXmlException:
        raise ValueError(f"{name} declares XML entities. Save it as a plain SVG") from None
    except _UNSOUND as error:
        raise ValueError(f"{name} is not a sound SVG: {error}".rstrip(": ")) from None
    if not shapes:
        raise ValueError(
            f"no shape in {name} has the id of a territory, "
            f"such as 'Territory_1' or {board.territories[0].replace(' ', '-')!r}"
        )
    if missing := [territory for territory in board.territories if territory not in shapes]:
        oddities.append(f"Drew only a marker for {some(missing)}, with no shape in {name}")
    return draw(board, shapes, credit=credit)


def _key(name: str) -> str:
    return folded(re.sub(r"[-_]", " ", name))


def _shapes(root: Element, territories: tuple[str, ...]) -> dict[str, shapely.Geometry]:
    ids = {f"territory {number}": name for number, name in enumerate(territories, 1)}
    ids |= {_key(name): name for name in territories} | {name: name for name in territories}
    if (plain := _geometry(root, ids)) is None or plain.tag != "svg":
        return {}
    drawn = svgelements.SVG.parse(io.BytesIO(tostring(plain)), reify=False).elements()
    outlines = [(each, _rings(each)) for each in drawn if isinstance(each, svgelements.Shape)]
    check_crossings(shapely.MultiPolygon(rings) for _, rings in outlines)
    pieces: dict[str, list[shapely.Geometry]] = {}
    for shape, rings in outlines:
        if area := enclosed(rings):
            pieces.setdefault(shape.values["territory"], []).append(area)
    return {name: shapely.union_all(each) for name, each in pieces.items()}


def _geometry(
    element: Element, ids: dict[str, str], territory: str = "", depth: int = 0
) -> Element | None:
    """A copy with the territories' shapes and where they are: no script, style or reference."""
    tag = element.tag.rpartition("}")[2]
    if depth > _DEEPEST:
        raise ValueError(f"its groups are nested deeper than the limit of {_DEEPEST}")
    if depth:
        names = [element.get(key, "") for key in _NAMING]
        territory = next(filter(None, (ids.get(n) or ids.get(_key(n)) for n in names)), territory)
    kept = _PLACING if tag in _GROUPS and tag != "svg" else _PLACING | _GEOMETRY
    attributes = {key: value for key, value in element.items() if key in kept}
    if tag in _SHAPES and territory:
        return Element(tag, attributes, territory=territory)
    if tag not in _GROUPS:
        return None
    group = Element("svg" if tag == "svg" else "g", attributes)
    children = (_geometry(child, ids, territory, depth + 1) for child in element)
    group.extend([child for child in children if child is not None])
    return group if len(group) else None


def _rings(shape: svgelements.Shape) -> list[shapely.Polygon]:
    rings: list[list[tuple[float, float]]] = []
    for step in shape.segments(transformed=False):
        if isinstance(step, svgelements.Move):
            rings.append([])
        is_curve = isinstance(step, svgelements.Curve)
        rings[-1] += map(tuple, step.npoint(_ALONG_CURVE) if is_curve else [step.end])
    m = shape.transform
    placed = [np.array(ring) @ [[m.a, m.b], [m.c, m.d]] + (m.e, m.f) for ring in rings]
    if not all((abs(ring) < 1e12).all() for ring in placed):
        raise ValueError(f"the shape of {shape.values['territory']} lies too far out")
    return [shapely.Polygon(ring) for ring in placed if len(ring) > 2]
