"""What a class on the broker is asked, and what it tells. docs/hosting.md describes it."""

from typing import Annotated, Literal, TypedDict

import msgspec

from ..engine.rules import MAX_SEATS, Rules
from ..odds.dice import Dice
from ..table.messages import Json, Ping, Request, Text
from .messages import Join, Share
from .timers import Timer

MOST_STUDENTS = 500
LONGEST_TITLE = 60


class JoinClass(Join):
    """The first message. A teacher's has the host key, and opens the class if it is not open."""

    host_key: str | None = None
    title: Annotated[str, msgspec.Meta(max_length=LONGEST_TITLE)] = ""


class Enroll(Request):
    """Gives the student a name, or another."""

    name: Text


class Predict(Request):
    question: int
    percent: Annotated[int, msgspec.Meta(ge=0, le=100)]


class RollInClass(Request):
    question: int
    times: Annotated[int, msgspec.Meta(ge=1, le=100)]


class AskClass(Request):
    """A new question, about these dice. It drops the last one's predictions and rolls."""

    dice: Dice


class StartRolling(Request):
    """Closes the predictions."""


class Deal(Request):
    """Seats every student who has no table, at tables of up to so many."""

    seats: Annotated[int, msgspec.Meta(ge=2, le=MAX_SEATS)]
    rules: Rules
    board: Text  # a built-in map's name
    timer: Timer


class ClearTables(Request):
    """The games go on at their own links, but they are no longer the class's."""


class RemoveStudent(Request):
    student: int


class EndClass(Request):
    pass


FromStudent = Enroll | Predict | RollInClass
FromTeacher = AskClass | StartRolling | Deal | ClearTables | RemoveStudent | EndClass | Share
ToClass = FromStudent | FromTeacher | Ping


class Question(TypedDict):
    number: int
    title: str
    edits: str  # how the dice differ from the usual ones
    dice: tuple[int, int]
    is_rolling: bool


class Pooled(TypedDict):
    rolls: int
    wins: int  # the rolls in which the attacker won every pair
    exact: float | None  # once there has been a roll


class OwnTable(TypedDict):
    number: int
    invite: str
    names: list[str]


class StudentUpdate(TypedDict):
    type: Literal["update"]
    build: str
    title: str
    name: str | None
    question: Question
    prediction: int | None
    rolls: int
    wins: int
    last: Json | None
    pooled: Pooled
    table: OwnTable | None


class ListedStudent(TypedDict):
    number: int
    name: str
    is_present: bool
    prediction: int | None
    rolls: int
    wins: int
    table: int | None


class OverviewSeat(TypedDict):
    name: str
    color: str | None
    is_present: bool
    is_bot: bool
    territories: int | None  # None in the fog
    armies: int | None


class TableOverview(TypedDict):
    """What a spectator would see."""

    number: int
    invite: str
    board: str
    teams: int | None
    round: int
    to_move: int | None
    winners: list[int]
    is_overdue: bool
    seats: list[OverviewSeat]
    owners: list[int | None]  # in the order of the board's territories


class TeacherUpdate(TypedDict):
    type: Literal["update"]
    address: str | None
    network: bool
    question: Question
    run: Json  # as the dice lab shows it
    students: list[ListedStudent]
    tables: list[TableOverview]
