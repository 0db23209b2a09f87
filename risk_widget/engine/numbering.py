"""A board as the core knows it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import cast

import numpy as np

from ..inputs import instance, named
from .core.bitsets import members
from .core.layout import NARROW, WIDE, BoardData, Boxed, record_dtype
from .pieces import SYMBOLS, Card, Continent


class Numbering:
    """The core's data for a board, and the way between its names and the core's numbers."""

    def __init__(
        self,
        neighbors: Mapping[str, Sequence[str]],
        continents: Mapping[str, Continent],
        cards: tuple[Card, ...],
    ) -> None:
        self.names, self.cards = tuple(neighbors), cards
        self.index = {name: number for number, name in enumerate(self.names)}
        self.layout = layout = NARROW if len(self.names) <= NARROW.territories else WIDE
        self.card_by_number = dict(enumerate(cards[: len(self.names)]))
        self.card_by_number[layout.wild] = Card(None, "wild")
        self.card_number = {card: number for number, card in self.card_by_number.items()}
        counts = Counter(self.card_number[card] for card in cards)
        self.deck = bytes(counts[number] for number in range(layout.card_slots))
        self.near = [self._set_of(neighbors[name]) for name in self.names]
        self.borders, self.continents = sum(map(len, neighbors.values())), len(continents)
        self.has_penalties = any(continent.bonus < 0 for continent in continents.values())
        self.data = self._board_data(list(continents.values()))

    def _set_of(self, names: Collection[str]) -> int:
        return sum(1 << self.index[name] for name in names)

    def _board_data(self, continents: Sequence[Continent]) -> Boxed[BoardData]:
        layout, numbers = self.layout, range(len(self.names))
        lands = [self._set_of(continent.territories) for continent in continents]
        behind = _inverted(self.near, len(numbers))
        gateways = [sum(1 << t for t in members(land) if behind[t] & ~land) for land in lands]
        data = np.zeros(1, record_dtype(BoardData, layout))
        data["territories"], data["continents"] = len(numbers), len(lands)
        data["wild"], data["wilds"] = layout.wild, self.deck[layout.wild]
        data["bonus"][0, : len(lands)] = [continent.bonus for continent in continents]
        data["entrances"][0, : len(lands)] = [each.bit_count() for each in gateways]
        for number, card in self.card_by_number.items():
            data["symbol"][0, number] = SYMBOLS.index(card.symbol)
        for field, sets in {
            "bit": [1 << number for number in numbers],
            "near": self.near,
            "behind": behind,
            "home": _inverted(lands, len(numbers)),
            "land": lands,
            "gateways": [sum(gateways)],
        }.items():
            data[field].reshape(-1)[: len(sets)] = layout.array_of(sets)
        return cast(Boxed[BoardData], data)

    def fill_deck(self, memory: bytearray) -> None:
        first = self.layout.byte["deck"]
        memory[first : first + len(self.deck)] = self.deck

    def territory(self, name: object) -> int:
        """A territory's number, however its name was typed."""
        if type(name) is str and name in self.index:
            return self.index[name]
        return self.index[named(name, self.names, "territory")]

    def card(self, card: object) -> int:
        """A card's number, however its names were typed."""
        card = instance(card, Card, "Expected a Card, such as those in view.hand")
        symbol = named(card.symbol, SYMBOLS, "symbol")
        number = self.layout.wild if card.territory is None else self.territory(card.territory)
        real = self.card_by_number[number]
        if symbol != real.symbol:
            name = real.territory or "card without a territory"
            raise ValueError(f"The deck has no {card!r}: the {name} card is {real.symbol}")
        return number


def _inverted(sets: Sequence[int], territories: int) -> list[int]:
    """For each territory, the set of the sets that hold it."""
    holders = [0] * territories
    for number, each in enumerate(sets):
        for territory in members(each):
            holders[territory] |= 1 << number
    return holders
