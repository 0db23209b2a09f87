"""Failures that happen away from any cell, and so are shown at the table."""

import re
import traceback

from ..table.risk.positions import Json

_LONGEST_TRACEBACK = 8000


def trouble(title: str, error: BaseException | None = None) -> Json:
    """A problem to show at the table. Its `kind` is the same each time that it happens."""
    kind = re.sub(r"round \d+", "", title) + type(error).__name__
    if error is None:
        return {"kind": kind, "title": title, "detail": ""}
    cause = traceback.format_exception_only(error)[0].strip()[:300]
    detail = "".join(traceback.format_exception(error))[-_LONGEST_TRACEBACK:]
    return {"kind": kind, "title": f"{title} {cause}", "detail": detail}


class Troubles:
    """The problem on show. One that has been dismissed stays away when it happens again."""

    def __init__(self) -> None:
        self.shown: Json | None = None
        self._dismissed: set[str] = set()

    def report(self, problem: Json) -> None:
        if problem["kind"] not in self._dismissed:
            self.shown = problem

    def dismiss(self) -> None:
        if self.shown:
            self._dismissed.add(self.shown["kind"])
        self.shown = None
