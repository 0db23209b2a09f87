"""What a page asks about a game of Risk, and what it is shown of one."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

import msgspec

from ...drawing.artwork import Artwork
from ...engine.actions import Assault
from ...engine.pieces import Card, Continent
from ...engine.public_state import Phase
from ...engine.rules import Rules
from ...inputs import MAX_ARMIES
from ...odds.standard import MOST_ATTACK_DICE
from ..messages import Frame, Query, Text

Line = tuple[int | None, str]  # of the log: a seat, or None for a heading, and a sentence


class Odds(Query):
    source: Text
    target: Text
    keep: Annotated[int, msgspec.Meta(ge=1, le=1000 * MAX_ARMIES)]
    in_full: bool = False
    dice: Annotated[int, msgspec.Meta(ge=1, le=MOST_ATTACK_DICE)] = MOST_ATTACK_DICE  # in one roll


class AskHint(Query):
    at: int


class AskChances(Query):
    """Each seat's chance to win."""


class BoardDisplay(TypedDict):
    artwork: Artwork
    continents: dict[str, Continent]
    name: NotRequired[str]  # a broker of release 3f841b9 gives none


class Seat(TypedDict):
    name: str
    territories: int
    armies: int
    income: int
    cards: int
    unplaced: int


class Position(TypedDict):
    """As plain data, it is also `table.position`."""

    round: int
    phase: Phase
    turn: int
    to_move: int
    winner: int | None
    stalemate: bool
    owner: dict[str, int]
    armies: dict[str, int]
    reserve: int
    neutral_reserve: int
    battle: Assault | None
    conquered: bool
    holders: dict[str, int | None]
    deck: int
    next_set: int | None
    rules: Rules
    seats: list[Seat]


class Roll(TypedDict):
    """The last roll of an attack, with the losses of all its rolls."""

    attack: Sequence[int]
    defense: Sequence[int]
    won: list[bool]  # for each pair, whether the attacker won it
    attacker: int
    defender: int
    rolls: int
    lost: int
    beaten: int
    conquered: bool


class Move(TypedDict):
    kind: Literal["place", "scatter", "trade", "attack", "occupy", "fortify"]
    phase: Phase
    seat: int
    source: str | None
    target: str | None
    armies: NotRequired[int]
    cards: NotRequired[Sequence[Card]]
    roll: NotRequired[Roll]


class Luck(TypedDict):
    rolls: int
    armies: float
    percentile: float


class LogPart(TypedDict):
    first: int  # the index from which `lines` replace the page's
    lines: list[Line]


class Drawn(TypedDict):
    position: Position
    move: Move | None
    log: LogPart
    hand: Sequence[Card]
    luck: list[Luck]  # by seat


class CardSet(TypedDict):
    cards: Sequence[Card]
    armies: int
    bonuses: Sequence[str]


class Source(TypedDict):
    dice: int
    most: int
    targets: dict[str, float | None]  # with the chance of a blitz, in the attack phase
    reach: NotRequired[str]  # more targets: a hexadecimal number with a bit for each `reachable`


class Prompt(TypedDict):
    asks: Phase | None
    sets: list[CardSet]  # the best first
    can_undo: bool
    place: NotRequired[dict[str, int]]  # the most armies that each territory can take
    must_trade: NotRequired[bool]
    income: NotRequired[list[tuple[str, int]]]
    sources: NotRequired[dict[str, Source]]
    reachable: NotRequired[Sequence[str]]
    least: NotRequired[int]
    most: NotRequired[int]
    chance: NotRequired[float]
    keep: NotRequired[int]  # the armies that the attacker keeps at home


class RiskFrame(Frame, Drawn):
    pass


class Update(TypedDict):
    type: Literal["update"]
    board: NotRequired[BoardDisplay]  # only in a snapshot, which has all that a page needs
    frames: list[RiskFrame]
    prompt: Prompt | None
    abandoned: bool


class Sketch(TypedDict):
    """A plan, as the map shows it."""

    places: list[tuple[str, int]]
    attacks: list[tuple[str, str]]
    fortify: list[tuple[str, str, int]]


class Hint(Sketch):
    text: str
    chances: NotRequired[Sequence[float]]
