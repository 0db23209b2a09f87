"""What a room is asked, and what it tells. docs/hosting.md describes the conversation."""

from typing import Annotated, Literal, NotRequired, Self, TypedDict

import msgspec

from ..engine.actions import AnyAction
from ..engine.map_file import MAX_BYTES, StoredBoard
from ..engine.rules import MAX_SEATS, Rules
from ..table.compiling import Compiling
from ..table.messages import (
    Goodbye,
    Hello,
    Json,
    Ping,
    Play,
    Read,
    Request,
    Resign,
    TakeDefaults,
    Undo,
)
from ..table.risk.messages import AboutReview, Odds, SeatNumber, Update
from .timers import Timer

LONGEST_CHAT = 500
CREDITS_A_SECOND, MOST_CREDITS = 200, 400  # a socket's rate, in what `cost` counts
NO_GAME = "There is no game at this link. It is incomplete, or has expired"
CALLED_OFF = "The host has called this game off"
NEEDS_UPGRADE = "This game needs a newer risk-widget. Reload the page, or upgrade the package"
FETCHES_FILES = "files"  # in a socket's query, since an older broker would refuse it in a Join
KNOWS_MODES = "modes"  # likewise
MOST_LISTED = 100  # games in a browser's list
PART_BYTES = 45_000  # of a map file. In base64 they fit in a message.
_MOST_PARTS = -(-MAX_BYTES // PART_BYTES)
SECRET = "[A-Za-z0-9_-]{22,64}"  # 22 characters hold 128 bits

Secret = Annotated[str, msgspec.Meta(pattern=rf"\A{SECRET}\Z")]


class Settings(msgspec.Struct):
    """A room's games. One with a start time is a club game."""

    rules: Rules
    board: StoredBoard | None  # a small one to begin with. A room keeps its map apart.
    level: str  # of the broker's own bot
    bots: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MAX_SEATS - 1)]  # their names
    starts_at: Annotated[float, msgspec.Meta(ge=0, lt=2**40)] | None = None
    timer: Timer = None


class NewRoom(msgspec.Struct):
    host_key: str
    settings: Settings
    guests: Annotated[list[tuple[Secret, str]], msgspec.Meta(max_length=MAX_SEATS - 1)] = []


class Join(Request):
    """The first message. A visitor makes up its own `key`, and is known by it from then on."""

    invite: Secret
    key: Secret
    name: str | None = None
    color: str | None = None
    wants_views: bool = False
    is_program: bool = False
    bot_key: Secret | None = None  # known to the host's kernel and not to its page
    new_room: NewRoom | None = msgspec.field(default=None, name="founding")

    def for_returning(self) -> Self:
        """Without what made the room, so that a room which has gone is not made again."""
        return msgspec.structs.replace(self, new_room=None)


class ListGames(Read):
    """In place of `Join`: how these games stand, each given by its invite and a key."""

    games: Annotated[list[tuple[Secret, Secret]], msgspec.Meta(max_length=MOST_LISTED)]


class SetRules(Request):
    """Change a lobby's game. It has a seat for each of `bots`, besides the host's."""

    rules: Rules
    bots: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MAX_SEATS - 1)]
    timer: Timer


class Notify(Request):
    """Email this address whenever the seat's turn comes. None stops that."""

    address: Annotated[str, msgspec.Meta(max_length=320)] | None


class Share(Request):
    """Open this room to the local network, or close it."""

    host_key: str
    network: bool


class MapPart(Request):
    number: Annotated[int, msgspec.Meta(ge=0, lt=_MOST_PARTS)]
    content: Annotated[bytes, msgspec.Meta(max_length=PART_BYTES)]


class SetMap(Request):
    """Put the map file whose parts have been sent in the lobby."""

    parts: Annotated[int, msgspec.Meta(ge=1, le=_MOST_PARTS)]


class BotPlay(Request):
    at: int
    action: AnyAction


class Introduce(Request):
    name: str | None = None
    color: str | None = None


class Chat(Request):
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_CHAT)]


class Unseat(Request):
    seat: SeatNumber


class Sit(Request):
    """Move to an open seat in the lobby, and so to its team."""

    seat: SeatNumber


class Start(Request):
    pass


class Cancel(Request):
    pass


class Replace(Request):
    """Hand an overdue seat to a bot."""

    seat: SeatNumber


class Reclaim(Request):
    pass


class Rematch(Request):
    pass


class Download(Read):
    pass


ToReferee = Hello | Goodbye | Ping | Play | Undo | Resign | TakeDefaults | Odds
ToLobby = Sit | Unseat | Start | Cancel
ToRoom = ToLobby | Introduce | Chat | Replace | Reclaim | Rematch | Download | Notify
_FromHost = SetRules | Share | MapPart | SetMap | BotPlay
ToBroker = ToReferee | ToRoom | Join | ListGames | _FromHost | AboutReview
_CHEAP = Play | Undo | Odds | BotPlay | Ping


def cost(request: object) -> int:
    if isinstance(request, Download | ListGames | Notify | SetRules) or getattr(
        request, "in_full", False
    ):
        return 50
    return 1 if isinstance(request, _CHEAP) else 2 if isinstance(request, MapPart) else 10


class ChatMessage(msgspec.Struct):
    number: int
    seat: int | None
    name: str  # empty when the room itself speaks
    text: str


class RoomSeat(TypedDict):
    name: str
    color: str | None
    is_taken: bool  # by a person, or by a guest's bot
    is_present: bool
    is_program: bool
    is_away: bool
    has_resigned: bool
    wants_rematch: bool
    style: NotRequired[str | None]  # of a bot that has one


class SharedRoomDisplay(TypedDict):
    started: bool
    games: int  # that have begun
    is_starting: NotRequired[bool]  # as soon as the rules are compiled for its map
    seats: list[RoomSeat]
    watchers: int  # how many spectators, for a page of release 3f841b9
    spectators: list[str]
    guests_may_start: bool
    compiling: Compiling | None
    rules: Json  # as in a position
    preset: NotRequired[tuple[str, str] | None]  # its title and its sentence
    timer: NotRequired[Timer]
    deadline: NotRequired[float | None]  # of the turn
    paused_at: NotRequired[float | None]  # when its timer stopped for a defender
    can_mail: NotRequired[bool]
    starts_at: float | None  # of a club game
    address: str | None  # where the broker is reached from afar
    network: bool
    host_is_silent: bool
    overdue: int | None  # the seat that can be handed to a bot
    seconds_to_defend: float | None
    has_record: bool


class RoomDisplay(SharedRoomDisplay):
    me: int | None
    my_name: str | None  # a spectator's
    is_removed: bool  # whether the host has taken this visitor's seat away
    now: NotRequired[float]  # by the broker's clock, if there is a deadline
    email: NotRequired[str]  # to which this seat's reminders go
    has_mail_failed: NotRequired[bool]


class ListedGame(TypedDict):
    invite: str
    stage: Literal["lobby", "playing", "over"]
    names: list[str]
    me: str | None
    rules: Json
    round: int | None
    to_move: str | None
    is_waiting: bool  # for this player
    deadline: float | None


class GameList(TypedDict):
    type: Literal["games"]
    games: list[ListedGame]
    now: float


class RoomUpdate(Update):
    compiling: Compiling | None
    room: NotRequired[RoomDisplay]
    chat: NotRequired[list[ChatMessage]]
    board_file: NotRequired[str]  # in place of `board`: the key by which it is fetched
    build: NotRequired[str]  # in a snapshot: which version of the guest's page goes with it
