"""What every widget has: requests from its page, and a picture for the saved notebook."""

import threading
import uuid
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets
from IPython.display import DisplayHandle, display

from ..frontend import stylesheet
from ..scheduling import Debouncer, Scheduler, default_scheduler
from ..table.messages import Goodbye, Hello, Json, Ping, Request
from ..table.router import Router

Picture = tuple[Json, Json]  # Jupyter's display data and metadata
_Presence = Hello | Goodbye | Ping

_PICTURE_DELAY = 1.0


@cache
def _slow_down_restoring() -> object:
    """Keeps a model whose code a reloaded page has to fetch before its widgets count as restored.

    ipywidgets polls two seconds for a model and does not look a last time. If a busy page restores
    them all in one step at that moment, it shows "model not found" for good.
    """
    return ipywidgets.ButtonStyle()


class Widget(anywidget.AnyWidget):
    """Shows itself twice: live, and as a picture that the stylesheet hides beside the live one."""

    _css = stylesheet()
    _comm_id = traitlets.Unicode().tag(sync=True)  # by which js/loader.js finds the model
    _requests: ClassVar[Any]  # a union of request types

    def __init__(self, scheduler: Scheduler | None = None, /, **traits: Any) -> None:
        self._scheduler = scheduler or default_scheduler()
        self._lock = self._scheduler.lock  # a page's messages can come on another thread than cells
        self._router = Router(self._on_bug)
        self._saved_picture: DisplayHandle | None = None
        self._drawing = threading.Lock()
        self._redraw = Debouncer(self._scheduler, _PICTURE_DELAY, self._update_picture)
        _slow_down_restoring()
        comm_id = uuid.uuid4().hex
        super().__init__(model_id=comm_id, _comm_id=comm_id, **traits)
        self.on_msg(self._receive)

    def _receive(self, _widget: object, content: Any, buffers: Sequence[bytes]) -> None:
        """Answer a request, whatever goes wrong: Jupyter shows no error that is raised here."""
        if isinstance(content, dict):
            content = {**content, "buffer": b"".join(buffers)} if buffers else content
            with self._lock:
                self._router.receive(content, self._requests | _Presence, self._route, self._reply)

    def _route(self, request: Request) -> Any:
        return None if isinstance(request, _Presence) else self._serve(request)

    def _serve(self, request: Any) -> Any:
        raise NotImplementedError

    def _reply(self, answer: Json) -> None:
        self.send(answer)

    def _on_bug(self, error: BaseException) -> str:
        is_refusal = isinstance(error, traitlets.TraitError)
        return str(error) if is_refusal else f"Something went wrong: {error!r}"

    def _picture(self) -> Picture:
        raise NotImplementedError

    def _may_have_reloaded(self) -> bool:
        """Whether the page needs the picture too: see js/transport/saved_picture.js."""
        return False

    def _ipython_display_(self) -> None:
        if self.comm and (live := self._repr_mimebundle_()):
            display(live[0], metadata=live[1], raw=True)
        self._saved_picture = self._saved_picture or DisplayHandle()
        data, metadata = self._picture()
        self._saved_picture.display(data, metadata=metadata, raw=True)

    def _redraw_soon(self) -> None:
        if self._saved_picture:
            self._redraw.request()

    def _update_picture(self) -> None:
        with self._drawing:
            if self._saved_picture and self.comm:
                data, metadata = self._picture()
                self._saved_picture.update(data, metadata=metadata, raw=True)
                if self._may_have_reloaded():
                    picture = {"widget": self.model_id, "data": data, "metadata": metadata}
                    self.send({"type": "picture", **picture})
