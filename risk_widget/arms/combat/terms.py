"""What a battle is made of, checked once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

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
    in_words,
    label,
)
from .fire import Force, Order, Side, force_of, having, loss_order, units_of

MOST_UNITS = 100  # a side
MOST_SHIPS = 10  # of each type
MOST_ROUNDS = 1000


class Situation(NamedTuple):
    """What a policy is told after a round's losses."""

    attacker: Units
    defender: Units
    round: int


Policy = Callable[[Situation], bool]


def check_cargo(rules: Rules, cargo: Units) -> None:
    for name in cargo:
        if rules.units[name].air or name in SUPPORT[1:]:
            raise IllegalOrder("27", f"A transport carries land units, not a {label(name)}")
    if sum(rules.units[name].load * n for name, n in cargo.items()) > TRANSPORT_ROOM:
        raise IllegalOrder(
            "27", f"A transport holds two foot soldiers or one larger unit, not {in_words(cargo)}"
        )


@dataclass(frozen=True, init=False, repr=False)
class Terms:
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
        values = vars(self)
        values["rules"] = checked_rules(rules)
        values.update(
            attacker=self._fighters(attacker, "attacker"),
            defender=self._fighters(defender, "defender"),
            remote_artillery=self._fighters(remote_artillery, "remote_artillery")
            if isinstance(remote_artillery, Iterable)
            else whole(remote_artillery, "remote_artillery", 0, MOST_UNITS),
            transports=tuple(
                map(self._cargo, listed(transports, "transports", MOST_SHIPS, least=0))
            ),
            battleships=whole(battleships, "battleships", 0, MOST_SHIPS),
            aa_gun=flag(aa_gun, "aa_gun"),
            cavalry_withdraws=cavalry_withdraws
            if callable(cavalry_withdraws)
            else flag(cavalry_withdraws, "cavalry_withdraws"),
            retreat_after_round=None
            if retreat_after_round is None
            else whole(retreat_after_round, "retreat_after_round", 1, MOST_ROUNDS),
            retreat_when=retreat_when,
            attacker_order=self._types(attacker_order, "attacker_order"),
            defender_order=self._types(defender_order, "defender_order"),
            keep_land_unit=flag(keep_land_unit, "keep_land_unit"),
            withdraw_to=_places(withdraw_to, "withdraw_to"),
            retreat_to=_places(retreat_to, "retreat_to"),
        )
        values["coastal_targets"] = None if coastal_targets is None else self._aim(coastal_targets)
        self._check()

    def _fighters(self, units: Any, what: str) -> Units:
        counted = self.rules._counted(units, what, MOST_UNITS)
        for name, keyword in zip(SUPPORT, ("aa_gun", "transports", "battleships"), strict=True):
            if name in counted:
                raise ValueError(
                    f"{what} has only units that fight on land. Use {keyword}= instead"
                )
        return counted

    def _cargo(self, units: Any) -> tuple[str, ...]:
        cargo = self.rules._counted(units, "A transport's cargo")
        check_cargo(self.rules, cargo)
        if "aa_gun" in cargo:
            raise IllegalOrder("B4", "An AA gun never attacks")
        if not cargo:
            raise IllegalOrder("25", "An empty transport is not landing, so leave it out")
        return tuple(name for name, number in cargo.items() for _ in range(number))

    def _types(self, names: Any, what: str) -> tuple[str, ...]:
        order = tuple(map(self.rules._name, one_or_more(names, what, MOST_TYPES)))
        if max(self._fighters(order, what).values(), default=1) > 1:
            raise ValueError(f"{what} names each type once, but is {shown(list(order))}")
        return order

    def _aim(self, targets: Any) -> tuple[int, ...]:
        aimed = listed(targets, "The coastal targets", MOST_UNITS, least=0)
        if aimed and not self.transports:
            raise IllegalOrder("25", "Guns fire only at transports that are landing, and none is")
        if len(aimed) > self._coastal_guns:
            raise IllegalOrder(
                "21", f"Each gun has one shot: {len(aimed)} is too many for {self._coastal_guns}"
            )
        last = len(self.transports) - 1
        return tuple(
            whole(target, "A target, which is a transport's index,", 0, last) for target in aimed
        )

    def _check(self) -> None:
        entering = sum(self.attacker.values()) + sum(map(len, self.transports))
        if not entering:
            raise IllegalOrder("C2", "An attack needs at least one unit that enters the territory")
        for side, size in (
            ("attacker", entering + sum(self._remote)),
            ("defender", sum(self.defender.values())),
        ):
            if size > MOST_UNITS:
                raise ValueError(
                    f"A side has up to {MOST_UNITS} units, and the {side} has {size:,}"
                )
        if having(self.rules, self._remote, "gun") != self._remote:
            raise IllegalOrder("11", "Only artillery fires from next door")
        if self.battleships and not self.transports:
            raise IllegalOrder("B5", "Battleships fire only in support of a landing")
        if self.transports and (self.retreat_after_round or self.retreat_when):
            raise IllegalOrder("B8", "Nobody retreats from a landing")

    @cached_property
    def _remote(self) -> Force:
        guns = self.remote_artillery
        return force_of(self.rules, {"artillery": guns} if isinstance(guns, int) else guns)

    @cached_property
    def _cargoes(self) -> list[Force]:
        return [
            force_of(self.rules, self.rules._counted(cargo, "cargo")) for cargo in self.transports
        ]

    @cached_property
    def _orders(self) -> dict[Side, Order]:
        return {
            "attacker": Order(
                loss_order(self.rules, "attacker", self.attacker_order), self.keep_land_unit
            ),
            "defender": Order(loss_order(self.rules, "defender", self.defender_order)),
        }

    @property
    def _coastal_guns(self) -> int:
        return sum(having(self.rules, force_of(self.rules, self.defender), "gun"))

    @property
    def _targets(self) -> tuple[int, ...]:
        """Unless told otherwise, guns spread over the transports, the dearest cargo first."""
        if self.coastal_targets is not None or not self.transports:
            return self.coastal_targets or ()
        costs = [self.rules.cost(cargo) for cargo in self.transports]
        dearest = sorted(range(len(costs)), key=lambda index: -costs[index])
        return tuple(sorted(dearest[gun % len(costs)] for gun in range(self._coastal_guns)))

    @property
    def _allows_withdrawal(self) -> bool:
        by_sea = bool(self.transports) and not self.rules.withdraw_from_landings
        return self.withdraw_to != () and not by_sea

    @property
    def _allows_retreat(self) -> bool:
        return self.retreat_to != () and not self.transports

    @property
    def _plans_to_retreat(self) -> bool:
        return self._allows_retreat and bool(self.retreat_after_round or self.retreat_when)

    def _situation(self, attacker: Force, defender: Force, round: int) -> Situation:
        return Situation(units_of(self.rules, attacker), units_of(self.rules, defender), round)

    def _withdraws(self, attacker: Force, defender: Force, round: int) -> bool:
        policy = self.cavalry_withdraws
        return bool(
            policy(self._situation(attacker, defender, round)) if callable(policy) else policy
        )

    def _retreats(self, attacker: Force, defender: Force, round: int) -> bool:
        if self.retreat_after_round and round >= self.retreat_after_round:
            return True
        policy = self.retreat_when
        return bool(policy and policy(self._situation(attacker, defender, round)))

    def _given(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __repr__(self) -> str:
        usual = {**Terms("infantry")._given(), "attacker": {}}
        parts = (
            f"{name}={value!r}" for name, value in self._given().items() if value != usual[name]
        )
        return f"{type(self).__name__}({', '.join(parts)})"


def _places(names: Iterable[str] | None, what: str) -> Sequence[str] | None:
    if names is None:
        return None
    return tuple(printable_name(n, "territory") for n in one_or_more(names, what, MOST_OF_A_TYPE))
