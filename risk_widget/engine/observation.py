"""All that one seat may know, as plain data. A `View` is the face that users get."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import msgspec
import numpy as np

from .board import Board, numbering_of
from .core import play
from .core.bitsets import members
from .core.cards import fixed_value
from .core.layout import MAX_SEATS, Boxed, State
from .events import Event
from .pieces import SYMBOLS, Card
from .rules import Rules

SPECTATOR = -1  # in place of a seat, for someone who has none


class Standings(NamedTuple):
    territories: list[int]  # by seat, as are the next two
    armies: list[int]
    income: list[int]
    holders: list[int | None]  # by continent


@lru_cache(maxsize=4096)
def holds_set(hand: tuple[Card, ...]) -> bool:
    symbols = [SYMBOLS.index(card.symbol) for card in hand]
    return any(fixed_value(*three) for three in combinations(symbols, 3))


class Observation(msgspec.Struct, gc=False):
    board: Board
    rules: Rules
    public: bytes  # the start of the core's memory, which has no secret
    seat: int
    hand: tuple[Card, ...]
    told: list[Event]  # the seat's history only grows, so with a length it stands for a copy
    length: int

    def events(self, first: int = 0) -> list[Event]:
        return self.told[first : self.length]

    def newest_events_first(self) -> Iterator[Event]:
        return (self.told[index] for index in reversed(range(self.length)))

    def without_history(self) -> "Observation":
        return Observation(self.board, self.rules, self.public, self.seat, self.hand, [], 0)

    def without_cards(self) -> "Observation":
        public, layout = bytearray(self.public), numbering_of(self.board).layout
        memoryview(public).cast("q")[layout.word["hand_size"] + self.seat] = 0
        return Observation(self.board, self.rules, bytes(public), self.seat, (), [], 0)

    def known_memory(self) -> bytearray:
        """The core's memory with this seat's hand and no other secret."""
        numbering = numbering_of(self.board)
        layout = numbering.layout
        memory = bytearray(self.public + layout.no_secrets)
        hand = layout.public_bytes + self.seat * layout.card_slots
        for card in self.hand:
            memory[hand + numbering.card_number[card]] += 1
        return memory

    def known_state(self) -> Boxed[State]:
        return numbering_of(self.board).layout.state_in(self.known_memory())

    def standings(self) -> Standings:
        columns = max(MAX_SEATS, len(self.board.continents))
        found: Any = np.zeros((len(Standings._fields), columns), np.int64)
        seats = play.list_standings(self.known_state(), numbering_of(self.board).data, found)
        territories, armies, income = found[:-1, :seats].tolist()
        holders = found[-1, : len(self.board.continents)].tolist()
        holders = [None if seat == play.NO_HOLDER else seat for seat in holders]
        return Standings(territories, armies, income, holders)

    def destinations(self) -> dict[str, list[str]]:
        """Where each territory can attack or, in the fortify phase, send armies."""
        return _destinations(self.public, self.board)


@lru_cache(maxsize=32)  # a referee asks if there is a choice and, after other rooms, what it is
def _destinations(public: bytes, board: Board) -> dict[str, list[str]]:
    names, numbering = board.territories, numbering_of(board)
    layout = numbering.layout
    found: Any = np.empty(len(names), layout.set_dtype)
    state = layout.state_in(bytearray(public + layout.no_secrets))
    play.list_destinations(state, numbering.data, found)
    return {
        source: [names[target] for target in members(targets)]
        for source, targets in zip(names, layout.sets_in(found), strict=True)
        if targets
    }
