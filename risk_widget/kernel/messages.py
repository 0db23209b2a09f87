"""What a table's page asks of the kernel itself, and what the kernel adds to each update."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

import msgspec

from ..online.messages import RoomUpdate, ToReferee, ToRoom
from ..online.timers import Timer
from ..table.map_picker import AboutMaps, PickedMap
from ..table.messages import Play, Read, Request, Text, Uncover, Undo
from ..table.risk.messages import (
    AboutReview,
    AskHint,
    CheckMode,
    ListModes,
    ModeChoice,
    Odds,
    SeatNumber,
)


class Poll(Read):
    """For the messages from this one on, in case some have not arrived."""

    serial: int


class NewGame(Request):
    discard: bool = False  # the present game, if it cannot be autosaved
    map: PickedMap | None = None  # in place of the present one
    mode: ModeChoice | None = None  # likewise
    players: list[Text | None] | None = None  # who share the screen. With none, you play alone.


class AskProgress(Read):
    """How far the compiler is, after NewGame, Load or Upload has answered that it must wait."""


class Save(Request):
    name: Text
    overwrite: bool = False


class ListSaves(Read):
    pass


class Load(Request):
    key: Text  # from the answer to ListSaves, or from the offer to resume


class Upload(Request):
    name: Text
    buffer: bytes = b""  # the file, which travels beside the message


class Dismiss(Request):
    what: Text  # "offer", "failure", or a ticket's id


class Invite(Request):
    pass


class Schedule(Request):
    starts_at: Annotated[float, msgspec.Meta(ge=0, lt=2**34)]
    addresses: str
    name: Text
    network: bool


class Rejoin(Request):
    ticket: Text


class Leave(Request):
    pass


class ChooseMap(Request):
    map: PickedMap


class ChooseMode(Request):
    mode: ModeChoice
    timer: Timer


class AllowNetwork(Request):
    network: bool


class SendLetters(Request):
    pass


class Retry(Request):
    """Play the reviewed game on from a step, in one of its seats, against bots."""

    step: Annotated[int, msgspec.Meta(ge=0)]
    seat: SeatNumber


class AskCareer(Read):
    """It is asked again for as long as the answer is busy."""


class ShowPuzzles(Request):
    """In the table's place. It is asked again until the answer is true."""

    seat: SeatNumber | None = None  # whose mistakes in the review they are made from


class HidePuzzles(Request):
    pass


class OpenPuzzle(Request):
    number: int


AboutFiles = Save | ListSaves | Load | Upload
AboutHosting = (
    Invite | Schedule | Rejoin | Leave | ChooseMap | ChooseMode | AllowNetwork | SendLetters
)
_ToCoach = AboutReview | Retry | AskCareer | ShowPuzzles | HidePuzzles
_AboutTable = NewGame | AskProgress | Dismiss | Poll | ListModes | CheckMode | Uncover
ToTable = (
    ToReferee | ToRoom | AboutFiles | AboutHosting | AboutMaps | AskHint | _AboutTable | _ToCoach
)
ToPuzzles = Play | Undo | Odds | AskHint | OpenPuzzle | Poll | Dismiss


class Failure(TypedDict):
    kind: str  # the same each time that it happens
    title: str
    detail: str


class SavedGame(TypedDict):
    key: str
    name: str
    summary: str
    time: float


class TicketOffer(TypedDict):
    id: str
    made_at: float
    starts_at: float | None
    is_finished: bool
    has_banner: bool


class LetterDisplay(TypedDict):
    address: str
    sent: bool
    problem: str | None
    link: str
    draft: str


class Invitation(TypedDict):
    link: str
    own_link: str
    qr: list[str]
    reach: str
    can_share: bool
    can_send: bool
    letters: list[LetterDisplay]


class Wins(TypedDict):
    name: str
    games: int
    wins: int


class CareerDisplay(TypedDict):
    games: int
    rated: int
    rating: int
    margin: int
    levels: dict[str, int]  # the bots' ratings
    suggested: str  # a level
    wins: dict[str, list[Wins]]  # by level, map and mode
    luck: float  # in armies
    trend: list[float | None]  # the chance that a turn gave away, in each recent reviewed game
    is_busy: bool  # with reviews


class VerdictDisplay(TypedDict):
    is_solved: bool
    loss: float
    reason: str


class PuzzleDisplay(TypedDict):
    number: int
    count: int
    task: str
    solved: list[int]
    has_ended: bool
    has_failed: bool  # to be judged
    verdict: VerdictDisplay | None


class Status(TypedDict, total=False):
    """What only the kernel knows."""

    is_busy: bool  # whether another update will come by itself
    failure: Failure | None
    game: int  # counts a solo table's games
    has_moved: bool  # whether the player has begun the solo game
    chances: Sequence[float] | None  # to win, by seat, if they are wanted
    styles: list[str | None]  # of a solo game's bots, by seat
    can_review: bool  # a solo game, or the one that it retries
    puzzle: PuzzleDisplay
    offer: SavedGame | None  # to resume
    tickets: list[TicketOffer]  # online games to return to
    outage: str | None  # why the broker cannot be reached
    is_final: bool  # whether the outage will last
    link: str  # for a host
    invitation: Invitation | None


class TableUpdate(RoomUpdate, Status):
    pass
