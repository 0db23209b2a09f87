"""What a table's page asks of the kernel itself, and what the kernel adds to each update."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

import msgspec

from ..online.messages import RoomUpdate, ToReferee, ToRoom
from ..online.timers import Timer
from ..table.map_picker import AboutMaps, PickedMap
from ..table.messages import Read, Request, Text, Uncover
from ..table.risk.messages import AskHint, CheckMode, Hint, ListModes, ModeChoice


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


AboutFiles = Save | ListSaves | Load | Upload
AboutHosting = (
    Invite | Schedule | Rejoin | Leave | ChooseMap | ChooseMode | AllowNetwork | SendLetters
)
_AboutTable = NewGame | AskProgress | Dismiss | Poll | ListModes | CheckMode | Uncover
ToTable = ToReferee | ToRoom | AboutFiles | AboutHosting | AboutMaps | AskHint | _AboutTable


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


class Status(TypedDict, total=False):
    """What only the kernel knows."""

    is_busy: bool  # whether another update will come by itself
    failure: Failure | None
    game: int  # counts a solo table's games
    has_moved: bool  # whether the player has begun the solo game
    chances: Sequence[float] | None  # to win, by seat, if they are wanted
    offer: SavedGame | None  # to resume
    tickets: list[TicketOffer]  # online games to return to
    outage: str | None  # why the broker cannot be reached
    is_final: bool  # whether the outage will last
    link: str  # for a host
    invitation: Invitation | None


class TableUpdate(RoomUpdate, Status):
    pass


class Moment(TypedDict):
    step: int
    round: int
    chances: Sequence[float]


class Mistake(TypedDict):
    step: int
    round: int
    loss: float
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
