"""What research gives (G49), and the unit types of a battle that follow from it."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from ..inputs import named
from .names import one_or_more
from .units import LOADED, PASSENGER, HeavyBomber, Rules, SeaRules, Unit

JETS, ROCKETS, SUPER_SUBMARINES, LONG_RANGE, INDUSTRY, HEAVY_BOMBERS = DEVELOPMENTS = (
    "jet power",
    "rockets",
    "super submarines",
    "long-range aircraft",
    "industrial technology",
    "heavy bombers",
)  # in the order of the die's faces
JET = "jet_fighter"  # a type only within a battle, where allies' fighters may differ
EXTRA_RANGE = 2

# `UNITS` leaves these out, so that a `Battle` can have types of the user's by these names.
SUBMARINE = Unit(2, 2, move=2, cost=8, gun=True, withdraws=True)
CARRIER = Unit(1, 3, move=2, cost=18)


def checked_developments(given: Any, what: str) -> frozenset[str]:
    names = one_or_more(given, what, 2 * len(DEVELOPMENTS))
    return frozenset(named(name, DEVELOPMENTS, "development") for name in names)


def battle_rules(rules: Rules, is_at_sea: bool, developments: Iterable[str]) -> Rules:
    """For an attacker with these developments."""
    held = frozenset(developments) & {SUPER_SUBMARINES, HEAVY_BOMBERS}
    return _battle_rules(rules, is_at_sea, held)


@lru_cache(maxsize=64)
def _battle_rules(rules: Rules, is_at_sea: bool, held: frozenset[str]) -> Rules:
    units = dict(rules.units)
    fighter = units["fighter"]
    units[JET] = replace(fighter, defense=min(fighter.defense + 1, 6))
    if HEAVY_BOMBERS in held:
        units["bomber"] = HeavyBomber(**asdict(units["bomber"]))
    if not is_at_sea:
        return replace(rules, units=units)
    submarine = replace(SUBMARINE, attack=SUBMARINE.attack + (SUPER_SUBMARINES in held))
    units |= {"submarine": submarine, "carrier": CARRIER, LOADED: units["transport"]}
    return SeaRules(units | {PASSENGER: replace(fighter, attack=0)})
