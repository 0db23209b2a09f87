"""Boards: territories, borders, continents and the deck, as data."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, NoReturn, cast

import msgspec
import numpy as np

from ..inputs import folded, instance, named, printable_name, shown, whole
from .core.bitsets import set_of
from .core.layout import BOARD_DTYPE, CARD_SLOTS, MAX_TERRITORIES, WILD, WILD_CARD, BoardData, Boxed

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


class Numbering:
    """A board as the core knows it, and the way between its names and the core's numbers."""

    def __init__(self, board: "Board") -> None:
        self.names, self.cards = board.territories, board.cards
        self.index = {name: number for number, name in enumerate(self.names)}
        self.card_by_number = dict(enumerate(board.cards[: len(self.names)]))
        self.card_by_number[WILD_CARD] = Card(None, "wild")
        self.card_number = {card: number for number, card in self.card_by_number.items()}
        self.deck = bytes(board.cards.count(self.card_by_number.get(n)) for n in range(CARD_SLOTS))
        self.near = [self._set_of(board.neighbors[name]) for name in self.names]
        self.data = cast(Boxed[BoardData], np.zeros(1, BOARD_DTYPE))
        data = self.data[0]
        data.territories, data.continents = len(self.names), len(board.continents)
        data.wilds = len(board.cards) - len(self.names)
        for number, near in enumerate(self.near):
            data.near[number] = near
        for number, continent in enumerate(board.continents.values()):
            inside = set(continent.territories)
            data.land[number], data.bonus[number] = self._set_of(inside), continent.bonus
            data.entrances[number] = sum(not inside.issuperset(board.neighbors[t]) for t in inside)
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
    _numbering: Numbering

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
        wild = [Card(None, "wild")] * whole(wilds, "wilds", most=MAX_WILDS)
        vars(self).update(
            territories=territories,
            cards=(*_checked_cards(cards, territories), *wild),
            neighbors=MappingProxyType(_checked_borders(neighbors)),
            continents=MappingProxyType(_checked_continents(continents or {}, territories)),
            starting_armies=MappingProxyType(_starting_armies(starting_armies, len(territories))),
        )
        vars(self).update(_numbering=Numbering(self))

    @cached_property
    def _json(self) -> bytes:
        return msgspec.json.encode(_arguments(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _board_from_json, (self._json,)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or (
            self.cards == other.cards and _arguments(self) == _arguments(other)
        )

    def __hash__(self) -> int:
        return hash(self.territories)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A board cannot be changed: build a new one")

    def __repr__(self) -> str:
        return f"<Board: {len(self.territories)} territories, {len(self.continents)} continents>"


def numbering_of(board: Board) -> Numbering:
    """For the rest of the package. It is no attribute, since a board's are public for good."""
    return board._numbering  # noqa: SLF001


def _arguments(board: Board) -> dict[str, Any]:
    """Those that build the same board."""
    return {
        "neighbors": dict(board.neighbors),
        "continents": dict(board.continents),
        "cards": {card.territory: card.symbol for card in board.cards if card.territory},
        "wilds": len(board.cards) - len(board.territories),
        "starting_armies": dict(board.starting_armies),
    }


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


def board_from(arguments: Mapping[str, Any]) -> Board:
    """A stored board. The world comes back as `WORLD` itself."""
    return _board_from_json(msgspec.json.encode(arguments))


@lru_cache(maxsize=16)  # checking a board takes far longer than a move
def _board_from_json(text: bytes) -> Board:
    arguments = msgspec.json.decode(text)
    armies = {int(seats): count for seats, count in arguments.pop("starting_armies").items()}
    board = Board(**arguments, starting_armies=armies)
    return WORLD if board == WORLD else board
