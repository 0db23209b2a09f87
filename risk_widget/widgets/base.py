"""The widgets' base classes: requests from a page, and a picture for the saved notebook."""

import sys
import threading
import time
import uuid
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

import anywidget
import ipywidgets
import msgspec
import traitlets
from IPython.display import DisplayHandle, display

from ..drawing.seat_colors import TEAM_COLORS
from ..engine.board import artwork_of
from ..frontend import stylesheet
from ..inputs import named
from ..kernel.connection import Scene
from ..scheduling import Debouncer, Scheduler, default_scheduler, short_time_slices
from ..table.messages import Goodbye, Hello, Json, Ping
from ..table.router import Router

if TYPE_CHECKING:
    from ..drawing.sheet import Sheet

Picture = tuple[Json, Json]  # Jupyter's display data and metadata
_Presence = Hello | Goodbye | Ping

_PICTURE_DELAY, _LONGEST_PICTURE_DELAY = 1.0, 4.0
_DOING = {
    "over": "won",
    "setup": "to set up",
    "capital": "to pick a capital",
    "deferred": "to reinforce",
    "hidden": "to move",
}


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
                self._router.receive(content, self._requests | _Presence, self._serve, self._reply)

    def _serve(self, request: Any) -> Any:
        """One of `_requests`, or a page's Hello, Goodbye or Ping."""
        raise NotImplementedError

    def _reply(self, answer: Json) -> None:
        self.send(msgspec.to_builtins(answer))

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
        if sys.platform == "emscripten":  # with one slow thread, drawing would hold up every click
            return
        self._saved_picture = self._saved_picture or DisplayHandle()
        data, metadata = self._picture()
        self._saved_picture.display(data, metadata=metadata, raw=True)

    def _redraw_soon(self) -> None:
        if self._saved_picture:
            self._redraw.request()

    def _update_picture(self) -> None:
        with self._drawing:
            if self._saved_picture and self.comm:
                began = time.monotonic()
                with short_time_slices():
                    data, metadata = self._picture()
                # Clicks are slower meanwhile, so a large map gets only a tenth of the time.
                rest = 10 * (time.monotonic() - began)
                self._redraw.delay = min(max(_PICTURE_DELAY, rest), _LONGEST_PICTURE_DELAY)
                self._saved_picture.update(data, metadata=metadata, raw=True)
                if self._may_have_reloaded():
                    picture = {"widget": self.model_id, "data": data, "metadata": metadata}
                    self.send({"type": "picture", **picture})


class BoardWidget(Widget):
    """Its saved picture is the position on the map."""

    _board = traitlets.Dict().tag(sync=True)
    position = traitlets.Dict(read_only=True, help="The public state, for observers.")

    def _scene(self) -> Scene | None:
        """What to draw, once there is a position."""
        raise NotImplementedError

    def _picture(self) -> Picture:
        from ..drawing.picture import picture_bundle

        scene = self._scene()
        if not scene:
            return {"text/plain": ""}, {}
        view, names, colors = scene
        colors = TEAM_COLORS.get(view.rules.teams or 0, colors)
        who = " and ".join(names[seat] for seat in view.winners or [view.to_move])
        caption = f"Round {view.round}: {who} {_DOING.get(view.phase, f'to {view.phase}')}"
        if self.position.get("stalemate"):
            caption = f"Round {view.round}: stalemate"
        data, metadata = picture_bundle(view, artwork_of(view.board), names, caption, colors)
        return {**data, "text/plain": caption}, metadata


class Panel(Widget):
    """The dice lab or the battle board. It shows one trait, through js/widget_shell.js."""

    _shown = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        names = [*self._settings(), "layout"]
        super().__init__(**{named(key, names, "setting"): value for key, value in traits.items()})

    @classmethod
    def _settings(cls) -> list[str]:
        return list(cls.class_traits(setting=True))

    def _display(self) -> Json:
        raise NotImplementedError

    def _sheet(self, shown: Json) -> "Sheet":
        """The saved picture, from what the page is told, so that it gives nothing else away."""
        raise NotImplementedError

    def _show(self) -> None:
        with self._lock:
            self._shown = msgspec.json.decode(msgspec.json.encode(self._display()))
        self._redraw_soon()

    def _picture(self) -> Picture:
        return self._sheet(self._shown).bundle()

    def _may_have_reloaded(self) -> bool:
        return True  # a panel's page does not say when it opens
