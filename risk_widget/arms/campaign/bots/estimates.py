"""Quick estimates of battles, by Lanchester's square law. A turn needs thousands of them.

A force's strength is the sum of its pips before each of its losses. A battle takes about the same
strength from both sides, so the stronger one wins, and has the difference left.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ....odds.standard import FACES

_SCATTER = 0.9  # the variance that the dice give to the logarithm of one unit's strength
_LOGISTIC = 1.7  # makes the logistic curve follow the normal one
_LEAST = 0.05  # the strength of a force that cannot fire
_MOST_DEVIATIONS = 20.0


class Kind(NamedTuple):
    """The cheapest are lost first. What costs nothing fires from outside, and cannot be hit."""

    cost: int
    pips: int
    is_air: bool = False


class Force:
    """`waves` multiplies its strength, for other powers that attack after it."""

    __slots__ = ("cost", "counts", "line", "pips", "size", "strength", "waves")

    def __init__(self, counts: Mapping[Kind, float], waves: float = 1.0) -> None:
        size = pips = cost = strength = outside = 0.0
        self.counts, self.waves, self.line = counts, waves, sorted(counts.items())
        for (price, each, _), number in self.line:
            pips += each * number
            if price:
                strength += each * number * (size + (number + 1) / 2)
                size += number
                cost += price * number
            else:
                outside += each * number
        self.size, self.pips, self.cost = size, pips, cost
        self.strength = max((strength + outside * size) * waves, _LEAST)

    def plus(self, kinds: Iterable[Kind], number: float = 1) -> "Force":
        counts = dict(self.counts)
        for kind in kinds:
            counts[kind] = counts.get(kind, 0) + number
        return Force(counts)

    def losses(self, strength: float) -> list[tuple[Kind, float]]:
        """The units that it has lost when so much of its strength is gone."""
        lost, pips, strength = list[tuple[Kind, float]](), self.pips, strength / self.waves
        for kind, number in self.line:
            if not kind.cost or number <= 0:
                continue
            whole = number * (pips - kind.pips * (number - 1) / 2)
            if strength < whole:
                first = pips + kind.pips / 2
                root = math.sqrt(max(first * first - 2 * kind.pips * strength, 0))
                return [*lost, (kind, 2 * strength / (first + root))]
            lost.append((kind, number))
            strength, pips = strength - whole, pips - kind.pips * number
        return lost

    def after_flak(self, chance: float) -> "Force":
        return Force({k: n * (1 - chance * k.is_air) for k, n in self.line}, self.waves)


NOBODY = Force({})


class Estimate(NamedTuple):
    chance: float  # that the attacker wins
    attacker_cost: float
    defender_cost: float

    @property
    def trade(self) -> float:
        return self.defender_cost - self.attacker_cost


def _spread(attacker: Force, defender: Force) -> float:
    return math.sqrt(_SCATTER / (attacker.size + 0.5) + _SCATTER / (defender.size + 0.5))


def chance(attacker: Force, defender: Force) -> float:
    """That the attacker wins."""
    if attacker.size <= 0 or defender.size <= 0:
        return float(attacker.size > 0)
    lead = math.log(attacker.strength / defender.strength) / _spread(attacker, defender)
    return 1 / (1 + math.exp(-_LOGISTIC * max(lead, -_MOST_DEVIATIONS)))


def _toll(force: Force, enemy: Force, luck: float = 1.0) -> list[tuple[Kind, float]]:
    """A much weaker enemy does more than its strength, since it fires for a whole round."""
    strength = enemy.strength * luck
    last_round = force.pips * enemy.pips / (2 * FACES) * max(1 - strength / force.strength, 0)
    return force.losses(strength + last_round * enemy.size / (enemy.size + 1))


def _cost(force: Force, enemy: Force, luck: float) -> float:
    ends = _toll(force, enemy, luck) + _toll(force, enemy, 1 / luck)
    return sum([kind.cost * number for kind, number in ends]) / 2 * math.sqrt(force.waves)


def estimate(attacker: Force, defender: Force, flak: float = 0.0) -> Estimate:
    """`flak` is the chance that each attacking plane is shot down first."""
    if attacker.size <= 0 or defender.size <= 0:
        return Estimate(float(attacker.size > 0), 0.0, 0.0)
    arrived = attacker.after_flak(flak) if flak else attacker
    luck = math.exp(_spread(arrived, defender))
    ours = attacker.cost - arrived.cost + _cost(arrived, defender, luck)
    return Estimate(chance(arrived, defender), ours, _cost(defender, arrived, luck))


def survivors(force: Force, enemy: Force) -> dict[Kind, float]:
    lost = dict(_toll(force, enemy)) if enemy.size else {}
    return {kind: number - lost.get(kind, 0) for kind, number in force.line if kind.cost}
