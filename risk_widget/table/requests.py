"""What a page can ask of a table. Each request has an id, and each gets one answer."""

from typing import Annotated

import msgspec

from ..engine.actions import AnyAction
from ..inputs import MAX_ARMIES
from ..odds.standard import MOST_ATTACK_DICE

_Text = Annotated[str, msgspec.Meta(max_length=1000)]


class Request(msgspec.Struct, tag=True, forbid_unknown_fields=True):
    id: _Text


class Hello(Request, omit_defaults=True):
    """A view has opened, and needs everything."""

    view: _Text
    origin: _Text | None = None  # by which the browser reached Jupyter
    zone: _Text | None = None  # the browser's time zone
    visitor: _Text | None = None  # a secret that the browser keeps for this page


class Goodbye(Request):
    view: _Text


class Play(Request):
    at: int  # the number of the position that it answers
    action: AnyAction


class Undo(Request):
    at: int


class Odds(Request):
    source: _Text
    target: _Text
    keep: Annotated[int, msgspec.Meta(ge=1, le=1000 * MAX_ARMIES)]
    in_full: bool = False
    dice: Annotated[int, msgspec.Meta(ge=1, le=MOST_ATTACK_DICE)] = MOST_ATTACK_DICE  # in one roll


class Hint(Request):
    at: int


class NewGame(Request):
    discard: bool = False  # the present game, if it cannot be autosaved


class Resign(Request):
    pass


class Save(Request):
    name: _Text
    overwrite: bool = False


class ListSaves(Request):
    pass


class Load(Request):
    key: _Text  # from the answer to ListSaves, or from the offer to resume


class Upload(Request):
    """The file itself comes as the message's buffer."""

    name: _Text


class Invite(Request):
    pass


class Schedule(Request):
    starts_at: Annotated[float, msgspec.Meta(ge=0, lt=2**34)]
    addresses: str
    name: _Text
    network: bool


class Rejoin(Request):
    ticket: _Text


class Dismiss(Request):
    what: _Text  # "offer", "trouble", or a ticket's id


AnyRequest = (
    Hello
    | Goodbye
    | Play
    | Undo
    | Odds
    | Hint
    | NewGame
    | Resign
    | Save
    | ListSaves
    | Load
    | Upload
    | Invite
    | Schedule
    | Rejoin
    | Dismiss
)
