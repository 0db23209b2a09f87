"""What a page is told while code that its game needs is being compiled."""

from collections.abc import Iterable

from ..bots.base import Bot
from ..bots.compiling import RULES, SEARCH, compilation_for
from .risk.positions import Json

REPORT_DELAY = 0.5  # seconds


def compiling_display(bots: Iterable[Bot]) -> Json | None:
    """The first part that is not ready: the rules, the bots that play, or the search for hints."""
    for_bots = [("bots", compilation_for(bot)) for bot in bots]
    for what, part in ("rules", RULES), *for_bots, ("hints", SEARCH):
        if part.is_busy:
            return {"what": what, "share": round(part.share_done, 2)}
    return None
