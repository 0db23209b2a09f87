"""A seat's view on its way to a kernel. It travels as plain data, not in the core's layout."""

from typing import Any, NamedTuple

import msgspec

from ...drawing.artwork import Artwork, world_artwork
from ...engine import events
from ...engine.board import Board, restored_board, stored_board
from ...engine.game import View
from ...engine.map_file import StoredBoard
from ...engine.pieces import Card
from ...engine.position import Position, empty_memory, position_of
from ...engine.record import MOST_STORED_ARMIES
from ...engine.rules import Rules
from ...engine.state import GameState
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


class _Known(Position):
    hands: list[list[Card] | int]
    discards: list[Card]


class ViewMessage(msgspec.Struct, tag="view"):
    at: int
    seat: int
    is_owed: bool  # whether this kernel is to move for the seat
    position: Any
    events: list[tuple[str, Any]]  # since the last message about this seat
    setting: _Setting | None  # only in the first of a game or a connection


def view_message(view: View, at: int, is_owed: bool, events_told: int | None) -> ViewMessage:
    hands = [view.hand if s == view.me else size for s, size in enumerate(view.hand_sizes)]
    fresh = [(type(each).__name__, each) for each in observation_of(view).events(events_told or 0)]
    setting = None
    if events_told is None:
        setting = _Setting(stored_board(view.board), view.rules, list(view.choose_defense))
    return ViewMessage(at, view.me, is_owed, position_of(view, hands), fresh, setting)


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

    def view(self, message: ViewMessage) -> View:
        rules, position = self._setting.rules, msgspec.convert(message.position, _Known)
        self._told += [msgspec.convert(fields, _EVENTS[kind]) for kind, fields in message.events]
        memory = empty_memory(len(position.hands), rules, self.board, self._setting.choose_defense)
        # The others are dealt guesses, which the view leaves out.
        state = GameState.arranged(position, self.board, rules, memory, 0, MOST_STORED_ARMIES)
        state.set_phase(position.phase, position.reserve or 0)
        state.told[message.seat] = self._told
        return View(state.observe(message.seat))
