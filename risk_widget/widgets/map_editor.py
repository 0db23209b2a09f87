"""The map editor in a notebook cell."""

from typing import Any

import anywidget
import msgspec
import traitlets

from ..displays.map_editor import files, messages
from ..displays.map_editor.draft import Draft
from ..displays.map_editor.editor import Editor
from ..drawing.picture import map_bundle
from ..engine import map_file
from ..engine.board import WORLD, Board
from ..engine.collection import as_board, is_path
from ..frontend import linked_module
from ..inputs import AnyPath, file_path
from ..maps.formats import load_map
from ..maps.formats.sources import on_disk
from ..scheduling import default_scheduler
from ..table.messages import Request
from .base import Picture, Widget
from .table import RiskTable


class MapEditor(Widget):
    """Draws a map, or changes one. The board that it is given stays as it is.

    board: a `Board`, the name of a built-in map or the path of a map's file. The world by default.
    picture: the path of a picture to place territories on, in place of a board.
    """

    _esm = linked_module("map_editor.js")
    _requests = messages.ToEditor

    _shown = traitlets.Dict().tag(sync=True)
    _backdrop = traitlets.Unicode().tag(sync=True)
    _table = anywidget.WidgetTrait().tag(sync=True)  # while its map is being played

    def __init__(self, board: Board | AnyPath | None = None, *, picture: AnyPath | None = None):
        scheduler = default_scheduler()
        self._editor = Editor(_first_draft(board, picture), scheduler)
        self._played: tuple[Draft, RiskTable] | None = None
        super().__init__(scheduler, **self._display())

    @property
    def board(self) -> Board:
        """The map as it is now. While it cannot be played, ValueError lists its problems."""
        return self._editor.draft.board()

    def save(self, path: AnyPath) -> None:
        """Write the map as `Board.save` does, even while it has problems."""
        with self._lock:
            self._editor.save(file_path(path, "path"))
            self._show()

    def close(self) -> None:
        if hasattr(self, "_played"):  # also called when an editor that was refused is collected
            self._editor.stop_test()
            self._close_table()
            super().close()

    def _display(self) -> dict[str, Any]:
        shown = msgspec.json.decode(msgspec.json.encode(self._editor.display()))
        return {"_shown": shown, "_backdrop": self._editor.draft.artwork.backdrop}

    def _show(self) -> None:
        with self.hold_sync():
            for trait, value in self._display().items():
                self.set_trait(trait, value)
        self._redraw_soon()

    def _serve(self, request: Request) -> Any:
        match request:
            case messages.PlayMap():
                self._table = self._table_for(self._editor.draft)
            case messages.BackToEditor():
                self._table = None
            case _:
                result = self._editor.serve(request)
                if not request.only_reads:
                    self._show()
                return result
        return None

    def _table_for(self, draft: Draft) -> RiskTable:
        """The game goes on where it was left, unless the map has changed."""
        if not self._played or self._played[0] is not draft:
            board = draft.board()
            self._close_table()
            self._played = draft, RiskTable(min(3, len(board.territories) - 1), board=board)
        return self._played[1]

    def _close_table(self) -> None:
        if self._played:
            self._played[1].close()

    def _picture(self) -> Picture:
        draft = self._editor.draft
        data, metadata = map_bundle(draft, draft.artwork)
        return {**data, "text/plain": f"Map editor: {draft.name or 'a new map'}"}, metadata

    def _may_have_reloaded(self) -> bool:
        return True  # its page does not say when it opens


def _first_draft(board: object, picture: object) -> Draft:
    if picture is not None:
        if board is not None:
            raise ValueError("Give a board or a picture, not both")
        return files.over_picture(on_disk(file_path(picture, "picture")))
    if is_path(board):
        file = file_path(board, "board")
        is_ours = file.suffix.lower() == map_file.SUFFIX
        return files.read(file) if is_ours else Draft.of(load_map(file))
    return Draft.of(WORLD if board is None else as_board(board))
