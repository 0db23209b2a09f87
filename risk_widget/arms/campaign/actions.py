"""What a power can do. Each action is a small value that `Campaign.play` takes.

`units` is a dict of counts such as `{"infantry": 2}`, a list of names, or the ids of pieces.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    Picked = Mapping[str, int] | Iterable[str] | Iterable[int]
else:  # as msgspec reads it
    Picked = dict[str, int] | tuple[int, ...]


class Action(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True, omit_defaults=True):
    def __repr__(self) -> str:
        fields = [(each, getattr(self, each.name)) for each in msgspec.structs.fields(self)]
        parts = [
            repr(value) if each.required else f"{each.name}={value!r}"
            for each, value in fields
            if each.required or value != each.default
        ]
        return f"{type(self).__name__}({', '.join(parts)})"


class Research(Action, frozen=True):
    """Pay for so many dice and roll them, which ends the research phase."""

    dice: int


class Buy(Action, frozen=True):
    """Buy all of this turn's units, which ends the purchase phase. It may skip the research."""

    units: Picked


class Move(Action, frozen=True):
    """March, sail or fly. Land units take transports where they must.

    `via` has the places between. Without it a way is found. With ids, `source` may be None.
    """

    units: Picked
    source: str | None
    target: str
    via: tuple[str, ...] | None = None


class Ship(Action, frozen=True):
    """Carry land units by sea to a territory, or to a sea zone where they stay aboard.

    `transport` is a piece's id, and `via` has the zones that it enters. Both can be left open.
    """

    units: Picked
    source: str | None
    target: str
    transport: int | None = None
    via: tuple[str, ...] | None = None


class Fire(Action, frozen=True):
    """Artillery fires from next door, a battleship supports a landing, or an AA gun fires a rocket.

    `via` has the places that they enter first.
    """

    units: Picked
    source: str | None
    target: str
    via: tuple[str, ...] | None = None


class Raid(Action, frozen=True):
    """Send bombers against an industrial complex."""

    units: Picked
    source: str | None
    target: str
    via: tuple[str, ...] | None = None


class Engage(Action, frozen=True):
    """Begin the battle in a place or, if a raid there is still to come, fly that."""

    place: str


class Roll(Action, frozen=True):
    """Fight one round. Where the attacker could retreat, this declines to."""


class AimGuns(Action, frozen=True):
    """Name a landing transport, by its index in the battle, for each coastal gun that fires."""

    targets: tuple[int, ...]


class Lose(Action, frozen=True):
    """Give up these units, by default the usual ones. Among allies, those of `power` go first."""

    units: Picked | None = None
    power: str | None = None


class Withdraw(Action, frozen=True):
    """Pull out one defending cavalry, or submarines: by default all of them."""

    to: str
    units: Picked | None = None


class Retreat(Action, frozen=True):
    """Call off the attack. `to` can be left out for planes alone, or if there is one way back."""

    to: str | None = None


class Stay(Action, frozen=True):
    """Decline to withdraw or to retreat."""


class Finish(Action, frozen=True):
    """Fight one battle to the end, or by default all, with the attacker's usual losses."""

    place: str | None = None


class Place(Action, frozen=True):
    """Put new units on the board. `source` says which industrial complex builds ships."""

    units: Picked
    place: str
    source: str | None = None


class EndPhase(Action, frozen=True):
    """Planes that are still in the air land first, and units that are still to place are placed."""


class StandingOrders(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a power defends without being asked. `losses` has the types to lose first, in order."""

    losses: tuple[str, ...] = ()
    withdraw_cavalry: bool = False
    withdraw_submarines: bool = False


Order = Move | Ship | Fire | Raid
BattleChoice = Roll | AimGuns | Lose | Withdraw | Retreat | Stay
AnyAction = Research | Buy | Order | Engage | BattleChoice | Finish | Place | EndPhase
