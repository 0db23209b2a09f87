"""What the core keeps in memory: one record for the game and one for the board."""

from typing import Annotated, Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np

MAX_SEATS = 6
MAX_TERRITORIES = 64  # a set of territories is one 64-bit word
NEUTRAL = -1  # indexes the last entry of `State.held`
NONE = -1

# A territory's card has the territory's number. Wilds share one, so that none can be told apart.
WILD_CARD = MAX_TERRITORIES
CARD_KINDS = WILD_CARD + 1
CARD_SLOTS = 72  # CARD_KINDS, rounded up to whole words
INFANTRY, CAVALRY, ARTILLERY, WILD = range(4)

SETUP, REINFORCE, ATTACK, DEFEND, OCCUPY, FORTIFY, OVER = range(7)

# The chance step that the game is waiting for.
NO_CHANCE, ROLL, DRAW, SCATTER = range(4)

JOURNAL_ROWS = 16
JOURNAL_COLUMNS = 6


class Ints(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class Grid(Protocol):
    def __getitem__(self, index: tuple[int, int], /) -> int: ...
    def __setitem__(self, index: tuple[int, int], value: int, /) -> None: ...


Record_co = TypeVar("Record_co", covariant=True)


class Boxed(Protocol[Record_co]):
    """An array of one record. Numba takes it from Python in 1 µs, and a bare record in 14."""

    def __getitem__(self, index: int, /) -> Record_co: ...


PerSeat = Annotated[Ints, np.int64, MAX_SEATS]
PerTerritory = Annotated[Ints, np.int64, MAX_TERRITORIES]
CardCounts = Annotated[Ints, np.int8, CARD_SLOTS]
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

    held: Annotated[Ints, np.int64, MAX_SEATS + 1]  # each owner's set of territories
    owner: PerTerritory
    armies: PerTerritory
    hand_size: PerSeat
    discards: CardCounts

    hands: Annotated[Grid, np.int8, (MAX_SEATS, CARD_SLOTS)]
    deck: CardCounts
    dice_stream: Stream
    deck_stream: Stream
    journal_size: int
    journal: Annotated[Grid, np.int64, (JOURNAL_ROWS, JOURNAL_COLUMNS)]


class BoardData:
    """A board."""

    territories: int
    continents: int
    near: PerTerritory  # each territory's set of neighbors
    land: PerTerritory  # each continent's set of territories
    bonus: PerTerritory  # by continent
    entrances: PerTerritory  # by continent: how many of its territories border another
    symbol: CardCounts
    wilds: int


_SCALARS = {int: np.int64, float: np.float64}


def record_dtype(record: type) -> np.dtype[Any]:
    fields = [
        (name, _SCALARS[hint]) if hint in _SCALARS else (name, *hint.__metadata__)
        for name, hint in get_type_hints(record, include_extras=True).items()
    ]
    return np.dtype((np.record, np.dtype(fields, align=True)))


STATE_DTYPE = record_dtype(State)
BOARD_DTYPE = record_dtype(BoardData)


def offsets(dtype: np.dtype[Any], unit: int) -> dict[str, int]:
    return {name: field[1] // unit for name, field in (dtype.fields or {}).items()}


# Where each field starts, in bytes and in words: Python reads a buffer faster than a record.
BYTE, WORD = offsets(STATE_DTYPE, 1), offsets(STATE_DTYPE, 8)
PUBLIC_BYTES = BYTE["hands"]


def state_in(memory: bytearray) -> Boxed[State]:
    """The state that lives in `memory`."""
    return cast(Boxed[State], np.frombuffer(memory, STATE_DTYPE))
