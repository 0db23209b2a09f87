"""From a path or an upload to a board."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from ...drawing.artwork import Artwork
from ...engine import map_file
from ...engine.board import Board, restored_board, with_artwork
from ...engine.board_checks import one_way_borders
from ...inputs import AnyPath, file_path, flag, instance, one_line
from ..shapes import read_geojson
from . import conquest, domination, sources
from .finding import Found, SeveralMaps, find_map
from .kinds import Kind
from .listing import board_name, mended_board
from .sections import read_sections
from .sources import File
from .two_way import two_way_board

# The board, its author's credit, and what draws it unless an SVG does.
_Reading = tuple[Board, str, Callable[[], Artwork | None]]


def load_map(
    path: AnyPath,
    *,
    choose: str | None = None,
    two_way: bool = False,
    artwork: AnyPath | None = None,
) -> Board:
    """Read a map of Domination or Conquest, GeoJSON or a .riskmap, from a file, folder or zip.

    choose: the name of a map's file, where a folder or zip has several.
    two_way: whether to make every border two-way.
    artwork: an SVG to draw the map from. A shape's id is its territory's name, or `Territory_N`.

    A map that cannot be played raises `ValueError`. What was mended is told through `warnings`.
    """
    path = file_path(path, "path")
    svg = None if artwork is None else sources.on_disk(file_path(artwork, "artwork"))
    instance("" if choose is None else choose, str, "choose must be the name of a map's file")
    with _naming(path.resolve().name):
        if path.is_dir():
            found = find_map(sources.in_folder(path), choose)
        else:
            found = find_map([sources.on_disk(path)], choose, partial(sources.beside, path))
    board, oddities = _read(found, flag(two_way, "two_way"), svg)
    for oddity in oddities:
        warnings.warn(oddity, stacklevel=2)
    return board


def read_with_oddities(
    files: Mapping[str, bytes], *, choose: str | None = None, two_way: bool = False
) -> tuple[Board, list[str]]:
    """Read an upload. The warnings come back as texts, since a thread cannot safely catch them."""
    with _naming(next(iter(files)) if len(files) == 1 else "the upload"):
        found = find_map(sources.in_upload(files), choose)
    return _read(found, two_way)


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except SeveralMaps as error:
        raise SeveralMaps(f"Cannot load {one_line(source)}: {error}", error.names) from None
    except ValueError as error:
        raise ValueError(f"Cannot load {one_line(source)}: {error}") from None


def _read(found: Found, two_way: bool, svg: File | None = None) -> tuple[Board, list[str]]:
    name, oddities = one_line(found.file.path.name), list[str]()
    with _naming(name):
        read = _listed if found.kind is Kind.LISTED else _drawn
        board, credit, own_drawing = read(found, two_way, oddities)
        drawing = None
        if svg:
            drawing = _from_svg(board, svg, credit, oddities)
        elif found.svg:
            try:
                drawing = _from_svg(board, found.svg, credit, oddities)
            except ValueError as error:  # it may be a logo that came along
                oddities.append(f"Left out the artwork, since {error}")
        if drawing := drawing or own_drawing():
            board = with_artwork(board, drawing)
    return board, [f"{name}: {oddity}" for oddity in oddities]


def _listed(found: Found, two_way: bool, oddities: list[str]) -> _Reading:
    from .pictures import drawing_of

    sections = read_sections(found.file)
    if "countries" in sections:
        listing = domination.read(sections, found.companion, oddities)
    elif "territories" in sections:
        listing = conquest.read(sections)
    else:
        raise ValueError("[countries] or [Territories] must stand on a line of its own")
    listing.name = listing.name or _title(found.file)
    board = mended_board(listing, two_way, oddities)
    return board, listing.credit, partial(drawing_of, board, listing, found, oddities)


def _drawn(found: Found, two_way: bool, oddities: list[str]) -> _Reading:
    if found.kind is Kind.GEOJSON:
        board = read_geojson(found.file.text().encode(), _title(found.file), oddities)
    else:
        board = restored_board(map_file.decode(found.file.text(map_file.MAX_BYTES)))
    if two_way and one_way_borders(board.neighbors):
        board = two_way_board(board)
    return board, "", lambda: None


def _title(file: File) -> str:
    return board_name(file.path.stem.replace("_", " "))


def _from_svg(board: Board, file: File, credit: str, oddities: list[str]) -> Artwork:
    from .svg import drawing_of

    return drawing_of(board, file, credit, oddities)
