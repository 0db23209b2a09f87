"""Carrying land units by sea (27, G10 to G12), and choosing the transports for it."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..units import TRANSPORT_ROOM, IllegalOrder, in_words, label
from .actions import Ship
from .board import LAND_NEAR, NEIGHBORS, SEA, Route, distances, routes
from .control import check_fees
from .movement import check_free, check_gun_room, check_landfall, has_unloaded, sail, sea_exits
from .picking import ids
from .state import GUN, PLANES, SHIPS, Piece, State, name_of, tally


def carried(state: State, ship: Piece) -> list[Piece]:
    """Its cargo, with any that it has put ashore in this turn."""
    places = (ship.place, *LAND_NEAR[ship.place])
    return [piece for place in places for piece in state.stacks[place] if piece.ship == ship.id]


def _fits(state: State, cargo: Sequence[Piece]) -> bool:
    return sum(state.types[piece.unit].load for piece in cargo) <= TRANSPORT_ROOM


def _passes(state: State, path: Sequence[str], territory: str) -> bool:
    """Whether a transport on this path can load there. All of a phase's moves count as one."""
    return any(territory in NEIGHBORS[zone] and state.is_friendly(zone) for zone in path)


def _check_cargo(state: State, piece: Piece) -> None:
    if piece.unit in PLANES or piece.unit in SHIPS:
        raise IllegalOrder("27", f"A transport carries land units, and not {label(piece.unit, 2)}")
    check_free(state, piece)
    if piece.place not in SEA and len(piece.path) > 1:
        raise IllegalOrder("B11", f"{name_of(piece)} that moved cannot board: that is a whole move")


def _check_boarding(state: State, piece: Piece, ship: Piece, target: str) -> None:
    _check_cargo(state, piece)
    if piece.place in SEA and piece.ship != ship.id:
        raise IllegalOrder("G13", "Cargo cannot change transports at sea")
    if piece.place not in SEA and not _passes(state, ship.path, piece.place):
        raise IllegalOrder("G10", f"That transport passes no friendly zone beside {piece.place}")
    if ship.power != state.power and target not in SEA and piece.path[0] not in SEA:
        raise IllegalOrder("G12", "Units leave an ally's transport on a later turn than they board")
    if state.phase == "combat_move" and piece.unit == GUN:
        check_landfall(state, piece, target)


def ship_units(
    state: State, cargo: Sequence[Piece], ship: Piece, route: Route, target: str
) -> None:
    """Sail along the route, take the cargo aboard on the way, and end with it in `target`."""
    if ship.unit != "transport" or not state.is_ally(ship.power):
        raise IllegalOrder("B11", f"Piece {ship.id} is not a friendly transport")
    if route and ship.power != state.power:
        raise IllegalOrder("G12", f"{ship.power}'s transport sails only on {ship.power}'s turn")
    if ship.is_done:
        check_free(state, ship)
    ship = sail(state, ship, route) if route else ship
    cargo, zone = [state.pieces[piece.id] for piece in cargo], ship.place
    for piece in cargo:
        _check_boarding(state, piece, ship, target)
    if not _fits(state, load := list({*carried(state, ship), *cargo})):
        wanted = in_words(tally(sorted(load)))
        raise IllegalOrder(
            "27", f"A transport holds two foot soldiers or one larger unit, not {wanted}"
        )
    if target != zone and target not in LAND_NEAR[zone]:
        raise IllegalOrder("B11", f"A transport in {zone} cannot reach {target}")
    cargo = [p if p.place in SEA else p._replace(path=(p.place, zone), ship=ship.id) for p in cargo]
    if target == zone:
        if state.phase == "combat_move" and state.is_friendly(zone):
            raise IllegalOrder(
                "G4", "In a combat move, a transport makes a landing or joins a battle"
            )
        state.put(cargo)
    elif state.phase == "combat_move":
        _order_landing(state, cargo, ship, target)
    else:
        check_landfall(state, cargo[0], target)
        check_gun_room(state, [piece for piece in cargo if piece.unit == GUN], target)
        state.put(piece._replace(path=(*piece.path, target), is_done=True) for piece in cargo)


def _order_landing(state: State, cargo: Sequence[Piece], ship: Piece, target: str) -> None:
    """The cargo stays aboard until the sea is clear."""
    if target in state.held:
        raise IllegalOrder("G4", f"There is nothing to attack in {target}")
    if ship.target not in (None, target):
        raise IllegalOrder("G11", f"That transport lands in {ship.target}, and so nowhere else")
    check_fees(state, [target])
    state.put(each._replace(target=target) for each in [ship, *cargo])


def _courses(state: State, ship: Piece) -> list[Route]:
    """Every way that it can still sail, the shortest first. A detour may pass more cargo."""
    found: list[Route] = [()]
    if ship.power == state.power and not ship.target and not has_unloaded(state, ship):
        if state.steps_left(ship) > 2:  # with such a rule, detours are left to the player
            ways = routes(ship.place, state.steps_left(ship), partial(sea_exits, state))
            return [each[0] for each in ways.values()]
        for route in found:
            if len(route) < state.steps_left(ship):
                found += [(*route, zone) for zone in sea_exits(state, (ship.place, *route)[-1])]
    return found


def _course(state: State, ship: Piece, cargo: Sequence[Piece], target: str) -> Route | None:
    """The best way to bring this cargo to the target: one that avoids a battle, and is short."""
    ashore = [piece.place for piece in cargo if piece.place not in SEA]
    is_barred = ship.power != state.power and target not in SEA and ashore
    if ship.is_done or is_barred or (target not in SEA and ship.target not in (None, target)):
        return None
    if distances(frozenset([target]))[ship.place] > state.steps_left(ship) + 1:
        return None
    if not _fits(state, list({*carried(state, ship), *cargo})):
        return None
    ways = [
        route
        for route in _courses(state, ship)
        if target in ((zone := (ship.place, *route)[-1]), *LAND_NEAR[zone])
        and all(_passes(state, ship.path + route, place) for place in ashore)
    ]
    return min(ways, key=lambda r: not state.is_friendly((ship.place, *r)[-1]), default=None)


def shipping_steps(
    state: State, cargo: Sequence[Piece], target: str, ships: Sequence[Piece] = ()
) -> Iterator[Ship]:
    """Large units get the empty transports first. Foot soldiers share as few as they can."""
    fleet = ships or [
        p for p in state.pieces.values() if p.unit == "transport" and state.is_ally(p.power)
    ]
    loads: dict[Piece, tuple[list[Piece], Route]] = {}
    for piece in sorted(cargo, key=lambda p: (p.ship is None, -state.types[p.unit].load)):
        _check_cargo(state, piece)
        offers = []
        for ship in fleet if piece.ship is None else [state.pieces[piece.ship]]:
            load = [*loads.get(ship, ([], ()))[0], piece]
            if (route := _course(state, ship, load, target)) is not None:
                is_hostile = not state.is_friendly((ship.place, *route)[-1])
                is_begun = len(load) > 1 or bool(ship.target or carried(state, ship))
                rank = ship.power != state.power, is_hostile, not is_begun, len(route), ship.id
                offers.append((rank, ship, load, route))
        if not offers and piece.ship is not None:  # the rules say why its own transport cannot
            ship_units(state.copy(), [piece], state.pieces[piece.ship], (), target)
        if not offers:
            placed = sum(len(load) for load, _ in loads.values())
            raise IllegalOrder("B11", _no_transport(piece, target, placed, len(cargo)))
        _, ship, load, route = min(offers)
        loads[ship] = load, route
    for ship, (load, route) in loads.items():
        yield Ship(ids(load), None, target, ship.id, route)


def _no_transport(piece: Piece, target: str, placed: int, wanted: int) -> str:
    way = f"from {piece.place} to {target}"
    if placed:
        return f"The transports that can sail {way} have room for {placed} of these {wanted} units"
    return f"No transport with room can take {label(piece.unit, 2)} {way}"
