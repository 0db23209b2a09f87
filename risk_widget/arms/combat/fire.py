"""Who rolls what, and who can be hit. Played battles and their odds both use these."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from ..names import Army
from ..units import (
    CARRIER_ROOM,
    HEAVY_DICE,
    PASSENGER,
    HeavyBomber,
    Rules,
    Unit,
    Units,
    fighting_types,
    unit_name,
)

Force = tuple[int, ...]  # a count for each fighting type of the rules
Side = Literal["attacker", "defender"]
Reach = Literal["land", "any", "air"]  # at sea, "land" stands for ships

SIDES: tuple[Side, ...] = ("attacker", "defender")
COASTAL_HIT = 1


class Shots(NamedTuple):
    """The dice of the units of one type."""

    unit: str
    dice: int
    needs: int
    reach: Reach


class LossOrder(NamedTuple):
    kinds: Sequence[int]  # the first to be lost first
    keeps_land_unit: bool = False  # the last one, which a capture needs, while there are aircraft


class Hits(NamedTuple):
    land: int = 0
    any: int = 0
    air: int = 0


def force_of(rules: Rules, units: Mapping[str, int]) -> Force:
    counts = dict(units)
    return tuple(counts.get(name, 0) for name in fighting_types(rules))


def units_of(rules: Rules, force: Force) -> Units:
    return Army(dict(zip(fighting_types(rules), force, strict=True)), partial(unit_name, rules))


def plus(one: Force, other: Force, sign: int = 1) -> Force:
    return tuple(ours + sign * theirs for ours, theirs in zip(one, other, strict=True))


def minus(one: Force, other: Force) -> Force:
    return plus(one, other, -1)


def nobody(force: Force) -> Force:
    return (0,) * len(force)


def having(rules: Rules, force: Force, ability: str) -> Force:
    """The part of a force that has a flag of `Unit`."""
    units = fighting_types(rules).values()
    return tuple(n * getattr(unit, ability) for n, unit in zip(force, units, strict=True))


def aircraft(rules: Rules, force: Force) -> int:
    return sum(n for n, unit in zip(force, fighting_types(rules).values(), strict=True) if unit.air)


def land_units(rules: Rules, force: Force) -> int:
    return sum(force) - aircraft(rules, force)


def land_and_air(rules: Rules, force: Force) -> tuple[int, int]:
    air = aircraft(rules, force)
    return sum(force) - air, air


def cost_of(rules: Rules, force: Sequence[float]) -> float:
    return sum(n * unit.cost for n, unit in zip(force, fighting_types(rules).values(), strict=True))


def strength(unit: Unit, side: Side) -> int:
    """The highest face with which it hits."""
    return unit.attack if side == "attacker" else unit.defense


def dice_of(unit: Unit, side: Side) -> int:
    return HEAVY_DICE if side == "attacker" and isinstance(unit, HeavyBomber) else 1


def loss_rank(unit: Unit, side: Side) -> tuple[int, int]:
    """The cheapest is lost first, and of those the weakest (C9)."""
    return unit.cost, strength(unit, side)


def loss_order(rules: Rules, side: Side, first: Sequence[str]) -> list[int]:
    """`first`, and then the rest by their ranks."""

    def rank(name: str) -> tuple[int, ...]:
        place = first.index(name) if name in first else len(first)
        return place, *loss_rank(rules.units[name], side)

    names = list(fighting_types(rules))
    return [names.index(name) for name in sorted(names, key=rank)]


def shots(rules: Rules, force: Force, side: Side) -> list[Shots]:
    """By the number that they need. Guns and submarines cannot hit planes (18, G15)."""
    found = [
        Shots(name, n * dice_of(unit, side), strength(unit, side), "land" if unit.gun else "any")
        for n, (name, unit) in zip(force, fighting_types(rules).items(), strict=True)
        if n
    ]
    return sorted((each for each in found if each.needs), key=lambda each: each.needs)


def can_hurt(rules: Rules, volley: Sequence[Shots], force: Force) -> bool:
    return any(each.reach == "any" or land_units(rules, force) for each in volley)


def _without(force: Force, kind: int) -> Force:
    return (*force[:kind], force[kind] - 1, *force[kind + 1 :])


def after_a_hit(rules: Rules, force: Force, order: LossOrder, reach: Reach) -> Force:
    units = list(fighting_types(rules).values())
    if order.keeps_land_unit and reach == "any" and land_units(rules, force) == 1 < sum(force):
        reach = "air"
    for kind in order.kinds:
        if force[kind] and reach != ("land" if units[kind].air else "air"):
            return _without(force, kind)
    return force


def reaches_in_turn(rules: Rules) -> tuple[Reach, Reach]:
    """Taking the guns' hits first wastes the fewest (C3)."""
    return ("land", "any") if rules.artillery_hits_first else ("any", "land")


def after_hits(rules: Rules, force: Force, order: LossOrder, hits: Hits) -> Force:
    reaches: tuple[Reach, ...] = (*reaches_in_turn(rules), "air")
    for reach in reaches:
        for _ in range(getattr(hits, reach)):
            force = after_a_hit(rules, force, order, reach)
    return force


def ways_to_share(rules: Rules, force: Force, hits: Hits) -> list[tuple[int, int]]:
    """The (land units, aircraft) that an owner may give up to these hits."""
    land, air = land_and_air(rules, force)
    if hits.air:
        return [(0, min(hits.air, air))]
    early = min(hits.land, land) if rules.artillery_hits_first else 0
    free = min(hits.any, land + air - early)
    planes = range(max(free - (land - early), 0), min(free, air) + 1)
    return [(min(hits.land + free - lost, land), lost) for lost in planes]


def after_withdrawal(rules: Rules, force: Force, order: LossOrder, number: int) -> Force:
    """Of several types that can leave, the one that would be lost last goes first."""
    for kind in reversed(order.kinds):
        for _ in range(min(number, having(rules, force, "withdraws")[kind])):
            force, number = _without(force, kind), number - 1
    return force


def afloat(rules: Rules, force: Force) -> Force:
    """Without an ally's fighters that have lost their carrier (G28)."""
    if PASSENGER not in fighting_types(rules):
        return force
    counts = dict(zip(fighting_types(rules), force, strict=True))
    counts[PASSENGER] = min(counts[PASSENGER], CARRIER_ROOM * counts["carrier"])
    return tuple(counts.values())
