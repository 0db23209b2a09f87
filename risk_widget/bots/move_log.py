"""The moves of a fast game. Events cost more than moves, so they are worked out only when read."""

import weakref
import zlib
from collections.abc import Callable

import msgspec

from ..engine.events import Event
from ..engine.observation import Observation
from ..engine.state import GameState
from .core.playout import NO_MOVE

MOVE_WIDTH = len(NO_MOVE)


def packed(numbers: list[int]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(numbers), 1)


def replayed(opening: GameState, packed_moves: bytes, steps: int | None = None) -> GameState:
    """An opening played on with the moves of a fast game. Its own dice repeat that game's."""
    state, numbers = opening.copy(), msgspec.msgpack.decode(zlib.decompress(packed_moves))
    for _ in range(len(numbers) // MOVE_WIDTH if steps is None else steps):
        _make_next(state, numbers)
    return state


def _make_next(state: GameState, numbers: list[int]) -> None:
    first = MOVE_WIDTH * len(state.moves)
    kind, a, b, c, d = numbers[first : first + MOVE_WIDTH]
    state.make((kind, a, b, c, d))


class LazyHistory(list[Event]):
    """A seat's events. It keeps no secret alive."""

    def __init__(self, histories: "Histories", seat: int) -> None:
        self._histories, self.seat, self.lengths = weakref.ref(histories), seat, [0]

    def until(self, step: int) -> list[Event]:
        if step >= len(self.lengths) and (histories := self._histories()):
            histories.catch_up()
        return self[: self.lengths[step]]


class LazyObservation(Observation):
    """Its `length` is a number of moves."""

    told: LazyHistory

    def events(self, first: int = 0) -> list[Event]:
        return self.told.until(self.length)[first:]


class Histories:
    """Fills the seats' histories by playing the moves again."""

    def __init__(self, opening: GameState, moves_so_far: Callable[[], list[int]]) -> None:
        self._opening, self._moves_so_far = opening, moves_so_far
        self._state: GameState | None = None
        self._histories: list[weakref.ref[LazyHistory]] = []

    def of(self, seat: int) -> LazyHistory:
        history = LazyHistory(self, seat)
        self._histories.append(weakref.ref(history))
        return history

    def catch_up(self) -> None:
        """Fill those that someone still holds."""
        held = [history for ref in self._histories if (history := ref()) is not None]
        if not held:
            return
        state = self._state = self._state or self._opening.restarted(self._opening.memory)
        numbers = self._moves_so_far()
        while MOVE_WIDTH * len(state.moves) < len(numbers):
            _make_next(state, numbers)
            for history in held:
                history += state.told[history.seat][len(history) :]
                history.lengths.append(len(history))
