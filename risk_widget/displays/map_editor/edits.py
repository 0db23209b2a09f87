"""The edits that a page can ask for. Each changes a draft, or raises ValueError."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Annotated, ClassVar, Literal, TypeVar

import msgspec
import numpy as np
from msgspec.structs import replace

from ...drawing.artwork import MAX_SIDE, Coast
from ...drawing.titles import centered
from ...engine import board_checks as checks
from ...engine.pieces import SYMBOLS, Continent
from ...inputs import folded, named, one_line, printable_name, whole
from ...maps.continents import suggested_bonus
from ...table.messages import Request, Text
from . import land
from .draft import Draft

Value = TypeVar("Value")
_Coordinate = Annotated[float, msgspec.Meta(ge=0, le=MAX_SIDE)]
_Point = tuple[_Coordinate, _Coordinate]
_Names = Annotated[list[Text], msgspec.Meta(min_length=1, max_length=checks.MAX_TERRITORIES)]


class Edit(Request):
    changes_drawing: ClassVar[bool] = True

    def apply(self, draft: Draft) -> str:
        """Returns what was done, in words that can follow "Undo:"."""
        raise NotImplementedError


class AddTerritory(Edit):
    """On land it is cut from the territory there. It borders what it touches."""

    at: _Point

    def apply(self, draft: Draft) -> str:
        name = _unused("Territory", draft.neighbors)
        checks.checked_names({**draft.neighbors, name: []}, "territory", "neighbors")
        parent = None if draft.has_discs else land.territory_at(draft, self.at)
        draft.neighbors[name] = []
        draft.cards[name] = min(SYMBOLS[:-1], key=list(draft.cards.values()).count)
        if parent:
            touched = land.touching(draft, parent)
            land.split(draft, parent, name, self.at)
            _inherit(draft, name, parent, touched)
        else:
            land.add(draft, name, self.at)
            for other in land.touching(draft, name):
                _set_border(draft, name, other, True, True)
        if home := draft.home_of(parent or next(iter(draft.neighbors[name]), name)):
            _paint(draft, [name], home)
        return f"add {name}"


class MoveTerritory(Edit):
    """Within its own land only its marker moves. Its borders stay, if need be as routes."""

    name: Text
    to: _Point

    def apply(self, draft: Draft) -> str:
        name = _territory(draft, self.name)
        land.move(draft, name, self.to)
        return f"move {name}"


class RenameTerritory(Edit):
    name: Text
    to: Text

    def apply(self, draft: Draft) -> str:
        old = _territory(draft, self.name)
        new = _new_name(self.to, draft.neighbors.keys() - {old}, "territory")

        def renamed(names: Collection[str]) -> list[str]:
            return [new if name == old else name for name in names]

        near, art = _rekeyed(draft.neighbors, old, new), draft.artwork
        draft.neighbors = {name: renamed(others) for name, others in near.items()}
        draft.cards = _rekeyed(draft.cards, old, new)
        draft.shapes[new], draft.markers[new] = draft.shapes.pop(old), draft.markers.pop(old)
        for name, each in draft.continents.items():
            members = renamed(each.territories)
            draft.continents[name] = Continent(each.bonus, tuple(members))
            art.continents[name] = replace(art.continents[name], territories=members)
        art.routes = [replace(route, ends=tuple(renamed(route.ends))) for route in art.routes]
        return f"rename {old} to {new}"


class RemoveTerritory(Edit):
    name: Text

    def apply(self, draft: Draft) -> str:
        name = _territory(draft, self.name)
        for other in draft.neighbors:
            _set_border(draft, name, other, False, False)
        _paint(draft, [name], None)
        del draft.neighbors[name], draft.cards[name], draft.shapes[name], draft.markers[name]
        draft.reshaped.add(name)
        return f"remove {name}"


class SetCard(Edit):
    name: Text
    symbol: Text
    changes_drawing = False

    def apply(self, draft: Draft) -> str:
        name = _territory(draft, self.name)
        draft.cards[name] = named(self.symbol, SYMBOLS[:-1], "symbol")
        return f"put {draft.cards[name]} on the card of {name}"


class SetBorder(Edit):
    source: Text
    target: Text
    way: Literal["both", "one", "none"]

    def apply(self, draft: Draft) -> str:
        source, target = _territory(draft, self.source), _territory(draft, self.target)
        if source == target:
            raise ValueError("A border joins two different territories")
        _set_border(draft, source, target, self.way != "none", self.way == "both")
        return {
            "both": f"join {source} and {target}",
            "one": f"draw a one-way border from {source} to {target}",
            "none": f"remove the border between {source} and {target}",
        }[self.way]


class AddContinent(Edit):
    territories: _Names

    def apply(self, draft: Draft) -> str:
        name = _unused("Continent", draft.continents)
        draft.continents[name] = Continent(2, ())
        _paint(draft, self.territories, name)
        return f"add {name}"


class Paint(Edit):
    """A continent goes with its last territory."""

    territories: _Names
    continent: Text | None

    def apply(self, draft: Draft) -> str:
        home = None if self.continent is None else _continent(draft, self.continent)
        _paint(draft, self.territories, home)
        what = self.territories[0] if len(self.territories) == 1 else "several territories"
        return f"put {what} in {home or 'no continent'}"


class RenameContinent(Edit):
    name: Text
    to: Text

    def apply(self, draft: Draft) -> str:
        old = _continent(draft, self.name)
        new = _new_name(self.to, draft.continents.keys() - {old}, "continent")
        draft.continents = _rekeyed(draft.continents, old, new)
        draft.missions = [
            replace(
                each, continents=tuple(new if name == old else name for name in each.continents)
            )
            for each in draft.missions
        ]
        return f"rename {old} to {new}"


class MoveTitle(Edit):
    continent: Text
    to: _Point

    def apply(self, draft: Draft) -> str:
        name, coasts = _continent(draft, self.continent), draft.artwork.continents
        title = centered(coasts[name].lines or [name.upper()], np.array(self.to))
        coasts[name] = Coast(*title, coasts[name].territories, coasts[name].rim)
        return f"move the title of {name}"


class SetBonus(Edit):
    continent: Text
    bonus: int
    changes_drawing = False

    def apply(self, draft: Draft) -> str:
        name = _continent(draft, self.continent)
        bonus = whole(self.bonus, f"{name}'s bonus", -checks.MOST_BONUS, checks.MOST_BONUS)
        draft.continents[name] = Continent(bonus, draft.continents[name].territories)
        return f"give {name} a bonus of {bonus}"


class SuggestBonuses(Edit):
    changes_drawing = False

    def apply(self, draft: Draft) -> str:
        for name, each in draft.continents.items():
            bonus = suggested_bonus(draft.neighbors, each.territories)
            draft.continents[name] = Continent(bonus, each.territories)
        return "suggest bonuses"


class RemoveContinent(Edit):
    name: Text

    def apply(self, draft: Draft) -> str:
        del draft.continents[name := _continent(draft, self.name)]
        return f"remove {name}"


class RenameMap(Edit):
    to: Text
    changes_drawing = False

    def apply(self, draft: Draft) -> str:
        name = one_line(self.to)
        draft.name = name and printable_name(name, "map's")
        return "rename the map"


class Enlarge(Edit):
    """The land grows and the markers do not, which makes room for more of them."""

    def apply(self, draft: Draft) -> str:
        land.enlarge(draft)
        return "enlarge the map"


AnyEdit = (
    AddTerritory | MoveTerritory | RenameTerritory | RemoveTerritory | SetCard | SetBorder
    | AddContinent | Paint | RenameContinent | MoveTitle | SetBonus | SuggestBonuses
    | RemoveContinent | RenameMap | Enlarge
)  # fmt: skip


def _territory(draft: Draft, name: str) -> str:
    return name if name in draft.neighbors else named(name, draft.neighbors, "territory")


def _continent(draft: Draft, name: str) -> str:
    return named(name, draft.continents, "continent")


def _unused(word: str, names: Collection[str]) -> str:
    taken = set(map(folded, names))
    numbered = (f"{word} {number}" for number in count(len(names) + 1))
    return next(name for name in numbered if folded(name) not in taken)


def _new_name(typed: str, others: Collection[str], what: str) -> str:
    name = printable_name(one_line(typed), what)
    if folded(name) in map(folded, others):
        raise ValueError(f"There is already a {what} called {name}")
    return name


def _rekeyed(mapping: Mapping[str, Value], old: str, new: str) -> dict[str, Value]:
    return {new if key == old else key: value for key, value in mapping.items()}


def _set_border(draft: Draft, source: str, target: str, onward: bool, back: bool) -> None:
    for name, other, can_attack in (source, target, onward), (target, source, back):
        if can_attack != (other in draft.neighbors[name]):
            near = {*draft.neighbors[name]} ^ {other}
            draft.neighbors[name] = [each for each in draft.neighbors if each in near]


def _inherit(draft: Draft, heir: str, parent: str, touched: Collection[str]) -> None:
    """Land that is cut from a territory takes its stretches of the borders with it."""
    near, still_touched = draft.neighbors, land.touching(draft, parent)
    for other in land.touching(draft, heir):
        _set_border(draft, heir, other, other in near[parent], parent in near[other])
        if other in touched and other not in still_touched:
            _set_border(draft, parent, other, False, False)
    _set_border(draft, heir, parent, True, True)


def _paint(draft: Draft, territories: Collection[str], home: str | None) -> None:
    painted = {_territory(draft, name) for name in territories}
    for name, each in list(draft.continents.items()):
        members = {*each.territories} | painted if name == home else {*each.territories} - painted
        ordered = tuple(territory for territory in draft.neighbors if territory in members)
        draft.continents[name] = Continent(each.bonus, ordered)
        if not members:
            del draft.continents[name]
