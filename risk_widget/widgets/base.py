"""What the widgets that show a board have in common."""

import threading
from collections.abc import Sequence
from typing import Any

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

from ..drawing.picture import picture_bundle
from ..engine.view import View
from ..frontend import stylesheet
from .later import Later

_PICTURE_DELAY = 1.0


class BoardWidget(anywidget.AnyWidget):
    """Shows itself twice: live, and as a picture that stays in the saved notebook.

    The stylesheet hides the picture while the live board is on the page.
    """

    _css = stylesheet()
    _board = traitlets.Dict().tag(sync=True)
    position = traitlets.Dict(read_only=True, help="The public state, for observers.")

    def __init__(self, **traits: Any) -> None:
        self._still: DisplayHandle | None = None
        self._drawing = threading.Lock()
        self._redraw = Later(_PICTURE_DELAY, self._update_still)
        super().__init__(**traits)

    def _scene(self) -> tuple[View, Sequence[str]] | None:
        """The position to draw and the seats' names, once there is one."""
        raise NotImplementedError

    def _may_have_reloaded(self) -> bool:
        """Whether the page needs the picture too: see js/table/still.js."""
        return False

    def _picture(self) -> tuple[dict[str, Any], dict[str, Any]]:
        scene = self._scene()
        if not scene:
            return {"text/plain": ""}, {}
        view, names = scene
        state = (
            "won"
            if view.phase == "over"
            else f"to {'set up' if view.phase == 'setup' else view.phase}"
        )
        caption = f"Round {view.round}: {names[view.to_move]} {state}"
        data, metadata = picture_bundle(view, names, caption)
        return {**data, "text/plain": caption}, metadata

    def _ipython_display_(self) -> None:
        if self.comm and (live := self._repr_mimebundle_()):
            display(live[0], metadata=live[1], raw=True)
        self._still = self._still or DisplayHandle()
        data, metadata = self._picture()
        self._still.display(data, metadata=metadata, raw=True)

    def _redraw_soon(self) -> None:
        if self._still:
            self._redraw.request()

    def _update_still(self) -> None:
        with self._drawing:
            if self._still and self.comm:
                data, metadata = self._picture()
                self._still.update(data, metadata=metadata, raw=True)
                if self._may_have_reloaded():
                    still = {"widget": self.model_id, "data": data, "metadata": metadata}
                    self.send({"type": "still", **still})
