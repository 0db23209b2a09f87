"""What a campaign's referee is asked, and what it tells."""

from typing import Annotated, Any, Literal, TypedDict

import msgspec

from ...arms import StandingOrders
from ..messages import Frame, Json, Play, Query, Request, Text, Undo

MOST_PICKED = 2000
Power = Literal["USSR", "Germany", "UK", "Japan", "USA"]
OrderName = Literal["Move", "Ship", "Fire", "Raid"]
Kind = Literal["troops", "cargo", "ship", "plane", "gun"]


class AskReach(Query):
    """Where these pieces can go, and which of them can go to each place."""

    pieces: Annotated[list[int], msgspec.Meta(min_length=1, max_length=MOST_PICKED)]
    order: OrderName
    transport: int | None = None


class AskBattleOdds(Query):
    """Of the battle that is being fought, `losing` or `aiming` tries out an answer.

    In the combat move, `order` tries out one more order.
    """

    place: Text
    losing: dict[str, int] | None = None
    aiming: list[int] | None = None
    order: Any = None


class TakeBack(Request):
    """Some of the phase's orders, by their `steps`."""

    at: int
    steps: Annotated[list[Annotated[int, msgspec.Meta(ge=0)]], msgspec.Meta(max_length=MOST_PICKED)]


class SetStandingOrders(Request):
    power: Power
    orders: StandingOrders | None


class SetSeat(Request):
    """Take a power, hand it to a bot, or leave it open for someone else."""

    power: Power
    player: Literal["me", "bot", "open"]
    name: Text = ""


ToCampaign = Play | Undo | TakeBack | AskReach | AskBattleOdds | SetStandingOrders | SetSeat


class PowerDisplay(TypedDict):
    name: Power
    team: str
    treasury: int
    income: int
    has_capital: bool
    developments: list[str]


class PlannedBattle(TypedDict):
    place: str
    kind: Literal["battle", "raid", "capture"]
    key: int  # changes when its odds do
    note: str
    is_ready: bool  # to be fought now


class CampaignPosition(TypedDict):
    round: int
    power: int  # the seat whose turn it is
    phase: Literal[
        "research", "purchase", "combat_move", "combat", "noncombat_move", "placement", "over"
    ]
    to_move: int | None
    winner: str | None
    owner: dict[str, int | None]
    armies: dict[str, list[tuple[int, str, int]]]  # by place: seats, types and numbers
    powers: list[PowerDisplay]
    purchases: dict[str, int]
    arrows: list[tuple[str, str, bool]]  # this turn's steps, and whether each is a line of fire
    battles: list[PlannedBattle]


class TurnReport(TypedDict):
    seat: int  # in whose turn it happened
    place: str | None
    title: str
    detail: str
    is_capture: bool


class CampaignFrame(Frame):
    position: CampaignPosition
    log: list[tuple[int | None, str]]
    reports: list[TurnReport]  # of this turn and the four before it
    fight: Json | None  # that is being fought, as the battle board has it
    last_fight: Json | None  # that has ended in this turn


class Group(TypedDict):
    """Pieces in one place that are alike, and can still be given an order."""

    unit: str
    ids: list[int]
    note: str
    kind: Kind
    orders: list[OrderName]


class GivenOrder(TypedDict):
    steps: list[int]
    way: str
    units: str


class CampaignPrompt(TypedDict, total=False):
    can_undo: bool
    prices: dict[str, int]
    most_complexes: int
    most_placed: int | None  # by all of the power's complexes, or None for any number
    research_price: int  # of a die, while research is open
    groups: dict[str, list[Group]]
    transports: list[tuple[int, str]]
    orders: list[GivenOrder]
    airborne: list[str]  # a place for each plane that has yet to find somewhere to land
    sites: dict[str, dict[str, int]]  # by type: how many each place can take
    room: dict[str, int]  # of all types together, in the territories whose complexes have a limit


class CampaignSeat(TypedDict):
    name: str
    player: Literal["me", "other", "bot", "open"]
    is_present: bool
    may_change: bool  # whether this viewer may give the seat to someone else
    orders: StandingOrders | None  # if it is this viewer's


class PlaceDisplay(TypedDict):
    path: str
    at: tuple[float, float]
    value: int | None  # None for a sea zone
    neighbors: list[str]


class CampaignBoard(TypedDict):
    size: tuple[float, float]
    scenery: str
    canals: dict[str, tuple[float, float]]
    places: dict[str, PlaceDisplay]
    capitals: list[str]
    colors: dict[str, str]
    units: Json  # as the battle board has them
    types: list[str]  # that can be bought
    usual_losses: list[str]  # the types that a defender can lose, in the usual order
    unlimited: list[str]  # the types that take up none of a complex's room
    axis_goal: int
    neutral_fee: int
    expansion: bool


class CampaignUpdate(TypedDict, total=False):
    type: Literal["update"]
    frames: list[CampaignFrame]
    prompt: CampaignPrompt | None  # for the power that has to act
    board: CampaignBoard
    seats: list[CampaignSeat]
    abandoned: bool
