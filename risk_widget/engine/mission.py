"""A secret mission, as data and in words."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from ..inputs import MAX_ARMIES, count, instance, listed, named, whole
from .core.layout import FIRST_CONTINENT, MAX_SEATS, MISSION_COLUMNS, NONE
from .pieces import Continent

MOST_NAMED = MISSION_COLUMNS - FIRST_CONTINENT


class Mission(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """Hold `continents`, any `others` more, and so many `territories` with `armies` on each.

    With a `target`, eliminate that seat instead. The rest is then what the mission becomes if
    someone else does it.
    """

    continents: tuple[str, ...] = ()
    others: int = 0
    territories: int = 0
    armies: int = 1
    target: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.continents, list):  # which would make the mission unhashable
            msgspec.structs.force_setattr(self, "continents", tuple(self.continents))

    def __str__(self) -> str:
        return mission_in_words(self, [f"seat {seat}" for seat in range(MAX_SEATS)])


def mission_in_words(mission: Mission, names: Sequence[str]) -> str:
    if mission.target is not None:
        return f"Eliminate {names[mission.target]}"
    parts = list(mission.continents)
    if others := mission.others:
        kind = f"{'other ' if parts else ''}continent"
        parts.append(f"any {kind}" if others == 1 else f"any {others} {kind}s")
    if mission.territories:
        each = f" with {mission.armies} or more armies each" if mission.armies > 1 else ""
        parts.append(count(mission.territories, "territory", "territories") + each)
    return f"Hold {' and '.join(filter(None, [', '.join(parts[:-1]), *parts[-1:]]))}"


def checked_mission(given: object, continents: Mapping[str, Continent], size: int) -> Mission:
    """Raises ValueError for one that a board of `size` territories cannot satisfy."""
    mission = instance(given, Mission, "Expected a Mission, such as Mission(territories=24)")
    names = listed(mission.continents, "A mission's continents", MOST_NAMED, least=0)
    names = list(dict.fromkeys(named(name, continents, "continent") for name in names))
    target = mission.target
    checked = Mission(
        tuple(names),
        whole(mission.others, "A mission's other continents", 0, len(continents) - len(names)),
        whole(mission.territories, "A mission's territories", 0, size),
        whole(mission.armies, "A mission's armies", 1, MAX_ARMIES),
        None if target is None else whole(target, "A mission's target", 0, MAX_SEATS - 1),
    )
    if not names and not checked.others and not checked.territories:
        raise ValueError("A mission needs continents or territories, even one that has a target")
    return checked


def row_of(mission: Mission, continents: Iterable[str]) -> list[int]:
    """As the core has it."""
    numbers = [number for number, name in enumerate(continents) if name in mission.continents]
    target = NONE if mission.target is None else mission.target
    head = [target, mission.territories, mission.armies, mission.others]
    return head + numbers + [NONE] * (MOST_NAMED - len(numbers))


def mission_in(row: Sequence[int], continents: Iterable[str]) -> Mission | None:
    """None for a row that is blank."""
    target, territories, armies, others, *numbers = row
    if not armies:
        return None
    names = tuple(name for number, name in enumerate(continents) if number in numbers)
    return Mission(names, others, territories, armies, None if target == NONE else target)
