"""The games that have been played, as they are kept and sent between processes."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ...inputs import shown

UNFINISHED, NO_PLACE = -1, 0

Rows = NDArray[Any]


class Fault(msgspec.Struct, frozen=True):
    seat: int
    step: int  # the number of moves made before it
    round: int
    phase: str  # or "start"
    error: str
    traceback: str


@cache
def stored_dtype(seats: int) -> np.dtype[Any]:
    """Checkpoints store these bytes, so a change needs a new version there."""
    return np.dtype(
        [
            ("game", "<i4"),
            ("seed", "<i8"),
            ("lineup", "<i2", seats),
            ("first", "i1"),
            ("winner", "i1"),  # a seat, or UNFINISHED
            ("rounds", "<i4"),
            ("turns", "<i4", seats),
            ("seconds", "<f4", seats),
        ]
    )


@cache
def places_dtype(seats: int) -> np.dtype[Any]:
    """Checkpoints store these too, apart from the rest, since the earliest have none."""
    return np.dtype([("game", "<i4"), ("places", "i1", seats)])


@cache
def row_dtype(seats: int) -> np.dtype[Any]:
    """A game. Its places count from 1, or are all NO_PLACE."""
    return np.dtype([*stored_dtype(seats).descr, places_dtype(seats).descr[-1]])


def winning_seats(rows: Rows, sides: int) -> NDArray[np.bool_]:
    """[game, seat]. A team's seats all share its win."""
    winner, seats = rows["winner"][:, None], np.arange(rows["lineup"].shape[1], dtype=np.int8)
    return np.asarray((winner != UNFINISHED) & (winner % sides == seats % sides))


class PlayedGames(NamedTuple):
    """Whole deals, in the order of their games' numbers."""

    rows: Rows
    moves: dict[int, bytes]  # of the games that would be slow or impossible to play again
    faults: dict[int, list[Fault]]

    def row(self, game: int) -> Any:
        index = bisect_left(self.rows["game"], game)
        if index == len(self.rows) or self.rows["game"][index] != game:
            raise ValueError(f"There is no game {shown(game)}: results.games.index has the numbers")
        return self.rows[index]

    def between(self, first: int, end: int) -> "PlayedGames":
        """Of those rows."""
        rows = self.rows[first:end]
        numbers = rows["game"].tolist()
        moves = {game: self.moves[game] for game in numbers if game in self.moves}
        return PlayedGames(rows, moves, {n: self.faults[n] for n in numbers if n in self.faults})

    def parts(self, games: int) -> Iterator["PlayedGames"]:
        return (self.between(first, first + games) for first in range(0, len(self.rows), games))

    def before(self, game: int) -> "PlayedGames":
        return PlayedGames(
            self.rows[: bisect_left(self.rows["game"], game)],
            {number: moves for number, moves in self.moves.items() if number < game},
            {number: faults for number, faults in self.faults.items() if number < game},
        )


def merged(parts: Sequence[PlayedGames], seats: int) -> PlayedGames:
    """A game that is there twice, as when two kernels shared a checkpoint, counts once."""
    rows = np.concatenate([np.empty(0, row_dtype(seats)), *(played.rows for played in parts)])
    if (np.diff(rows["game"]) <= 0).any():
        rows = rows[np.unique(rows["game"], return_index=True)[1]]
    earliest_last = parts[::-1]
    return PlayedGames(
        rows,
        {game: moves for played in earliest_last for game, moves in played.moves.items()},
        {game: faults for played in earliest_last for game, faults in played.faults.items()},
    )
