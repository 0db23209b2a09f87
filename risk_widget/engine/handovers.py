"""Who played each seat: its name, and the moments at which it passed to a bot or back."""

from collections.abc import Sequence
from typing import NamedTuple

from ..inputs import MAX_NAME_LENGTH

YOU, STAND_IN = "You", "Stand-in"


class Handover(NamedTuple):
    step: int  # the number of actions played before it
    seat: int
    to_bot: bool


def has_stand_in(handovers: Sequence[Handover], seat: int, step: int) -> bool:
    """Whether a bot had the seat for the action that follows `step`."""
    earlier = [each.to_bot for each in handovers if each.seat == seat and each.step <= step]
    return bool(earlier and earlier[-1])


def names_at(names: Sequence[str], handovers: Sequence[Handover], step: int) -> list[str]:
    return [
        (STAND_IN if name == YOU else f"{STAND_IN} for {name}")
        if has_stand_in(handovers, seat, step)
        else name
        for seat, name in enumerate(names)
    ]


def distinct_names(lineup: Sequence[str]) -> tuple[str, ...]:
    """A bot that has several seats is told apart by the seat's number."""
    return tuple(
        name if lineup.count(name) == 1 else f"{name[: MAX_NAME_LENGTH - 2]} {seat}"
        for seat, name in enumerate(lineup)
    )
