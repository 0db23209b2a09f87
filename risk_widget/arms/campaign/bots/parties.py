"""The units that are free to join an attack, and the ways in which they get there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..actions import Fire, Move, Order
from ..board import LAND_NEAR, SEA, SEA_NEAR, distances
from ..movement import may_pass
from ..picking import ids
from ..state import PLANES, SHIPS, Piece
from .directions import Directions
from .survey import Survey, is_idle, is_troop
from .voyages import Charts, Voyage, ports_of


class Party(NamedTuple):
    """A unit that can join an attack, or a transport's load."""

    pieces: tuple[Piece, ...]
    voyage: Voyage | None = None
    site: str | None = None  # from which artillery fires


class Reserves:
    def __init__(self, survey: Survey, directions: Directions) -> None:
        self._survey, self._state, self._steps = survey, survey.state, directions.steps
        self.charts = Charts(survey.state)
        self.free = {piece.id: piece for piece in survey.own if is_idle(piece)}
        self._troops: dict[str, list[Piece]] = {}
        for piece in filter(is_troop, self.free.values()):
            self._troops.setdefault(piece.place, []).append(piece)
        self.planes = [piece for piece in self.free.values() if piece.unit in PLANES]
        self._ships = [piece for piece in self.free.values() if piece.unit in SHIPS]
        self._ports = ports_of(self._state, filter(is_troop, self.free.values()))
        self._fields = distances(self._state.held, self._state.neutrals)
        self.cleared: set[str] = set()  # hostile zones that our attacks should win

    def _marchers(self, target: str) -> list[Piece]:
        found = [piece for place in LAND_NEAR[target] for piece in self._troops.get(place, ())]
        for gap in LAND_NEAR[target]:
            for place in LAND_NEAR[gap]:
                if place not in LAND_NEAR[target]:
                    fast = (p for p in self._troops.get(place, ()) if self._state.reach(p) > 1)
                    found += [piece for piece in fast if may_pass(self._state, piece, gap)]
        able = [piece for piece in dict.fromkeys(found) if piece.id in self.free]
        return sorted(able, key=lambda p: (self._state.types[p.unit].cost, -self._steps[p.place]))

    def _guns(self, target: str) -> list[Party]:
        sites = [place for place in LAND_NEAR[target] if place in self._state.held]
        found = {}
        for site in sorted(sites, key=lambda place: len(self._state.stacks[place])):
            is_guarded = len(self._state.stacks[site]) > len(self._state.stacks[target])
            for place in (site, *LAND_NEAR[site]) if is_guarded else (site,):
                for piece in self._troops.get(place, ()):
                    if self._state.types[piece.unit].gun and piece.id in self.free:
                        found[piece.id] = Party((piece,), site=site)
        return list(found.values())

    def _fliers(self, target: str) -> list[Party]:
        """Those that have somewhere to land. The engine checks the room on carriers."""
        state, found = self._state, []
        ways = distances(frozenset([target]), state.neutrals)
        for plane in self.planes:
            if plane.id in self.free and (out := ways.get(plane.place)) is not None:
                back = self._fields.get(target, len(SEA))
                if plane.place in SEA:
                    back = min(back, max(out - state.types["carrier"].move, target not in SEA))
                if out + back <= state.reach(plane):
                    found.append((state.reach(plane), -out, plane))
        return [Party((plane,)) for *_, plane in sorted(found)]

    def _loads(self, target: str, zone: str, marchers: Sequence[Piece]) -> list[Party]:
        taken = {p.id for line in self._ports.values() for p in line if p.id not in self.free}
        taken.update(ids(marchers))
        found = []
        for ship in self.ships_for(zone):
            if ship.unit == "transport":
                voyage = self.charts.loaded(ship, zone, self._ports, taken, bool)
                if cargo := tuple(filter(is_troop, voyage.cargo)):
                    taken.update(ids(cargo))
                    found.append(Party(cargo, voyage._replace(cargo=cargo, target=target)))
        return sorted(found, key=lambda party: -len(party.pieces))

    def ships_for(self, zone: str) -> list[Piece]:
        return [s for s in self._ships if s.id in self.free and zone in self.charts.courses(s)]

    def lines(self, target: str) -> Iterator[list[Party]]:
        """Each choice of the units that would enter, in the order in which they are called on."""
        if target in SEA:
            ships = [ship for ship in self.ships_for(target) if not self._state.aboard(ship)]
            ships.sort(key=lambda ship: (ship.unit == "transport", ship.unit == "carrier"))
            yield [Party((ship,)) for ship in ships]
            return
        marchers = self._marchers(target)
        others = [piece for piece in marchers if not self._state.types[piece.unit].gun]
        line = [Party((p,)) for p in (others if self._survey.garrison(target).size else marchers)]
        yield line
        for zone in SEA_NEAR[target]:
            is_open = zone in self.cleared or self.charts.is_friendly(zone)
            if is_open and (loads := self._loads(target, zone, marchers)):
                yield line + loads

    def support(self, target: str) -> list[Party]:
        return ([] if target in SEA else self._guns(target)) + self._fliers(target)

    def spend(self, parties: Sequence[Party]) -> None:
        for piece in pieces_of(parties):
            self.free.pop(piece.id, None)


def pieces_of(parties: Sequence[Party]) -> list[Piece]:
    ships = [party.voyage.ship for party in parties if party.voyage]
    return [piece for party in parties for piece in party.pieces] + ships


def order_for(target: str, group: Sequence[Party]) -> Order:
    first, units = group[0], ids([piece for party in group for piece in party.pieces])
    if first.voyage and (order := first.voyage.order()):
        return order
    if first.site:
        return Fire(
            units, None, target, () if first.site == first.pieces[0].place else (first.site,)
        )
    return Move(units, None, target)
