"""The moves of a bout. Events cost more than moves, so they are worked out only when read."""

import weakref
import zlib
from collections.abc import Callable

import msgspec

from ..engine.events import Event
from ..engine.game import Game
from ..engine.view import View
from .core.playout import NO_MOVE

MOVE_WIDTH = len(NO_MOVE)


def packed(numbers: list[int]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(numbers), 1)


def replayed(opening: Game, packed_moves: bytes, steps: int | None = None) -> Game:
    """A game played on with the moves of a bout. Its own dice repeat the bout's."""
    game, numbers = opening.copy(), msgspec.msgpack.decode(zlib.decompress(packed_moves))
    for _ in range(len(numbers) // MOVE_WIDTH if steps is None else steps):
        _make_next(game, numbers)
    return game


def _make_next(game: Game, numbers: list[int]) -> None:
    first = MOVE_WIDTH * len(game._moves)
    kind, a, b, c, d = numbers[first : first + MOVE_WIDTH]
    game._make((kind, a, b, c, d), None)


class Chronicle(list[Event]):
    """A seat's history. It keeps no secret alive."""

    def __init__(self, narrator: "Narrator", seat: int) -> None:
        self._narrator, self.seat, self.lengths = weakref.ref(narrator), seat, [0]

    def until(self, step: int) -> list[Event]:
        if step >= len(self.lengths) and (narrator := self._narrator()):
            narrator.catch_up()
        return self[: self.lengths[step]]


class BoutView(View):
    """A view whose `_told_count` is a number of moves."""

    __slots__ = ()
    _told: Chronicle

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(self._told.until(self._told_count))


class Narrator:
    """Fills the seats' chronicles by playing the moves again."""

    def __init__(self, opening: Game, moves_so_far: Callable[[], list[int]]) -> None:
        self._opening, self._moves_so_far = opening, moves_so_far
        self._game: Game | None = None
        self._chronicles: list[weakref.ref[Chronicle]] = []

    def chronicle(self, seat: int) -> Chronicle:
        chronicle = Chronicle(self, seat)
        self._chronicles.append(weakref.ref(chronicle))
        return chronicle

    def catch_up(self) -> None:
        """Tell the chronicles that someone still holds."""
        held = [chronicle for ref in self._chronicles if (chronicle := ref()) is not None]
        if not held:
            return
        game = self._game = self._game or self._opening._restarted(self._opening._memory)
        numbers = self._moves_so_far()
        while MOVE_WIDTH * len(game._moves) < len(numbers):
            _make_next(game, numbers)
            for chronicle in held:
                chronicle += game._told[chronicle.seat][len(chronicle) :]
                chronicle.lengths.append(len(chronicle))
