"""A seat's view on its way to a kernel. It travels as plain data, not in the core's layout."""

from functools import cache
from typing import Any, NamedTuple

import msgspec

from ...drawing.artwork import Artwork, world_artwork
from ...engine import events
from ...engine.board import Board, restored_board, stored_board
from ...engine.game import View
from ...engine.map_file import StoredBoard
from ...engine.opening import check_setup
from ...engine.position import frozen_in, position_of
from ...engine.public_state import setting_of
from ...engine.rebuilding import KnownPosition, rebuilt
from ...engine.rules import Rules
from ...engine.setting import Setting
from ...engine.view import observation_of
from ..memo import remembers_last
from ..messages import Json

_EVENTS = {kind.__name__: kind for kind in events.Event.__subclasses__()}


class Observed(NamedTuple):
    """What the referee gives a seat's presenter or bot."""

    view: View
    is_stalemate: bool = False


class _Setting(msgspec.Struct):
    board: StoredBoard  # without its artwork, which comes with the snapshot
    rules: Rules
    choose_defense: list[int]


class ViewMessage(msgspec.Struct, tag="view"):
    at: int
    seat: int
    is_owed: bool  # whether this kernel is to move for the seat
    position: Any
    events: list[tuple[str, Any]]  # since the last message about this seat
    setting: _Setting | None  # only in the first of a game or a connection


def view_message(view: View, at: int, is_owed: bool, events_told: int | None) -> ViewMessage:
    seen, has_secrets = observation_of(view), setting_of(view).has_secrets
    known = (
        view.hands
        if has_secrets
        else [view.hand if s == view.me else None for s in range(view.seats)]
    )
    hands = [
        size if hand is None else hand for hand, size in zip(known, view.hand_sizes, strict=True)
    ]
    position = msgspec.to_builtins(
        position_of(view, hands, seen.known_memory() if has_secrets else None)
    )
    if setting_of(view).has_blanks:
        position["standing"] = view.standing
    fresh = [(type(each).__name__, each) for each in seen.events(events_told or 0)]
    setting = None
    if events_told is None:
        setting = _Setting(stored_board(view.board), view.rules, list(view.choose_defense))
    return ViewMessage(at, view.me, is_owed, position, fresh, setting)


@remembers_last
def _drawn(board: StoredBoard, artwork: Json) -> Board:
    drawing = msgspec.convert(artwork, Artwork)
    own = None if drawing == world_artwork() else drawing
    return restored_board(msgspec.structs.replace(board, artwork=own))


class ViewReader:
    """Rebuilds one seat's views in one game."""

    def __init__(self, setting: _Setting, artwork: Json) -> None:
        self._setting, self.board = setting, _drawn(setting.board, artwork)
        self._told: list[events.Event] = []
        self._game: Setting | None = None

    def view(self, message: ViewMessage) -> View:
        rules, known = self._setting.rules, msgspec.convert(message.position, KnownPosition)
        self._told += [_event(_EVENTS[kind], fields) for kind, fields in message.events]
        if not self._game:
            seats = check_setup(len(known.hands), rules, self.board)
            self._game = Setting(self.board, rules, seats, frozen_in(known, rules, self.board))
        defenders = self._setting.choose_defense
        return View(rebuilt(known, self._game, defenders, message.seat, self._told))


@cache
def _with_blanks(kind: type[events.Event]) -> Any:
    """Fog leaves None in fields whose types do not allow it."""
    fields = [(field.name, field.type | None) for field in msgspec.structs.fields(kind)]
    return msgspec.defstruct(kind.__name__, fields)


def _event(kind: type[events.Event], fields: Json) -> events.Event:
    return kind(*msgspec.structs.astuple(msgspec.convert(fields, _with_blanks(kind))))
