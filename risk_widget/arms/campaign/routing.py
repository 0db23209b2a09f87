"""From an order as a player gives it to orders with their pieces and routes spelt out.

Only those are saved, so the choices made here can change without changing a saved game.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from ..units import IllegalOrder
from .actions import Fire, Move, Order, Raid, Ship
from .airfields import airborne, can_reach_land, free_carrier, in_range, meetings
from .board import (
    LAND_NEAR,
    LONGEST_ROUTE,
    NEIGHBORS,
    SEA,
    SEA_NEAR,
    VALUES,
    Route,
    distances,
    place_named,
    route_named,
    routes,
)
from .movement import check_free, is_landing_zone, may_pass, sea_exits
from .orders import ROCKET_RANGE
from .picking import ids, picked, piece_with
from .state import FIXTURES, GUN, PLANES, SHIPS, Piece, State
from .transports import shipping_steps


def _shortest(start: str, target: str, near: Callable[[str], Sequence[str]]) -> Route:
    """Whatever is in the way, so that the rules can say what that is."""
    return routes(start, LONGEST_ROUTE, near).get(target, [(target,)])[0] or (target,)


@cache
def _overland(start: str, target: str) -> Route:
    return _shortest(start, target, LAND_NEAR.__getitem__)


def _march(state: State, piece: Piece, target: str) -> Route | None:
    """A blitz goes through the richest territory that it can take on the way."""

    def exits(place: str) -> Sequence[str]:
        return LAND_NEAR[place] if place == piece.place or may_pass(state, piece, place) else ()

    def toll(place: str) -> int:
        return 100 if state.is_friendly(place) else 99 - VALUES[place]

    return routes(piece.place, state.steps_left(piece), exits, toll).get(target, [None])[0]


def _voyage(state: State, ship: Piece, target: str) -> Route:
    found = routes(ship.place, state.steps_left(ship), partial(sea_exits, state)).get(target)
    return found[0] if found else _shortest(ship.place, target, SEA_NEAR.__getitem__)


def _flight(state: State, plane: Piece, target: str) -> Route:
    """Past the fewest AA guns that leave it a way back to land. No neutral is crossed unasked."""
    ways, left = distances(frozenset([target]), state.neutrals), state.steps_left(plane)

    def exits(place: str, within: int = left) -> list[str]:
        return [there for there in NEIGHBORS[place] if ways.get(there, within) < within]

    if ways.get(plane.place, left + 1) > left:
        return _shortest(plane.place, target, partial(exits, within=LONGEST_ROUTE))
    if plane.place == target:
        return ()
    is_combat = state.phase == "combat_move"
    found = routes(plane.place, left, exits, lambda p: is_combat and state.has_enemy_gun(p))[target]
    safe = (
        r for r in reversed(found) if can_reach_land(state, plane._replace(path=plane.path + r))
    )
    return next(safe, found[0])


def alike(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """In groups that have the same type, have come the same way, and have the same orders."""
    groups: dict[object, list[Piece]] = {}
    for piece in pieces:
        groups.setdefault((piece.unit, piece.path, piece.ship, piece.target), []).append(piece)
    return list(groups.values())


def _along(kind: type[Move | Raid], pieces: Sequence[Piece], route: Route) -> Move | Raid:
    place = pieces[0].place
    return kind(ids(pieces), place, route[-1] if route else place, route[:-1])


def order_steps(state: State, order: Order) -> Iterator[Order]:
    """Each has to be carried out before the next is asked for."""
    pieces, target = picked(state, order.units, order.source), place_named(order.target)
    via = None if order.via is None else route_named(order.via)
    if isinstance(order, Ship):
        ships = [] if order.transport is None else [piece_with(state, order.transport)]
        if via is None:
            yield from shipping_steps(state, pieces, target, ships)
        elif ships:
            yield Ship(ids(pieces), None, target, ships[0].id, via)
        else:
            raise ValueError("An order with a route by sea has to name its transport")
    elif via is not None:
        places = {piece.place for piece in pieces}
        yield type(order)(ids(pieces), places.pop() if len(places) == 1 else None, target, via)
    elif isinstance(order, Move):
        yield from _move_steps(state, pieces, target)
    elif isinstance(order, Raid):
        yield from (_along(Raid, each, _flight(state, each[0], target)) for each in alike(pieces))
    else:
        for each in alike(pieces):
            yield Fire(ids(each), each[0].place, target, _firing_route(state, each[0], target))


def _move_steps(state: State, pieces: Sequence[Piece], target: str) -> Iterator[Order]:
    """Land units go first, then ships, which may follow a landing, and planes last."""
    for piece in pieces:
        check_free(state, piece)
    ships = [piece for piece in pieces if piece.unit in SHIPS]
    transports = [ship for ship in ships if ship.unit == "transport"]
    troops = [piece for piece in pieces if piece.unit not in (*SHIPS, *PLANES)]
    if target in SEA:  # cargo goes there by the sailing of its transport
        bearers = (state.pieces[piece.ship] for piece in troops if piece.ship is not None)
        ships = list(dict.fromkeys([*ships, *bearers]))
        troops = [piece for piece in troops if piece.ship is None]
    elif not troops:
        troops = [p for ship in transports for p in state.aboard(ship) if p.power == state.power]
    used: list[int | None] = []
    for step in _troop_steps(state, troops, target, transports):
        used += [step.transport] if isinstance(step, Ship) else []
        yield step
    zone = state.pieces[used[0]].place if used and used[0] is not None else None
    for each in alike([ship for ship in ships if ship.id not in used]):
        yield from _ship_steps(state, each, target, zone, is_alone=len(each) == len(pieces))
    for each in alike([piece for piece in pieces if piece.unit in PLANES]):
        yield _along(Move, each, _flight(state, each[0], target))


def _troop_steps(
    state: State, troops: Sequence[Piece], target: str, transports: Sequence[Piece]
) -> Iterator[Order]:
    cargo = []
    for each in alike(troops):
        may_march = not transports and each[0].ship is None and target not in SEA
        if may_march and (route := _march(state, each[0], target)) is not None:
            yield _along(Move, each, route)
        else:
            cargo += each
    if not cargo:
        return
    try:
        steps = list(shipping_steps(state, cargo, target, transports))
    except IllegalOrder:
        first = cargo[0]
        route = _overland(first.place, target)
        is_inland = not SEA_NEAR[first.place] or not SEA_NEAR[target]
        is_near = route[0] in LAND_NEAR[first.place] and len(route) <= state.reach(first) + 1
        if transports or SEA & {first.place, target} or not (is_inland or is_near):
            raise
        yield _along(Move, [first], route)  # which the rules refuse, with their reason
        raise
    yield from steps


def _ship_steps(
    state: State, ships: Sequence[Piece], target: str, zone: str | None, is_alone: bool
) -> Iterator[Order]:
    """Ships that are sent at a territory go with the transports, and battleships fire at it."""
    first = ships[0]
    if target not in SEA and state.phase == "combat_move":
        zone = zone or _landing_zone(state, first, target)
        if (
            zone
            and first.unit == "battleship"
            and state.is_friendly(zone)
            and state.defenders(target)
        ):
            yield Fire(ids(ships), first.place, target, _voyage(state, first, zone))
            return
    if target in SEA or not zone:
        yield _along(Move, ships, _voyage(state, first, target))
    elif zone != first.place or is_alone:  # alone, they are told that they are there already
        yield _along(Move, ships, _voyage(state, first, zone))


def _landing_zone(state: State, ship: Piece, target: str) -> str | None:
    zones = [zone for zone in SEA_NEAR[target] if is_landing_zone(state, zone, target)]
    return min(zones, key=lambda zone: len(_voyage(state, ship, zone)), default=None)


def _firing_route(state: State, piece: Piece, target: str) -> Route:
    if piece.unit == "battleship":
        zone = _landing_zone(state, piece, target)
        return _voyage(state, piece, zone) if zone else ()
    ways, most = distances(frozenset([target])), ROCKET_RANGE if piece.unit == GUN else 1
    if ways[piece.place] <= most:
        return ()
    sites = [
        place for place in LAND_NEAR[piece.place] if place in state.held and ways[place] <= most
    ]
    free = [place for place in sites if piece.unit != GUN or not state.fixture(place, GUN)]
    return (max(free, key=partial(_safety, state)),) if free else ()


def _safety(state: State, place: str) -> int:
    """The friendly units in a territory, less the enemies beside it."""
    friends = sum(piece.unit not in FIXTURES for piece in state.stacks[place])
    return friends - sum(len(state.defenders(near)) for near in LAND_NEAR[place])


def landing_steps(state: State) -> Iterator[Move | Raid]:
    """For the planes that are still in the air when the non-combat move ends."""
    plan, _ = meetings(state)
    # All the carriers sail first, since a fighter that lands would stop one that is needed.
    yield from (_along(Move, [carrier], route) for carrier, route, _ in plan if route)
    for carrier, route, fighters in plan:
        for fighter in fighters:
            yield _along(Move, [fighter], _flight(state, fighter, (carrier.place, *route)[-1]))
    for plane in sorted(airborne(state), key=lambda plane: len(plane.path)):
        near, home = in_range(state, plane), plane.path[0]
        is_naval = plane.unit == "fighter" and home in SEA
        decks = [p for p in near if is_naval and p in SEA and free_carrier(state, p, plane.power)]
        fields = [place for place in near if place in state.held]
        if decks or fields:
            field = max(fields, key=lambda p: (p == home, _safety(state, p)), default="")
            yield _along(Move, [plane], _flight(state, plane, decks[0] if decks else field))
