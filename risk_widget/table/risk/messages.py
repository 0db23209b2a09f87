"""What a page asks about a game of Risk, and what it is shown of one."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

import msgspec

from ...drawing.artwork import Artwork
from ...engine.actions import Assault
from ...engine.pieces import Card, Continent
from ...engine.public_state import Phase
from ...engine.rules import MAX_SEATS
from ...inputs import MAX_ARMIES
from ...odds.standard import MOST_ATTACK_DICE
from ..messages import Frame, Json, Query, Read, Text

Line = tuple[int | None, str]  # of the log: a seat, or None for a heading, and a sentence
SeatNumber = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)]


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


class AskOutline(Read):
    """Of the finished game, to open its review. The answer is None until it is at hand."""


class AskStep(Read):
    step: Annotated[int, msgspec.Meta(ge=0)]
    eyes: SeatNumber | None = None


class AskReview(Read):
    """It is asked again for as long as the answer is busy."""

    seat: SeatNumber


AboutReview = AskOutline | AskStep | AskReview


class ListModes(Read):
    pass


class ModeChoice(msgspec.Struct):
    """What a page has chosen for a game."""

    rules: Json  # as `stored_rules` has them
    seats: int


class CheckMode(Read):
    """It is refused with the reason, if no game can be played so."""

    mode: ModeChoice


class Preset(TypedDict):
    title: str
    sentence: str
    rules: Json
    seats: list[int]  # with which it can be played


class ModeList(TypedDict):
    presets: list[Preset]
    defaults: Json
    rules: NotRequired[Json]  # of the table's next game
    players: NotRequired[Sequence[str | None]]  # its people, with None for a bot between them


class BoardDisplay(TypedDict):
    artwork: Artwork
    continents: dict[str, Continent]
    name: NotRequired[str]  # a broker of release 3f841b9 gives none


class Seat(TypedDict):
    name: str
    territories: int | None  # these have None for what fog hides
    armies: int | None
    income: int | None
    cards: int
    unplaced: int | None
    is_out: NotRequired[bool]  # only in the modes, where the territories may not show it
    misses: NotRequired[int]


class Position(TypedDict):
    """As plain data, it is also `table.position`."""

    round: int
    phase: Phase
    turn: int
    to_move: int
    winner: int | None
    stalemate: bool
    owner: dict[str, int | None]
    armies: dict[str, int | None]  # None in the fog, and 0 where nobody is
    reserve: int | None
    neutral_reserve: int | None
    battle: Assault | None
    conquered: bool
    holders: dict[str, int | None]
    deck: int
    next_set: int | None
    rules: Json  # the six classic options, and any other that is not at its default
    seats: list[Seat]
    frozen: NotRequired[Sequence[str]]
    capitals: NotRequired[dict[str, int]]


class Roll(TypedDict):
    """The last roll of an attack, with the losses of all its rolls. A balanced blitz has none."""

    attack: Sequence[int]
    defense: Sequence[int]
    won: list[bool]  # for each pair, whether the attacker won it
    attacker: int
    defender: int | None
    rolls: int
    lost: int
    beaten: int
    conquered: bool


class Move(TypedDict):
    kind: Literal["place", "claim", "scatter", "trade", "attack", "occupy", "fortify"]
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


class GoalPart(TypedDict):
    label: str
    have: NotRequired[int]
    need: NotRequired[int]
    land: NotRequired[Sequence[str]]  # that is left to take


class GoalDisplay(TypedDict):
    title: str
    text: str
    parts: list[GoalPart]


class AlliedHand(TypedDict):
    seat: int
    cards: Sequence[Card]


class Drawn(TypedDict):
    position: Position
    move: Move | None
    log: LogPart
    hand: Sequence[Card]
    luck: list[Luck]  # by seat
    goal: NotRequired[GoalDisplay]
    allies: NotRequired[list[AlliedHand]]
    missions: NotRequired[list[str]]  # every seat's, once the game is over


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
    capitals: NotRequired[Sequence[str]]  # that can be picked
    must_trade: NotRequired[bool]
    income: NotRequired[list[tuple[str, int]]]
    sources: NotRequired[dict[str, Source]]
    reachable: NotRequired[Sequence[str]]
    least: NotRequired[int]
    most: NotRequired[int]
    chance: NotRequired[float]
    most_dice: NotRequired[int]  # of the defender
    keep: NotRequired[int]  # the armies that the attacker keeps at home


class RiskFrame(Frame, Drawn):
    pass


class Screen(TypedDict):
    players: Sequence[int]  # the seats of the people who share it
    next: int | None  # the one for whom it waits to be uncovered


class Update(TypedDict):
    type: Literal["update"]
    board: NotRequired[BoardDisplay]  # only in a snapshot, which has all that a page needs
    frames: list[RiskFrame]
    prompt: Prompt | None
    abandoned: bool
    screen: NotRequired[Screen]


class Sketch(TypedDict):
    """A plan, as the map shows it."""

    places: list[tuple[str, int]]
    attacks: list[tuple[str, str]]
    fortify: list[tuple[str, str, int]]


class Hint(Sketch):
    text: str
    chances: NotRequired[Sequence[float]]


class Moment(TypedDict):
    step: int
    round: int
    chances: Sequence[float]
    has_stand_in: bool  # whether a bot then had the seat under review


class Mistake(TypedDict):
    step: int
    round: int
    loss: float
    reason: str
    played: Hint
    better: Hint


class Review(TypedDict):
    """Of a replay: under way, done or failed."""

    is_busy: NotRequired[Literal[True]]
    progress: NotRequired[float | None]  # None before it has begun
    compiling: NotRequired[float]  # the share of the search that has been compiled
    moments: NotRequired[list[Moment]]
    mistakes: NotRequired[list[Mistake]]
    dice: NotRequired[Sequence[float]]
    error: NotRequired[str]


class ReplayStep(TypedDict):
    step: int
    position: Position
    move: Move | None
    log: LogPart
    goal: GoalDisplay | None


class ReplayOutline(TypedDict):
    names: Sequence[str]
    last_step: int
    turn_steps: list[int]


class SavedReplay(TypedDict):
    """What a page without a kernel holds."""

    outline: ReplayOutline
    views: list[str]  # the packed steps of the whole board, and of each seat that has secrets
    step: int
    seat: int
    eyes: int | None
    review: Review | None
