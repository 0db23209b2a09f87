"""Who may ask what of a room, and what each request does."""

from typing import Any

from ..engine.errors import IllegalAction
from ..inputs import one_line
from ..table.messages import Play, Query, Request, Resign, TakeDefaults, Undo
from . import mail, messages, seating
from .room import Room
from .roster import HOST, Subscription
from .visitor import Visitor


def serve(room: Room, visitor: Visitor, request: Request) -> Any:
    match request:
        case Play() | Undo():
            _play(room, visitor, request)
        case messages.Notify(address=address):
            _subscribe(room, visitor, address)
        case TakeDefaults(always=always) if not room.referee:
            visitor.takes_defaults = always
        case TakeDefaults() | Query():
            answer = room.playing().serve(visitor, request)
            room.note_progress()
            return answer
        case Resign():
            _resign(room, visitor)
        case messages.BotPlay(at=at, action=action):
            _play_for_host(room, visitor, at, action)
        case messages.Introduce(name=name, color=color):
            _introduce(room, visitor, name, color)
        case messages.Chat(text=text):
            _chat(room, visitor, one_line(text))
        case messages.Sit(seat=seat):
            _sit(room, _seat(visitor), seat)
        case messages.Unseat(seat=seat):
            room.check_hosts_lobby(visitor)
            seating.unseat(room.roster, room.visitors, seat)
        case messages.Start():
            if room.referee or visitor.seat is None or not room.host_is_overdue:
                room.check_hosts_lobby(visitor)
            room.is_starting = True
            if room.has_rules:
                room.start()
        case messages.Replace(seat=seat):
            _replace(room, _seat(visitor), seat)
        case messages.Reclaim():
            room.reclaim(_seat(visitor))
        case messages.Rematch():
            if not room.playing().is_over:
                raise ValueError("A rematch has to wait for the end of this game")
            room.roster.seats[_seat(visitor)].wants_rematch = True
        case messages.Download():
            return room.download().decode()
    return None


def _play(room: Room, visitor: Visitor, request: Play | Undo) -> None:
    room.reclaim(visitor.seat)
    referee = room.playing()
    referee.serve(visitor, request)
    room.clock.note_move(visitor.seat)
    room.note_progress()
    for each in room.visitors if isinstance(request, Undo) else ():
        told = each.events_told.items()  # some of that may no longer be the history
        each.events_told = {s: n for s, n in told if n <= len(referee.game.state.told[s])}


def _subscribe(room: Room, visitor: Visitor, address: str | None) -> None:
    seat = room.roster.seats[_seat(visitor)]
    if address is not None and not room.can_mail:
        raise ValueError(
            "A game with so short a timer sends no email"
            if mail.is_set_up()
            else f"This server sends no email, since it was started without {mail.SMTP}"
        )
    if address is None:
        seat.subscription = None
    else:
        seat.subscription = Subscription(mail.mailbox(address).addr_spec, visitor.secrets)


def _seat(visitor: Visitor) -> int:
    if visitor.seat is None:
        raise IllegalAction("You are watching this game, and have no seat")
    return visitor.seat


def _play_for_host(room: Room, visitor: Visitor, at: int, action: Any) -> None:
    if not visitor.plays_bots:
        raise IllegalAction("Only the host's kernel plays the bots")
    room.host_returns()
    room.playing().check_number(at)
    if room.owed_by_host is None:
        raise IllegalAction("It is not a move of the host's bots")
    room.play_bot(at, action)


def _introduce(room: Room, visitor: Visitor, name: str | None, color: str | None) -> None:
    if visitor.seat is None:
        seating.rename_spectator(room.roster, room.visitors, visitor.key, name or "")
    elif room.referee:
        raise ValueError("Names and colors are settled once the game has started")
    else:
        seating.introduce(room.roster, visitor.seat, name, color)


def _chat(room: Room, visitor: Visitor, text: str) -> None:
    if not text:
        raise ValueError("The message is empty")
    seat = visitor.seat
    name = f"{visitor.name} (watching)" if seat is None else room.roster.seats[seat].name
    room.roster.say(text, seat, name)


def _sit(room: Room, old: int, new: int) -> None:
    if room.referee or old == HOST:
        raise ValueError("Only a guest can change seats, and only in the lobby")
    seating.change_seats(room.roster, room.visitors, old, new)


def _resign(room: Room, visitor: Visitor) -> None:
    referee, number = room.playing(), _seat(visitor)
    referee.serve(visitor, Resign())
    seat = room.roster.seats[number]
    seat.has_resigned, seat.is_away = True, False
    room.announce(number, f"{seat.name} resigned, and a bot plays on.")


def _replace(room: Room, asker: int, seat: int) -> None:
    if not room.is_overdue or seat != room.playing().game.to_move or seat == asker:
        raise ValueError("A seat can be handed to a bot only while it keeps the others waiting")
    seats = room.roster.seats
    seats[seat].is_away = True
    room.playing().hand_over(seat, to_bot=True)
    room.announce(seat, f"{seats[asker].name} handed {seats[seat].name}'s seat to a bot.")
