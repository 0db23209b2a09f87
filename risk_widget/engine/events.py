"""What happens in a game.

Under fog, a seat's history has None for an end of a move that it did not see, for the loser of
such an end, and for a rival's income.
"""

import msgspec

from .pieces import Card


class Event(msgspec.Struct, frozen=True, gc=False):
    """The base of all events."""


class TurnBegan(Event, frozen=True):
    seat: int
    round: int
    income: int


class Placed(Event, frozen=True):
    seat: int
    territory: str
    armies: int


class Claimed(Event, frozen=True):
    seat: int
    territory: str


class CapitalRevealed(Event, frozen=True):
    """`armies` is what a fortress was given."""

    seat: int
    territory: str
    armies: int


class Traded(Event, frozen=True):
    seat: int
    cards: tuple[Card, ...]
    armies: int


class BonusPlaced(Event, frozen=True):
    """A traded card's territory got its bonus."""

    seat: int
    territory: str
    armies: int


class Rolled(Event, frozen=True):
    """One roll. `attack` and `defense` are the faces, highest first."""

    source: str
    target: str
    attack: tuple[int, ...]
    defense: tuple[int, ...]


class Blitzed(Event, frozen=True):
    """A balanced blitz, which has no dice. The attacker `lost` armies, and `destroyed` others."""

    source: str
    target: str
    lost: int
    destroyed: int


class Conquered(Event, frozen=True):
    seat: int
    source: str
    target: str
    loser: int


class Occupied(Event, frozen=True):
    seat: int
    source: str
    target: str
    armies: int


class Eliminated(Event, frozen=True):
    """`seat` is out. The cards that `by` captured are None for all but those two sides."""

    seat: int
    by: int
    card_count: int
    cards: tuple[Card, ...] | None


class Fortified(Event, frozen=True):
    seat: int
    source: str
    target: str
    armies: int


class Drew(Event, frozen=True):
    """`seat` drew a card, which is None for all but its side."""

    seat: int
    card: Card | None


class Missed(Event, frozen=True):
    """`seat` never began its turn. It places that `income` at the end of its next one."""

    seat: int
    income: int


class Removed(Event, frozen=True):
    """`seat` has missed three turns running. Its land goes to `heir`: an ally, or NEUTRAL."""

    seat: int
    heir: int
    card_count: int


class Won(Event, frozen=True):
    """`seat` has won, and with it any allies."""

    seat: int
