"""Boards: territories, borders, continents and the deck, as data."""

import json
from collections.abc import Collection, Mapping, Sequence
from importlib.resources import files
from types import MappingProxyType
from typing import Any, NoReturn, cast

import msgspec
import numpy as np

from ..inputs import folded, named, printable_name, shown, whole
from .core.bitsets import set_of
from .core.layout import CARD_SLOTS, LAYOUT_DTYPE, MAX_TERRITORIES, WILD, WILD_CARD, Boxed, Layout

SYMBOLS = ("infantry", "cavalry", "artillery", "wild")
MAX_WILDS = 8
_MOST_BONUS = 1000
_MOST_STARTING_ARMIES = 10_000
_CLASSIC_TERRITORIES = 42
_CLASSIC_STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}


class Card(msgspec.Struct, frozen=True):
    """A card. A wild has the symbol "wild" and no territory."""

    territory: str | None
    symbol: str


class Continent(msgspec.Struct, frozen=True):
    bonus: int
    territories: tuple[str, ...]


class Board:
    """An immutable board of up to 64 territories, built from plain data.

    neighbors: each territory's neighbors. Every border must be listed from both sides.
    continents: by name, `{"bonus": 2, "territories": [...]}` or a `Continent`.
    cards: each territory's symbol. By default the three symbols take turns.
    starting_armies: by number of seats. By default the classic ones, scaled to the board.
    """

    territories: tuple[str, ...]
    neighbors: Mapping[str, tuple[str, ...]]
    continents: Mapping[str, Continent]
    cards: tuple[Card, ...]
    starting_armies: Mapping[int, int]
    _index: dict[str, int]
    _card_by_number: dict[int, Card]
    _card_number: dict[Card, int]
    _deck: bytes
    _near: list[int]  # each territory's neighbors, as a set
    _layout: Boxed[Layout]

    def __init__(
        self,
        neighbors: Mapping[str, Collection[str]],
        continents: Mapping[str, Continent | Mapping[str, Any]] | None = None,
        cards: Mapping[str, str] | None = None,
        *,
        wilds: int = 2,
        starting_armies: Mapping[int, int] | None = None,
    ) -> None:
        territories = _checked_names(neighbors, "territory", "neighbors")
        if len(territories) < 3:
            raise ValueError(f"A board needs at least 3 territories, not {len(territories)}")
        wild = Card(None, "wild")
        pictured = _checked_cards(cards, territories)
        numbered = {**dict(enumerate(pictured)), WILD_CARD: wild}
        deck = (*pictured, *[wild] * whole(wilds, "wilds", most=MAX_WILDS))
        vars(self).update(
            territories=territories,
            neighbors=MappingProxyType(_checked_borders(neighbors)),
            continents=MappingProxyType(_checked_continents(continents or {}, territories)),
            cards=deck,
            starting_armies=MappingProxyType(_starting_armies(starting_armies, len(territories))),
            _index={name: number for number, name in enumerate(territories)},
            _card_by_number=numbered,
            _card_number={card: number for number, card in numbered.items()},
            _deck=bytes(deck.count(numbered[n]) if n in numbered else 0 for n in range(CARD_SLOTS)),
        )
        layout = self._laid_out()
        near = [int(layout[0].near[number]) for number in range(len(territories))]
        vars(self).update(_layout=layout, _near=near)

    def _laid_out(self) -> Boxed[Layout]:
        boxed = cast(Boxed[Layout], np.zeros(1, LAYOUT_DTYPE))
        layout = boxed[0]
        layout.territories, layout.continents = len(self.territories), len(self.continents)
        for number, name in enumerate(self.territories):
            layout.near[number] = set_of(self._index[other] for other in self.neighbors[name])
        for number, continent in enumerate(self.continents.values()):
            layout.land[number] = set_of(self._index[name] for name in continent.territories)
            layout.bonus[number] = continent.bonus
            inside = set(continent.territories)
            layout.gates[number] = sum(not inside.issuperset(self.neighbors[t]) for t in inside)
        layout.wilds = len(self.cards) - len(self.territories)
        for number, card in self._card_by_number.items():
            layout.symbol[number] = SYMBOLS.index(card.symbol)
        return boxed

    def _territory(self, name: object) -> int:
        """A territory's number, however its name was typed."""
        if type(name) is str and name in self._index:
            return self._index[name]
        return self._index[named(name, self.territories, "territory")]

    def _card(self, card: object) -> int:
        """A card's number, however its names were typed."""
        if not isinstance(card, Card):
            raise ValueError(f"Expected a Card, such as those in view.hand, not {shown(card)}")
        symbol = named(card.symbol, SYMBOLS, "symbol")
        number = WILD_CARD if card.territory is None else self._territory(card.territory)
        real = self._card_by_number[number]
        if symbol != real.symbol:
            name = real.territory or "card without a territory"
            raise ValueError(f"The deck has no {card!r}: the {name} card is {real.symbol}")
        return number

    def _data(self) -> dict[str, Any]:
        """The arguments that build this board."""
        return {
            "neighbors": dict(self.neighbors),
            "continents": dict(self.continents),
            "cards": {card.territory: card.symbol for card in self.cards if card.territory},
            "wilds": len(self.cards) - len(self.territories),
            "starting_armies": dict(self.starting_armies),
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return board_from, (self._data(),)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or (self.cards == other.cards and self._data() == other._data())

    def __hash__(self) -> int:
        return hash(self.territories)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A board cannot be changed: build a new one")

    def __repr__(self) -> str:
        return f"<Board: {len(self.territories)} territories, {len(self.continents)} continents>"


def _checked_names(mapping: object, what: str, argument: str) -> tuple[str, ...]:
    if not isinstance(mapping, Mapping):
        raise ValueError(f"{argument} must be a mapping by {what} name, not {shown(mapping)}")
    if len(mapping) > MAX_TERRITORIES:
        raise ValueError(
            f"A board's limit is {MAX_TERRITORIES} {what} names, and this has {len(mapping):,}"
        )
    seen: dict[str, str] = {}
    for name in mapping:
        printable_name(name, what)
        if seen.setdefault(folded(name), name) != name:
            raise ValueError(f"{seen[folded(name)]!r} and {name!r} are the same {what} name")
    return tuple(map(str, mapping))


def _listed(names: object, territories: Sequence[str], where: str) -> tuple[str, ...]:
    """Some territories, each once and in the board's order."""
    if isinstance(names, str) or not isinstance(names, Collection):
        raise ValueError(f"{where} must be a list of territories, not {shown(names)}")
    if len(names) > MAX_TERRITORIES:
        raise ValueError(f"{where} list more than the limit of {MAX_TERRITORIES} territories")
    try:
        meant = {named(name, territories, "territory") for name in names}
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None
    return tuple(name for name in territories if name in meant)


def _checked_borders(given: Mapping[str, Collection[str]]) -> dict[str, tuple[str, ...]]:
    names = list(map(str, given))
    near = {name: _listed(given[name], names, f"{name}'s neighbors") for name in names}
    for name, others in near.items():
        for other in others:
            if other == name:
                raise ValueError(f"{name} is listed as its own neighbor")
            if name not in near[other]:
                raise ValueError(
                    f"One-way border: {name} lists {other} as a neighbor, "
                    f"but {other} does not list {name}"
                )
    reached = names[:1]
    for name in reached:
        reached.extend(other for other in near[name] if other not in reached)
    if cut_off := [name for name in names if name not in reached]:
        raise ValueError(f"The board is not connected: no route joins {names[0]} and {cut_off[0]}")
    return near


def _checked_continents(
    given: Mapping[str, Continent | Mapping[str, Any]], territories: Sequence[str]
) -> dict[str, Continent]:
    continents: dict[str, Continent] = {}
    home: dict[str, str] = {}
    for name in _checked_names(given, "continent", "continents"):
        entry = given[name]
        fields = msgspec.structs.asdict(entry) if isinstance(entry, Continent) else entry
        if not isinstance(fields, Mapping) or set(fields) != {"bonus", "territories"}:
            raise ValueError(f'{name} must be given as {{"bonus": 2, "territories": [...]}}')
        land = _listed(fields["territories"], territories, f"{name}'s territories")
        if not land:
            raise ValueError(f"{name} has no territories")
        for territory in land:
            if home.setdefault(territory, name) != name:
                raise ValueError(f"{territory} is in both {home[territory]} and {name}")
        bonus = whole(fields["bonus"], f"{name}'s bonus", most=_MOST_BONUS)
        continents[name] = Continent(bonus, land)
    return continents


def _checked_cards(given: Mapping[str, str] | None, territories: Sequence[str]) -> list[Card]:
    if given is None:
        return [Card(name, SYMBOLS[number % WILD]) for number, name in enumerate(territories)]
    symbols = {
        named(name, territories, "territory"): named(given[name], SYMBOLS[:WILD], "symbol")
        for name in _checked_names(given, "territory", "cards")
    }
    if missing := [name for name in territories if name not in symbols]:
        raise ValueError(f"cards gives no symbol for {missing[0]}")
    return [Card(name, symbols[name]) for name in territories]


def _starting_armies(given: Mapping[int, int] | None, territories: int) -> dict[int, int]:
    def largest_share(seats: int) -> int:
        return -(-territories // max(seats, 3))

    armies = {
        seats: max(round(classic * territories / _CLASSIC_TERRITORIES), largest_share(seats))
        for seats, classic in _CLASSIC_STARTING_ARMIES.items()
    }
    if not isinstance(given, Mapping | None):
        raise ValueError(f"starting_armies must map numbers of seats to armies, not {shown(given)}")
    for key, stated in (given or {}).items():
        seats = whole(key, "A number of seats in starting_armies", min(armies), max(armies))
        what = f"starting_armies for {seats} seats"
        armies[seats] = whole(stated, what, largest_share(seats), _MOST_STARTING_ARMIES)
    return armies


WORLD = Board(**json.loads(files(__package__).joinpath("world.json").read_bytes()))


def board_from(data: Mapping[str, Any]) -> Board:
    """A stored board. The world comes back as `WORLD` itself."""
    board = Board(**data)
    return WORLD if board == WORLD else board
