"""What the core keeps in memory: one record for the game and one for the board.

The records come in two sizes, for up to 64 territories and for up to 256. See `Layout`.
"""

from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np

from .records import WIDE_BITS, WIDE_SET, Record

MAX_SEATS = 6
NEUTRAL = -1  # indexes the last entry of `State.held`
NONE = -1

INFANTRY, CAVALRY, ARTILLERY, WILD = range(4)

SETUP, REINFORCE, ATTACK, DEFEND, OCCUPY, FORTIFY, OVER = range(7)

# The chance step that the game is waiting for.
NO_CHANCE, ROLL, DRAW, SCATTER = range(4)

JOURNAL_ROWS = 16
JOURNAL_COLUMNS = 6


class Ints(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class Grid(Protocol):
    def __getitem__(self, index: tuple[int, int], /) -> int: ...
    def __setitem__(self, index: tuple[int, int], value: int, /) -> None: ...


Record_co = TypeVar("Record_co", covariant=True)


class Boxed(Protocol[Record_co]):
    """An array of one record. Numba takes it from Python in 1 µs, and a bare record in 14."""

    def __getitem__(self, index: int, /) -> Record_co: ...


# These stand for what a `Layout` decides: a set's type, and two lengths.
SET, TERRITORIES, CARDS = "set", "territories", "cards"

Set = Annotated[int, SET]
PerSeat = Annotated[Ints, np.int64, MAX_SEATS]
PerTerritory = Annotated[Ints, np.int64, TERRITORIES]
SetPerTerritory = Annotated[Ints, SET, TERRITORIES]
# A territory's card has the territory's number. Wilds share one, so that none can be told apart.
CardCounts = Annotated[Ints, np.int8, CARDS]
Stream = Annotated[Ints, np.int64, 4]


class State:
    """A game. Everything before `hands` is public, and is all that a view copies."""

    seats: int
    fixed_cards: int
    adjacent_fortify: int
    trade_on_elimination: int
    min_reinforcements: int
    territory_bonus: int
    chooses_defense: PerSeat

    phase: int
    turn: int  # whose turn it is, and the winner once the game is over
    to_move: int
    first: int
    round_number: int  # a NumPy record has a method called `round`
    reserve: int
    neutral_reserve: int
    unplaced: PerSeat  # in set-up, the reserve included
    neutral_unplaced: PerSeat
    sets_traded: int
    bonus_taken: int
    conquered: int
    just_eliminated: int

    source: int
    target: int
    attack_dice: int
    defense_dice: int
    blitz_keep: int  # 0 for a single roll
    awaits: int

    held: Annotated[Ints, SET, MAX_SEATS + 1]  # each owner's set of territories
    owner: PerTerritory
    armies: PerTerritory
    hand_size: PerSeat
    discards: CardCounts

    hands: Annotated[Grid, np.int8, MAX_SEATS, CARDS]
    deck: CardCounts
    dice_stream: Stream
    deck_stream: Stream
    journal_size: int
    journal: Annotated[Grid, np.int64, JOURNAL_ROWS, JOURNAL_COLUMNS]


class BoardData:
    """A board."""

    territories: int
    continents: int
    bit: SetPerTerritory  # the set of just that territory, or of just that continent
    near: SetPerTerritory  # those that it can attack
    behind: SetPerTerritory  # those that can attack it, which differ only at a one-way border
    home: SetPerTerritory  # the set of its continent, if it has one
    land: SetPerTerritory  # by continent: its territories
    bonus: PerTerritory  # by continent
    gateways: Set  # the territories that can be attacked from outside their continents
    entrances: PerTerritory  # by continent: its number of gateways
    symbol: CardCounts
    wild: int  # the wild cards' number
    wilds: int


def offsets(dtype: np.dtype[Any], unit: int) -> dict[str, int]:
    return {name: field[1] // unit for name, field in (dtype.fields or {}).items()}


class Layout:
    """The records for boards of up to so many territories. The core is compiled once for each.

    Wide sets and longer arrays would slow the classic game severalfold, so it has its own.
    """

    def __init__(self, territories: int) -> None:
        self.territories = self.wild = territories
        self.is_wide = territories > 64
        self.set_dtype = WIDE_SET if self.is_wide else np.dtype(np.int64)
        self.card_slots = territories + 8  # the wilds' slot, rounded up to a whole word
        self.state_dtype = record_dtype(State, self)
        # Where each field starts: Python reads a buffer faster than a record.
        self.byte: dict[str, int] = offsets(self.state_dtype, 1)
        self.word: dict[str, int] = offsets(self.state_dtype, 8)
        self.public_bytes = self.byte["hands"]
        self.no_secrets = bytes(self.state_dtype.itemsize - self.public_bytes)

    def state_in(self, memory: bytearray) -> Boxed[State]:
        """The state that lives in `memory`."""
        return cast(Boxed[State], np.frombuffer(memory, self.state_dtype))

    def held_by(self, words: "memoryview[int]", seat: int) -> int:
        """A seat's set, from the words of a state."""
        width = self.territories // 64
        first = self.word["held"] + width * (seat % (MAX_SEATS + 1))
        return int.from_bytes(words[first : first + width], "little")

    def array_of(self, sets: list[int]) -> Any:
        width = self.set_dtype.itemsize
        return np.frombuffer(b"".join(s.to_bytes(width, "little") for s in sets), self.set_dtype)

    def sets_in(self, array: Any) -> list[int]:
        sets: list[Any] = array.tolist()
        return [int.from_bytes(each, "little") for each in sets] if self.is_wide else sets


@cache
def record_dtype(record: type, layout: Layout | None = None) -> np.dtype[Any]:
    """A record of a class's fields. Only one with sets or arrays by territory needs a layout."""
    meanings: dict[Any, Any] = {int: np.int64, float: np.float64}
    if layout:
        meanings |= {SET: layout.set_dtype, TERRITORIES: layout.territories}
        meanings |= {CARDS: layout.card_slots}
    fields = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        kind, *shape = (meanings.get(part, part) for part in getattr(hint, "__metadata__", [hint]))
        is_record = isinstance(kind, type) and not issubclass(kind, np.generic)
        fields.append((name, record_dtype(kind, layout) if is_record else kind, tuple(shape)))
    return np.dtype((Record, np.dtype(fields, align=True)))


NARROW, WIDE = Layout(64), Layout(WIDE_BITS)
MAX_TERRITORIES = WIDE.territories
# The fields that start at the same word in both.
WORD: dict[str, int] = dict(NARROW.word.items() & WIDE.word.items())
