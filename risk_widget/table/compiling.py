"""What a page is told while code that its game needs is being compiled."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from ..bots.base import Bot
from ..bots.compiling import Compilation, compilation_for, compilations
from ..engine.board import Board

REPORT_DELAY = 0.5  # seconds
_What = Literal["rules", "bots", "hints"]


class Compiling(TypedDict):
    what: _What
    share: float


def progress(what: _What, part: Compilation) -> Compiling:
    return {"what": what, "share": round(part.share_done, 2)}


def compiling_bots(bots: Iterable[Bot], board: Board) -> Compiling | None:
    parts = (compilation_for(bot, board) for bot in bots)
    return next((progress("bots", part) for part in parts if part.is_busy), None)


def compiling_display(bots: Iterable[Bot], board: Board) -> Compiling | None:
    """The first part that is not ready: the rules, the bots that play, or the search for hints."""
    parts = compilations(board)
    if parts.rules.is_busy:
        return progress("rules", parts.rules)
    if (shown := compiling_bots(bots, board)) or not parts.search.is_busy:
        return shown
    return progress("hints", parts.search)
