"""Where a campaign begins: the printed opening, or a position of the user's own."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

import msgspec

from ...inputs import flag, instance, named, whole
from ..developments import checked_developments
from ..powers import Opening, checked_opening
from ..units import STANDARD, TRANSPORT_ROOM, UNITS, Rules, checked_rules, label
from .airfields import seat_fighters
from .board import (
    CAPITALS,
    FIRST_OWNER,
    NEIGHBORS,
    SEA,
    SETUP,
    TEAM,
    TURN_ORDER,
    VALUES,
    place_named,
    power_named,
)
from .economy import check_size
from .picking import counts_of
from .state import COMPLEX, FIXTURES, PLANES, SHIPS, State, unit_types
from .turns import begin_turn

Forces = Mapping[str, Mapping[str, Any]]  # by place, and then by power
MOST_AT_FIRST = 5000  # units
_NUMBERS = ("attack", "defense", "move", "cost")
_RULINGS = [each.name for each in fields(Rules)[1:]]


class Start(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """All that a campaign's actions are played from, as a saved game has it."""

    expansion: bool
    units: dict[str, dict[str, dict[str, int]]]
    treasury: dict[str, int]
    owners: dict[str, str | None] = {}  # where they are not the first ones
    developments: dict[str, list[str]] = {}
    power: str = TURN_ORDER[0]
    numbers: dict[str, dict[str, int]] = {}  # of the unit types, where they are not the usual ones
    rulings: dict[str, bool] = {}


def _mapping(given: object, what: str) -> Mapping[Any, Any]:
    return instance({} if given is None else given, Mapping, f"{what} must be a dict")  # type: ignore[type-abstract]


def _changed_numbers(rules: Rules) -> dict[str, dict[str, int]]:
    changes = {}
    for name, unit in checked_rules(rules).units.items():
        numbers = {key: getattr(unit, key) for key in _NUMBERS}
        if name not in UNITS or replace(UNITS[name], **numbers) != unit:
            raise ValueError(
                f"A campaign can change only the numbers of the usual types, unlike {name}"
            )
        if unit != UNITS[name]:
            changes[name] = numbers
    return changes


def _opening_forces(opening: Opening | None) -> Forces:
    forces: dict[str, dict[str, Counter[str]]] = {}
    stacks = [(p, place, units) for p, own in SETUP.items() for place, units in own.items()]
    if opening:
        stacks += [
            (a.power, place_named(a.territory), {a.unit: a.number}) for a in opening.additions
        ]
    for power, place, units in stacks:
        forces.setdefault(place, {}).setdefault(power, Counter()).update(units)
    return forces


def start_from(
    expansion: bool,
    rules: Rules,
    opening: Opening | None,
    units: Forces | None,
    owners: Mapping[str, str | None] | None,
    treasury: Mapping[str, int] | None,
    developments: Mapping[str, Iterable[str]] | None,
    power: str,
) -> Start:
    """With the names as the board has them."""
    if opening is not None and (not flag(expansion, "expansion") or units is not None):
        raise ValueError("opening= changes the expansion's additions to the usual opening")
    if units is None:
        units = _opening_forces(checked_opening(opening) if flag(expansion, "expansion") else None)
    numbers, types = _changed_numbers(rules), unit_types(rules, flag(expansion, "expansion"))
    forces: dict[str, dict[str, dict[str, int]]] = {}
    for place, stack in _mapping(units, "units").items():
        for whose, given in _mapping(stack, f"The units in {place}").items():
            own = forces.setdefault(place_named(place), {})
            earlier = Counter(own.get(power_named(whose)))
            own[power_named(whose)] = dict(earlier + Counter(counts_of(types, given)))
    money = {p: sum(v for t, v in VALUES.items() if FIRST_OWNER[t] == p) for p in TURN_ORDER}
    for whose, ipc in _mapping(treasury, "treasury").items():
        money[power_named(whose)] = whole(ipc, f"The treasury of {whose}", 0, 10_000)
    return Start(
        bool(expansion),
        forces,
        money,
        {
            place_named(place): None if whose is None else power_named(whose)
            for place, whose in _mapping(owners, "owners").items()
        },
        {
            power_named(whose): sorted(checked_developments(held, "developments"))
            for whose, held in _mapping(developments, "developments").items()
        },
        power_named(power),
        numbers,
        {name: False for name in _RULINGS if not getattr(rules, name)},
    )


def rules_of(start: Start) -> Rules:
    rulings: dict[str, Any] = {named(k, _RULINGS, "ruling"): v for k, v in start.rulings.items()}
    rules = replace(STANDARD, **rulings)
    for name, numbers in start.numbers.items():
        rules = rules.with_unit(
            name, **{named(k, _NUMBERS, "value"): n for k, n in numbers.items()}
        )
    return rules


def checked_start(stored: Start) -> Start:
    """One that a file had."""
    position = stored.units, stored.owners, stored.treasury, stored.developments, stored.power
    return start_from(stored.expansion, rules_of(stored), None, *position)


def first_state(start: Start) -> State:
    rules = rules_of(start)
    for name, unit in rules.units.items():
        if not unit.defense or (UNITS[name].attack and not unit.attack) or not unit.move:
            raise ValueError(f"In a campaign, {label(name, 2)} must be able to move and to hit")
    if at_sea := SEA.intersection(start.owners):
        raise ValueError(f"{min(at_sea)} is a sea zone, and has no owner")
    for power, capital in CAPITALS.items():
        holder = start.owners.get(capital, power)
        if holder != power and TEAM[holder] in (None, TEAM[power]):
            raise ValueError(f"{capital} is a capital, which only {power} or an enemy can hold")
    state = State(
        rules,
        unit_types(rules, start.expansion),
        {**FIRST_OWNER, **start.owners},
        dict(start.treasury),
        {power: frozenset(start.developments.get(power, ())) for power in TURN_ORDER},
        dict.fromkeys(NEIGHBORS, ()),
        power=start.power,
    )
    # In an order of our own, so that ids do not depend on that of a saved file's keys.
    stacks = [(t, p, start.units.get(t, {}).get(p, {})) for t in NEIGHBORS for p in TURN_ORDER]
    whole(sum(sum(units.values()) for *_, units in stacks), "The number of units", 0, MOST_AT_FIRST)
    for place, power, units in stacks:
        for unit_name in sorted(units, key=[*state.types].index):
            for _ in range(units[unit_name]):
                state.add(unit_name, power, place)
    check_size(state, {})
    for place in start.units:
        (_check_fleet if place in SEA else _check_army)(state, place)
    begin_turn(state)
    return state


def _check_army(state: State, place: str) -> None:
    owner = state.owner[place]
    for piece in state.stacks[place]:
        if piece.unit in SHIPS:
            raise ValueError(f"A {label(piece.unit)} cannot stand in {place}")
        if TEAM[piece.power] != TEAM[owner] or (piece.unit == COMPLEX and piece.power != owner):
            whose = f"{piece.power}'s {label(piece.unit)}"
            raise ValueError(f"{whose} cannot begin in {place}. Give the territory with owners=")
        if piece.unit in FIXTURES and state.fixture(place, piece.unit) != piece:
            raise ValueError(f"{place} can hold only one {label(piece.unit)}")


def _check_fleet(state: State, zone: str) -> None:
    """Land units go aboard the transports there, and fighters on the carriers."""
    pieces = state.stacks[zone]
    if len({TEAM[piece.power] for piece in pieces}) > 1:
        raise ValueError(f"Enemies cannot begin together in {zone}")
    planes = [piece for piece in pieces if piece.unit in PLANES]
    if seat_fighters(state, zone, planes) or any(plane.unit != "fighter" for plane in planes):
        raise ValueError(f"The planes in {zone} have to be fighters, two to a carrier")
    room = {piece: TRANSPORT_ROOM for piece in pieces if piece.unit == "transport"}
    cargo = [piece for piece in pieces if piece.unit not in (*SHIPS, *PLANES)]
    for piece in sorted(cargo, key=lambda piece: -state.types[piece.unit].load):
        load = state.types[piece.unit].load
        ship = next((ship for ship, left in room.items() if left >= load), None)
        if not ship or piece.unit == COMPLEX:
            raise ValueError(f"No transport in {zone} has room for the {label(piece.unit)} there")
        room[ship] -= load
        state.put([piece._replace(ship=ship.id)])
