"""What a page is told while code that its game needs is being compiled."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from ..bots.base import Bot
from ..bots.compiling import RULES, SEARCH, compilation_for

REPORT_DELAY = 0.5  # seconds


class Compiling(TypedDict):
    what: Literal["rules", "bots", "hints"]
    share: float


def compiling_bots(bots: Iterable[Bot]) -> Compiling | None:
    busy = next((part for part in map(compilation_for, bots) if part.is_busy), None)
    return {"what": "bots", "share": round(busy.share_done, 2)} if busy else None


def compiling_display(bots: Iterable[Bot]) -> Compiling | None:
    """The first part that is not ready: the rules, the bots that play, or the search for hints."""
    if RULES.is_busy:
        return {"what": "rules", "share": round(RULES.share_done, 2)}
    if (shown := compiling_bots(bots)) or not SEARCH.is_busy:
        return shown
    return {"what": "hints", "share": round(SEARCH.share_done, 2)}
