"""The combat move. Estimates size each attack, and the exact odds have the last word."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...odds.rounds import TooLarge
from ...units import CARRIER_ROOM
from ..actions import Fire
from ..board import LAND_NEAR, SEA, SEA_NEAR
from ..campaign import Campaign
from ..state import PLANES, SHIPS, Piece
from .directions import FURTHEST, Directions
from .estimates import NOBODY, Estimate, Force, Kind, estimate, survivors
from .guards import Guards
from .parties import Party, Reserves, order_for, pieces_of
from .survey import STRONGHOLD, Survey, is_capital, is_idle, is_troop, tried
from .voyages import SEA_CAUTION, Voyage

_LEAST_GAIN = 0.3  # IPC
_LEAST_CHANCE = 0.55
_LEAST_CHANCE_AT_A_CAPITAL = 0.3
_CHANCE_IN_WAVES = 0.75
_LEAST_WAVE = 0.1  # of the strength of those that follow
_COUNTER_ATTACK = 0.7  # the enemy cannot strike back everywhere at once
_KEPT = 0.35  # the part of a territory's worth that goes if it is retaken
_USE = 0.04  # of a unit's cost, for what else it could have done in this turn
_ADVANCE = 0.15  # IPC for each step that a unit gains
_MOST_STEPS_GAINED = 3
_BLOCKADE = 4  # IPC, for clearing a zone that our transports can use
_SURE = 0.95  # above this, the exact odds would change nothing
_MOST_FOR_EXACT_ODDS = 50  # units, on both sides together
_GROWTH = 1.5  # from each size of attack that is tried to the next


class Plan(NamedTuple):
    target: str
    parties: Sequence[Party]
    battle: Estimate
    gain: float


def _sizes(least: int, most: int) -> Iterator[int]:
    while least < most:
        yield least
        least = max(least + 1, int(least * _GROWTH))
    yield most


class Attacks:
    def __init__(self, view: Campaign) -> None:
        self._view, self._survey = view, (survey := Survey(view))
        self._state, self._steps = survey.state, (directions := Directions(survey)).steps
        self._reserves, self._guards = Reserves(survey, directions), Guards(survey)
        self._made: dict[str, Plan] = {}
        strong = (place for place in survey.enemy_land if survey.garrison(place).size >= STRONGHOLD)
        self._waves = {place: survey.later_waves(place) for place in strong}

    def order(self) -> None:
        """The best attack first. Each is weighed again with the units that are then left."""
        zones = [
            zone for zone in SEA_NEAR if zone in SEA and not self._reserves.charts.is_friendly(zone)
        ]
        begun = {piece.target or piece.place for piece in self._survey.own if not is_idle(piece)}
        queue: list[tuple[float, str, int]] = []
        plans: list[Plan] = []

        def consider(target: str) -> None:
            if target not in self._made and (plan := self._best_plan(target)):
                heapq.heappush(queue, (-plan.gain, target, len(plans)))
                plans.append(plan)

        for target in zones + self._survey.enemy_land:
            if target not in begun:
                consider(target)
        while queue:
            plan = plans[heapq.heappop(queue)[-1]]
            if plan.target in self._made:
                continue
            if not self._is_current(plan):
                consider(plan.target)
            elif self._launch(plan) and plan.target in SEA:
                for coast in LAND_NEAR[plan.target]:
                    if coast in self._survey.enemy_land and coast not in begun:
                        consider(coast)
        self._reinforce()

    def _is_current(self, plan: Plan) -> bool:
        if any(piece.id not in self._reserves.free for piece in pieces_of(plan.parties)):
            return False
        return self._weigh(plan.target, plan.parties).gain >= plan.gain - _LEAST_GAIN

    def _best_plan(self, target: str) -> Plan | None:
        best, garrison = None, self._survey.garrison(target)
        least = _LEAST_CHANCE_AT_A_CAPITAL if is_capital(target) else _LEAST_CHANCE
        for line in self._reserves.lines(target):
            if not line and target not in SEA:
                continue
            support = self._reserves.support(target) if garrison.size else []
            if self._estimate(target, self._force(line + support)).chance < least:
                continue
            helps = sorted({0, min(int(garrison.size), len(support)), len(support)})
            fewest = 0 if target in SEA else min(max(int(garrison.size) // 3, 1), len(line))
            for size in _sizes(fewest, len(line)):
                for help_ in helps:
                    plan = self._weigh(target, line[:size] + support[:help_], least)
                    if plan.gain > (best.gain if best else _LEAST_GAIN):
                        best = plan
        return best

    def _force(self, parties: Sequence[Party]) -> Force:
        units = Counter([(p.unit, party.site) for party in parties for p in party.pieces])
        counts = Counter[Kind]()
        for (unit, site), number in units.items():
            kind = self._survey.attacking(unit)
            counts[kind._replace(cost=0) if site else kind] += number
        return Force(counts)

    def _estimate(self, target: str, force: Force) -> Estimate:
        """Where allies can follow with a good chance, ours is the first wave of one assault."""
        garrison, flak = self._survey.garrison(target), self._survey.flak(target)
        alone = estimate(force, garrison, flak)
        if not (later := self._waves.get(target)) or alone.chance > _SURE:
            return alone
        together = estimate(Force(force.counts, 1 + later / force.strength), garrison, flak)
        is_main = force.strength >= _LEAST_WAVE * later
        return together if together.chance > _CHANCE_IN_WAVES and is_main else alone

    def _weigh(self, target: str, parties: Sequence[Party], least: float = 0.0) -> Plan:
        """The trade and the territory, less the counter-attack and what is left unguarded."""
        force = self._force(parties)
        battle = self._estimate(target, force)
        if battle.chance < least:
            return Plan(target, parties, battle, 0.0)
        entering = [p for party in parties if not party.site for p in party.pieces]
        entering = [piece for piece in entering if piece.unit not in PLANES]
        gain = self._gain(target, battle) - _USE * force.cost
        gain -= battle.chance * _COUNTER_ATTACK * self._counter_attack(target, force, entering)
        gain -= self._guards.loss(entering, target, battle.chance)
        if target not in SEA:
            onward = min((self._steps[place] + 1 for place in LAND_NEAR[target]), default=FURTHEST)
            most = _MOST_STEPS_GAINED
            gained = (max(min(self._steps[p.place] - onward, most), -most) for p in entering)
            gain += 0 if is_capital(target) else _ADVANCE * sum(gained)
            gain -= self._risk_at_sea([party.voyage for party in parties if party.voyage])
        return Plan(target, parties, battle, gain)

    def _gain(self, target: str, battle: Estimate) -> float:
        prize = self._survey.worth(target)
        if target in SEA and any(s.unit == "transport" for s in self._reserves.ships_for(target)):
            prize = _BLOCKADE
        losses = self._survey.thrift * battle.attacker_cost
        return battle.defender_cost - losses + battle.chance * prize

    def _counter_attack(self, target: str, force: Force, entering: Sequence[Piece]) -> float:
        survey = self._survey
        if not entering or not survey.threat(target).size:
            return 0.0
        left = survivors(force, survey.garrison(target))
        holders: dict[Kind, float] = {}
        for unit in dict.fromkeys(piece.unit for piece in entering):
            holders[survey.defending(unit)] = left.get(survey.attacking(unit), 0)
        stake = _KEPT * survey.worth(target)
        return survey.thrift * survey.risk(target, Force(holders), stake)

    def _risk_at_sea(self, voyages: Sequence[Voyage]) -> float:
        """With every escort that can follow, over the risk of staying where they are."""
        if not voyages or not self._survey.threat(zone := voyages[0].zone).size:
            return 0.0
        survey = self._survey
        there = [p for p in survey.friends(zone) if p.id not in self._reserves.free]
        there += [p for plan in self._made.values() for p in _bound_for(plan, zone)]
        ships = [voyage.ship for voyage in voyages]
        fleet = list(dict.fromkeys(there + ships + self._reserves.ships_for(zone)))
        kinds = [survey.defending(piece.unit) for piece in fleet]
        decks = CARRIER_ROOM * sum(
            p.unit == "carrier" and p.id in self._reserves.free for p in fleet
        )
        fighters = sum(plane.unit == "fighter" for plane in self._reserves.planes)
        kinds += [survey.defending("fighter")] * min(decks, fighters)
        kinds += self._guards.new_ships(zone)
        transports = [survey.defending("transport")] * len(ships)
        alone = NOBODY.plus(transports + [survey.defense_of(piece) for piece in there])
        return SEA_CAUTION * min(survey.risk(zone, NOBODY.plus(kinds)), survey.risk(zone, alone))

    def _send(self, target: str, parties: Sequence[Party]) -> list[list[Party]]:
        """Returns the parties of each order that was legal."""
        groups: dict[object, list[Party]] = {}
        for party in parties:
            first = party.pieces[0]
            is_single = party.voyage or (first.unit in PLANES and first.place in SEA)
            key = first.id if is_single else (first.unit, first.place, party.site)
            groups.setdefault(key, []).append(party)
        return [group for group in groups.values() if tried(self._view, order_for(target, group))]

    def _launch(self, plan: Plan) -> bool:
        target = plan.target
        sent = self._send(target, plan.parties)
        for zone in dict.fromkeys(g[0].voyage.zone for g in sent if g[0].voyage):
            sent += self._bombard(target, zone)
        parties = [party for group in sent for party in group]
        if not sent or not self._is_confirmed(plan, parties):
            for _ in sent:
                self._view.undo()
            return False
        self._made[target] = plan._replace(parties=parties)
        if target in SEA and plan.battle.chance > _LEAST_CHANCE:
            self._reserves.cleared.add(target)
        self._guards.commit([p for p in pieces_of(parties) if is_troop(p)], target)
        self._reserves.spend(parties)
        return True

    def _bombard(self, target: str, zone: str) -> list[list[Party]]:
        sent = []
        for ship in self._reserves.ships_for(zone) if self._survey.garrison(target).size else ():
            route = self._reserves.charts.courses(ship)[zone][0]
            if ship.unit == "battleship" and tried(
                self._view, Fire((ship.id,), None, target, route)
            ):
                sent.append([Party((ship,), site=zone)])
        return sent

    def _is_confirmed(self, plan: Plan, sent: Sequence[Party]) -> bool:
        target, garrison = plan.target, self._survey.garrison(plan.target)
        if not garrison.size:
            return True
        if target not in SEA and not any(is_troop(p) for p in pieces_of(sent)):
            return False
        battle = self._estimate(target, force := self._force(sent))
        is_small = force.size + garrison.size <= _MOST_FOR_EXACT_ODDS
        is_open = battle.chance < _SURE and not self._waves.get(target)
        if is_open and is_small and target in self._view.battles:
            battle = self._exact(target) or battle
        return plan.gain + self._gain(target, battle) - self._gain(target, plan.battle) > 0

    def _exact(self, target: str) -> Estimate | None:
        try:
            odds = self._view.odds(target)
        except TooLarge:
            return None
        if target in SEA:  # these odds leave out the cargo that sinks
            ships = self._state.defenders(target)
            cargo = self._survey.garrison(target).cost - self._survey.attack(ships).cost
            theirs = odds.expected_defender_cost + cargo * odds.attacker_wins
            return Estimate(odds.attacker_wins, odds.expected_attacker_cost, theirs)
        return Estimate(
            odds.attacker_captures, odds.expected_attacker_cost, odds.expected_defender_cost
        )

    def _reinforce(self) -> None:
        """Planes and guns that are left over join the least certain battles."""
        for plan in sorted(self._made.values(), key=lambda plan: plan.battle.chance):
            target, parties = plan.target, list(plan.parties)
            garrison, flak = self._survey.garrison(target), self._survey.flak(target)
            for party in self._reserves.support(target) if garrison.size else ():
                now = estimate(self._force(parties), garrison, flak)
                then = estimate(self._force([*parties, party]), garrison, flak)
                if self._gain(target, then) - self._gain(target, now) < _LEAST_GAIN:
                    break
                if self._send(target, [party]):
                    parties.append(party)
                    self._reserves.spend([party])


def _bound_for(plan: Plan, zone: str) -> list[Piece]:
    """Its ships that will end in the zone."""
    ships = [p.pieces[0] for p in plan.parties if zone in (plan.target, p.site)]
    ships += [p.voyage.ship for p in plan.parties if p.voyage and p.voyage.zone == zone]
    return [ship for ship in ships if ship.unit in SHIPS]
