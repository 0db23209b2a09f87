"""What each seat is told of an event."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from . import events
from .events import Event

_ON_ONE_TERRITORY = events.Placed, events.BonusPlaced, events.CapitalRevealed
_BETWEEN_TWO = events.Rolled, events.Blitzed, events.Conquered, events.Occupied, events.Fortified


def without_cards(event: Event, confidants: Container[int] = ()) -> Event:
    """For someone who sees only the hands of `confidants`."""
    if type(event) is events.Drew and event.seat not in confidants:
        return events.Drew(event.seat, None)
    if type(event) is events.Eliminated and not (
        event.seat in confidants or event.by in confidants
    ):
        return events.Eliminated(event.seat, event.by, event.card_count, None)
    return event


def through_fog(
    happened: Iterable[Event], confidants: Container[int], seen: Container[str]
) -> Iterable[Event]:
    """`seen` has the territories that were in sight just before an action, or just after it."""
    for event in happened:
        if isinstance(event, _ON_ONE_TERRITORY):
            if event.territory in seen:
                yield event
        elif isinstance(event, _BETWEEN_TWO):
            blanks = {end: None for end in ("source", "target") if getattr(event, end) not in seen}
            if len(blanks) < 2:
                is_anonymous = "target" in blanks and type(event) is events.Conquered
                yield replace(event, **blanks, **{"loser": None} if is_anonymous else {})
        elif isinstance(event, events.TurnBegan | events.Missed) and event.seat not in confidants:
            yield replace(event, income=None)
        else:
            yield event
