"""Who was on each side of a game's rolls."""

from collections.abc import Mapping, Sequence

from ..odds.seat_luck import SeatRoll
from .events import Conquered, Event, Rolled


def seat_rolls(events: Sequence[Event], owner_after: Mapping[str, int]) -> list[SeatRoll]:
    owner, rolls = dict(owner_after), []
    for event in reversed(events):
        if isinstance(event, Conquered):
            owner[event.target] = event.loser
        elif isinstance(event, Rolled):
            sides = owner[event.source], owner[event.target]
            rolls.append(SeatRoll(*sides, event.attack, event.defense))
    return rolls[::-1]
