"""What a room tells a visitor: the referee's update for it, the seats and the chat."""

from collections.abc import Iterator
from typing import cast

import msgspec

from ..bots.styles import STYLE_OF_NAME
from ..engine.rules import stored_rules
from ..engine.view import observation_of
from ..frontend import build
from ..table.compiling import Compiling
from ..table.memo import remembers_last
from ..table.messages import Json
from ..table.referee import Referee
from ..table.risk.game import RiskGame
from ..table.risk.presets import preset_in_words
from ..table.risk.views import ViewMessage, view_message
from .messages import RoomUpdate, SharedRoomDisplay
from .room import Room
from .room_map import inline
from .visitor import Visitor

_IN_A_LOBBY: Json = {"type": "update", "frames": [], "prompt": None, "abandoned": False}


@remembers_last
def _encoded(position: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(position))


def room_display(room: Room, address: str | None, compiling: Compiling | None) -> SharedRoomDisplay:
    """What is the same for every visitor."""
    roster, referee, settings = room.roster, room.referee, room.roster.settings
    is_defending = referee and referee.game.default_action() is not None
    present = {visitor.seat for visitor in room.visitors if not visitor.is_idle}
    programs = {visitor.seat for visitor in room.visitors if visitor.is_program}
    spectators, turn = sorted(room.visitors.spectators.values()), roster.turn
    return {
        "started": referee is not None,
        "games": roster.games,
        "is_starting": room.is_starting,
        "seats": [
            {
                "name": seat.name,
                "color": seat.color,
                "is_taken": seat.key is not None,
                "is_present": number in present,
                "is_program": number in programs,
                "is_away": seat.is_away,
                "has_resigned": seat.has_resigned,
                "wants_rematch": seat.wants_rematch,
                "style": None if seat.key else STYLE_OF_NAME.get(seat.name),
            }
            for number, seat in enumerate(roster.seats)
        ],
        "watchers": len(spectators),
        "spectators": spectators,
        "guests_may_start": room.guests_may_start,
        "compiling": compiling,
        "rules": stored_rules(settings.rules),
        "preset": None if referee else preset_in_words(settings.rules),
        "timer": settings.timer,
        "deadline": turn.deadline if turn else None,
        "paused_at": turn.paused_at if turn else None,
        "can_mail": room.can_mail,
        "starts_at": settings.starts_at,
        "address": address,
        "network": roster.network,
        "host_is_silent": room.host_is_silent,
        "overdue": referee.game.to_move if referee and room.is_overdue else None,
        "seconds_to_defend": room.defender_time - room.waited if is_defending else None,
        "has_record": bool(room.last_record or (referee and referee.is_over)),
    }


def snapshot(room: Room, visitor: Visitor, shared: SharedRoomDisplay) -> RoomUpdate:
    """All that a page needs to start from."""
    update = room.referee.whole_position(visitor) if room.referee else {**_IN_A_LOBBY}
    if visitor.fetches_files:
        update["board_file"] = room.map.drawing.key
    else:
        update["board"] = inline(room.map.drawing)
    return _with_room({**update, "build": build()}, room, visitor, shared, 0)


def _with_room(
    update: Json, room: Room, visitor: Visitor, shared: SharedRoomDisplay, chat_told: int
) -> RoomUpdate:
    chat = room.roster.chat
    update["compiling"] = shared["compiling"]
    update["chat"] = chat[max(0, chat_told - chat[0].number) :] if chat else []
    update["room"] = _own_display(room, visitor, shared)
    if shared.get("deadline"):
        update["room"]["now"] = room.timeouts.now()
    return cast(RoomUpdate, update)


def _own_display(room: Room, visitor: Visitor, shared: SharedRoomDisplay) -> Json:
    own = {
        **shared,
        "me": visitor.seat,
        "my_name": visitor.name if visitor.seat is None else None,
        "is_removed": visitor.key in room.roster.removed,
    }
    if visitor.seat is not None and (wish := room.roster.seats[visitor.seat].subscription):
        own |= {"email": wish.address, "has_mail_failed": wish.has_failed}
    return own


def _has_news(room: Room, visitor: Visitor, shared: SharedRoomDisplay) -> bool:
    """An update with nothing in it would show that a hidden move has been made."""
    told, visitor.room_told = (
        visitor.room_told,
        (_own_display(room, visitor, shared), room.roster.chat),
    )
    owes_move = visitor.plays_bots and room.owed_by_host is not None
    return bool(visitor.needs_snapshot or visitor.frames or owes_move or told != visitor.room_told)


def news(
    room: Room, visitor: Visitor, shared: SharedRoomDisplay
) -> Iterator[RoomUpdate | ViewMessage]:
    """The messages that bring a visitor up to date."""
    referee, chat, seat = room.referee, room.roster.chat, visitor.seat
    if referee and referee.game.has_hidden_moves and not _has_news(room, visitor, shared):
        return
    if visitor.needs_snapshot:
        visitor.frames, visitor.events_told = [], {}
    if referee and visitor.wants_views and seat is not None:
        is_owed = seat == referee.game.to_move and referee.is_person(seat)
        yield _view(referee, visitor, seat, is_owed)
    if referee and visitor.plays_bots and (seat := room.owed_by_host) is not None:
        yield _view(referee, visitor, seat, is_owed=True)
    if visitor.needs_snapshot:
        yield snapshot(room, visitor, shared)
    else:
        update = referee.update(visitor) if referee else {**_IN_A_LOBBY}
        for frame in update["frames"]:
            frame["position"] = _encoded(frame["position"])
        yield _with_room(update, room, visitor, shared, visitor.chat_told)
    visitor.needs_snapshot, visitor.chat_told = False, chat[-1].number + 1 if chat else 0


def _view(referee: Referee[RiskGame], visitor: Visitor, seat: int, is_owed: bool) -> ViewMessage:
    view, _ = referee.game.observe(seat)
    is_retold = view.rules.fog and view.phase == "over"
    told = None if is_retold else visitor.events_told.get(seat)
    visitor.events_told[seat] = observation_of(view).length
    return view_message(view, referee.numbers_of([seat]).number, is_owed, told)
