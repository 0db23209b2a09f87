"""Where ships can sail, and what a transport can pick up on its way."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ...units import TRANSPORT_ROOM
from ..actions import Move, Ship
from ..board import LAND_NEAR, SEA_NEAR, Route
from ..movement import is_open
from ..picking import ids
from ..state import Piece, State

SEA_CAUTION = 1.6  # a lost transport costs its later trips too
Ports = Mapping[str, Sequence[Piece]]  # the troops that may board, the first in line first


class Voyage(NamedTuple):
    ship: Piece
    route: Route
    cargo: tuple[Piece, ...] = ()
    target: str | None = None  # where the cargo goes ashore

    @property
    def zone(self) -> str:
        return self.route[-1] if self.route else self.ship.place

    def order(self) -> Move | Ship | None:
        if self.target or any(piece.ship is None for piece in self.cargo):
            return Ship(ids(self.cargo), None, self.target or self.zone, self.ship.id, self.route)
        return Move((self.ship.id,), None, self.zone, self.route[:-1]) if self.route else None


class Charts:
    """Ships pass only through friendly zones."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._courses: dict[tuple[str, int], dict[str, list[Route]]] = {}
        self._is_friendly: dict[str, bool] = {}

    def is_friendly(self, zone: str) -> bool:
        if zone not in self._is_friendly:
            self._is_friendly[zone] = self._state.is_friendly(zone)
        return self._is_friendly[zone]

    def courses(self, ship: Piece) -> dict[str, list[Route]]:
        """By the zone where they end, which may be hostile. A detour may pass more cargo."""
        state, start = self._state, ship.place
        if (key := (start, state.steps_left(ship))) not in self._courses:
            found: dict[str, list[Route]] = {start: [()]}
            waiting: list[Route] = [()]
            for route in waiting:
                here = route[-1] if route else start
                if len(route) < key[1] and self.is_friendly(here):
                    for there in SEA_NEAR[here]:
                        if is_open(state, here, there, state.power):
                            waiting += [(*route, there)] * (there not in found)
                            found.setdefault(there, []).append((*route, there))
            self._courses[key] = found
        return self._courses[key]

    def loaded(
        self,
        ship: Piece,
        zone: str,
        ports: Ports,
        taken: Collection[int],
        is_wanted: Callable[[str], bool],
    ) -> Voyage:
        """To a zone in reach, with the fullest load from the ports that are wanted."""
        aboard = self._state.aboard(ship)
        own = tuple(piece for piece in aboard if piece.power == ship.power)
        room = TRANSPORT_ROOM - sum(self._state.types[piece.unit].load for piece in aboard)
        best, least = Voyage(ship, self.courses(ship)[zone][0], own), room
        for route in self.courses(ship)[zone]:
            if not least:
                break
            passed = (z for z in (ship.place, *route) if self.is_friendly(z))
            calls = dict.fromkeys(p for z in passed for p in LAND_NEAR[z] if p in ports)
            line = (
                p for port in calls if is_wanted(port) for p in ports[port] if p.id not in taken
            )
            cargo, left = self._fill(line, room)
            if left < least:
                best, least = Voyage(ship, route, own + cargo), left
        return best

    def _fill(self, line: Iterable[Piece], room: int) -> tuple[tuple[Piece, ...], int]:
        cargo = []
        for piece in line:
            if (load := self._state.types[piece.unit].load) <= room:
                cargo.append(piece)
                room -= load
            if not room:
                break
        return tuple(cargo), room


def ports_of(state: State, troops: Iterable[Piece]) -> dict[str, list[Piece]]:
    """Those that hit hardest for the room that they take are first in line."""
    ports: dict[str, list[Piece]] = {}
    types = state.types
    for piece in sorted(troops, key=lambda p: -types[p.unit].attack / types[p.unit].load):
        if piece.ship is None and SEA_NEAR[piece.place]:
            ports.setdefault(piece.place, []).append(piece)
    return ports
