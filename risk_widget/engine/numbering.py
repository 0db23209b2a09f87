"""A board as the core knows it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..inputs import instance, named
from .core.bitsets import members
from .core.layout import NARROW, WIDE, BoardData, record_dtype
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
        self.behind = _inverted(self.near, len(self.names))
        self.lands = [self._set_of(continent.territories) for continent in continents.values()]
        self.bonuses = [continent.bonus for continent in continents.values()]
        self.borders, self.continents = sum(map(len, neighbors.values())), len(continents)
        self.has_penalties = any(bonus < 0 for bonus in self.bonuses)

    def _set_of(self, names: Collection[str]) -> int:
        return sum(1 << self.index[name] for name in names)

    def names_in(self, territories: int) -> tuple[str, ...]:
        return _names_in(self.names, territories)

    def new_data(self) -> Any:
        """An array of one `BoardData`, with the map and the cards filled in."""
        layout = self.layout
        data = np.zeros(1, record_dtype(BoardData, layout))
        data["territories"], data["continents"] = len(self.names), len(self.lands)
        data["wild"], data["wilds"] = layout.wild, self.deck[layout.wild]
        data["bonus"][0, : len(self.lands)] = self.bonuses
        for number, card in self.card_by_number.items():
            data["symbol"][0, number] = SYMBOLS.index(card.symbol)
        self._write(data, "bit", [1 << number for number in range(len(self.names))])
        self._write(data, "home", _inverted(self.lands, len(self.names)))
        self._write_open_land(data, 0)
        return data

    def without(self, frozen: int, data: Any) -> tuple[Any, list[int]]:
        """A copy of the data in which some land is frozen, and the borders that are left."""
        data = data.copy()
        return data, self._write_open_land(data, frozen)

    def _write_open_land(self, data: Any, frozen: int) -> list[int]:
        near, behind = (
            [0 if frozen >> number & 1 else each & ~frozen for number, each in enumerate(sets)]
            for sets in (self.near, self.behind)
        )
        lands = [land & ~frozen for land in self.lands]
        gateways = [sum(1 << t for t in members(land) if behind[t] & ~land) for land in lands]
        data["entrances"][0, : len(lands)] = [each.bit_count() for each in gateways]
        for field, sets in {
            "playable": [(1 << len(near)) - 1 & ~frozen],
            "near": near,
            "behind": behind,
            "land": lands,
            "gateways": [sum(gateways)],
        }.items():
            self._write(data, field, sets)
        return near

    def _write(self, data: Any, field: str, sets: list[int]) -> None:
        data[field].reshape(-1)[: len(sets)] = self.layout.array_of(sets)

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


@lru_cache(maxsize=4096)
def _names_in(names: tuple[str, ...], territories: int) -> tuple[str, ...]:
    return tuple([names[territory] for territory in members(territories)])
