"""What happens in a game."""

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
    """`seat` is out. The cards that `by` captured are None for all but those two seats."""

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
    """`seat` drew a card, which is None for every other seat."""

    seat: int
    card: Card | None


class Won(Event, frozen=True):
    seat: int
