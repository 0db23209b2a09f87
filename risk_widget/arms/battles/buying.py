"""Buying units, and the best attack that a budget buys."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from operator import ge
from typing import NamedTuple

import numpy as np

from ...drawing.charts import Bar, Chart
from ...drawing.report import DataFrame, Facts, Report, data_frame, percent
from ...inputs import flag, named, whole
from ...odds.backward import Floats
from ..combat.fire import Force, force_of, units_of
from ..combat.order import rest_of_round
from ..combat.setup import MOST_UNITS, fighters, remote_guns
from ..combat.stages import captures, first_position
from ..combat.terms import Terms
from ..odds.aiming import GOALS
from ..odds.forecast import next_positions
from ..odds.rounds import (
    MOST_DEFENSES,
    MOST_EFFORT,
    ReachableForces,
    Rounds,
    TooLarge,
    effort,
    goes_on,
)
from ..units import (
    STANDARD,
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
from .battle import Battle

MOST_BUDGET = 100_000
MOST_PAIRS_TRIED = 2_000_000
_RANKED = 10
_DIGITS = 12  # chances that agree this far are equal, and the cheaper attack is the better


class Purchase(NamedTuple):
    units: Units
    cost: int
    change: int


def buy(
    budget: int, units: UnitsLike, *, box: Mapping[str, int] | None = None, rules: Rules = STANDARD
) -> Purchase:
    """Pay for `units`. Pieces never run out, unless `box` says how many are left of some types."""
    budget = whole(budget, "budget", 0, MOST_BUDGET)
    units = counted(checked_rules(rules), units, "units")
    if (cost := rules.cost(units)) > budget:
        reason = f"{in_words(units)} would cost {cost}, and the budget is {budget}"
        raise IllegalOrder("B15", reason)
    left = counted(rules, box or {}, "box")
    for name in (unit_name(rules, typed) for typed in box or {}):
        if units.get(name, 0) > (most := left.get(name, 0)):
            raise IllegalOrder("C10", f"The box has {most} {label(name, most)}, not {units[name]}")
    return Purchase(units, cost, budget - cost)


class BestAttack(Report):
    """`ranking` has the ten best as (battle, chance), and `battle` and `chance` are the first.

    Types that another beats on both price and attack are left out.
    """

    def __init__(self, budget: int, goal: str, ranking: list[tuple[Battle, float]]) -> None:
        self._budget, self._goal, self.ranking = budget, goal, ranking
        self.battle, self.chance = ranking[0]

    def frame(self) -> DataFrame:
        rows = [(_army(battle), _price(battle), chance) for battle, chance in self.ranking]
        return data_frame(rows, "attack", "cost", self._goal)

    def _title(self) -> str:
        return f"The best attacks for {self._budget} IPC on {in_words(self.battle.defender)}"

    def _note(self) -> str:
        return (
            f"By the chance that the attacker {GOALS[self._goal]}, losing the cheapest units first."
        )

    def _facts(self) -> Facts:
        return [(_army(battle), percent(chance)) for battle, chance in self.ranking[:5]]

    def _chart(self) -> Chart:
        return Chart([Bar(str(n), p) for n, (_, p) in enumerate(self.ranking, start=1)], "Rank")


def _army(battle: Battle) -> str:
    guns = remote_guns(battle)
    return in_words(battle.attacker) + f", and {in_words(guns)} next door" * any(guns.values())


def _price(battle: Battle) -> int:
    return battle.rules.cost(battle.attacker) + battle.rules.cost(remote_guns(battle))


def _worth_sending(rules: Rules, names: Iterable[str]) -> list[str]:
    """Without the types that another of the same element beats on both price and attack."""
    units = {name: rules.units[name] for name in names}
    marks = {name: (-unit.cost, unit.attack, not unit.gun) for name, unit in units.items()}

    def outdoes(one: str, other: str) -> bool:
        is_as_good = all(map(ge, marks[one], marks[other]))
        return units[one].air == units[other].air and marks[one] != marks[other] and is_as_good

    return [name for name in units if not any(outdoes(other, name) for other in units)]


def _purchases(rules: Rules, names: list[str], budget: int, room: int) -> Iterator[Units]:
    if not names:
        yield {}
        return
    cost = rules.units[names[0]].cost
    for number in range(min(budget // cost, room) + 1):
        for rest in _purchases(rules, names[1:], budget - number * cost, room - number):
            yield {names[0]: number, **rest}


def _chances(terms: Terms, armies: list[Force], goal: str) -> Iterator[float]:
    """For each army in the place of the battle's own, worked back from the ends all at once."""
    start = first_position(terms)
    rounds = Rounds(terms, armies, [start.defender], MOST_PAIRS_TRIED)
    firing = rest_of_round("attack")[0]  # on land, only a withdrawal follows it
    ours, withdrawn = rounds.attackers, rounds.defenders.withdrawn
    values: Floats = np.zeros((len(ours), len(rounds.defenders)))
    for index in range(len(ours) - 2, -1, -1):
        attackers, losses, theirs = exchange = rounds.exchange(index, firing)
        later = (losses * (theirs @ values[attackers][:, withdrawn].T)).sum(axis=1)
        later *= goes_on([exchange])
        later[-1] = goal == "attacker_wins" or captures(terms, ours.forces[index], ())
        values[index] = np.linalg.solve(rounds.repeats([exchange, None]), later)
    for army in armies:
        at = start._replace(stage="flak", attacker=army)
        spared = next_positions(terms, at) if terms.setup.aa_gun else [(at, 1.0)]
        yield sum(chance * values.item(ours.index[there.attacker], 0) for there, chance in spared)


def best_attack(
    budget: int,
    defender: UnitsLike,
    *,
    units: Iterable[str] | None = None,
    next_door: bool = True,
    aa_gun: bool = False,
    cavalry_withdraws: bool = False,
    goal: str = "attacker_captures",
    rules: Rules = STANDARD,
) -> BestAttack:
    """Try every army of `units` that `budget` buys, in an overland attack fought to the end.

    With `next_door`, guns that are bought fire from outside, where they cannot be hit.
    """
    budget, goal = whole(budget, "budget", 1, MOST_BUDGET), named(goal, GOALS, "goal")
    withdraws = flag(cavalry_withdraws, "cavalry_withdraws")
    plain = Battle("infantry", defender, aa_gun=aa_gun, cavalry_withdraws=withdraws, rules=rules)
    plain = plain.replace(keep_land_unit=goal == "attacker_captures")
    names = list(fighting_types(rules) if units is None else fighters(rules, units, "units"))
    guns = [name for name in names if rules.units[name].gun] if flag(next_door, "next_door") else []
    inside = _worth_sending(rules, names)
    faces_guns = any(rules.units[name].gun for name in inside + guns)
    terms = Terms(plain)
    defenses = ReachableForces(terms, "defender", [terms.defender], faces_guns, MOST_DEFENSES)
    room = int(MOST_EFFORT / effort(1, len(defenses)))
    too_many = ValueError(
        f"{budget:,} IPC buy too many armies to try against this defense. "
        "Lower the budget, or name fewer types with units="
    )
    candidates = []
    for outside in _purchases(rules, guns, budget, MOST_UNITS):
        left, most = budget - rules.cost(outside), MOST_UNITS - sum(outside.values())
        purchases = _purchases(rules, inside, left, most)
        armies = [force_of(rules, bought) for bought in islice(purchases, room + 1)]
        room -= len(armies)
        if room < 0:
            raise too_many
        if len(armies) > 1:
            candidates.append((outside, armies[1:]))
    if not candidates:
        raise ValueError(f"{budget} IPC buy none of {', '.join(names) or 'no units'}")
    found = []
    for outside, armies in candidates:
        battle = plain.replace(remote_artillery=outside)
        try:
            chances = np.round(list(_chances(Terms(battle), armies, goal)), _DIGITS)
        except TooLarge:
            raise too_many from None
        costs = np.array(armies) @ [unit.cost for unit in fighting_types(rules).values()]
        for index in np.lexsort((costs, -chances))[:_RANKED]:
            attack = battle.replace(attacker=units_of(rules, armies[index]))
            found.append((attack, chances.item(index)))
    found.sort(key=lambda entry: (-entry[1], _price(entry[0])))
    return BestAttack(budget, goal, found[:_RANKED])
