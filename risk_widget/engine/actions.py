"""What a player can do. An action is checked when it is played, not when it is made."""

from collections.abc import Iterable

import msgspec

from .pieces import Card


class Action(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """The base of all actions."""


class Place(Action, frozen=True):
    """Put armies on a territory: to claim it, in set-up or while reinforcing."""

    territory: str
    armies: int = 1


class AutoPlace(Action, frozen=True):
    """Place the rest of this seat's set-up armies at random, or make one random claim."""


class PickCapital(Action, frozen=True):
    """Make one of your territories your capital."""

    territory: str


class Trade(Action, frozen=True):
    """Trade three cards. `bonus` names the territory for the bonus, by default the first."""

    cards: tuple[Card, ...]
    bonus: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.cards, Iterable):  # a list would make the action unhashable
            msgspec.structs.force_setattr(self, "cards", tuple(self.cards))


class Attack(Action, frozen=True):
    """One roll, by default with the most dice."""

    source: str
    target: str
    dice: int | None = None


class Blitz(Action, frozen=True):
    """Roll until the target falls or the source is down to `keep` armies."""

    source: str
    target: str
    keep: int = 1


class Defend(Action, frozen=True):
    """Answer an attack with a number of dice."""

    dice: int


class Occupy(Action, frozen=True):
    """Move into the territory just conquered."""

    armies: int


class Fortify(Action, frozen=True):
    """Move armies to a territory of your side. That ends the turn, unless moves are unlimited."""

    source: str
    target: str
    armies: int


class EndPhase(Action, frozen=True):
    """Stop trading, stop attacking, or end the turn without fortifying."""


class MissTurn(Action, frozen=True):
    """What a broker plays for a turn that was never begun. It is in records, and not public."""


AnyAction = (
    Place | AutoPlace | PickCapital | Trade | Attack | Blitz | Defend | Occupy | Fortify | EndPhase
)
RecordedAction = AnyAction | MissTurn


class Assault(msgspec.Struct, frozen=True):
    """The attack that awaits a defense or a move in, and the attacker's number of dice."""

    source: str
    target: str
    dice: int
