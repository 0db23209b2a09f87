"""A widget that works out all it shows in the kernel, and answers its page's requests."""

import threading
from typing import Any, ClassVar

import msgspec
import traitlets

from ..drawing.sheet import Sheet
from ..inputs import named
from ..table.risk.positions import Json
from .still import StillWidget

_ANSWERS_KEPT = 50


class Panel(StillWidget):
    """js/widget_shell.js is its other half."""

    _shown = traitlets.Dict().tag(sync=True)
    _requests: ClassVar[Any]  # a union of msgspec types

    def __init__(self, **traits: Any) -> None:
        self._lock = threading.RLock()  # a page's messages can come on another thread than cells
        self._answers: dict[str, Json] = {}
        names = [*self._settings(), "layout"]
        super().__init__(**{named(key, names, "setting"): value for key, value in traits.items()})
        self.on_msg(self._receive)

    @classmethod
    def _settings(cls) -> list[str]:
        return list(cls.class_traits(setting=True))

    def _display(self) -> Json:
        raise NotImplementedError

    def _serve(self, request: Any) -> Json | None:
        raise NotImplementedError

    def _sheet(self, shown: Json) -> Sheet:
        """The still picture, from what the page is told, so that it gives nothing else away."""
        raise NotImplementedError

    def _show(self) -> None:
        with self._lock:
            self._shown = msgspec.json.decode(msgspec.json.encode(self._display()))
        self._redraw_soon()

    def _picture(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._sheet(self._shown).bundle()

    def _may_have_reloaded(self) -> bool:
        return True  # a panel's page does not say when it opens

    def _receive(self, _widget: object, content: Any, _buffers: object) -> None:
        """Answer a request, whatever goes wrong: Jupyter shows no error that is raised here."""
        if not isinstance(content, dict) or not isinstance(key := content.get("id"), str):
            return
        with self._lock:
            if key not in self._answers:  # a page repeats its requests when it reconnects
                self._answers[key] = self._answer(content)
            self.send({"type": "answer", "id": key, **self._answers[key]})
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]

    def _answer(self, content: Json) -> Json:
        if content.get("type") in ("Hello", "Goodbye", "Ping"):
            return {"result": None}
        try:
            return {"result": self._serve(msgspec.convert(content, self._requests))}
        except (ValueError, msgspec.ValidationError, traitlets.TraitError) as error:
            return {"error": str(error)}
        except Exception as error:
            return {"error": f"Something went wrong: {error!r}"}
