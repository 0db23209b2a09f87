"""The way to the enemy from every place, by land and sea, which troops and transports follow."""

import heapq
import math
from functools import cached_property

from ...units import TRANSPORT_ROOM
from ..board import CAPITALS, LAND_NEAR, NEIGHBORS, SEA, SEA_NEAR, VALUES
from ..movement import is_open
from ..state import PLANES
from .survey import Survey, by_sea

# All of these are in steps, of which a march to the next territory is one.
_OBJECTIVE_PULL = 4.0
_SIEGE_PULL = 12.0  # of an island, for the Allies, who can win only by capitals
_RELIEF_PULL = 5.0  # of a capital of our side that is menaced
_VALUE_PULL = 1.0  # times the root of a territory's value
_EMBARKING = 2.0
_SAILING = 0.9
_UNLOADING = 0.5
_FETCHING = 0.3  # for each zone between a port and the nearest transport or shipyard
_HOSTILE_ZONE = 0.5
_STRONG_BEACH = 5.0  # that has more defenders than we can land
_SHYNESS = 0.3  # for each defender of a goal
_MOST_SHYNESS = 10.0
_PER_DEFENDER = 0.05
_MOST_FOR_DEFENDERS = 1.0
FURTHEST = 60.0
_MENACED = 0.8  # the chance of losing a capital to the armies that are on the way


class Directions:
    """`steps` falls on the way to the enemy, and `ahead` has the next place on that way."""

    def __init__(self, survey: Survey) -> None:
        self._survey, state = survey, survey.state
        transports = [piece.place for piece in survey.own if piece.unit == "transport"]
        planes = sum(piece.unit in PLANES for piece in survey.own)
        self._lift = TRANSPORT_ROOM * max(len(transports), 1) + planes / 2
        yards = [z for p in survey.complexes if state.owner[p] == state.power for z in SEA_NEAR[p]]
        self._ferries = by_sea(*transports, *yards)
        self.steps = dict.fromkeys(NEIGHBORS, FURTHEST)
        self.ahead: dict[str, str] = {}
        for place in survey.enemy_land:
            pull = _VALUE_PULL * math.sqrt(VALUES[place])
            if place == survey.objective:
                pull += (
                    _SIEGE_PULL if survey.is_siege and survey.team != "Axis" else _OBJECTIVE_PULL
                )
            self.steps[place] = -pull
            if survey.team == "Axis" and survey.is_deadlock:  # it can win by income instead
                self.steps[place] += min(_SHYNESS * survey.garrison(place).size, _MOST_SHYNESS)
        ours = [place for place in CAPITALS.values() if state.is_friendly(place)]
        besieged = [place for place in ours if survey.menace(place) > _MENACED]
        self.steps |= dict.fromkeys(besieged, -_RELIEF_PULL)
        heapq.heapify(queue := [(self.steps[p], p) for p in survey.enemy_land + besieged])
        while queue:
            steps, there = heapq.heappop(queue)
            if steps == self.steps[there]:
                for here, more in self._ways_into(there):
                    if steps + more < self.steps[here]:
                        self.steps[here], self.ahead[here] = steps + more, there
                        heapq.heappush(queue, (steps + more, here))

    def _ways_into(self, there: str) -> list[tuple[str, float]]:
        state = self._survey.state
        lands = [place for place in LAND_NEAR[there] if state.owner[place]]
        defenders = self._survey.garrison(there).size
        if there in SEA:
            fetch = self._ferries.get(there, FURTHEST)
            delay = _HOSTILE_ZONE * bool(defenders)
            zones = [zone for zone in SEA_NEAR[there] if is_open(state, zone, there, state.power)]
            boarding = _EMBARKING + _FETCHING * fetch + delay
            return [(z, _SAILING + delay) for z in zones] + [(p, boarding) for p in lands]
        delay = min(_PER_DEFENDER * defenders, _MOST_FOR_DEFENDERS)
        landing = _UNLOADING + delay + _STRONG_BEACH * min(defenders / self._lift, 1) ** 2
        return [(p, 1 + delay) for p in lands] + [(zone, landing) for zone in SEA_NEAR[there]]

    def way(self, start: str) -> list[str]:
        """From there to the first enemy territory."""
        places = [start]
        while places[-1] in self.ahead and places[-1] not in self._enemy_land:
            places.append(self.ahead[places[-1]])
        return places

    @cached_property
    def _enemy_land(self) -> frozenset[str]:
        return frozenset(self._survey.enemy_land)

    def is_port(self, place: str) -> bool:
        """Whether troops there wait for a transport."""
        return place not in SEA and self.ahead.get(place) in SEA

    @cached_property
    def beaches(self) -> list[str]:
        """The zones where our ships are wanted: at the end of the ferry, or off the objective."""
        survey = self._survey
        ends = [place for place in self.way(survey.capital) if place in SEA][-1:]
        if survey.is_siege or not ends:
            return list(SEA_NEAR[survey.objective or survey.capital])
        return ends
