"""Checking the plain data that a board is built from."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any

import msgspec
import numpy as np

from ..drawing.artwork import Point
from ..inputs import folded, listed, named, printable_name, shown, whole
from .core.layout import MAX_MISSIONS as MAX_MISSIONS
from .core.layout import MAX_SEATS
from .core.layout import MAX_TERRITORIES as MAX_TERRITORIES
from .mission import Mission, checked_mission
from .pieces import SYMBOLS, Card, Continent

MAX_WILDS = 8
MOST_BONUS = 1000
_MOST_STARTING_ARMIES = 10_000
_FARTHEST = 1e12  # of a position
_CLASSIC_TERRITORIES = 42
_CLASSIC_STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}

Neighbors = Mapping[str, Sequence[str]]


class Problem(msgspec.Struct):
    """A reason why a board cannot be played, and the territories at which to mend it."""

    text: str
    territories: list[str]


def checked_names(mapping: object, what: str, argument: str) -> tuple[str, ...]:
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


def _listed(names: object, order: Mapping[str, int], where: str) -> tuple[str, ...]:
    """Some territories, each once and in the board's order."""
    if isinstance(names, str) or not isinstance(names, Collection):
        raise ValueError(f"{where} must be a list of territories, not {shown(names)}")
    if len(names) > MAX_TERRITORIES:
        raise ValueError(f"{where} list more than the limit of {MAX_TERRITORIES} territories")
    try:
        meant = {_territory(name, order) for name in names}
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None
    return tuple(sorted(meant, key=order.__getitem__))


def _territory(name: object, order: Mapping[str, int]) -> str:
    return name if type(name) is str and name in order else named(name, order, "territory")


def _order(territories: Collection[str]) -> dict[str, int]:
    return {str(name): number for number, name in enumerate(territories)}


def one_way_borders(neighbors: Neighbors) -> list[tuple[str, str]]:
    """Each as the territory that can attack and the one that cannot attack back."""
    borders = [(name, other) for name, others in neighbors.items() for other in others]
    known = set(borders)
    return [(name, other) for name, other in borders if (other, name) not in known]


def checked_borders(
    given: Mapping[str, Collection[str]], one_way: bool
) -> dict[str, tuple[str, ...]]:
    order = _order(given)
    near = {name: _listed(given[name], order, f"{name}'s neighbors") for name in order}
    if looped := [name for name in near if name in near[name]]:
        raise ValueError(f"{looped[0]} is listed as its own neighbor")
    if not one_way and (found := one_way_borders(near)):
        name, other = found[0]
        raise ValueError(
            f"One-way border: {name} lists {other} as a neighbor, "
            f"but {other} does not list {name}. If that is meant, pass one_way=True"
        )
    for problem in reach_problems(near):
        raise ValueError(problem.text)
    return near


def _reached(start: str, neighbors: Neighbors) -> set[str]:
    reached, unexplored = {start}, [start]
    while unexplored:
        found = set(neighbors[unexplored.pop()]) - reached
        reached |= found
        unexplored += found
    return reached


def _groups(names: Iterable[str], onward: Neighbors, back: Neighbors) -> list[list[str]]:
    """The territories that can all reach each other, group by group, with the largest first."""
    left, groups = list(names), []
    while left:
        group = _reached(left[0], onward) & _reached(left[0], back)
        groups.append([name for name in left if name in group])
        left = [name for name in left if name not in group]
    return sorted(groups, key=len, reverse=True)


def reach_problems(near: Neighbors) -> Iterator[Problem]:
    """A game can be won only if armies from some territory can reach all the others."""
    behind = {name: list[str]() for name in near}
    for name, others in near.items():
        for other in others:
            behind[other].append(name)
    joined = {name: [*near[name], *behind[name]] for name in near}
    parts = _groups(near, joined, joined)
    for part in parts[1:]:
        route = f"no route joins {parts[0][0]} and {part[0]}"
        yield Problem(f"The board is not connected: {route}", part)
    for name in near:
        if near[name] and not behind[name]:
            yield Problem(f"Nobody can enter {name}: no territory lists it as a neighbor", [name])
    for part in parts:
        starts = [
            group
            for group in _groups(part, near, behind)
            if len(group) > 1 and {other for name in group for other in behind[name]} <= {*group}
        ]
        for group in starts[1:]:
            both = f"{starts[0][0]} and {group[0]}"
            yield Problem(f"No game could be won: no army can reach both {both}", group)


def checked_continents(
    given: Mapping[str, Continent | Mapping[str, Any]], territories: Sequence[str]
) -> dict[str, Continent]:
    continents: dict[str, Continent] = {}
    home: dict[str, str] = {}
    order = _order(territories)
    for name in checked_names(given, "continent", "continents"):
        entry = given[name]
        fields = msgspec.structs.asdict(entry) if isinstance(entry, Continent) else entry
        if not isinstance(fields, Mapping) or set(fields) != {"bonus", "territories"}:
            raise ValueError(f'{name} must be given as {{"bonus": 2, "territories": [...]}}')
        land = _listed(fields["territories"], order, f"{name}'s territories")
        if not land:
            raise ValueError(f"{name} has no territories")
        for territory in land:
            if home.setdefault(territory, name) != name:
                raise ValueError(f"{territory} is in both {home[territory]} and {name}")
        bonus = whole(fields["bonus"], f"{name}'s bonus", -MOST_BONUS, MOST_BONUS)
        continents[name] = Continent(bonus, land)
    return continents


def checked_cards(given: Mapping[str, str] | None, territories: Sequence[str]) -> list[Card]:
    order, usual = _order(territories), SYMBOLS[:-1]
    if given is None:
        return [Card(name, usual[number % len(usual)]) for number, name in enumerate(territories)]
    symbols = {
        _territory(name, order): named(given[name], usual, "symbol")
        for name in checked_names(given, "territory", "cards")
    }
    if missing := [name for name in territories if name not in symbols]:
        raise ValueError(f"cards gives no symbol for {missing[0]}")
    return [Card(name, symbols[name]) for name in territories]


def checked_starting_armies(given: Mapping[int, int] | None, territories: int) -> dict[int, int]:
    def largest_share(seats: int) -> int:
        return -(-territories // max(seats, 3))

    armies = {
        seats: max(round(classic * territories / _CLASSIC_TERRITORIES), largest_share(seats))
        for seats, classic in _CLASSIC_STARTING_ARMIES.items()
    }
    if not isinstance(given, Mapping | None):
        raise ValueError(f"starting_armies must map numbers of seats to armies, not {shown(given)}")
    for key, stated in (given or {}).items():
        seats = whole(key, "A number of seats in starting_armies", 2, MAX_SEATS)
        what = f"starting_armies for {seats} seats"
        armies[seats] = whole(stated, what, largest_share(seats), _MOST_STARTING_ARMIES)
    return armies


def checked_missions(
    given: object, continents: Mapping[str, Continent], territories: int
) -> tuple[Mission, ...]:
    missions = listed(given, "missions", MAX_MISSIONS, least=0)
    return tuple(checked_mission(mission, continents, territories) for mission in missions)


def _is_coordinate(number: Any) -> bool:
    is_real = isinstance(number, Real)
    return is_real and bool(abs(number) < _FARTHEST)


def checked_positions(given: Mapping[str, Any], territories: Sequence[str]) -> dict[str, Point]:
    order, positions = _order(territories), {}
    for name in checked_names(given, "territory", "positions"):
        point = given[name]
        pair: list[Any] = list(islice(point, 3)) if np.iterable(point) else []
        if len(pair) != 2 or not all(_is_coordinate(number) for number in pair):
            raise ValueError(f"{name}'s position must be a pair of numbers, not {shown(point)}")
        positions[_territory(name, order)] = float(pair[0]), float(pair[1])
    return positions
