"""Which seat a visitor takes, and under what name and color."""

from . import messages
from .roster import HOST, Roster, Seat, digest
from .visitor import Visitor, Visitors

MOST_SPECTATORS, MOST_SOCKETS_A_SEAT = 50, 10
_REMOVALS_KEPT = 100


def admit(roster: Roster, visitors: Visitors, join: messages.Join, is_lobby: bool) -> Visitor:
    """To their own seat, or in a lobby to an open one. Anyone else watches."""
    key, spectators = digest(join.key), visitors.spectators
    seat = roster.seat_of(key)
    may_sit = is_lobby and key not in roster.removed
    if seat is None and may_sit and (seat := roster.seat_of(None)) is not None:
        name = roster.free_name(join.name or f"Guest {seat}")
        color = join.color and roster.checked_color(join.color, None)
        roster.seats[seat] = Seat(key, name, color)
    most = MOST_SPECTATORS if seat is None else MOST_SOCKETS_A_SEAT
    if sum(each.seat == seat for each in visitors) >= most:
        what = "spectators" if seat is None else "connections to one seat"
        raise ValueError(f"This room is full: it takes {most} {what}")
    plays_bots = join.bot_key is not None and digest(join.bot_key) == roster.bot_key
    name = spectators.get(key) or roster.free_name(
        join.name or "Spectator", list(spectators.values())
    )
    visitors.add(visitor := Visitor(join, seat, name, plays_bots))
    if seat is not None and join.wants_views:  # a kernel has nobody to ask for a color
        roster.seats[seat].color = roster.seats[seat].color or roster.free_color()
    return visitor


def rename_spectator(roster: Roster, visitors: Visitors, key: str, name: str) -> None:
    others = [each for other, each in visitors.spectators.items() if other != key]
    name = roster.checked_name(name, None, others)
    for each in visitors:
        each.name = name if each.key == key else each.name


def introduce(roster: Roster, number: int, name: str | None, color: str | None) -> None:
    seat = roster.seats[number]
    seat.name, seat.color = (
        seat.name if name is None else roster.checked_name(name, seat),
        seat.color if color is None else roster.checked_color(color, seat),
    )


def change_seats(roster: Roster, visitors: Visitors, old: int, new: int) -> None:
    seats = roster.seats
    if new != old and (new >= len(seats) or seats[new].key):
        raise ValueError("That seat is not open")
    seats[old], seats[new] = seats[new], seats[old]
    for each in visitors:
        if each.seat == old:
            each.seat, each.seats = new, (new,)


def unseat(roster: Roster, visitors: Visitors, seat: int) -> None:
    """Its guest watches from then on."""
    if not HOST < seat < len(roster.seats) or roster.is_club:
        raise ValueError("That seat cannot be opened")
    guest, roster.seats[seat] = roster.seats[seat], Seat()
    if guest.key:
        roster.removed = [*roster.removed, guest.key][-_REMOVALS_KEPT:]
    for each in visitors:
        if each.seat == seat:
            each.seat, each.seats, each.name = None, (), guest.name
