"""A map in the making, which may be unplayable for a while."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Self, TypeVar

import msgspec

from ...drawing.artwork import Artwork, Point, mismatch
from ...drawing.space import PAGE
from ...engine import board_checks as checks
from ...engine.board import Board, artwork_of, restored_board, stored_board
from ...engine.board_checks import Problem
from ...engine.map_file import StoredBoard
from ...engine.mission import Mission, checked_mission
from ...engine.pieces import SYMBOLS, Continent
from ...inputs import named, printable_name, some, whole
from ...maps.cartography.geometry import Shape, shape_of
from ...maps.cartography.markers import disc_at
from ...maps.continents import suggested_bonus

Whole = TypeVar("Whole", bound=msgspec.Struct)


class Draft(msgspec.Struct):
    """An edit changes a `copy`, so that it can be undone, and then has it drawn again."""

    artwork: Artwork
    neighbors: dict[str, list[str]] = {}
    continents: dict[str, Continent] = {}
    cards: dict[str, str] = {}
    wilds: int = 2
    starting_armies: dict[int, int] = {}  # only those that are not the usual ones
    name: str = ""
    missions: list[Mission] = []
    # Unlike the drawing's outlines, these have no channels between those that are not neighbors.
    shapes: dict[str, Shape] = {}
    markers: dict[str, Point] = {}
    has_discs: bool = False  # in place of land
    reshaped: set[str] = set()  # since it was last drawn

    @classmethod
    def blank(cls, size: tuple[int, int] = PAGE, backdrop: str = "") -> Self:
        return cls(Artwork(size, {}, {}, [], [], [], "", "", backdrop), has_discs=bool(backdrop))

    @classmethod
    def of(cls, board: Board) -> Self:
        drawn = {"name": board.name, "artwork": artwork_of(board)}
        return cls.restored(msgspec.structs.replace(stored_board(board), **drawn))

    @classmethod
    def restored(cls, stored: StoredBoard) -> Self:
        """Raises ValueError for faults that no edit could have made, and none could mend."""
        if not (artwork := stored.artwork):
            return cls.of(restored_board(stored))
        near = {name: others for name, _, others in stored.territories}
        names = checks.checked_names(near, "territory", "neighbors")
        if strays := {other for each in near.values() for other in each} - {*names}:
            raise ValueError(f"There is a border with {min(strays)}, which is no territory")
        groups = {name: Continent(bonus, tuple(land)) for name, bonus, land in stored.continents}
        usual = checks.checked_starting_armies(None, len(names))
        draft = cls(
            artwork,
            near,
            checks.checked_continents(groups, names),
            {name: named(symbol, SYMBOLS[:-1], "symbol") for name, symbol, _ in stored.territories},
            whole(stored.wilds, "wilds", most=checks.MAX_WILDS),
            dict(set(stored.starting_armies) - set(usual.items())),
            stored.name and printable_name(stored.name, "board's"),
            stored.missions[: checks.MAX_MISSIONS],
        )
        if wrong := mismatch(artwork, draft):
            raise ValueError(f"The board and its drawing disagree about {wrong}")
        draft.has_discs = not artwork.shelf and bool(artwork.backdrop or names)
        for name, land in artwork.territories.items():
            draft.markers[name] = land.marker
            draft.shapes[name] = shape_of(land.outline) or disc_at(land.marker)
        return draft

    def copy(self) -> Self:
        """It has lists and dictionaries of its own, and shares what is in them."""
        draft = _with_own_containers(self)
        draft.artwork = _with_own_containers(self.artwork)
        return draft

    def stored(self) -> StoredBoard:
        armies = checks.checked_starting_armies(None, len(self.neighbors))
        for seats, stated in self.starting_armies.items():
            # The map may have outgrown them, and the editor has no way to set them.
            if not _refusal(
                partial(checks.checked_starting_armies, {seats: stated}, len(self.cards))
            ):
                armies[seats] = stated
        limits = self.continents, len(self.cards)  # which a mission may no longer fit
        return StoredBoard(
            [(name, self.cards[name], near) for name, near in self.neighbors.items()],
            [(name, each.bonus, list(each.territories)) for name, each in self.continents.items()],
            self.wilds,
            list(armies.items()),
            bool(checks.one_way_borders(self.neighbors)),
            self.name,
            self.artwork,
            [
                each
                for each in self.missions
                if not _refusal(partial(checked_mission, each, *limits))
            ],
        )

    def home_of(self, territory: str) -> str | None:
        homes = (name for name, each in self.continents.items() if territory in each.territories)
        return next(homes, None)

    def problems(self) -> list[Problem]:
        """All that keeps it from being a Board, in the engine's words."""
        found = list(checks.reach_problems(self.neighbors))
        # A Board stops at its first fault, which may be none of those.
        bare = msgspec.structs.replace(self.stored(), artwork=None)
        first = _refusal(partial(restored_board, bare))
        is_new = first and all(first != problem.text for problem in found)
        return [Problem(first, []), *found] if is_new else found

    def doubts(self) -> list[Problem]:
        """What can be played, but may be a slip."""
        entered = {other for near in self.neighbors.values() for other in near}
        homes = {name for each in self.continents.values() for name in each.territories}
        sources = dict.fromkeys(name for name, _ in checks.one_way_borders(self.neighbors))
        kinds = {
            "With no way out": [
                n for n, near in self.neighbors.items() if n in entered and not near
            ],
            "In no continent": [name for name in self.neighbors if name not in homes],
            "With a one-way border": list(sources),
        }
        found = [Problem(f"{what}: {some(names)}", names) for what, names in kinds.items() if names]
        # A test of balance can miss these, since the bots never let anyone keep such a continent.
        for name, continent in self.continents.items():
            bonus, land = continent.bonus, continent.territories
            if bonus > 2 * (usual := suggested_bonus(self.neighbors, land)) + 2:
                text = f"{name}'s bonus of {bonus} is far above the suggested {usual}"
                found.append(Problem(text, list(land)))
        return found

    def board(self) -> Board:
        if problems := self.problems():
            listed = "".join(f"\n- {problem.text}" for problem in problems)
            raise ValueError(f"This map cannot be played yet:{listed}")
        return restored_board(self.stored())


def _refusal(check: Callable[[], object]) -> str:
    try:
        check()
    except ValueError as error:
        return str(error)
    return ""


def _with_own_containers(struct: Whole) -> Whole:
    return type(struct)(*map(copy, msgspec.structs.astuple(struct)))
