"""How far an entry point's compilation has come, in this process or in another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from numba.core import event

HELPERS: set[Callable[..., Any]] = set()  # every function that is marked `compiled`
_SHARE_OF_HELPERS = 0.8  # of the time. The rest is one last step, which makes the machine code.
_translated: dict[bool, set[Callable[..., Any]]] = {False: set(), True: set()}  # by `is_wide`


def _called_by(function: Any, found: set[Any]) -> set[Any]:
    names = function.__code__.co_names
    used = [function.__globals__.get(name) for name in names]
    used += [vars(each).get(name) for each in used if type(each) is ModuleType for name in names]
    for each in used:
        if isinstance(each, FunctionType) and each in HELPERS and each not in found:
            found.add(each)
            _called_by(each, found)
    return found


class CompileProgress(event.Listener):  # type: ignore[misc]
    """Counts the helpers that have been compiled. Other processes read it from a file."""

    def __init__(
        self, function: Callable[..., Any], is_wide: bool, file: Callable[[], Path | None]
    ) -> None:
        self._function, self._file, self._translated = function, file, _translated[is_wide]
        self._needed: set[Any] = set()
        self._share: float | None = None

    @property
    def share(self) -> float:
        with suppress(OSError, ValueError):
            if self._share is None and (file := self._file()):
                return float(file.read_text())
        return self._share or 0.0

    @contextmanager
    def followed(self) -> Iterator[None]:
        self._needed = _called_by(self._function, {self._function})
        try:
            with event.install_listener("numba:compile", self):
                yield
        finally:
            with suppress(OSError):
                if self._share is not None and (file := self._file()):
                    file.unlink()
            self._share = None

    def on_start(self, _event: Any) -> None:
        pass

    def on_end(self, ended: Any) -> None:
        self._translated.add(ended.data["dispatcher"].py_func)
        self._share = _SHARE_OF_HELPERS * len(self._needed & self._translated) / len(self._needed)
        with suppress(OSError):
            if file := self._file():
                file.write_text(f"{self._share:.3f}")
