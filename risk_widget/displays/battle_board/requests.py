"""What a battle board's page can ask. `at` is the number of the change that it answers."""

from typing import Any, Literal

from ...table.messages import Request


class Answer(Request):
    at: int


class SetUp(Request):
    battle: dict[str, Any]


class AimBest(Request):
    pass


class Restart(Request):
    """Back to the set-up, or to the start of the scenario."""


class Send(Request):
    units: dict[str, int]
    source: str
    target: str
    next_door: bool


class Command(Answer):
    name: Literal["undo", "suggest", "launch", "leave", "finish", "advance", "roll", "stay"]


class Begin(Answer):
    territory: str | None = None


class Aim(Answer):
    targets: list[int]


class Lose(Answer):
    units: dict[str, int]


class PullOut(Answer):
    """A withdrawal or a retreat, whichever is asked."""

    to: str | None = None


class Reach(Request):
    """Where the units in a place can be sent."""

    source: str


class Preview(Request):
    """The odds after the losses or the aim that the player has picked and not yet confirmed."""

    losing: dict[str, int] | None = None
    aiming: list[int] | None = None


AnyRequest = (
    SetUp | AimBest | Restart | Send | Command | Begin | Aim | Lose | PullOut | Reach | Preview
)
