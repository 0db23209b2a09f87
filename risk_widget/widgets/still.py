"""The picture that a widget leaves in a saved notebook. See js/transport/saved_picture.js."""

import threading
import uuid
from functools import cache
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import DisplayHandle, display

from ..frontend import stylesheet
from ..scheduling import Later

_PICTURE_DELAY = 1.0


@cache
def _slow_down_restoring() -> object:
    """Keeps a model whose code a reloaded page has to fetch before its widgets count as restored.

    ipywidgets polls two seconds for a model and does not look a last time. If a busy page restores
    them all in one step at that moment, it shows "model not found" for good.
    """
    return ipywidgets.ButtonStyle()


class StillWidget(anywidget.AnyWidget):
    """Shows itself twice: live, and as a picture that stays in the saved notebook.

    The stylesheet hides the picture while the live widget is on the page.
    """

    _css = stylesheet()
    _comm_id = traitlets.Unicode().tag(sync=True)  # by which js/loader.js finds the model

    def __init__(self, **traits: Any) -> None:
        self._still: DisplayHandle | None = None
        _slow_down_restoring()
        self._drawing = threading.Lock()
        self._redraw = Later(_PICTURE_DELAY, self._update_still)
        comm_id = uuid.uuid4().hex
        super().__init__(model_id=comm_id, _comm_id=comm_id, **traits)

    def _picture(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What is on show, as Jupyter's display data and metadata."""
        raise NotImplementedError

    def _may_have_reloaded(self) -> bool:
        """Whether the page needs the picture too: see js/transport/saved_picture.js."""
        return False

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
