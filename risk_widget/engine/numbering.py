"""A board as the core knows it."""

from collections.abc import Collection, Mapping, Sequence
from typing import cast

import numpy as np

from ..inputs import instance, named
from .core.bitsets import set_of
from .core.layout import BOARD_DTYPE, CARD_SLOTS, WILD_CARD, BoardData, Boxed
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
        self.card_by_number = dict(enumerate(cards[: len(self.names)]))
        self.card_by_number[WILD_CARD] = Card(None, "wild")
        self.card_number = {card: number for number, card in self.card_by_number.items()}
        self.deck = bytes(cards.count(self.card_by_number.get(n)) for n in range(CARD_SLOTS))
        self.near = [self._set_of(neighbors[name]) for name in self.names]
        self.data = cast(Boxed[BoardData], np.zeros(1, BOARD_DTYPE))
        data = self.data[0]
        data.territories, data.continents = len(self.names), len(continents)
        data.wilds = len(cards) - len(self.names)
        for number, near in enumerate(self.near):
            data.near[number] = near
        for number, continent in enumerate(continents.values()):
            inside = set(continent.territories)
            data.land[number], data.bonus[number] = self._set_of(inside), continent.bonus
            data.entrances[number] = sum(not inside.issuperset(neighbors[t]) for t in inside)
        for number, card in self.card_by_number.items():
            data.symbol[number] = SYMBOLS.index(card.symbol)

    def _set_of(self, names: Collection[str]) -> int:
        return set_of(self.index[name] for name in names)

    def territory(self, name: object) -> int:
        """A territory's number, however its name was typed."""
        if type(name) is str and name in self.index:
            return self.index[name]
        return self.index[named(name, self.names, "territory")]

    def card(self, card: object) -> int:
        """A card's number, however its names were typed."""
        card = instance(card, Card, "Expected a Card, such as those in view.hand")
        symbol = named(card.symbol, SYMBOLS, "symbol")
        number = WILD_CARD if card.territory is None else self.territory(card.territory)
        real = self.card_by_number[number]
        if symbol != real.symbol:
            name = real.territory or "card without a territory"
            raise ValueError(f"The deck has no {card!r}: the {name} card is {real.symbol}")
        return number
