"""What happens in a room when nobody acts: games start, and those who are late are passed over."""

import time

from .room import Room

_TIME_IF_GONE = 3  # seconds for a defender who left longer ago than a reload takes


def attend(room: Room) -> bool:
    """Do whatever has come due. Returns whether anything had."""
    if not room.referee:
        return _attend_lobby(room)
    if (seat := room.referee.game.to_move) is None:
        return _attend_rematch(room)
    if room.expire_turn():
        return True
    if room.owed_by_host is not None:
        return _attend_host(room)
    return _attend_defender(room, seat) or _attend_player(room, seat)


def _attend_lobby(room: Room) -> bool:
    seats = enumerate(room.roster.seats)
    have_come = all(each.color and room.visitors.is_present(n) for n, each in seats)
    if room.has_rules and (room.is_starting or (room.roster.is_club and have_come)):
        room.start()
    could_start, room.guests_may_start = room.guests_may_start, room.host_is_overdue
    return room.referee is not None or room.guests_may_start != could_start


def _attend_rematch(room: Room) -> bool:
    seats = enumerate(room.roster.seats)
    wishes = {n: seat.wants_rematch for n, seat in seats if room.is_around(n)}
    is_agreed = any(wishes.values()) and all(
        wishes[n] or room.visitors.is_program(n) for n in wishes
    )
    if is_agreed:
        room.start()
    return is_agreed


def _attend_host(room: Room) -> bool:
    is_gone = not any(visitor.plays_bots for visitor in room.visitors)
    gone_for = time.monotonic() - room.host_left_at if is_gone else 0
    room.host_is_silent = max(room.waited, gone_for) >= room.timeouts.host
    room.host_is_silent |= is_gone and room.roster.is_correspondence
    return room.host_is_silent


def _attend_defender(room: Room, seat: int) -> bool:
    referee, allowed = room.playing(), room.defender_time
    if (default := referee.game.default_action()) is None:
        return False
    if room.visitors.gone_for(seat) >= allowed:
        allowed = min(_TIME_IF_GONE, allowed)
    if is_late := room.waited >= allowed:
        referee.play_for_mover(default)
        room.restart_clock()
    return is_late


def _attend_player(room: Room, seat: int) -> bool:
    """The others may hand an overdue seat to a bot. By correspondence, misses remove it."""
    roster, was_overdue = room.roster, room.is_overdue
    if roster.settings.timer:
        is_slow = roster.seats[seat].has_timed_out and not roster.is_correspondence
    else:
        is_slow = room.waited >= room.timeouts.player
    room.is_overdue = room.playing().is_person(seat) and is_slow
    return room.is_overdue != was_overdue
