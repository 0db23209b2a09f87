"""What a battle is made of, checked once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, ClassVar, NamedTuple

from ...inputs import flag, listed, printable_name, shown, whole
from ..names import one_or_more
from ..units import (
    MOST_OF_A_TYPE,
    MOST_TYPES,
    STANDARD,
    SUPPORT,
    TRANSPORT_ROOM,
    IllegalOrder,
    Rules,
    Units,
    UnitsLike,
    checked_rules,
    counted,
    fighting_types,
    in_words,
    label,
    unit_name,
)

MOST_UNITS = 100  # a side
MOST_SHIPS = 10  # of each type
MOST_ROUNDS = 1000
MOST_PIECES = 100_000  # in a campaign


class Situation(NamedTuple):
    """What a policy is told after a round's losses."""

    attacker: Units
    defender: Units
    round: int


Policy = Callable[[Situation], bool]


@dataclass(frozen=True, init=False, repr=False)
class Setup:
    attacker: Units
    defender: Units
    _: KW_ONLY
    remote_artillery: int | Units
    transports: tuple[tuple[str, ...], ...]
    battleships: int
    coastal_targets: tuple[int, ...] | None
    aa_gun: bool
    cavalry_withdraws: bool | Policy
    retreat_after_round: int | None
    retreat_when: Policy | None
    attacker_order: tuple[str, ...]
    defender_order: tuple[str, ...]
    keep_land_unit: bool
    withdraw_to: tuple[str, ...] | None
    retreat_to: tuple[str, ...] | None
    rules: Rules

    _most_units: ClassVar[int] = MOST_UNITS
    _most_ships: ClassVar[int] = MOST_SHIPS

    def __init__(
        self,
        attacker: UnitsLike = (),
        defender: UnitsLike = (),
        *,
        remote_artillery: int | UnitsLike = 0,
        transports: Iterable[UnitsLike] = (),
        battleships: int = 0,
        coastal_targets: Iterable[int] | None = None,
        aa_gun: bool = False,
        cavalry_withdraws: bool | Policy = False,
        retreat_after_round: int | None = None,
        retreat_when: Policy | None = None,
        attacker_order: Iterable[str] = (),
        defender_order: Iterable[str] = (),
        keep_land_unit: bool = False,
        withdraw_to: Iterable[str] | None = None,
        retreat_to: Iterable[str] | None = None,
        rules: Rules = STANDARD,
    ) -> None:
        if retreat_when is not None and not callable(retreat_when):
            raise ValueError(f"retreat_when must be a function, not {shown(retreat_when)}")
        rules, values = checked_rules(rules), vars(self)
        most, most_ships = self._most_units, self._most_ships
        values.update(
            rules=rules,
            attacker=fighters(rules, attacker, "attacker", most),
            defender=fighters(rules, defender, "defender", most),
            remote_artillery=fighters(rules, remote_artillery, "remote_artillery", most)
            if isinstance(remote_artillery, Iterable)
            else whole(remote_artillery, "remote_artillery", 0, most),
            transports=tuple(
                _cargo(rules, each) for each in listed(transports, "transports", most_ships, 0)
            ),
            battleships=whole(battleships, "battleships", 0, most_ships),
            aa_gun=flag(aa_gun, "aa_gun"),
            cavalry_withdraws=cavalry_withdraws
            if callable(cavalry_withdraws)
            else flag(cavalry_withdraws, "cavalry_withdraws"),
            retreat_after_round=None
            if retreat_after_round is None
            else whole(retreat_after_round, "retreat_after_round", 1, MOST_ROUNDS),
            retreat_when=retreat_when,
            attacker_order=_types(rules, attacker_order, "attacker_order"),
            defender_order=_types(rules, defender_order, "defender_order"),
            keep_land_unit=flag(keep_land_unit, "keep_land_unit"),
            withdraw_to=_places(withdraw_to, "withdraw_to"),
            retreat_to=_places(retreat_to, "retreat_to"),
        )
        aim = None if coastal_targets is None else checked_targets(self, coastal_targets)
        values["coastal_targets"] = aim
        self._check()

    def _check(self) -> None:
        entering = sum(self.attacker.values()) + sum(map(len, self.transports))
        if not entering:
            raise IllegalOrder("C2", "An attack needs at least one unit that enters the territory")
        guns = remote_guns(self)
        sizes = {"attacker": entering + sum(guns.values()), "defender": sum(self.defender.values())}
        for side, n in sizes.items():
            if n > (most := self._most_units):
                raise ValueError(f"A side has up to {most} units, and the {side} has {n:,}")
        if any(number and not self.rules.units[name].gun for name, number in guns.items()):
            raise IllegalOrder("11", "Only artillery fires from next door")
        if self.battleships and not self.transports:
            raise IllegalOrder("B5", "Battleships fire only in support of a landing")
        if self.transports and (self.retreat_after_round or self.retreat_when):
            raise IllegalOrder("B8", "Nobody retreats from a landing")

    def __repr__(self) -> str:
        usual = {**vars(Setup("infantry")), "attacker": {}}
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        parts = (f"{name}={value!r}" for name, value in given.items() if value != usual[name])
        return f"{type(self).__name__}({', '.join(parts)})"


class LargeSetup(Setup):
    """A campaign's battle has to be fought, however many units meet in it (G38)."""

    _most_units = _most_ships = MOST_PIECES


def remote_guns(setup: Setup) -> Units:
    guns = setup.remote_artillery
    return {"artillery": guns} if isinstance(guns, int) else guns


def coastal_guns(setup: Setup) -> int:
    return sum(number for name, number in setup.defender.items() if setup.rules.units[name].gun)


def checked_targets(setup: Setup, targets: Any) -> tuple[int, ...]:
    guns = coastal_guns(setup)
    aimed = listed(targets, "The coastal targets", max(guns, MOST_UNITS), least=0)
    if aimed and not setup.transports:
        raise IllegalOrder("25", "Guns fire only at transports that are landing, and none is")
    if len(aimed) > guns:
        raise IllegalOrder("21", f"Each gun has one shot: {len(aimed)} is too many for {guns}")
    last = len(setup.transports) - 1
    return tuple(whole(n, "A target, which is a transport's index,", 0, last) for n in aimed)


def fighters(rules: Rules, units: Any, what: str, most: int = MOST_UNITS) -> Units:
    army = counted(rules, units, what, most)
    for name, keyword in zip(SUPPORT, ("aa_gun", "transports", "battleships"), strict=True):
        if name in army and name not in fighting_types(rules):
            raise ValueError(f"{what} has only units that fight on land. Use {keyword}= instead")
    return army


def _cargo(rules: Rules, units: Any) -> tuple[str, ...]:
    cargo = counted(rules, units, "A transport's cargo")
    for name in cargo:
        if rules.units[name].air or name in SUPPORT[1:]:
            raise IllegalOrder("27", f"A transport carries land units, not a {label(name)}")
    if sum(rules.units[name].load * n for name, n in cargo.items()) > TRANSPORT_ROOM:
        raise IllegalOrder(
            "27", f"A transport holds two foot soldiers or one larger unit, not {in_words(cargo)}"
        )
    if "aa_gun" in cargo:
        raise IllegalOrder("B4", "An AA gun never attacks")
    if not cargo:
        raise IllegalOrder("25", "An empty transport is not landing, so leave it out")
    return tuple(name for name, number in cargo.items() for _ in range(number))


def _types(rules: Rules, names: Any, what: str) -> tuple[str, ...]:
    order = tuple(unit_name(rules, name) for name in one_or_more(names, what, MOST_TYPES))
    if max(fighters(rules, order, what).values(), default=1) > 1:
        raise ValueError(f"{what} names each type once, but is {shown(list(order))}")
    return order


def _places(names: Iterable[str] | None, what: str) -> Sequence[str] | None:
    if names is None:
        return None
    return tuple(printable_name(n, "territory") for n in one_or_more(names, what, MOST_OF_A_TYPE))
