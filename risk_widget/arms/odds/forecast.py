"""The chance of every end of a battle, from any position in it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...odds.backward import Floats
from ...odds.standard import FACES
from ..combat import order, stages
from ..combat.fire import COASTAL_HIT, Force, Hits
from ..combat.order import Part
from ..combat.stages import Position, can_go_on, volley
from ..combat.terms import Terms
from .rounds import Exchange, Rounds, TooLarge, effort, goes_on, hit_chances

_MOST_OPENINGS = 20_000
_MOST_NUMBERS_KEPT = 1_000_000  # of a round's matrices, which every later round needs again
_NEGLIGIBLE = 1e-20
_USUAL_ROUNDS = 10


class Forecast(NamedTuple):
    chances: dict[tuple[Force, Force], float]
    withdrawn: Floats  # the mean number of each type
    sunk: float


def sinkings(targets: Sequence[int]) -> Iterator[tuple[tuple[int, ...], float]]:
    """Each set of transports that this aim can sink, and the chance of that."""
    guns = Counter(targets)
    spared = {ship: (1 - COASTAL_HIT / FACES) ** number for ship, number in guns.items()}
    for sinks in product((False, True), repeat=len(guns)):
        sunk = tuple(compress(guns, sinks))
        yield sunk, math.prod(1 - p if ship in sunk else p for ship, p in spared.items())


def next_positions(terms: Terms, at: Position) -> Iterator[tuple[Position, float]]:
    """After one stage of the opening fire."""
    if at.stage == "coastal":
        yield from ((stages.after_landing(terms, at, sunk), p) for sunk, p in sinkings(at.targets))
        return
    (shots,) = volley(terms, at)
    for number, chance in enumerate(hit_chances([shots]).ravel().tolist()):
        losses = stages.usual_losses(terms, at, Hits(**{shots.reach: number}))
        yield stages.after_losses(terms, at, losses), chance


def _after_opening_fire(terms: Terms, start: Position) -> dict[Position, float]:
    positions = defaultdict(float, {start: 1.0})
    for stage in order.OPENING:
        for at in [at for at in positions if at.stage == stage]:
            chance = positions.pop(at)
            for there, part in next_positions(terms, at):
                positions[there] += chance * part
            if len(positions) > _MOST_OPENINGS:
                raise TooLarge(
                    f"The opening fire can end in over {_MOST_OPENINGS:,} ways, "
                    "too many for exact odds"
                )
    return positions


def _goes_round_by_round(terms: Terms) -> bool:
    return terms.plans_to_retreat or callable(terms.setup.cavalry_withdraws)


def forecast_effort(terms: Terms, start: Position) -> float:
    positions = _after_opening_fire(terms, start)
    rounds = Rounds(terms, {at.attacker for at in positions}, {at.defender for at in positions})
    visits = len(rounds.attackers) * (_USUAL_ROUNDS if _goes_round_by_round(terms) else 1)
    return len(positions) + effort(visits, len(rounds.defenders))


class _ForwardPass:
    """Carries chances, by [attacking force, defending force], through the rounds."""

    def __init__(self, terms: Terms, starts: dict[Position, float]) -> None:
        self._terms = terms
        self._rounds = Rounds(terms, {at.attacker for at in starts}, {at.defender for at in starts})
        self._ours, self._theirs = self._rounds.attackers, self._rounds.defenders
        self._going = np.zeros((len(self._ours), len(self._theirs)))
        self._ended = np.zeros_like(self._going)
        self._left_from = np.zeros(len(self._theirs))  # withdrawals, by the force that they left
        self._can_leave = self._theirs.withdrawn != np.arange(len(self._theirs))
        kept = _MOST_NUMBERS_KEPT // len(self._theirs) ** 2
        self._exchange = lru_cache(kept)(self._rounds.exchange)
        self._goes_on = cache(self._can_change)
        self._round = [part for part in order.ROUND if self._matters(part)]
        stage, round = next(iter(starts))[:2]
        present, *later = order.rest_of_round(stage)
        is_choice = stage in order.CHOICES
        self._enter(starts, () if is_choice else present)
        self._go_through([present] * is_choice + later, round)
        if not _goes_round_by_round(terms):
            self._fight_to_the_end()
        while self._going.any():
            for attacker in self._attackers():
                self._ended[attacker] += self._going[attacker] * ~self._goes_on(attacker)
                self._going[attacker] *= self._goes_on(attacker)
            self._go_through(self._round, round := round + 1)

    def _matters(self, part: Part) -> bool:
        """Attacking submarines never withdraw, since no battle has a policy for that."""
        terms, can_leave = self._terms, self._can_leave.any()
        cases = {
            "strike": terms.is_at_sea,
            "withdraw": can_leave,
            "retreat": terms.plans_to_retreat,
        }
        return any(cases.get(stage, stage != "evade") for stage in part)

    def _can_change(self, attacker: int) -> NDArray[np.bool_]:
        firing = (part for part in self._round if part[0] not in order.CHOICES)
        return goes_on(self._exchange(attacker, part) for part in firing)

    def _attackers(self) -> list[int]:
        """The attacking forces that the battle may be going on with."""
        return [int(index) for index in np.flatnonzero(self._going[:-1].any(axis=1))]

    def _enter(self, starts: dict[Position, float], firing: Part) -> None:
        """Fight what is left of the present part, which may have marked and silent units."""
        # Before a first round all the positions have the same defenders firing.
        theirs_by_attacker = defaultdict[Force, Floats](lambda: np.zeros(len(self._theirs)))
        for at, chance in starts.items():
            ours = (volley(self._terms, at._replace(stage=s)) for s in firing if s != "defend")
            fire = [shots for each in ours for shots in each]
            theirs_by_attacker[at.attacker] += chance * self._theirs.under_fire(at.defender, fire)
        reply = volley(self._terms, at._replace(stage="defend")) if "defend" in firing else []
        for attacker, theirs in theirs_by_attacker.items():
            left = self._ours.under_fire(attacker, reply)
            reached = np.flatnonzero(left)
            self._going[reached] += left[reached, None] * theirs

    def _go_through(self, parts: Sequence[Part], round: int) -> None:
        for part in filter(self._matters, parts):
            if "withdraw" in part:
                self._withdraw(round)
            elif "retreat" in part:
                self._retreat(round)
            else:
                self._fire(part)
        stops = np.zeros(self._going.shape, bool)
        stops[-1] = stops[:, -1] = True
        self._end(stops)
        self._going[self._going < _NEGLIGIBLE] = 0

    def _withdraw(self, round: int) -> None:
        terms, ours, theirs = self._terms, self._ours.forces, self._theirs.forces
        leaving = self._going * self._can_leave
        leaving[-1] = 0  # only while an attacker remains (C6)
        if callable(terms.setup.cavalry_withdraws):
            for a, d in np.argwhere(leaving).tolist():
                leaving[a, d] *= terms.withdraws(ours[a], theirs[d], round)
        self._left_from += leaving.sum(axis=0)
        self._going -= leaving
        self._going += self._rounds.withdrawing(leaving)

    def _retreat(self, round: int) -> None:
        terms, ours, theirs = self._terms, self._ours.forces, self._theirs.forces
        stops = np.zeros(self._going.shape, bool)
        if terms.setup.retreat_when:
            for a, d in np.argwhere(self._going[:-1, :-1]).tolist():
                pair = ours[a], theirs[d]
                stops[a, d] = not can_go_on(terms, *pair) or terms.retreats(*pair, round)
        else:
            stops[:] = terms.retreats(ours[0], theirs[0], round)
        self._end(stops)

    def _end(self, stops: NDArray[np.bool_]) -> None:
        self._ended += self._going * stops
        self._going[stops] = 0

    def _fire(self, part: Part) -> None:
        attackers, before, self._going = self._attackers(), self._going, np.zeros_like(self._going)
        self._going[-1] = before[-1]
        for attacker in attackers:
            exchange = self._exchange(attacker, part)
            self._going[exchange.attackers] += exchange.fought(before[attacker])

    def _fight_to_the_end(self) -> None:
        """Attackers only dwindle, so each force is visited once and its repeats are solved for."""
        waiting = np.zeros((len(self._round), *self._going.shape))  # by the part that comes next
        waiting[0], self._going = self._going, np.zeros_like(self._going)
        for attacker in range(len(self._ours) - 1):
            if not waiting[:, attacker].any():
                continue
            parts = [
                None if "withdraw" in p else self._rounds.exchange(attacker, p) for p in self._round
            ]
            for index in range(1, len(parts)):  # the rounds that came to this force part of the way
                self._carry(waiting, attacker, index, parts[index])
            visits = np.linalg.solve(self._rounds.repeats(parts).T, waiting[0, attacker])
            can_change = goes_on(filter(None, parts))
            self._ended[attacker] += visits * ~can_change
            waiting[0, attacker] = visits * can_change
            for index, part in enumerate(parts):
                self._carry(waiting, attacker, index, part)
        self._ended[-1] += waiting[:, -1].sum(axis=0)

    def _carry(self, waiting: Floats, attacker: int, index: int, part: Exchange | None) -> None:
        """Take one attacking force through one part of a round: its fire, or else a withdrawal."""
        chances, then = waiting[index, attacker], waiting[(index + 1) % len(waiting)]
        before, chances[:] = chances.copy(), 0
        if part is None:
            self._left_from += before * self._can_leave
            then[attacker] += self._rounds.withdrawing(before)
        elif before.any():
            then[part.attackers] += part.fought(before)

    def ends(self) -> Iterator[tuple[tuple[Force, Force], float]]:
        for a, d in np.argwhere(self._ended > 0).tolist():
            yield (self._ours.forces[a], self._theirs.forces[d]), self._ended.item(a, d)

    def withdrawn(self) -> Floats:
        forces = np.array(self._theirs.forces)
        means: Floats = self._left_from @ (forces - forces[self._theirs.withdrawn])
        return means


def forecast(terms: Terms, start: Position) -> Forecast:
    positions = _after_opening_fire(terms, start)
    chances: defaultdict[tuple[Force, Force], float] = defaultdict(float)
    withdrawn = np.array(start.withdrawn, float)
    for at, chance in positions.items():
        if at.stage == "over" and chance:
            chances[at.attacker, at.defender] += chance
    if starts := {at: chance for at, chance in positions.items() if at.stage != "over"}:
        rounds = _ForwardPass(terms, starts)
        for end, chance in rounds.ends():
            chances[end] += chance
        withdrawn += rounds.withdrawn()
    return Forecast(chances, withdrawn, sum(at.sunk * chance for at, chance in positions.items()))
