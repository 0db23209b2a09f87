"""Carrying out an order whose pieces and route are given."""

from collections.abc import Sequence

from ..developments import ROCKETS
from ..units import IllegalOrder
from .actions import Fire, Move, Order, Raid, Ship
from .airfields import check_all_can_land, stranded, touch_down
from .board import NEIGHBORS, SEA, Route, distances, place_named, route_named
from .control import check_fees, enter_neutrals
from .movement import (
    check_free,
    check_gun_room,
    check_purpose,
    extended,
    flown,
    is_landing_zone,
    marched,
    sail,
)
from .picking import picked, piece_with
from .state import COMPLEX, GUN, PLANES, SHIPS, Piece, State, name_of
from .transports import ship_units

ROCKET_RANGE = 3


def carry_out(state: State, order: Order) -> None:
    pieces, target = picked(state, order.units, order.source), place_named(order.target)
    via = route_named(order.via or ())
    affects_planes = any(piece.unit in (*PLANES, "carrier") for piece in pieces)
    is_combat = state.phase == "combat_move"
    lost_anyway = len(stranded(state)) if affects_planes and not is_combat else 0
    if not is_combat and isinstance(order, Fire | Raid):
        raise IllegalOrder("G4", "Orders to fire or to raid belong to the combat move")
    match order:
        case Ship():
            ship_units(state, pieces, piece_with(state, order.transport), via, target)
        case Move():
            _move(state, pieces, via, target)
        case Raid():
            _raid(state, pieces, (*via, target))
        case Fire():
            for piece in pieces:
                _fire(state, piece, via, target)
    if affects_planes:
        check_all_can_land(state, lost_anyway)


def _move(state: State, pieces: Sequence[Piece], via: Route, target: str) -> None:
    route, is_combat = (*via, target), state.phase == "combat_move"
    if target not in SEA:
        check_gun_room(state, [piece for piece in pieces if piece.unit == GUN], target)
    marchers = []
    for piece in pieces:
        is_there = piece.place == target and not via
        if is_there and (is_combat or piece.unit not in PLANES or target in state.held):
            raise ValueError(f"{name_of(piece)} in {target} are there already")
        if piece.unit in SHIPS:
            check_purpose(state, sail(state, state.pieces[piece.id], route))
        elif piece.unit not in PLANES:
            check_free(state, piece)
            marchers.append(marched(state, piece, route))
            check_purpose(state, marchers[-1])
        elif is_combat:
            state.put([plane := flown(state, piece, route)])
            check_purpose(state, plane)
        else:
            touch_down(state, flown(state, piece, () if is_there else route))
    if marchers:
        check_fees(state, route)
        enter_neutrals(state, route)
        state.put(marchers)


def _check_complex(state: State, target: str, rule: str) -> None:
    if target in SEA or state.is_friendly(target) or not state.fixture(target, COMPLEX):
        raise IllegalOrder(rule, f"{target} has no enemy industrial complex")


def _raid(state: State, pieces: Sequence[Piece], route: Route) -> None:
    _check_complex(state, route[-1], "G33")
    for piece in pieces:
        if piece.unit != "bomber":
            raise IllegalOrder("G33", f"{name_of(piece)} cannot raid. Only bombers can")
        state.put([flown(state, piece, route)._replace(target=route[-1])])


def is_attacked(state: State, place: str) -> bool:
    """Whether any unit is to enter a territory and fight there."""
    has_entered = any(not piece.target for piece in state.own(place))
    zones = (zone for zone in NEIGHBORS[place] if zone in SEA)
    return has_entered or any(is_landing_zone(state, zone, place) for zone in zones)


def _fire(state: State, piece: Piece, via: Route, target: str) -> None:
    check_free(state, piece)
    if piece.unit == "battleship":
        piece = sail(state, piece, via) if via else piece
        if not is_landing_zone(state, piece.place, target):
            raise IllegalOrder("B5", f"No landing in {target} has been ordered from {piece.place}")
        if not state.is_friendly(piece.place):
            raise IllegalOrder("G20", f"Battleships in {piece.place} have a sea battle to fight")
    elif piece.unit == GUN:
        piece = _rocket_site(state, piece, via, target)
    elif piece.unit == "artillery":
        piece = _gun_site(state, piece, via, target)
    else:
        raise IllegalOrder("11", f"{name_of(piece)} cannot fire from outside a battle")
    if piece.unit != GUN and not state.defenders(target):
        raise IllegalOrder("G4", f"There is nothing to fire at in {target}")
    state.put([piece._replace(target=target)])


def _gun_site(state: State, gun: Piece, via: Route, target: str) -> Piece:
    if gun.ship is not None:
        raise IllegalOrder("G13", "Cargo never fires")
    gun = marched(state, gun, via)
    if gun.place not in state.held:
        raise IllegalOrder("14", "Artillery fires next door only from friendly ground")
    if target in SEA or target not in NEIGHBORS[gun.place]:
        rule = "18" if target in SEA else "11"
        raise IllegalOrder(rule, f"Artillery in {gun.place} cannot fire at {target}")
    if state.defenders(target) and not is_attacked(state, target):
        raise IllegalOrder("C2", f"Send at least one unit into {target} first")
    return gun


def _rocket_site(state: State, gun: Piece, via: Route, target: str) -> Piece:
    if ROCKETS not in state.developments[state.power]:
        raise IllegalOrder("G50", f"{state.power} has not developed rockets")
    if any(piece.unit == GUN and piece.target for piece in state.own()):
        raise IllegalOrder("G50", "Only one rocket is fired in a turn")
    site = extended(state, gun, via)
    if gun.place in SEA or site.place not in state.held or len(via) > 1:
        raise IllegalOrder("G50", "A rocket is fired from friendly land, after one step at most")
    check_gun_room(state, [gun], site.place)
    _check_complex(state, target, "G50")
    if distances(frozenset([target]))[site.place] > ROCKET_RANGE:
        raise IllegalOrder("G50", f"{target} is more than three places from {site.place}")
    return site
