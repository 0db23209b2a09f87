"""From a path or an upload to a board."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from ...drawing.diagram import diagram
from ...engine import map_file
from ...engine.board import Board, restored_board, with_artwork
from ...inputs import flag, folded, one_line, shown
from . import conquest, domination, sources
from .draft import mended_board, some
from .kinds import MAPS, Kind, kind_of
from .sections import read_sections
from .sources import File


class SeveralMaps(ValueError):
    """There is more than one map to load. `choose=` takes any of the `names`."""

    def __init__(self, message: str, names: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.names = list(names)


def load_map(
    path: str | os.PathLike[str], *, choose: str | None = None, two_way: bool = False
) -> Board:
    """Read a map from a file, a folder or a zip."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"A map is loaded from a path, not from {shown(path)}")
    path = Path(path).expanduser()
    files = sources.in_folder(path) if path.is_dir() else [sources.on_disk(path)]
    beside = None if path.is_dir() else partial(sources.beside, path)
    board, oddities = _read(files, path.name, beside, choose, two_way)
    for oddity in oddities:
        warnings.warn(oddity, stacklevel=2)
    return board


def read_files(
    files: Mapping[str, bytes], *, choose: str | None = None, two_way: bool = False
) -> Board:
    """Read a map from the contents of files by their names, as `load_map` does from a folder."""
    board, oddities = read_with_oddities(files, choose=choose, two_way=two_way)
    for oddity in oddities:
        warnings.warn(oddity, stacklevel=2)
    return board


def read_with_oddities(
    files: Mapping[str, bytes], *, choose: str | None = None, two_way: bool = False
) -> tuple[Board, list[str]]:
    """With the texts of the warnings, which threads cannot safely catch."""
    title = next(iter(files)) if len(files) == 1 else "the upload"
    return _read(sources.in_upload(files), title, None, choose, two_way)


def _read(
    files: list[File],
    title: str,
    beside: Callable[[], Iterable[File]] | None,
    choose: str | None,
    two_way: bool,
) -> tuple[Board, list[str]]:
    flag(two_way, "two_way")
    oddities: list[str] = []
    try:
        kinds = {file: kind_of(file) for file in files}
        if not any(kind in MAPS for kind in kinds.values()):
            for file in [file for file in files if kinds[file] is Kind.ZIP][:1]:
                kinds, beside = {each: kind_of(each) for each in sources.in_zip(file)}, None
        maps = [file for file in kinds if kinds[file] in MAPS]
        if choose:
            maps = [f for f in maps if folded(choose) in (folded(str(f.path)), folded(f.path.stem))]
        if not maps:
            raise ValueError("it has no map of Domination, Conquest or risk-widget")
        if len(maps) > 1:
            names = [str(file.path) for file in maps]
            raise SeveralMaps(f"{title} has several maps: {some(names, 12)}", names)
        file, title = maps[0], maps[0].path.name
        if kinds[file] is Kind.OURS:
            return restored_board(map_file.decode(file.read())), []
        sections = read_sections(file)

        def find(name: str) -> File | None:
            return sources.companion(beside() if beside else kinds, file, name)

        if "countries" in sections:
            draft = domination.read(sections, find, oddities)
        else:
            draft = conquest.read(sections)
        draft.name = draft.name or file.path.stem
        board = mended_board(draft, two_way, oddities)
        if points := draft.points():
            board = with_artwork(board, diagram(board, points))
    except SeveralMaps:
        raise
    except ValueError as error:
        raise ValueError(f"Cannot load {one_line(title)}: {error}") from None
    return board, [f"{one_line(title)}: {oddity}" for oddity in oddities]
