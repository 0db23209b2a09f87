"""Failures that happen away from any cell, and so are shown at the table."""

import re
import traceback
from collections.abc import Callable

from .messages import Failure

_LONGEST_TRACEBACK = 8000


class Failures:
    """The one on show. One that has been dismissed stays away when it happens again."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.shown: Failure | None = None
        self.on_change, self._dismissed = on_change, set[str]()

    def report(self, title: str, error: BaseException | None = None) -> None:
        kind, detail = re.sub(r"round \d+", "", title) + type(error).__name__, ""
        if error is not None:
            title = f"{title} {traceback.format_exception_only(error)[0].strip()[:300]}"
            detail = "".join(traceback.format_exception(error))[-_LONGEST_TRACEBACK:]
        if kind not in self._dismissed:
            self.shown = {"kind": kind, "title": title, "detail": detail}
            self.on_change()

    def dismiss(self) -> None:
        if self.shown:
            self._dismissed.add(self.shown["kind"])
        self.shown = None
        self.on_change()

    def forget_all(self) -> None:
        self.shown, self._dismissed = None, set()
