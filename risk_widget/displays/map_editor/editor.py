"""A map editor's state, and its answers to a page."""

import io
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...engine.board import WORLD
from ...maps.formats.sources import File, as_path
from ...scheduling import Debouncer, Scheduler
from ...table.map_picker import AboutMaps, MapPicker
from ...table.messages import Request
from . import files, messages
from .draft import Draft
from .edits import Edit
from .history import History
from .redrawing import redraw
from .testing import QuickTest

_AUTOSAVE_DELAY = 1.0


class Editor:
    def __init__(self, draft: Draft, scheduler: Scheduler) -> None:
        self._history, self._scheduler = History(draft), scheduler
        self._files, self._maps = files.Files(), MapPicker()
        self._saved = draft  # or one that can be had again from where it came
        self._autosaver, self._autosave_error = (
            Debouncer(scheduler, _AUTOSAVE_DELAY, self._autosave),
            "",
        )
        self._test: QuickTest | None = None

    @property
    def draft(self) -> Draft:
        return self._history.draft

    def display(self) -> messages.EditorDisplay:
        draft, history = self.draft, self._history
        return {
            "name": draft.name,
            "artwork": replace(draft.artwork, backdrop=""),
            "continents": draft.continents,
            "cards": draft.cards,
            "has_discs": draft.has_discs,
            "problems": draft.problems(),
            "doubts": draft.doubts(),
            "undo": history.done[-1].words if history.done else None,
            "redo": history.undone[-1].words if history.undone else None,
            "is_saved": draft is self._saved,
            "autosave_error": self._autosave_error,
        }

    def save(self, path: Path) -> None:
        files.write(self.draft, path)
        self._saved = self.draft
        self._files.forget_autosave()

    def serve(self, request: Request) -> Any:
        match request:
            case Edit():
                return self._changed(self._edit(request))
            case messages.UndoEdit():
                return self._changed(self._history.undo())
            case messages.RedoEdit():
                return self._changed(self._history.redo())
            case _ if isinstance(request, messages.Start):
                return self._changed(self._start(self._opened(request)))
            case _ if isinstance(request, AboutMaps):
                return self._maps.serve(request, WORLD)
            case messages.ListMapFiles():
                return self._files.listed()
            case messages.SaveMap(name=name, overwrite=overwrite):
                path = self._files.named(name)
                if is_free := overwrite or not path.exists():
                    self.save(path)
                return {"name": path.name, "saved": is_free}
            case messages.TestBalance(seats=seats):
                self.stop_test()
                self._test = QuickTest(self.draft.board(), seats, self._scheduler)
            case messages.AskBalance():
                self._scheduler.run_due()
                return self._test.display() if self._test else None
        return None

    def stop_test(self) -> None:
        if self._test:
            self._test.is_wanted, self._test = False, None

    def _edit(self, edit: Edit) -> str:
        draft = self.draft.copy()
        words = edit.apply(draft)
        if draft != self.draft:
            if edit.changes_drawing:
                redraw(draft)
            self._history.go_to(draft, words)
        return words

    def _opened(self, request: messages.Start) -> Draft:
        match request:
            case messages.StartFromMap(map=picked):
                return Draft.of(self._maps.board(picked)) if picked else Draft.blank()
            case messages.StartFromPicture(name=name, buffer=content):
                return files.over_picture(File(as_path(name), lambda: io.BytesIO(content)))
        return files.read(self._files.path_of(request.key))

    def _start(self, draft: Draft) -> str:
        self._autosave()
        self._files.begin_another()
        self._history.go_to(draft, words := "open another map")
        self._saved = draft
        return words

    def _changed(self, words: str) -> str:
        self.stop_test()
        self._autosaver.request()
        return words

    def _autosave(self) -> None:
        with self._scheduler.lock:
            try:
                if self.draft is not self._saved:
                    self._files.autosave(self.draft)
                self._autosave_error = ""
            except (OSError, ValueError) as error:
                self._autosave_error = f"Your work is not being autosaved: {error}"
