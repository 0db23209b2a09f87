"""What any referee is asked, and what it tells. js/messages.js is generated from the messages."""

from typing import Annotated, Any, ClassVar, TypedDict

import msgspec

Json = dict[str, Any]
Text = Annotated[str, msgspec.Meta(max_length=1000)]


class Request(msgspec.Struct, tag=True, forbid_unknown_fields=True, kw_only=True):
    """Each gets one answer. A repeat of one that changes something is not carried out again."""

    id: Text = ""
    only_reads: ClassVar[bool] = False


class Read(Request):
    only_reads = True


class Hello(Read, omit_defaults=True):
    """A page has opened, and needs everything."""

    view: Text  # the page's own id
    origin: Text | None = None  # by which the browser reached Jupyter
    zone: Text | None = None  # the browser's time zone
    visitor: Text | None = None  # a secret that the browser keeps for this page


class Goodbye(Read):
    view: Text


class Ping(Read):
    pass


class Play(Request):
    at: int  # the number of the position that it answers
    action: Any


class Undo(Request):
    at: int


class Resign(Request):
    pass


class Uncover(Request):
    """At one screen, the person whose move it is has it to themselves."""

    seat: int


class TakeDefaults(Request):
    """A standing order for a choice that has a usual answer, such as the defender's dice."""

    always: bool


class Query(Read):
    """A question that the viewer's presenter answers."""


class Frame(TypedDict):
    """One change. The game's presenter adds what is to be drawn."""

    number: int
    seconds: float
    me: int  # the viewer's seat, or 0 if it is `watched`
    watched: bool
    resigned: bool
    by_human: bool  # whether it is the viewer's own doing
    is_live: bool  # whether any person has just made the move
