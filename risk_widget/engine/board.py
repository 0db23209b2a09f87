"""Boards: territories, borders, continents and the deck, as data."""

import json
import os
from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, NoReturn

import msgspec

from ..drawing.artwork import Artwork, mismatch, world_artwork
from ..drawing.diagram import diagram
from ..files import write_whole
from ..inputs import flag, printable_name, whole
from . import board_checks as checks
from . import map_file
from .map_file import StoredBoard
from .mission import Mission
from .numbering import Numbering
from .pieces import Card, Continent


class Board:
    """An immutable board of up to 256 territories, built from plain data.

    neighbors: the territories that each can attack. Every border must be listed from both sides,
        unless `one_way` is true.
    continents: by name, `{"bonus": 2, "territories": [...]}` or a `Continent`.
    cards: each territory's symbol. By default the three symbols take turns.
    starting_armies: by number of seats. By default the classic ones, scaled to the board.
    missions: its own secret missions. By default they are made to fit the board.
    positions: where territories are drawn, as (x, y) from the top left, on any scale.

    Boards that play alike are equal, whatever their names and drawings.
    """

    name: str
    territories: tuple[str, ...]
    neighbors: Mapping[str, tuple[str, ...]]
    continents: Mapping[str, Continent]
    cards: tuple[Card, ...]
    starting_armies: Mapping[int, int]
    missions: tuple[Mission, ...]
    _own_artwork: Artwork | None

    def __init__(
        self,
        neighbors: Mapping[str, Collection[str]],
        continents: Mapping[str, Continent | Mapping[str, Any]] | None = None,
        cards: Mapping[str, str] | None = None,
        *,
        wilds: int = 2,
        starting_armies: Mapping[int, int] | None = None,
        missions: Collection[Mission] = (),
        positions: Mapping[str, Collection[float]] | None = None,
        one_way: bool = False,
        name: str = "",
    ) -> None:
        names = checks.checked_names(neighbors, "territory", "neighbors")
        if len(names) < 3:
            raise ValueError(f"A board needs at least 3 territories, not {len(names)}")
        wild = [Card(None, "wild")] * whole(wilds, "wilds", most=checks.MAX_WILDS)
        armies = checks.checked_starting_armies(starting_armies, len(names))
        vars(self).update(
            name=name if name == "" else printable_name(name, "board's"),
            territories=names,
            cards=(*checks.checked_cards(cards, names), *wild),
            neighbors=MappingProxyType(checks.checked_borders(neighbors, flag(one_way, "one_way"))),
            continents=MappingProxyType(checks.checked_continents(continents or {}, names)),
            starting_armies=MappingProxyType(armies),
        )
        vars(self).update(missions=checks.checked_missions(missions, self.continents, len(names)))
        spots = {} if positions is None else checks.checked_positions(positions, names)
        vars(self).update(_own_artwork=diagram(self, spots) if spots else None)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the board and its drawing as one file, which `load_map` reads."""
        write_whole(path, map_file.encode(stored_board(self)))

    @cached_property
    def _numbering(self) -> Numbering:
        return Numbering(self.neighbors, self.continents, self.cards)

    @cached_property
    def _artwork(self) -> Artwork:
        if self._own_artwork:
            return self._own_artwork
        return diagram(self) if mismatch(world_artwork(), self) else world_artwork()

    @cached_property
    def _json(self) -> bytes:
        return msgspec.json.encode(stored_board(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _board_from_json, (self._json,)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        played = "cards", "neighbors", "continents", "starting_armies", "missions"
        return self is other or all(getattr(self, part) == getattr(other, part) for part in played)

    def __hash__(self) -> int:
        return hash(self.territories)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A board cannot be changed: build a new one")

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from ..drawing.picture import map_bundle

        return map_bundle(self, self._artwork)

    def __repr__(self) -> str:
        title = f"Board {self.name!r}" if self.name else "Board"
        return f"<{title}: {len(self.territories)} territories, {len(self.continents)} continents>"


def numbering_of(board: Board) -> Numbering:
    """For the rest of the package. It is no attribute, since a board's are public for good."""
    return board._numbering  # noqa: SLF001


def artwork_of(board: Board) -> Artwork:
    """The board's own drawing, or else the world's if that fits, or else a diagram."""
    return board._artwork  # noqa: SLF001


def with_artwork(board: Board, artwork: Artwork) -> Board:
    """The same board with a drawing, which is checked as that of a file would be."""
    return restored_board(msgspec.structs.replace(stored_board(board), artwork=artwork))


def stored_board(board: Board) -> StoredBoard:
    pictured = zip(board.territories, board.cards, strict=False)
    return StoredBoard(
        [(name, card.symbol, list(board.neighbors[name])) for name, card in pictured],
        [(name, each.bonus, list(each.territories)) for name, each in board.continents.items()],
        len(board.cards) - len(board.territories),
        list(board.starting_armies.items()),
        bool(checks.one_way_borders(board.neighbors)),
        "" if board is WORLD else board.name,  # so that earlier releases can read it too
        board._own_artwork,  # noqa: SLF001
        list(board.missions),
    )


def restored_board(stored: StoredBoard) -> Board:
    """The world comes back as `WORLD` itself."""
    return _board_from_json(msgspec.json.encode(stored))


@lru_cache(maxsize=16)  # checking a board takes far longer than a move
def _board_from_json(text: bytes) -> Board:
    stored = msgspec.json.decode(text, type=StoredBoard)
    board = Board(
        {name: near for name, _, near in stored.territories},
        {name: Continent(bonus, tuple(land)) for name, bonus, land in stored.continents},
        {name: symbol for name, symbol, _ in stored.territories},
        wilds=stored.wilds,
        starting_armies=dict(stored.starting_armies),
        missions=stored.missions,
        one_way=stored.one_way,
        name=stored.name,
    )
    if stored.artwork and (wrong := mismatch(stored.artwork, board)):
        raise ValueError(f"The board and its drawing disagree about {wrong}")
    vars(board).update(_own_artwork=stored.artwork)
    return WORLD if not stored.artwork and not stored.name and board == WORLD else board


WORLD = Board(**json.loads(files(__package__).joinpath("world.json").read_bytes()), name="World")
