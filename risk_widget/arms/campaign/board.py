"""The facts of the board, and the ways across it."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from importlib.resources import files

from ...inputs import folded, named
from ..names import ByName, one_or_more
from ..powers import POWERS

Route = tuple[str, ...]  # the places entered, in order
LONGEST_ROUTE = 30

_DATA = json.loads(files(__package__).joinpath("board.json").read_bytes())
_LAND = _DATA["land"]

TURN_ORDER = tuple(POWERS)
TEAM: Mapping[str | None, str | None] = {None: None} | {n: p.team for n, p in POWERS.items()}
CAPITALS: Mapping[str, str] = ByName(_DATA["capitals"])
VALUES: Mapping[str, int] = {name: each["value"] for name, each in _LAND.items()}
FIRST_OWNER: Mapping[str, str | None] = {name: each["owner"] for name, each in _LAND.items()}
SEA = frozenset(_DATA["sea"])
NEIGHBORS: Mapping[str, tuple[str, ...]] = {
    **{name: tuple(each["neighbors"]) for name, each in _LAND.items()},
    **{name: tuple(near) for name, near in _DATA["sea"].items()},
}
LAND_NEAR = {name: tuple(n for n in near if n not in SEA) for name, near in NEIGHBORS.items()}
SEA_NEAR = {name: tuple(n for n in near if n in SEA) for name, near in NEIGHBORS.items()}
SETUP: Mapping[str, Mapping[str, Mapping[str, int]]] = _DATA["setup"]  # by power and place
FIRST_COMPLEXES = frozenset(
    place for own in SETUP.values() for place, units in own.items() if "industrial_complex" in units
)
# By the two zones that it joins, either way round: its name, and the land that controls it.
CANALS: Mapping[tuple[str, str], tuple[str, list[str]]] = {
    (canal["joins"][way], canal["joins"][1 - way]): (name, canal["needs"])
    for name, canal in _DATA["canals"].items()
    for way in (0, 1)
}
_ALSO_CALLED = {
    folded(other): name for name, each in _LAND.items() for other in each.get("also_called", ())
}


def place_named(typed: object) -> str:
    if isinstance(typed, str) and typed in NEIGHBORS:
        return typed
    known = _ALSO_CALLED.get(folded(typed)) if isinstance(typed, str) else None
    return known or named(typed, NEIGHBORS, "place")


def route_named(typed: object) -> Route:
    return tuple(map(place_named, one_or_more(typed, "via", LONGEST_ROUTE)))


def power_named(typed: object) -> str:
    return named(typed, POWERS, "power")


def islands_in(zone: str) -> list[str]:
    return [place for place in LAND_NEAR[zone] if NEIGHBORS[place] == (zone,)]


@lru_cache(maxsize=2048)
def distances(starts: frozenset[str], closed: frozenset[str] = frozenset()) -> dict[str, int]:
    """By air, from the nearest of `starts`, without entering a closed place."""
    found = dict.fromkeys(sorted(starts), 0)
    for place in (queue := list(found)):
        for there in NEIGHBORS[place]:
            if there not in found and there not in closed:
                found[there] = found[place] + 1
                queue.append(there)
    return found


def routes(
    start: str,
    most: int,
    exits: Callable[[str], Iterable[str]],
    toll: Callable[[str], int] = lambda _: 0,
) -> dict[str, list[Route]]:
    """To each place within `most` steps: the shortest route, then longer ones with less toll.

    A toll is paid for each place that is passed through.
    """
    found: dict[str, list[Route]] = {start: [()]}
    least = {start: 0}
    frontier: dict[str, tuple[int, Route]] = {start: (0, ())}
    for _ in range(most):
        reached: dict[str, tuple[int, Route]] = {}
        for here, (paid, route) in frontier.items():
            paid += toll(here) if route else 0
            for there in exits(here):
                if there not in least or paid < least[there]:
                    least[there], reached[there] = paid, (paid, (*route, there))
        for there, (_, route) in reached.items():
            found.setdefault(there, []).append(route)
        frontier = reached
    return found
