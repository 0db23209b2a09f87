"""The non-combat move at sea: transports run a ferry, and warships keep with them."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...units import CARRIER_ROOM, TRANSPORT_ROOM
from ..actions import Move
from ..airfields import can_reach_land, free_carrier, in_range
from ..board import LAND_NEAR, SEA, SEA_NEAR
from ..campaign import Campaign, state_of
from ..picking import ids
from ..state import SHIPS, Piece
from .directions import FURTHEST, Directions
from .estimates import NOBODY, Force, Kind
from .placement import shipyard
from .survey import Survey, by_sea, is_idle, is_troop, tried
from .voyages import SEA_CAUTION, Charts, Voyage, ports_of

_STEP = 1.2  # IPC, for each step that a full transport brings its cargo nearer to the enemy
_DELIVERY = 2.5  # steps, for putting it ashore
_DETOUR = 1.5  # steps that the cargo may lose by going ashore early
_RETURN = 0.8  # steps, for each zone that an empty transport comes nearer to troops
_LOADS_A_ZONE = 1.5  # that make a port worth sailing one zone further
_MOST_ZONES_FOR_LOADS = 3
_ESCORTING = 0.6  # IPC, for each zone that a warship comes nearer to its station
_TOGETHER = 0.3  # IPC that a ship gives up to keep with the others
_IN_DANGER = 2  # safe transports that one in danger counts for, besides itself
_FACED = 1.5  # attackers, by each defender
_UNSAFE_BEACH = 3.0  # steps


class Job(NamedTuple):
    gain: float
    voyage: Voyage


class Fleets:
    def __init__(
        self, view: Campaign, survey: Survey, directions: Directions, kept: Collection[int]
    ) -> None:
        """`kept` has the units that a capital cannot spare."""
        self._view, self._survey, self._directions = view, survey, directions
        self._state, self._charts = survey.state, Charts(survey.state)
        idle = [piece for piece in survey.own if is_idle(piece) and piece.id not in kept]
        self._free = [piece for piece in idle if piece.unit in SHIPS]
        self._ports = ports_of(self._state, filter(is_troop, idle))
        self._taken: set[int] = set()
        planes = (p for p in survey.own if p.unit == "fighter" and p.id not in kept)
        self._fighters = {p: in_range(self._state, p) for p in planes if not p.is_done}
        self._moored: dict[str, list[Kind]] = {}
        self._decks = Counter[str]()  # the room on carriers that stay, by zone
        self._yard = shipyard(survey, directions, self._state.purchases)
        self._supplies = self._find_supplies()
        self._station = self._find_station()
        self._beaches = {zone: self._beach(zone) for zone in self._in_reach()}
        self._homeward = {zone: self._to_troops(zone) for zone in self._in_reach()}

    def _find_supplies(self) -> list[tuple[dict[str, int], float]]:
        """The way to each zone with troops to fetch, and how many zones that is worth."""
        state, loads = self._state, Counter[str]()
        for place, troops in self._ports.items():
            loads[place] = sum(state.types[piece.unit].load for piece in troops)
        for place in self._survey.complexes:
            if state.owner[place] == state.power:
                port = next(filter(self._directions.is_port, self._directions.way(place)), place)
                loads[port] += TRANSPORT_ROOM * _MOST_ZONES_FOR_LOADS
        return [
            (by_sea(zone), min(load / TRANSPORT_ROOM / _LOADS_A_ZONE, _MOST_ZONES_FOR_LOADS))
            for place, load in loads.items()
            if self._directions.is_port(place)
            for zone in SEA_NEAR[place]
            if self._directions.steps[place] - self._directions.steps[zone] > _DETOUR
        ]

    def _to_troops(self, zone: str) -> float:
        return min((ways.get(zone, FURTHEST) - pull for ways, pull in self._supplies), default=0)

    def _find_station(self) -> str | None:
        """Where most of our transports are, or else our allies'. Those in danger count most."""
        survey, state, zones = self._survey, self._state, Counter[str]()
        ships = [p for p in state.pieces.values() if p.unit == "transport"]
        ships = [piece for piece in ships if state.is_ally(piece.power)]
        for ship in [piece for piece in ships if piece.power == state.power] or ships:
            zones[ship.place] += 1 + _IN_DANGER * bool(survey.threat(ship.place).size)
        return max(zones, key=zones.__getitem__, default=self._yard)

    def _kinds_in(self, zone: str) -> list[Kind]:
        """Of the ships that will be there whatever the free ones do."""
        if zone not in self._moored:
            survey, flying = self._survey, [*self._free, *self._fighters]
            staying = [piece for piece in survey.friends(zone) if piece not in flying]
            staying = [p for p in staying if p.unit != "bomber"]
            bought = self._state.purchases if zone == self._yard else {}
            new = [survey.defending(u) for u in SHIPS for _ in range(bought.get(u, 0))]
            self._moored[zone] = [*map(survey.defense_of, staying), *new]
            units = Counter(piece.unit for piece in staying)
            self._decks[zone] = CARRIER_ROOM * units["carrier"] - units["fighter"]
        return self._moored[zone]

    def _kind(self, voyage: Voyage) -> Kind:
        kind = self._survey.defending(voyage.ship.unit)
        if not voyage.cargo or voyage.target:
            return kind
        cargo = sum(self._state.types[piece.unit].cost for piece in voyage.cargo)
        return kind._replace(cost=kind.cost + cargo)

    def _force(self, zone: str, voyages: Sequence[Voyage]) -> Force:
        kinds = self._kinds_in(zone) + [self._kind(voyage) for voyage in voyages]
        decks = self._decks[zone] + CARRIER_ROOM * sum(v.ship.unit == "carrier" for v in voyages)
        if decks > 0:
            near = sum(zone in places for places in self._fighters.values())
            kinds += [self._survey.defending("fighter")] * min(decks, near)
        return NOBODY.plus(kinds)

    def _added_risk(self, zone: str, voyages: Sequence[Voyage]) -> float:
        survey = self._survey
        if not survey.threat(zone).size:
            return 0.0
        before = survey.risk(zone, self._force(zone, ()))
        return SEA_CAUTION * (survey.risk(zone, self._force(zone, voyages)) - before)

    def _beach(self, zone: str) -> tuple[float, str] | None:
        """The best friendly territory there, unless it is better to stay aboard."""
        steps, survey, found = self._directions.steps, self._survey, []
        for place in LAND_NEAR[zone]:
            if self._state.is_friendly(place) and steps[place] <= steps[zone] + _DETOUR:
                is_unsafe = survey.threat(place).size > self._landed(place)
                found.append((steps[place] + _UNSAFE_BEACH * is_unsafe, place))
        return min(found, default=None)

    def _landed(self, place: str) -> float:
        """About how many attackers it could face, with what we can land."""
        transports = sum(ship.unit == "transport" for ship in self._free)
        return _FACED * (len(self._state.stacks[place]) + TRANSPORT_ROOM * transports)

    def _job(self, ship: Piece, zone: str, taken: Collection[int]) -> Job:
        voyage = Voyage(ship, self._charts.courses(ship)[zone][0])
        if ship.unit != "transport":
            ways = by_sea(self._station or ship.place)
            return Job(_ESCORTING * (ways.get(ship.place, 0) - ways.get(zone, 0)), voyage)
        steps, beach = self._directions.steps, self._beaches[zone]
        end, target = beach or (steps[zone], None)

        def is_wanted(port: str) -> bool:
            return steps[port] - end > _DETOUR and (bool(target) or self._directions.is_port(port))

        loaded = self._charts.loaded(ship, zone, self._ports, taken, is_wanted)
        if not loaded.cargo:
            return Job(
                _STEP * _RETURN * (self._homeward[ship.place] - self._homeward[zone]), voyage
            )
        gained = sum(
            self._state.types[p.unit].load * (steps[p.place] - end + _DELIVERY * bool(target))
            for p in loaded.cargo
        )
        return Job(_STEP * gained / TRANSPORT_ROOM, loaded._replace(target=target))

    def _zones(self, ship: Piece) -> list[str]:
        courses = self._charts.courses(ship)
        return [zone for zone in courses if zone == ship.place or self._charts.is_friendly(zone)]

    def _in_reach(self) -> list[str]:
        return list(dict.fromkeys(zone for ship in self._free for zone in self._zones(ship)))

    def _alone(self, ship: Piece) -> Job:
        """The best that it can do without the others."""
        jobs = sorted(
            (self._job(ship, zone, self._taken) for zone in self._zones(ship)),
            key=lambda job: -job.gain,
        )
        best = None
        for gain, voyage in jobs:
            if best and gain <= best.gain:
                break
            gain -= max(self._added_risk(voyage.zone, [voyage]), 0)
            best = Job(gain, voyage) if not best or gain > best.gain else best
        assert best
        return best

    def _gather(self, zone: str, alone: dict[int, Job]) -> tuple[float, list[Voyage]]:
        """The ships that do better by meeting there, and how much better."""
        taken, jobs = set(self._taken), []
        for ship in self._free:
            if zone in self._zones(ship):
                job = self._job(ship, zone, taken)
                gain = job.gain - alone[ship.id].gain + _TOGETHER
                jobs.append(Job(gain, job.voyage))
                taken.update(ids(job.voyage.cargo))
        willing = [job for job in jobs if job.gain > 0]
        choices = [willing]
        if len(willing) < len(jobs) and self._survey.threat(zone).size:
            escorts = [j for j in jobs if j.gain > 0 or j.voyage.ship.unit != "transport"]
            choices += [escorts, jobs]
        found = []
        for choice in filter(None, choices):
            voyages = [job.voyage for job in choice]
            found.append((sum(j.gain for j in choice) - self._added_risk(zone, voyages), voyages))
        return max(found, key=lambda each: each[0], default=(0.0, []))

    def order(self) -> None:
        """The best meeting of ships first, and then the best of those that are left."""
        while self._free:
            alone, zones = self._all_alone(), self._in_reach()
            gain, voyages = max((self._gather(z, alone) for z in zones), key=lambda each: each[0])
            for voyage in voyages if gain > 0 else [alone[self._free[0].id].voyage]:
                self._sail(voyage)
        self._man_carriers()

    def _all_alone(self) -> dict[int, Job]:
        """Ships that are alike share the answer."""
        found: dict[object, Job] = {}
        alone = {}
        for ship in self._free:
            key = ship.id if self._state.aboard(ship) else (ship.unit, ship.place)
            if key not in found:
                found[key] = self._alone(ship)
            alone[ship.id] = found[key]
        return alone

    def _sail(self, voyage: Voyage) -> None:
        for zone in voyage.zone, voyage.ship.place:
            self._kinds_in(zone)  # while the ship is still free, and so is left out
        if (order := voyage.order()) and not tried(self._view, order):
            voyage = Voyage(voyage.ship, ())
        self._free.remove(voyage.ship)
        self._taken.update(ids(voyage.cargo))
        self._moored[voyage.zone].append(self._kind(voyage))
        self._decks[voyage.zone] += CARRIER_ROOM * (voyage.ship.unit == "carrier")

    def _man_carriers(self) -> None:
        """Fighters with nowhere else to go come first, and then those that a fleet needs."""
        state, survey = self._state, self._survey
        carriers = (p for p in state_of(self._view).pieces.values() if p.unit == "carrier")
        zones = dict.fromkeys(piece.place for piece in carriers if state.is_ally(piece.power))
        waiting = sorted(
            self._fighters, key=lambda p: (can_reach_land(state, p), p.place not in SEA)
        )
        for zone in sorted(zones, key=lambda zone: -survey.threat(zone).strength):
            for fighter in [plane for plane in waiting if zone in self._fighters[plane]]:
                now = state_of(self._view)
                fleet = [p for p in now.stacks[zone] if p.unit in SHIPS or p.is_done or p.ship]
                fleet = [p for p in fleet if not is_troop(p) and now.is_ally(p.power)]
                margin = survey.defense(fleet[1:])  # so that a narrow lead is not trusted
                is_needed = survey.risk(zone, margin) > 0 or not can_reach_land(state, fighter)
                has_room = free_carrier(now, zone, state.power)
                if is_needed and has_room and tried(self._view, Move((fighter.id,), None, zone)):
                    waiting.remove(fighter)
