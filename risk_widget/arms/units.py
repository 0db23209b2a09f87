"""Unit types, and the rulings that can be changed. docs/combined-arms-rules.md has them all."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any

from ..drawing.report import DataFrame, data_frame
from ..inputs import flag, folded, instance, listed, named, printable_name, shown, whole
from ..odds.standard import FACES
from .names import Army, ByName

Units = dict[str, int]
UnitsLike = Mapping[str, int] | Iterable[str] | str

MOST_TYPES = 20
MOST_OF_A_TYPE = 1000
TRANSPORT_ROOM = 2
HEAVY_DICE = 3
SHIPS = ("transport", "battleship")
SUPPORT = ("aa_gun", *SHIPS)  # never in the line of battle
LOADED, PASSENGER = "loaded_transport", "allied_fighter"  # types only within a sea battle
FLEET = ("transport", LOADED, "submarine", "carrier", "battleship")
CARRIER_ROOM = 2
_UNCOUNTED = ("infantry", "cavalry", "armor", "artillery")
_PLURAL_TOO = (*FLEET, PASSENGER, "jet_fighter", "industrial_complex")


class IllegalOrder(ValueError):
    """An order or a choice that the rules forbid. `rule` is the number of the one it breaks."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.args[1]} (rule {self.rule})."


@dataclass(frozen=True)
class Unit:
    """A unit rolls one die, and hits at or below its `attack` or `defense`.

    `load` is the room it takes on a transport, which has 2. A `gun` has all of Artillery's rules.
    """

    attack: int
    defense: int
    move: int
    cost: int
    air: bool = False
    load: int = TRANSPORT_ROOM
    blitzes: bool = False
    withdraws: bool = False
    gun: bool = False

    def __post_init__(self) -> None:
        ranges = {"move": (0, 20), "cost": (1, 1000), "load": (1, TRANSPORT_ROOM)}
        for name, (least, most) in {"attack": (0, FACES), "defense": (0, FACES), **ranges}.items():
            vars(self)[name] = whole(getattr(self, name), name, least, most)
        for name in "air", "blitzes", "withdraws", "gun":
            vars(self)[name] = flag(getattr(self, name), name)
        if self.air and (self.blitzes or self.withdraws or self.gun):
            raise ValueError("Only a land unit can blitz, withdraw or be a gun")


@dataclass(frozen=True)
class HeavyBomber(Unit):
    """It rolls `HEAVY_DICE` in an attack (G49)."""


UNITS: Mapping[str, Unit] = ByName(
    {
        "infantry": Unit(1, 2, move=1, cost=3, load=1),
        "cavalry": Unit(2, 1, move=2, cost=4, blitzes=True, withdraws=True),
        "trooper": Unit(2, 3, move=1, cost=5, load=1),
        "armor": Unit(3, 2, move=2, cost=5, blitzes=True),
        "artillery": Unit(2, 2, move=1, cost=6, gun=True),
        "fighter": Unit(3, 4, move=4, cost=12, air=True),
        "bomber": Unit(4, 1, move=6, cost=15, air=True),
        "aa_gun": Unit(0, 1, move=1, cost=5),
        "transport": Unit(0, 1, move=2, cost=8),
        "battleship": Unit(4, 4, move=2, cost=24),
    }
)


def _key(name: str) -> str:
    return folded(name.replace("_", " ")).replace(" ", "_")


@dataclass(frozen=True, repr=False)
class Rules:
    """The unit types, and the rulings C3, C5 and C7 where the expansion is silent."""

    units: Mapping[str, Unit] = field(default_factory=lambda: UNITS, hash=False)
    artillery_hits_first: bool = True
    bombard_aircraft: bool = True
    withdraw_from_landings: bool = True

    def __post_init__(self) -> None:
        given = self.units
        if not isinstance(given, Mapping) or not all(isinstance(u, Unit) for u in given.values()):
            raise ValueError(f"units must be a dict from names to rw.arms.Unit, not {shown(given)}")
        units = {**UNITS, **{_key(printable_name(name, "unit")): u for name, u in given.items()}}
        whole(len(units), "The number of unit types", 1, MOST_TYPES)
        for name in SUPPORT:
            if units[name].air or units[name].gun or units[name].blitzes or units[name].withdraws:
                raise ValueError(f"Only the numbers of {name} can be changed")
        vars(self)["units"] = ByName(units)
        for name in "artillery_hits_first", "bombard_aircraft", "withdraw_from_landings":
            vars(self)[name] = flag(getattr(self, name), name)

    def with_unit(self, name: str, **values: Any) -> "Rules":
        """These rules with one type changed, or a new one added."""
        known = [each.name for each in fields(Unit)]
        values = {named(key, known, "value"): value for key, value in values.items()}
        name = _key(printable_name(name, "unit"))
        try:
            name = unit_name(self, name)
        except ValueError as error:
            if {"attack", "defense", "move", "cost"} <= values.keys():
                return replace(self, units={**self.units, name: Unit(**values)})
            raise ValueError(f"{error} A new type needs attack, defense, move and cost.") from None
        return replace(self, units={**self.units, name: replace(self.units[name], **values)})

    def cost(self, units: UnitsLike) -> int:
        return sum(self.units[name].cost * n for name, n in counted(self, units, "units").items())

    def frame(self) -> DataFrame:
        """A row for each unit type."""
        rows = [(name, *asdict(unit).values()) for name, unit in self.units.items()]
        return data_frame(rows, "unit", *(f.name for f in fields(Unit))).set_index("unit")

    @cached_property
    def _fighting(self) -> dict[str, Unit]:
        return {name: unit for name, unit in self.units.items() if name not in SUPPORT}

    def __repr__(self) -> str:
        changed = {name: unit for name, unit in self.units.items() if UNITS.get(name) != unit}
        parts = [f"{f.name}=False" for f in fields(self)[1:] if not getattr(self, f.name)]
        return f"Rules({', '.join([f'units={changed}'] * bool(changed) + parts)})"


@dataclass(frozen=True, repr=False)
class SeaRules(Rules):
    """Ships and planes stand in the line of battle. A `gun` is here a submarine (G14, G15)."""

    @cached_property
    def _fighting(self) -> dict[str, Unit]:
        return {name: unit for name, unit in self.units.items() if unit.air or name in FLEET}


STANDARD = Rules()


def checked_rules(rules: object) -> Rules:
    return instance(rules, Rules, "rules must be an rw.arms.Rules")


def fighting_types(rules: Rules) -> dict[str, Unit]:
    """The types that stand in the line of battle."""
    return rules._fighting  # noqa: SLF001


def unit_name(rules: Rules, typed: object) -> str:
    """Also takes a plural, and the British spelling of armor."""
    if isinstance(typed, str):
        key = typed if typed in fighting_types(rules) else _key(typed)
        for guess in key, key.removesuffix("s"), key.replace("armour", "armor"):
            if guess in rules.units:
                return guess
    return named(typed, rules.units, "unit")


def counted(rules: Rules, units: Any, what: str, most: int = MOST_OF_A_TYPE) -> Units:
    """From a dict of counts, a list of names or one name. In the order of the types."""
    if isinstance(units, str):
        units = [units]
    elif not isinstance(units, Iterable):
        raise ValueError(f'{what} must be a dict such as {{"infantry": 2}}, not {shown(units)}')
    if isinstance(units, Mapping):
        entries = list(units.items())
    else:
        entries = [(name, 1) for name in listed(units, what, MOST_OF_A_TYPE, least=0)]
    counts: Counter[str] = Counter()
    for typed, number in entries:
        name = unit_name(rules, typed)
        counts[name] += whole(number, f"The number of {name} in {what}", 0, most)
    return Army({name: counts[name] for name in rules.units}, partial(unit_name, rules))


def label(name: str, number: int = 1) -> str:
    text = "AA gun" if name == "aa_gun" else name.replace("_", " ")
    has_plural = name in _PLURAL_TOO or (name in UNITS and name not in _UNCOUNTED)
    return text + ("es" if text.endswith("x") else "s") * (number != 1 and has_plural)


def capitalized_label(name: str, number: int) -> str:
    text = label(name, number)
    return text[0].upper() + text[1:]


def in_words(units: Mapping[str, int]) -> str:
    return ", ".join(f"{n} {label(name, n)}" for name, n in units.items() if n) or "nothing"
