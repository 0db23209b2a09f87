"""What can be asked of a room. docs/hosting.md describes the conversation."""

from typing import Annotated

import msgspec

from ..engine.actions import AnyAction
from ..engine.core.layout import MAX_SEATS
from ..engine.record import StoredBoard
from ..engine.rules import Rules
from ..table.requests import Goodbye, Hello, Odds, Play, Request, Resign, Undo

LONGEST_CHAT = 500
NO_GAME = "There is no game at this link. It is incomplete, or has expired"
CALLED_OFF = "The host has called this game off"
SECRET = "[A-Za-z0-9_-]{22,64}"  # 22 characters hold 128 bits

Secret = Annotated[str, msgspec.Meta(pattern=rf"\A{SECRET}\Z")]
SeatNumber = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)]


class Settings(msgspec.Struct):
    """A room's games. One with a start time is a club game."""

    rules: Rules
    board: StoredBoard
    level: str  # of the broker's own bot
    bots: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MAX_SEATS - 1)]  # their names
    starts_at: Annotated[float, msgspec.Meta(ge=0, lt=2**40)] | None = None


class Founding(msgspec.Struct):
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
    founding: Founding | None = None


class Ping(Request):
    pass


class Share(Request):
    """Open this room to the local network, or close it."""

    host_key: str
    network: bool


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


class Download(Request):
    pass


FromPage = (
    Hello
    | Goodbye
    | Play
    | Undo
    | Odds
    | Resign
    | Introduce
    | Chat
    | Unseat
    | Start
    | Cancel
    | Replace
    | Reclaim
    | Rematch
    | Download
)
Message = FromPage | Join | Ping | Share | BotPlay
