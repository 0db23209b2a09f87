"""The moves of a fast game. Events cost more than moves, so they are worked out only when read."""

import weakref
import zlib
from collections.abc import Callable, Iterator

import msgspec

from ..engine.core.moves import Move
from ..engine.events import Event
from ..engine.observation import Observation
from ..engine.state import GameState
from .core.seating import MOVE_WIDTH


def packed(numbers: list[int]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(numbers), 1)


def unpacked(packed_moves: bytes) -> list[int]:
    return msgspec.msgpack.decode(zlib.decompress(packed_moves), type=list[int])


def moves_in(numbers: list[int], first: int = 0, end: int | None = None) -> Iterator[Move]:
    for step in range(first, len(numbers) // MOVE_WIDTH if end is None else end):
        kind, a, b, c, d = numbers[MOVE_WIDTH * step : MOVE_WIDTH * (step + 1)]
        yield kind, a, b, c, d


def replayed(opening: GameState, numbers: list[int], steps: int | None = None) -> GameState:
    """An opening played on with the moves of a fast game. Its own dice repeat that game's."""
    state = opening.copy()
    for move in moves_in(numbers, 0, steps):
        state.make(move)
    return state


class LazyHistory(list[Event]):
    """A seat's events. It keeps no secret alive."""

    def __init__(self, histories: "Histories", seat: int, earlier: list[Event]) -> None:
        super().__init__(earlier)
        self._histories, self.seat, self.lengths = weakref.ref(histories), seat, [len(earlier)]

    def until(self, step: int) -> list[Event]:
        if step >= len(self.lengths) and (histories := self._histories()):
            histories.catch_up()
        return self[: self.lengths[step]]

    def after(self, steps: int) -> tuple[list[Event], list[int]]:
        """The events and the lengths that a copy with so many lengths lacks."""
        if histories := self._histories():
            histories.catch_up()
        return self[self.lengths[steps - 1] if steps else 0 :], self.lengths[steps:]


class LazyObservation(Observation):
    """Its `length` is a number of moves."""

    told: LazyHistory

    def events(self, first: int = 0) -> list[Event]:
        return self.told.until(self.length)[first:]

    def newest_events_first(self) -> Iterator[Event]:
        return reversed(self.events())


class Histories:
    """Fills the seats' histories by playing the moves again."""

    def __init__(self, opening: GameState, moves_so_far: Callable[[], list[int]]) -> None:
        self._opening, self._moves_so_far = opening, moves_so_far
        self._state: GameState | None = None
        self._histories: list[weakref.ref[LazyHistory]] = []

    def of(self, seat: int) -> LazyHistory:
        history = LazyHistory(self, seat, self._opening.told[seat])
        self._histories.append(weakref.ref(history))
        return history

    def catch_up(self) -> None:
        """Fill those that someone still holds."""
        if any(ref() is not None for ref in self._histories):
            self.present()

    def present(self) -> GameState:
        """The game so far, with its history. It must not be played on."""
        held = [history for ref in self._histories if (history := ref()) is not None]
        state = self._state = self._state or self._opening.copy()
        for move in moves_in(self._moves_so_far(), len(state.moves) - len(self._opening.moves)):
            state.make(move)
            for history in held:
                history += state.told[history.seat][len(history) :]
                history.lengths.append(len(history))
        return state
