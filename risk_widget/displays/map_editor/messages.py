"""What the editor's page asks besides edits, and what it is shown."""

from typing import TypedDict

from ...drawing.artwork import Artwork
from ...engine.board_checks import Problem
from ...engine.pieces import Continent
from ...table.map_picker import AboutMaps, PickedMap
from ...table.messages import Read, Request, Text
from .edits import AnyEdit


class UndoEdit(Request):
    pass


class RedoEdit(Request):
    pass


class StartFromMap(Request):
    map: PickedMap | None  # or else from an empty sea


class StartFromPicture(Request):
    name: Text
    buffer: bytes = b""  # beside the message


class StartFromFile(Request):
    key: Text


class ListMapFiles(Read):
    pass


class SaveMap(Request):
    name: Text
    overwrite: bool = False


class TestBalance(Request):
    seats: int


class AskBalance(Read):
    pass


class PlayMap(Request):
    pass


class BackToEditor(Request):
    pass


Start = StartFromMap | StartFromPicture | StartFromFile
_Other = ListMapFiles | SaveMap | TestBalance | AskBalance | PlayMap | BackToEditor
ToEditor = AnyEdit | UndoEdit | RedoEdit | Start | AboutMaps | _Other


class EditorDisplay(TypedDict):
    name: str
    artwork: Artwork  # without its backdrop, which has a trait of its own
    continents: dict[str, Continent]
    cards: dict[str, str]
    has_discs: bool
    problems: list[Problem]
    doubts: list[Problem]
    undo: str | None  # what it would take back
    redo: str | None
    is_saved: bool
    autosave_error: str
