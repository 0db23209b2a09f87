"""All that a visitor is ever told, built from the fields that it may see."""

from collections.abc import Iterator
from dataclasses import asdict

from ..table.risk.positions import Json, board_display
from .room import Room, Visitor
from .shared import Change
from .views import Glimpse, glimpse_of


def room_display(room: Room, address: str | None, compiling: Json | None) -> Json:
    """What is the same for every visitor. `address` is where the broker is reached from afar."""
    roster, table, settings = room.roster, room.table, room.roster.settings
    is_defending = table and table.game.phase == "defend"
    return {
        "started": table is not None,
        "games": roster.games,
        "seats": [
            {
                "name": seat.name,
                "color": seat.color,
                "is_taken": seat.key is not None,
                "is_present": room.is_present(number),
                "is_program": room.is_program(number),
                "is_away": seat.is_away,
                "has_resigned": seat.has_resigned,
                "wants_rematch": seat.wants_rematch,
            }
            for number, seat in enumerate(roster.seats)
        ],
        "watchers": len(room.spectators),
        "spectators": sorted(room.spectators.values()),
        "guests_may_start": room.guests_may_start,
        "compiling": compiling,
        "rules": asdict(settings.rules),
        "starts_at": settings.starts_at,
        "address": address,
        "network": roster.network,
        "host_is_silent": room.host_is_silent,
        "overdue": table.game.to_move if table and room.is_overdue else None,
        "seconds_to_defend": room.patience.defender - room.waited if is_defending else None,
        "has_record": bool(room.last_record or (table and table.is_over)),
    }


def snapshot(room: Room, visitor: Visitor, shared: Json) -> Json:
    """All that a page needs to start from. It alone has a board."""
    frames = [room.table.frame(visitor.seat)] if room.table else []
    return {**_update(room, visitor, shared, frames, 0), "board": board_display(room.board)}


def _update(room: Room, visitor: Visitor, shared: Json, frames: list[Json], told: int) -> Json:
    table, chat = room.table, room.roster.chat
    return {
        "type": "update",
        "frames": frames,
        "prompt": table.prompt(visitor.seat) if table else None,
        "compiling": shared["compiling"],
        "abandoned": bool(table and table.is_abandoned),
        "room": {
            **shared,
            "me": visitor.seat,
            "my_name": visitor.name if visitor.seat is None else None,
            "is_removed": visitor.key in room.roster.removed,
        },
        "chat": chat[max(0, told - chat[0].number) :] if chat else [],
    }


def news(
    room: Room, visitor: Visitor, shared: Json, changes: list[Change], is_new: bool
) -> Iterator[Json | Glimpse]:
    """The messages that bring a visitor up to date."""
    table, chat = room.table, room.roster.chat
    is_new |= visitor.table is not table
    if is_new:
        visitor.table, visitor.events_told = table, {}
    if table and visitor.wants_views and visitor.seat is not None:
        yield _glimpse(room, visitor, visitor.seat, bool(table.prompt(visitor.seat)["asks"]))
    if visitor.plays_bots and (seat := room.owed_by_host) is not None:
        yield _glimpse(room, visitor, seat, is_owed=True)
    if is_new:
        yield snapshot(room, visitor, shared)
    else:
        frames = [table.frame(visitor.seat, change) for change in changes] if table else []
        yield _update(room, visitor, shared, frames, visitor.remarks_told)
    visitor.remarks_told = chat[-1].number + 1 if chat else 0


def _glimpse(room: Room, visitor: Visitor, seat: int, is_owed: bool) -> Glimpse:
    assert room.table
    view, told = room.table.game.view(seat), visitor.events_told.get(seat)
    was_undone = told is not None and told > view._told_count
    visitor.events_told[seat] = view._told_count
    return glimpse_of(view, room.table.number, is_owed, None if was_undone else told)
