"""The end of a campaign's log, with each power's losses in a battle on one line."""

from collections import Counter
from collections.abc import Sequence

from ...arms import Event
from ...arms.campaign.board import TURN_ORDER
from ...arms.units import in_words

_EVENTS_SHOWN = 500  # about a round of all five powers


def log_display(events: Sequence[Event]) -> list[tuple[int | None, str]]:
    lines: list[tuple[int | None, str]] = []
    losses: dict[str, tuple[int, Counter[str]]] = {}  # by power: its line, and its units
    battle = None
    # In whole hundreds, so that the page has to start its list afresh only now and then.
    for event in events[max(len(events) - _EVENTS_SHOWN, 0) // 100 * 100 :]:
        seat = TURN_ORDER.index(event.power)
        if event.kind == "loss" and event.place == battle:
            if event.power not in losses:
                losses[event.power] = len(lines), Counter()
                lines.append((seat, ""))
            line, lost = losses[event.power]
            lost.subtract(event.units)
            lines[line] = seat, f"{event.power} lost {in_words(lost)}"
        elif event.text:
            lines.append((None if event.kind == "turn" else seat, event.text))
            if event.kind in ("battle", "turn", "capture"):
                battle, losses = event.place if event.kind == "battle" else None, {}
    return lines
