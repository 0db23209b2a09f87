"""A battle between ships and planes, and the landing that waits for it."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Any

from ...inputs import flag, instance, named, shown
from ..combat.fire import loss_rank
from ..combat.setup import MOST_UNITS, Policy, Setup
from ..combat.stages import first_position
from ..combat.terms import Terms
from ..developments import JET, JETS, battle_rules, checked_developments
from ..names import one_or_more
from ..odds.landing import LandingOdds, SeaOdds
from ..units import (
    LOADED,
    MOST_TYPES,
    PASSENGER,
    STANDARD,
    Rules,
    Units,
    UnitsLike,
    checked_rules,
    counted,
    fighting_types,
    label,
    unit_name,
)
from .battle import Battle
from .fight import Fight


@dataclass(frozen=True, init=False, repr=False)
class SeaBattle:
    """It never changes: `replace` makes another. By default it is fought to the end.

    `landing` is the `Battle` that follows. Its transports sail in besides `attacker`, and are lost
    last. With `submarines_withdraw`, the defender's leave after the first round.
    """

    attacker: Units
    defender: Units
    _: KW_ONLY
    attacker_order: tuple[str, ...]
    defender_order: tuple[str, ...]
    attacker_developments: tuple[str, ...]
    defender_developments: tuple[str, ...]
    submarines_withdraw: bool | Policy
    retreat_after_round: int | None
    retreat_when: Policy | None
    landing: Battle | None
    rules: Rules

    def __init__(
        self,
        attacker: UnitsLike = (),
        defender: UnitsLike = (),
        *,
        attacker_order: Iterable[str] = (),
        defender_order: Iterable[str] = (),
        attacker_developments: Iterable[str] = (),
        defender_developments: Iterable[str] = (),
        submarines_withdraw: bool | Policy = False,
        retreat_after_round: int | None = None,
        retreat_when: Policy | None = None,
        landing: Battle | None = None,
        rules: Rules = STANDARD,
    ) -> None:
        ours = checked_developments(attacker_developments, "attacker_developments")
        theirs = checked_developments(defender_developments, "defender_developments")
        at_sea = battle_rules(checked_rules(rules), True, ours)
        vars(self).update(
            attacker=_fleet(at_sea, attacker, "attacker"),
            defender=_fleet(at_sea, defender, "defender"),
            attacker_order=_order(at_sea, attacker_order, "attacker_order"),
            defender_order=_order(at_sea, defender_order, "defender_order"),
            attacker_developments=tuple(sorted(ours)),
            defender_developments=tuple(sorted(theirs)),
            submarines_withdraw=submarines_withdraw
            if callable(submarines_withdraw)
            else flag(submarines_withdraw, "submarines_withdraw"),
            retreat_after_round=retreat_after_round,
            retreat_when=retreat_when,
            landing=_landing(landing),
            rules=rules,
        )
        if not self.attacker and not landing:
            raise ValueError("A sea battle needs at least one attacking ship or plane")
        self._setup()

    def _defending(self, name: str) -> str:
        return JET if name == "fighter" and JETS in self.defender_developments else name

    def _developed(self, landing: Battle) -> Battle:
        """Heavy bombers and jets are the same ashore as at sea."""
        return landing.replace(
            rules=battle_rules(landing.rules, False, self.attacker_developments),
            defender={self._defending(name): n for name, n in landing.defender.items()},
            defender_order=map(self._defending, landing.defender_order),
        )

    def _setup(self) -> Setup:
        rules = battle_rules(self.rules, True, self.attacker_developments)
        return Setup(
            {**self.attacker, LOADED: len(self.landing.transports) if self.landing else 0},
            {self._defending(name): number for name, number in self.defender.items()},
            attacker_order=loaded_transports_last(rules, self.attacker_order),
            defender_order=map(self._defending, self.defender_order),
            cavalry_withdraws=self.submarines_withdraw,
            retreat_after_round=self.retreat_after_round,
            retreat_when=self.retreat_when,
            rules=rules,
        )

    def replace(self, **changes: Any) -> "SeaBattle":
        return replace(self, **{named(key, vars(self), "keyword"): v for key, v in changes.items()})

    def odds(self) -> SeaOdds:
        terms = Terms(self._setup())
        odds = SeaOdds(terms, first_position(terms))
        if self.landing:
            odds.landing = _odds_of_landing(
                self._developed(self.landing), odds, bool(self.defender)
            )
        return odds

    def start(self, seed: int | None = None, *, dice: Iterable[int] | None = None) -> Fight:
        """Begin to play the battle at sea, with seeded dice or with the faces given."""
        return Fight(self._setup(), seed, dice)

    def fight(self, seed: int | None = None, *, dice: Iterable[int] | None = None) -> Fight:
        """Play the battle at sea to the end, by its loss orders and policies."""
        return self.start(seed, dice=dice).finish()

    def __repr__(self) -> str:
        usual = {**vars(SeaBattle("submarine")), "attacker": {}}
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        parts = (f"{name}={value!r}" for name, value in given.items() if value != usual[name])
        return f"SeaBattle({', '.join(parts)})"


def loaded_transports_last(rules: Rules, first: Sequence[str]) -> list[str]:
    """An attacker's order of losses: `first`, then the cheapest, and the landing force last."""
    types = fighting_types(rules)
    rest = [name for name in types if name not in first]
    return [*first, *sorted(rest, key=lambda n: (n == LOADED, loss_rank(types[n], "attacker")))]


def _odds_of_landing(landing: Battle, at_sea: SeaOdds, was_contested: bool) -> LandingOdds:
    """The transports with the cheapest cargo are the first to sink."""
    cargoes = sorted(landing.transports, key=landing.rules.cost, reverse=True)

    def ashore(ships: int) -> Setup | None:
        if not was_contested:
            return landing
        if not ships and not landing.attacker:
            return None
        return landing.replace(transports=cargoes[:ships], battleships=0, coastal_targets=None)

    return LandingOdds([(ashore(n), n, p) for n, p in at_sea.transports_through().items()])


def _fleet(rules: Rules, units: Any, what: str) -> Units:
    fleet = counted(rules, units, what, MOST_UNITS)
    for name in fleet:
        if name not in fighting_types(rules) or name in (LOADED, PASSENGER, JET):
            raise ValueError(
                f"{what} has ships and planes, and not {label(name, 2)}. "
                "Cargo goes in landing=Battle(transports=...)"
            )
    return fleet


def _order(rules: Rules, names: Any, what: str) -> tuple[str, ...]:
    order = tuple(unit_name(rules, name) for name in one_or_more(names, what, MOST_TYPES))
    if max(_fleet(rules, order, what).values(), default=1) > 1:
        raise ValueError(f"{what} names each type once, but is {shown(list(order))}")
    return order


def _landing(given: object) -> Battle | None:
    if given is None:
        return None
    landing = instance(given, Battle, "landing must be an rw.arms.Battle")
    if not landing.transports:
        raise ValueError("The landing has no transports: give it some with transports=")
    return landing
