"""One round of fire as matrices, over every pair of forces that a battle can come to."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...odds.backward import Floats
from ...odds.standard import FACES
from ..combat import fire
from ..combat.fire import Force, Reach, Shots, Side, after_a_hit
from ..combat.order import Part
from ..combat.stages import attack_shots, round_shots
from ..combat.terms import Terms

Indices = NDArray[np.intp]

MOST_PAIRS = 200_000  # of forces
MOST_DEFENSES = 1000
MOST_EFFORT = 100_000
_ROUNDING = 1e-12


_TOO_MANY_FORCES = (
    f"This battle can come to more than {MOST_PAIRS:,} pairs of forces, or {MOST_DEFENSES:,} "
    "defending ones, which is too many for exact odds. Use fewer units or transports, or lose "
    "aircraft last and cavalry first"
)


class TooLarge(ValueError):
    """A question that would take long to answer exactly."""


def effort(attacking_forces: int, defending_forces: int) -> float:
    """In attacking forces of a small battle, which each take about a tenth of a millisecond."""
    return attacking_forces * (1 + (defending_forces / 50) ** 2)


@cache
def _binomial(dice: int, needs: int) -> Floats:
    ways = [math.comb(dice, n) * needs**n * (FACES - needs) ** (dice - n) for n in range(dice + 1)]
    return np.array([each / FACES**dice for each in ways])


@lru_cache(maxsize=4096)
def _hit_counts(groups: tuple[Shots, ...]) -> Floats:
    if not groups:
        return np.ones(1)
    return np.convolve(_binomial(groups[0].dice, groups[0].needs), _hit_counts(groups[1:]))


def hit_chances(volley: Sequence[Shots]) -> Floats:
    """[hits on land units only, other hits]"""
    on_land = tuple(each for each in volley if each.reach == "land")
    others = tuple(each for each in volley if each.reach != "land")
    return _hit_counts(on_land)[:, None] * _hit_counts(others)


class ReachableForces:
    """The forces that one side can be worn down to, the largest first and nobody last."""

    def __init__(
        self, terms: Terms, side: Side, starts: Iterable[Force], faces_guns: bool, most: int
    ) -> None:
        self._rules, order = terms.rules, terms.orders[side]
        may_withdraw = side == "defender" and terms.allows_withdrawal
        withdraws = may_withdraw and bool(terms.setup.cavalry_withdraws)
        steps: dict[Force, tuple[Force, Force, Force, Force]] = {}
        waiting = list(starts)
        waiting.append(fire.nobody(waiting[0]))
        while waiting:
            if (force := waiting.pop()) not in steps:
                if len(steps) == most:
                    raise TooLarge(_TOO_MANY_FORCES)
                leaving = terms.may_withdraw(force) if withdraws else 0
                steps[force] = (
                    after_a_hit(self._rules, force, order, "land") if faces_guns else force,
                    after_a_hit(self._rules, force, order, "any"),
                    fire.after_withdrawal(self._rules, force, order, leaving) if leaving else force,
                    fire.afloat(self._rules, force),
                )
                waiting += steps[force]
        self.forces = sorted(steps, key=sum, reverse=True)
        self.index = {force: index for index, force in enumerate(self.forces)}
        land, anyone, self.withdrawn, self._afloat = np.array(
            [[self.index[f] for f in steps[force]] for force in self.forces]
        ).T
        self._steps: dict[Reach, Indices] = {"land": land, "any": anyone}

    def __len__(self) -> int:
        return len(self.forces)

    def after(self, start: Indices, shape: Sequence[int]) -> Indices:
        """[..., hits on land units only, other hits] -> the force that is left."""
        turn, most = fire.reaches_in_turn(self._rules), {"land": shape[0], "any": shape[1]}
        for reach in turn:
            by_hits = [start]
            while len(by_hits) < most[reach]:
                by_hits.append(self._steps[reach][by_hits[-1]])
            start = np.stack(by_hits, axis=-1)
        left: Indices = self._afloat[start if turn[0] == "land" else start.swapaxes(-1, -2)]
        return left

    def under_fire(self, force: Force, volley: Sequence[Shots]) -> Floats:
        chances = hit_chances(volley)
        left = self.after(np.array(self.index[force]), chances.shape)
        return np.bincount(left.ravel(), chances.ravel(), len(self)).astype(float)


class Exchange(NamedTuple):
    """The fire in one part of a round, between one attacking force and each defending force."""

    attackers: Indices  # what it can be left with: itself first
    ours: Floats  # [defending force, one of those]
    theirs: Floats  # [defending force, what that is left with]

    def fought(self, chances: Floats) -> Floats:
        """[defending force] -> [one of `attackers`, defending force]"""
        after: Floats = (self.ours.T * chances) @ self.theirs
        return after


def goes_on(exchanges: Iterable[Exchange]) -> NDArray[np.bool_]:
    """By defending force: whether a round of these can change anything."""
    unhurt = np.prod([each.ours[:, 0] * each.theirs.diagonal() for each in exchanges], axis=0)
    can_change: NDArray[np.bool_] = unhurt < 1 - _ROUNDING
    can_change[-1] = False
    return can_change


def _most_hits(volleys: Iterable[Sequence[Shots]]) -> tuple[int, int]:
    sizes = [
        [sum(s.dice for s in volley if s.reach == r) for r in ("land", "any")] for volley in volleys
    ]
    land, others = np.max(sizes, axis=0) + 1
    return int(land), int(others)


class Rounds:
    def __init__(
        self,
        terms: Terms,
        attackers: Iterable[Force],
        defenders: Iterable[Force],
        most_pairs: int = MOST_PAIRS,
    ) -> None:
        self._terms = terms
        attackers, defenders = list(attackers), list(defenders)
        our_most = _most_hits(attack_shots(terms, force) for force in attackers)
        self.defenders = ReachableForces(
            terms, "defender", defenders, our_most[0] > 1, MOST_DEFENSES
        )
        volleys = [round_shots(terms, "defend", force) for force in self.defenders.forces]
        self._their_most = _most_hits(volleys)
        most = most_pairs // len(self.defenders)
        self.attackers = ReachableForces(terms, "attacker", attackers, terms.coastal_guns > 0, most)
        self._their_hits = np.zeros((len(volleys), *self._their_most))
        for table, volley in zip(self._their_hits, volleys, strict=True):
            chances = hit_chances(volley)
            table[: len(chances), : chances.shape[1]] = chances
        every = np.arange(len(volleys))
        self._cells = self.defenders.after(every, our_most) + len(every) * every[:, None, None]
        self._attackers_left = self.attackers.after(
            np.arange(len(self.attackers)), self._their_most
        )

    def _under_fire(self, volley: Sequence[Shots]) -> Floats:
        """[defending force, what it is left with]"""
        size, chances = len(self.defenders), hit_chances(volley)
        cells = self._cells[:, : len(chances), : chances.shape[1]].ravel()
        left = np.bincount(cells, np.tile(chances.ravel(), size), size**2)
        return left.reshape(size, size).astype(float)

    def exchange(self, attacker: int, part: Part) -> Exchange:
        force, size = self.attackers.forces[attacker], len(self.defenders)
        volleys = (round_shots(self._terms, stage, force) for stage in part if stage != "defend")
        theirs = self._under_fire([shots for volley in volleys for shots in volley])
        if "defend" not in part:
            return Exchange(np.array([attacker]), np.ones((size, 1)), theirs)
        left = self._attackers_left[attacker].ravel()
        attackers = np.unique(np.append(left, attacker))
        ours = self._their_hits.reshape(size, -1) @ (left[:, None] == attackers)
        return Exchange(attackers, ours, theirs)

    def withdrawing(self, chances: Floats) -> Floats:
        """[..., defending force] -> the same after every withdrawal that the terms allow."""
        moved = np.zeros_like(chances)
        np.add.at(moved.T, self.defenders.withdrawn, chances.T)
        return moved

    def repeats(self, parts: Sequence[Exchange | None]) -> Floats:
        """I - Q, for the rounds in which the attacker loses nothing. None is a withdrawal."""
        size, again = len(self.defenders), None
        for part in parts:
            if part is None:
                again = self.withdrawing(np.eye(size) if again is None else again)
            else:
                unhurt = part.ours[:, :1] * part.theirs
                again = unhurt if again is None else again @ unhurt
        assert again is not None
        return np.eye(size) - goes_on(filter(None, parts))[:, None] * again
