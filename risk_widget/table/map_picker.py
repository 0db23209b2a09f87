"""The kernel's side of js/components/map_picker.js: built-in, random and uploaded maps."""

import secrets
from collections.abc import Sequence
from functools import cache
from typing import Annotated, TypedDict

import msgspec

from .. import maps
from ..drawing.thumbnail import Thumbnail, thumbnail
from ..engine.board import Board, artwork_of, stored_board
from ..engine.board_checks import one_way_borders
from ..maps.formats.listing import TWO_WAY_ADVICE
from ..maps.formats.two_way import two_way_board
from .messages import Read, Text

_MOST_FILES = 50
_OWN_KEPT, _MADE_KEPT = 3, 8
_SEEDS = 10_000  # short enough to note down


class ListMaps(Read):
    pass


class GenerateMap(Read):
    territories: int


class UploadMap(Read):
    files: Annotated[  # their names and sizes
        list[tuple[Text, Annotated[int, msgspec.Meta(ge=0)]]],
        msgspec.Meta(min_length=1, max_length=_MOST_FILES),
    ]
    buffer: bytes = b""  # one after the other, beside the message
    choose: Text | None = None  # one of several maps


AboutMaps = ListMaps | GenerateMap | UploadMap


class PickedMap(msgspec.Struct):
    key: Text
    two_way: bool = False  # whether to open its one-way borders in both directions


class MapEntry(TypedDict):
    key: str
    name: str
    territories: int
    continents: int
    one_way: int  # borders
    thumbnail: Thumbnail
    notes: Sequence[str]  # what was mended when it was read


class MapList(TypedDict):
    maps: list[MapEntry]
    present: str  # a key


class MapNames(TypedDict):
    """The answer to an upload that has several maps."""

    names: list[str]


class MapPicker:
    """It keeps the boards that it has shown, so that a page can pick one by its key."""

    def __init__(self) -> None:
        self._own: dict[str, Board] = {}  # that have been in use, and are not built in
        self._made: dict[str, Board] = {}

    def serve(self, request: AboutMaps, present: Board) -> MapList | MapEntry | MapNames:
        try:
            return self._answer(request, present)
        except ModuleNotFoundError as error:  # as on a JupyterLite site
            raise ValueError(f"That map needs {error.name}, which is not installed") from None

    def _answer(self, request: AboutMaps, present: Board) -> MapList | MapEntry | MapNames:
        match request:
            case ListMaps():
                return self._listed(present)
            case GenerateMap(territories=territories):
                board = maps.generate(territories, seed=secrets.randbelow(_SEEDS))
                return _entry(_keep(board, self._made, _MADE_KEPT), board)
            case UploadMap():
                return self._uploaded(request)

    def board(self, picked: PickedMap) -> Board:
        board = self._own.get(picked.key) or self._made.get(picked.key)
        if not board and picked.key not in maps.names():
            raise ValueError("That map is no longer at hand. Pick it again")
        board = board or maps.get(picked.key)
        return two_way_board(board) if picked.two_way else board

    def _uploaded(self, upload: UploadMap) -> MapEntry | MapNames:
        from ..maps.formats import SeveralMaps, read_with_oddities

        try:
            board, oddities = read_with_oddities(_files_in(upload), choose=upload.choose)
        except SeveralMaps as several:
            return {"names": several.names}
        artwork = artwork_of(board)
        if not artwork.shelf and not artwork.backdrop:
            oddities.append("It is drawn as a diagram. If it has pictures, pick them along with it")
        notes = [each.removesuffix(TWO_WAY_ADVICE) for each in oddities]  # the picker has a box
        return _entry(_keep(board, self._made, _MADE_KEPT), board, notes)

    def _listed(self, present: Board) -> MapList:
        known = {**{name: maps.get(name) for name in maps.names()}, **self._own}
        stored = stored_board(present)  # boards are equal whatever their drawings
        key = next((key for key, each in known.items() if stored_board(each) == stored), None)
        key = key or _keep(present, self._own, _OWN_KEPT)
        own = [_entry(key, board) for key, board in reversed(self._own.items())]
        return {"maps": [*own, *map(_built_in_entry, maps.names())], "present": key}


def _keep(board: Board, kept: dict[str, Board], most: int) -> str:
    kept[key := secrets.token_hex(8)] = board
    if len(kept) > most:
        del kept[next(iter(kept))]
    return key


@cache
def _built_in_entry(name: str) -> MapEntry:
    return _entry(name, maps.get(name))


def _entry(key: str, board: Board, notes: Sequence[str] = ()) -> MapEntry:
    return {
        "key": key,
        "name": board.name,
        "territories": len(board.territories),
        "continents": len(board.continents),
        "one_way": len(one_way_borders(board.neighbors)),
        "thumbnail": thumbnail(artwork_of(board)),
        "notes": notes,
    }


def _files_in(upload: UploadMap) -> dict[str, bytes]:
    if sum(size for _, size in upload.files) != len(upload.buffer):
        raise ValueError("The files did not arrive whole. Pick them again")
    files, start = {}, 0
    for name, size in upload.files:
        files[name], start = upload.buffer[start : start + size], start + size
    return files
