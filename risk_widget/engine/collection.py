"""The built-in maps, which can be given by name wherever a board is taken."""

import os
import re
from functools import cache

from ..files import PACKAGE
from ..inputs import instance, named
from . import map_file
from .board import WORLD, Board, restored_board

FOLDER = PACKAGE / "maps" / "collection"


def names() -> list[str]:
    """The names of the built-in maps, with the classic world first."""
    return ["world", *sorted(path.stem for path in FOLDER.glob(f"*{map_file.SUFFIX}"))]


def name_of(typed: object) -> str:
    plain = re.sub(r"[\s_]+", "-", typed.strip()) if isinstance(typed, str) else typed
    return named(plain, names(), "built-in map")


def get(name: str) -> Board:
    """The built-in map of this name."""
    return _read(name_of(name))


@cache
def _read(name: str) -> Board:
    if name == "world":
        return WORLD
    return restored_board(map_file.decode((FOLDER / f"{name}{map_file.SUFFIX}").read_bytes()))


def is_path(board: object) -> bool:
    """No built-in map's name has a dot or a slash."""
    return isinstance(board, os.PathLike) or (isinstance(board, str) and bool({*board} & {*"./\\"}))


def as_board(board: object) -> Board:
    if is_path(board):
        raise ValueError("board cannot be a path. Read the file with rw.load_map, and pass that")
    if isinstance(board, str):
        return get(board)
    return instance(board, Board, "board must be a Board, or the name of a built-in map")
