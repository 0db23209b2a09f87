"""Dealing a class into tables, and what its teacher sees of each."""

import random
from collections.abc import Sequence
from contextlib import suppress

from ..engine.board import Board
from ..engine.rules import Rules
from ..engine.view import observation_of
from .class_messages import Deal, TableOverview
from .classroom import Student
from .messages import Settings
from .room import Room
from .roster import NO_HOST, Roster, Seat, check_rules

_BOTS_LEVEL = "medium"  # a class has beginners, and many tables share the server


def groups_of(students: Sequence[Student], seats: int) -> list[list[Student]]:
    """At random, at as few tables as will do. Their sizes differ by one at most."""
    shuffled, tables = (
        random.SystemRandom().sample(students, len(students)),
        -(-len(students) // seats),
    )
    return [shuffled[table::tables] for table in range(tables)]


def _seats_for(people: int, most: int, rules: Rules, board: Board) -> int:
    """Bots fill a table that is too small to play, or whose teams would be uneven."""
    with suppress(ValueError):
        return check_rules(people, rules, board)
    return most


def table_roster(group: Sequence[Student], deal: Deal, board: Board) -> Roster:
    seats = _seats_for(len(group), deal.seats, deal.rules, board)
    settings = Settings(deal.rules, None, _BOTS_LEVEL, ["Bot"] * (seats - 1), None, deal.timer)
    roster = Roster(settings, NO_HOST, [Seat() for _ in range(seats)])
    for seat, student in zip(roster.seats, group, strict=False):
        seat.key, seat.name = student.key, roster.free_name(student.name)
    return roster


def overview(number: int, invite: str, board: str, room: Room) -> TableOverview:
    assert room.referee
    view, _ = room.referee.game.observe(None)
    standings = observation_of(view).standings()
    return {
        "number": number,
        "invite": invite,
        "board": board,
        "teams": view.rules.teams,
        "round": view.round,
        "to_move": None if room.is_finished else view.to_move,
        "winners": list(view.winners),
        "is_overdue": room.is_overdue,
        "seats": [
            {
                "name": seat.name,
                "color": seat.color,
                "is_present": room.visitors.is_present(n),
                "is_bot": not room.referee.is_person(n),
                "territories": standings.territories[n],
                "armies": standings.armies[n],
            }
            for n, seat in enumerate(room.roster.seats)
        ],
        "owners": list(view.owner.values()),
    }
