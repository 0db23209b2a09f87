"""What the dice lab and the battle board have in common: all that they show is one trait."""

from typing import Any

import msgspec
import traitlets

from ..drawing.sheet import Sheet
from ..inputs import named
from ..table.messages import Json
from .base import Picture, Widget


class Panel(Widget):
    """js/widget_shell.js is its other half."""

    _shown = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        names = [*self._settings(), "layout"]
        super().__init__(**{named(key, names, "setting"): value for key, value in traits.items()})

    @classmethod
    def _settings(cls) -> list[str]:
        return list(cls.class_traits(setting=True))

    def _display(self) -> Json:
        raise NotImplementedError

    def _sheet(self, shown: Json) -> Sheet:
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
