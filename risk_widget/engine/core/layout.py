"""What the core keeps in memory: one record for the game and one for the board.

The records come in two sizes, for up to 64 territories and for up to 256. See `Layout`.
"""

from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np

from .records import WIDE_BITS, WIDE_SET, Record

MAX_SEATS = 8
# Owners besides the seats, which index `State.held` from its end. Only a view has HIDDEN land.
NEUTRAL, NOBODY, HIDDEN = -1, -2, -3
OWNERS = MAX_SEATS + 3
NONE = -1

INFANTRY, CAVALRY, ARTILLERY, WILD = range(4)

# UNSEEN is a rival's turn under fog, and only a view has it.
SETUP, REINFORCE, ATTACK, DEFEND, OCCUPY, FORTIFY, OVER, CLAIM, CAPITAL, DEFERRED, UNSEEN = range(
    11
)

WORLD, MISSIONS, CAPITALS, FORTRESS, PERCENT = range(5)  # goals

# The columns of a mission. With a TARGET, the rest is what remains if that cannot be met.
# EACH is the armies on each of COUNT territories, and 0 in a mission that is unknown.
TARGET, COUNT, EACH, OTHERS, FIRST_CONTINENT = range(5)
MISSION_COLUMNS = FIRST_CONTINENT + 3
MAX_MISSIONS = 60

MOST_DICE, MOST_FACES = 3, 100  # a side, and a die
LISTED_SETS = 128
TABLED_ATTACKERS, TABLED_DEFENDERS, TABLED_OUTCOMES = 100, 10, 12_000  # of balanced blitzes

# The chance step that the game is waiting for.
NO_CHANCE, ROLL, DRAW, SCATTER, BALANCED = range(5)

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
    """A game. Seats know all that comes before `hands`, unless `sight.conceal` takes it away."""

    seats: int
    sides: int  # the number of teams, or else of seats. A seat's side is its remainder by this.
    goal: int
    needed: int  # to win: territories, or rivals' capitals
    any_elimination: int
    round_limit: int  # or 0
    scores_armies: int
    fog: int
    through_allies: int
    has_neutral: int
    claims: int
    fair_deal: int
    has_cards: int
    fixed_cards: int
    set_cap: int
    adjacent_fortify: int
    most_fortifications: int  # in a turn
    most_attack_dice: int
    most_defense_dice: int
    balanced_limit: int  # the most defenders against whom a blitz is balanced, or 0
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
    fortifications: int  # this turn
    standing: int  # the seats that are not out, one bit each
    misses: PerSeat  # turns in a row
    deferred: PerSeat  # the income of those turns
    capital: PerSeat  # or NONE

    source: int
    target: int
    attack_dice: int
    defense_dice: int
    blitz_keep: int  # 0 for a single roll
    awaits: int

    held: Annotated[Ints, SET, OWNERS]  # each owner's set of territories
    fortresses: Set  # the capitals, where they defend and pay as such
    owner: PerTerritory
    armies: PerTerritory
    hand_size: PerSeat
    discards: CardCounts

    hands: Annotated[Grid, np.int8, MAX_SEATS, CARDS]
    missions: Annotated[Grid, np.int64, MAX_SEATS, MISSION_COLUMNS]
    # By side, of each territory as fog closed over it. It has no armies if that never happened.
    last_owner: Annotated[Grid, np.int8, MAX_SEATS, TERRITORIES]
    last_armies: Annotated[Grid, np.int16, MAX_SEATS, TERRITORIES]
    last_round: Annotated[Grid, np.int16, MAX_SEATS, TERRITORIES]

    deck: CardCounts
    dice_stream: Stream
    deck_stream: Stream
    journal_size: int
    journal: Annotated[Grid, np.int64, JOURNAL_ROWS, JOURNAL_COLUMNS]


class DiceData:
    """The dice in use. A first index of 2 is for the attacker's die and the defender's."""

    are_even: int  # whether both dice have six values that are equally likely
    tie_edge: int  # what the attacker adds to every die
    top_edge: int  # and besides that to the highest
    faces: Annotated[Grid, np.int64, 2, MOST_FACES + 1]  # by rank, from 1
    below: Annotated[Grid, np.int64, 2, MOST_FACES + 1]  # the words that give this rank or less
    # The chance of each loss to the attacker, by both sides' numbers of dice
    losses: Annotated[Any, np.float64, MOST_DICE + 1, MOST_DICE + 1, MOST_DICE + 1]
    cost: Annotated[Any, np.float64, 2]  # attackers lost for a defender, and for one in a fortress
    # For each small balanced blitz: its first outcome, and where its chances start, or 0
    tabled: Annotated[Any, np.int16, 2, TABLED_ATTACKERS + 1, TABLED_DEFENDERS + 1, 2]
    chances: Annotated[Any, np.float64, TABLED_OUTCOMES]


class BoardData:
    """What stays the same throughout a game. Frozen land has no borders and no continent."""

    territories: int
    playable: Set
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
    set_values: Annotated[Ints, np.int64, LISTED_SETS]
    later_step: int  # by which the values rise after those
    mission_count: int
    missions: Annotated[Grid, np.int64, MAX_MISSIONS, MISSION_COLUMNS]
    dice: DiceData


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
        self.no_chance = bytes(self.state_dtype.itemsize - self.byte["deck"])

    def state_in(self, memory: bytearray | memoryview) -> Boxed[State]:
        """The state that lives in `memory`."""
        return cast(Boxed[State], np.frombuffer(memory, self.state_dtype))

    def held_by(self, words: "memoryview[int]", seat: int) -> int:
        """A seat's set, from the words of a state."""
        return self.set_in(words, "held", seat % OWNERS)

    def set_in(self, words: "memoryview[int]", field: str, index: int = 0) -> int:
        width = self.territories // 64
        first = self.word[field] + width * index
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
