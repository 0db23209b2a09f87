"""A map of territories and sea zones, and the units on it."""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...drawing.report import data_frame
from ...inputs import folded, listed, named, printable_name, shown
from ..names import ByName, one_or_more
from ..powers import POWERS, Opening, Power, checked_opening
from ..units import (
    SHIPS,
    STANDARD,
    SUPPORT,
    IllegalOrder,
    Rules,
    Units,
    UnitsLike,
    checked_rules,
    in_words,
    label,
)

if TYPE_CHECKING:
    from pandas import DataFrame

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
        self.owner = ByName(
            {name: None if p is None else self._power(p) for name, p in land.items()}
        )
        self.neighbors: dict[str, tuple[str, ...]] = dict.fromkeys(names, ())
        for typed, others in _mapping(borders, "borders").items():
            for other in one_or_more(others, f"The borders of {typed}", MOST_PLACES):
                self._join(self._place(typed), self._place(other))
        self.neighbors = ByName(self.neighbors)
        self._art: Mapping[str, Any] | None = None  # a scenario's drawing
        self._units: dict[tuple[str, str], Units] = {}
        for place, forces in _mapping(units or {}, "units").items():
            for power, force in _mapping(forces, f"The units in {place}").items():
                self._add(place, power, force)

    def _place(self, typed: object) -> str:
        is_clean = isinstance(typed, str) and dict.__contains__(self.neighbors, typed)
        return str(typed) if is_clean else named(typed, self.neighbors, "place")

    def _power(self, typed: object) -> str:
        return named(typed, self.powers, "power")

    def _join(self, one: str, other: str) -> None:
        if one == other:
            raise ValueError(f"{one} cannot border itself")
        for here, there in (one, other), (other, one):
            if there not in self.neighbors[here]:
                self.neighbors[here] += (there,)

    def _add(self, place: str, power: str, units: UnitsLike) -> None:
        place, power = self._place(place), self._power(power)
        added = self.rules._counted(units, f"The units in {place}")
        for name in added:
            if (name in SHIPS) != (place in self.sea):
                raise ValueError(f"{label(name, 2).capitalize()} cannot stand in {place}")
        if added and (
            self._has_enemies(place, power)
            or not (place in self.sea or self._is_friendly(place, power))
        ):
            raise ValueError(f"{place} is not friendly to {power}, so its units cannot start there")
        if added.get("aa_gun", 0) + self.units(place).get("aa_gun", 0) > 1:
            raise IllegalOrder("B4", f"{place} can hold only one AA gun")
        self._units[place, power] = dict(Counter(self._units.get((place, power))) + Counter(added))
        if sum(sum(force.values()) for force in self._units.values()) > MOST_PIECES:
            raise ValueError(f"A theater holds up to {MOST_PIECES:,} units")

    def units(self, place: str, power: str | None = None) -> Units:
        """Those in a place, of one power or of all."""
        place, counts = self._place(place), Counter[str]()
        for each in self.powers if power is None else [self._power(power)]:
            counts.update(self._units.get((place, each)))
        return self.rules._counted(counts, "units", MOST_PIECES)

    def with_units(self, place: str, power: str, units: UnitsLike) -> "Theater":
        """This theater with more units, such as a purchase's."""
        changed = self._with(self.owner, self._units)
        changed._add(place, power, units)
        return changed

    def with_opening(self, opening: Opening | None = None) -> "Theater":
        """This theater with those of the opening additions that stand in its territories."""
        changed, known = self._with(self.owner, self._units), set(map(folded, self.owner))
        for each in checked_opening(opening).additions:
            if folded(each.territory) in known:
                changed._add(each.territory, each.power, {each.unit: each.number})
        return changed

    def frame(self) -> "DataFrame":
        """A row for each place."""
        rows: list[Any] = [
            (
                place,
                "sea" if place in self.sea else self.owner[place] or "neutral",
                in_words(self.units(place)),
            )
            for place in self.neighbors
        ]
        return data_frame(rows, "place", "owner", "units").set_index("place")

    def _with(
        self, owner: Mapping[str, str | None], units: Mapping[tuple[str, str], Units]
    ) -> "Theater":
        changed = copy.copy(self)
        changed.owner, changed._units = ByName(owner), dict(units)
        return changed

    def _are_allies(self, one: str | None, other: str) -> bool:
        return one is not None and self.powers[one].team == self.powers[other].team

    def _is_friendly(self, place: str, power: str) -> bool:
        return self._are_allies(self.owner.get(place), power)

    def _is_hostile(self, place: str, power: str) -> bool:
        return self.owner.get(place) is not None and not self._is_friendly(place, power)

    def _is_neutral(self, place: str) -> bool:
        return place in self.owner and self.owner[place] is None

    def _has_enemies(self, place: str, power: str) -> bool:
        enemies = (each for each in self.powers if not self._are_allies(each, power))
        return any(self._units.get((place, each)) for each in enemies)

    def _is_defended(self, place: str) -> bool:
        return any(name not in SUPPORT for name in self.units(place))

    def _routes(
        self, start: str, can_pass: Callable[[str], bool], until: str | None = None
    ) -> dict[str, Sequence[str]]:
        """A shortest route to every place that one can reach, the nearest first, up to `until`."""
        routes: dict[str, Sequence[str]] = {start: (start,)}
        for place in (found := [start]):
            if until in routes:
                break
            for there in self.neighbors[place] if place == start or can_pass(place) else ():
                if there not in routes:
                    routes[there] = (*routes[place], there)
                    found.append(there)
        return routes

    def __repr__(self) -> str:
        owners = {place: f" ({owner or 'neutral'})" for place, owner in self.owner.items()}
        return "\n".join(
            f"{p}{owners.get(p, '')}: {in_words(self.units(p))}" for p in self.neighbors
        )
