"""A map of territories and sea zones, and the units on it."""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...drawing.report import DataFrame, data_frame
from ...inputs import folded, listed, named, printable_name, shown
from ..names import ByName, one_or_more
from ..powers import POWERS, Opening, Power, checked_opening
from ..units import (
    SHIPS,
    STANDARD,
    IllegalOrder,
    Rules,
    Units,
    UnitsLike,
    checked_rules,
    counted,
    in_words,
    label,
)

MOST_PLACES = 200
MOST_PIECES = 2000
COLORS = ("red", "gray", "blue", "yellow", "green", "purple")


def _mapping(value: Any, what: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise ValueError(f"{what} must be a dict, not {shown(value)}")
    return value


def _powers(powers: Any) -> dict[str, Power]:
    checked = {}
    for name in listed(iter(_mapping(powers, "powers")), "powers", len(COLORS)):
        team, color = listed(powers[name], "A power's (team, color)", 2, least=2)
        checked[printable_name(name, "power")] = Power(
            printable_name(team, "team"), named(color, COLORS, "color")
        )
    return ByName(checked)


class Contents(NamedTuple):
    units: dict[tuple[str, str], Units]  # by place and power
    art: Mapping[str, Any] | None = None  # a scenario's drawing


class Theater:
    """It never changes: a `Turn` makes the next one.

    `land` gives each territory's owner, or None if it is neutral. `borders` gives each place's
    neighbors, and a border need be named only once. `units` is by place, and then by power.
    """

    def __init__(
        self,
        land: Mapping[str, str | None],
        borders: Mapping[str, Iterable[str]],
        units: Mapping[str, Mapping[str, UnitsLike]] | None = None,
        *,
        sea: Iterable[str] = (),
        powers: Mapping[str, tuple[str, str]] = POWERS,
        rules: Rules = STANDARD,
    ) -> None:
        self.rules, self.powers = checked_rules(rules), _powers(powers)
        self.sea = tuple(listed(sea, "sea", MOST_PLACES, least=0))
        names = listed([*_mapping(land, "land"), *self.sea], "A theater", MOST_PLACES)
        for name, times in Counter(folded(printable_name(n, "place")) for n in names).items():
            if times > 1:
                raise ValueError(f"Two places are called {shown(name)}")
        owners = {name: None if p is None else power_name(self, p) for name, p in land.items()}
        self.owner = ByName(owners)
        self.neighbors: dict[str, tuple[str, ...]] = dict.fromkeys(names, ())
        for typed, others in _mapping(borders, "borders").items():
            for other in one_or_more(others, f"The borders of {typed}", MOST_PLACES):
                self._join(place_name(self, typed), place_name(self, other))
        self.neighbors = ByName(self.neighbors)
        self._contents = Contents({})
        for place, forces in _mapping(units or {}, "units").items():
            for power, force in _mapping(forces, f"The units in {place}").items():
                _add(self, place, power, force)

    def _join(self, one: str, other: str) -> None:
        if one == other:
            raise ValueError(f"{one} cannot border itself")
        for here, there in (one, other), (other, one):
            if there not in self.neighbors[here]:
                self.neighbors[here] += (there,)

    def units(self, place: str, power: str | None = None) -> Units:
        """Those in a place, of one power or of all."""
        place, counts = place_name(self, place), Counter[str]()
        for each in self.powers if power is None else [power_name(self, power)]:
            counts.update(self._contents.units.get((place, each)))
        return counted(self.rules, counts, "units", MOST_PIECES)

    def with_units(self, place: str, power: str, units: UnitsLike) -> "Theater":
        """This theater with more units, such as a purchase's."""
        changed = replaced(self, self.owner, self._contents)
        _add(changed, place, power, units)
        return changed

    def with_opening(self, opening: Opening | None = None) -> "Theater":
        """This theater with those of the opening additions that stand in its territories."""
        changed, known = replaced(self, self.owner, self._contents), set(map(folded, self.owner))
        for each in checked_opening(opening).additions:
            if folded(each.territory) in known:
                _add(changed, each.territory, each.power, {each.unit: each.number})
        return changed

    def frame(self) -> DataFrame:
        """A row for each place."""
        owners = {place: owner or "neutral" for place, owner in self.owner.items()}
        rows = [(p, owners.get(p, "sea"), in_words(self.units(p))) for p in self.neighbors]
        return data_frame(rows, "place", "owner", "units").set_index("place")

    def __repr__(self) -> str:
        owners = {place: f" ({owner or 'neutral'})" for place, owner in self.owner.items()}
        return "\n".join(
            f"{p}{owners.get(p, '')}: {in_words(self.units(p))}" for p in self.neighbors
        )


def contents_of(theater: Theater) -> Contents:
    return theater._contents  # noqa: SLF001


def replaced(theater: Theater, owner: Mapping[str, str | None], contents: Contents) -> Theater:
    """A copy of the map with other owners and contents, which are not checked."""
    changed, contents = copy.copy(theater), Contents(dict(contents.units), contents.art)
    changed.owner, changed._contents = ByName(owner), contents  # noqa: SLF001
    return changed


def _add(theater: Theater, place: str, power: str, units: UnitsLike) -> None:
    place, power = place_name(theater, place), power_name(theater, power)
    added = counted(theater.rules, units, f"The units in {place}")
    for name in added:
        if (name in SHIPS) != (place in theater.sea):
            raise ValueError(f"{label(name, 2).capitalize()} cannot stand in {place}")
    is_open = place in theater.sea or is_friendly(theater, place, power)
    if added and (has_enemies(theater, place, power) or not is_open):
        raise ValueError(f"{place} is not friendly to {power}, so its units cannot start there")
    if added.get("aa_gun", 0) + theater.units(place).get("aa_gun", 0) > 1:
        raise IllegalOrder("B4", f"{place} can hold only one AA gun")
    forces = contents_of(theater).units
    forces[place, power] = dict(Counter(forces.get((place, power))) + Counter(added))
    if sum(sum(force.values()) for force in forces.values()) > MOST_PIECES:
        raise ValueError(f"A theater holds up to {MOST_PIECES:,} units")


def place_name(theater: Theater, typed: object) -> str:
    is_clean = isinstance(typed, str) and dict.__contains__(theater.neighbors, typed)
    return str(typed) if is_clean else named(typed, theater.neighbors, "place")


def power_name(theater: Theater, typed: object) -> str:
    return named(typed, theater.powers, "power")


def are_allies(theater: Theater, one: str | None, other: str) -> bool:
    return one is not None and theater.powers[one].team == theater.powers[other].team


def is_friendly(theater: Theater, place: str, power: str) -> bool:
    return are_allies(theater, theater.owner.get(place), power)


def is_hostile(theater: Theater, place: str, power: str) -> bool:
    return theater.owner.get(place) is not None and not is_friendly(theater, place, power)


def is_neutral(theater: Theater, place: str) -> bool:
    return place in theater.owner and theater.owner[place] is None


def has_enemies(theater: Theater, place: str, power: str) -> bool:
    forces = contents_of(theater).units
    present = (each for each in theater.powers if forces.get((place, each)))
    return any(not are_allies(theater, each, power) for each in present)


def has_enemy_aa_gun(theater: Theater, place: str, power: str) -> bool:
    forces = (contents_of(theater).units.get((place, each), ()) for each in theater.powers)
    return is_hostile(theater, place, power) and any("aa_gun" in force for force in forces)


def routes_from(
    theater: Theater, start: str, can_pass: Callable[[str], bool], until: str | None = None
) -> dict[str, Sequence[str]]:
    """A shortest route to every place that one can reach, the nearest first, up to `until`."""
    routes: dict[str, Sequence[str]] = {start: (start,)}
    for place in (found := [start]):
        if until in routes:
            break
        for there in theater.neighbors[place] if place == start or can_pass(place) else ():
            if there not in routes:
                routes[there] = (*routes[place], there)
                found.append(there)
    return routes
