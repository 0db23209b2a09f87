"""All that one seat may know, as plain data. A `View` is the face that users get."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, compress
from typing import Any, NamedTuple

import msgspec
import numpy as np

from .core import play
from .core.bitsets import members
from .core.cards import fixed_value
from .core.layout import HIDDEN, MAX_SEATS, NONE, Boxed, Layout, State
from .core.sight import conceal_from
from .events import Event
from .listed_sets import listed_sets
from .pieces import SYMBOLS, Card
from .public_state import Known, team_of
from .setting import Setting

SPECTATOR = NONE  # in place of a seat, for someone who has none


class Standings(NamedTuple):
    territories: list[Known]  # by seat, as are the next two
    armies: list[Known]
    income: list[Known]
    holders: list[int | None]  # by continent


@lru_cache(maxsize=4096)
def holds_set(hand: tuple[Card, ...]) -> bool:
    symbols = [SYMBOLS.index(card.symbol) for card in hand]
    return any(fixed_value(*three) for three in combinations(symbols, 3))


def known_parts(memory: bytearray | memoryview, setting: Setting, seat: int) -> tuple[bytes, bytes]:
    """An observation's `public` and `private`, from the whole of a game's memory."""
    layout = setting.layout
    if not setting.has_secrets:
        return bytes(memory[: layout.public_bytes]), b""
    known = bytearray(memory)
    conceal_from(layout.state_in(known), setting.data, seat)
    parts = memoryview(known)
    return bytes(parts[: layout.public_bytes]), bytes(
        parts[layout.public_bytes : layout.byte["deck"]]
    )


class Observation(msgspec.Struct, gc=False):
    setting: Setting
    public: bytes  # the start of the core's memory, without what fog hides
    private: bytes  # what follows it, unless the seat's only secret is its hand
    seat: int
    hand: tuple[Card, ...]
    told: list[Event]  # the seat's history only grows, so with a length it stands for a copy
    length: int

    def events(self, first: int = 0) -> list[Event]:
        return self.told[first : self.length]

    def newest_events_first(self) -> Iterator[Event]:
        return (self.told[index] for index in reversed(range(self.length)))

    def without_history(self) -> "Observation":
        return Observation(self.setting, self.public, self.private, self.seat, self.hand, [], 0)

    def without_cards(self) -> "Observation":
        public, layout = bytearray(self.public), self.setting.layout
        memoryview(public).cast("q")[layout.word["hand_size"] + self.seat] = 0
        private, first = bytearray(self.private), self.seat * layout.card_slots
        if private:
            private[first : first + layout.card_slots] = bytes(layout.card_slots)
        return Observation(self.setting, bytes(public), bytes(private), self.seat, (), [], 0)

    def known_memory(self) -> bytearray:
        """The core's memory with this seat's secrets and no others."""
        numbering, layout = self.setting.numbering, self.setting.layout
        if self.private:
            return bytearray(self.public + self.private + layout.no_chance)
        memory = bytearray(self.public + layout.no_secrets)
        hand = layout.public_bytes + self.seat * layout.card_slots
        for card in self.hand:
            memory[hand + numbering.card_number[card]] += 1
        return memory

    def known_state(self) -> Boxed[State]:
        return self.setting.layout.state_in(self.known_memory())

    def public_state(self) -> Boxed[State]:
        """With no secrets at all. It is shared, so nothing may change it."""
        return _public_state(self.public, self.setting.layout)

    def standings(self) -> Standings:
        """While fog hides any land, a rival's totals are None."""
        setting = self.setting
        standings = standings_of(self.public_state(), setting)
        if not setting.rules.fog:
            return standings
        if setting.layout.held_by(words := memoryview(self.public).cast("q"), HIDDEN):
            for seat in members(words[setting.layout.word["standing"]]):
                if not self.confides(seat):
                    for totals in standings[:-1]:
                        totals[seat] = None
        return standings

    def confides(self, seat: int) -> bool:
        """Whether this seat knows all that another does."""
        setting = self.setting
        standing = memoryview(self.public).cast("q")[setting.layout.word["standing"]]
        return self.seat in members(standing) and seat in team_of(
            self.seat, setting.seats, setting.rules
        )

    def destinations(self) -> dict[str, tuple[str, ...]]:
        """Where each territory can attack or, in the fortify phase, send armies."""
        return _destinations(self.public, self.setting)


def standings_of(state: Boxed[State], setting: Setting) -> Standings:
    continents = setting.numbering.continents
    found: Any = np.zeros((len(Standings._fields), max(MAX_SEATS, continents)), np.int64)
    seats = play.list_standings(state, setting.data, found)
    territories, armies, income, owners = found.tolist()
    holders = [None if seat == play.NO_HOLDER else seat for seat in owners[:continents]]
    return Standings(territories[:seats], armies[:seats], income[:seats], holders)


# A referee asks several things of one position, and may serve other rooms in between.
_POSITIONS_KEPT = 32


@lru_cache(_POSITIONS_KEPT)
def _public_state(public: bytes, layout: Layout) -> Boxed[State]:
    return layout.state_in(bytearray(public + layout.no_secrets))


@lru_cache(_POSITIONS_KEPT)
def _destinations(public: bytes, setting: Setting) -> dict[str, tuple[str, ...]]:
    numbering, layout = setting.numbering, setting.layout
    names, state = numbering.names, _public_state(public, layout)
    found = listed_sets(play.list_destinations, layout, len(names), state, setting.data)
    targets = map(numbering.names_in, filter(None, found))
    return dict(zip(compress(names, found), targets, strict=True))
