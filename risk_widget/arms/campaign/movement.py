"""The rules for a move along a given route, by land, sea or air (G4 to G9, G23, G24)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...inputs import count
from ..units import IllegalOrder, label
from .board import CANALS, NEIGHBORS, SEA, SEA_NEAR, TEAM, Route
from .control import check_fees, enter_neutrals
from .state import COMPLEX, GUN, PLANES, SHIPS, Piece, State, name_of


def check_free(state: State, piece: Piece) -> None:
    """That it can still be given an order."""
    name = name_of(piece)
    if piece.unit == COMPLEX:
        raise IllegalOrder("G37", "An industrial complex stays where it was built")
    if piece.is_done and piece.unit in PLANES:
        raise IllegalOrder("G24", f"{name} that have landed stay there")
    if piece.is_done and piece.unit == GUN and len(piece.path) == 1:
        raise IllegalOrder("G32", "An AA gun that has fired or been captured stays for this turn")
    if piece.is_done and piece.unit == "carrier" and _has_own_fighter(state, piece):
        raise IllegalOrder("G27", "A carrier stays where a fighter has landed on it")
    if piece.is_done:
        raise IllegalOrder("G5", f"{name} that have moved or fought can do no more in this turn")
    if piece.target:
        rule = "B11" if piece.unit == "transport" or piece.ship is not None else "G5"
        raise IllegalOrder(rule, f"{name} with orders for {piece.target} can do nothing else")
    has_entered = len(piece.path) > 1 and piece.ship is None  # cargo takes no part (G13)
    if state.phase == "combat_move" and has_entered and state.defenders(piece.place):
        rule = "G8" if piece.unit in SHIPS else "G5" if piece.unit in PLANES else "B10"
        raise IllegalOrder(rule, f"{name} in the battle for {piece.place} have to fight it")


def _has_own_fighter(state: State, carrier: Piece) -> bool:
    return any(fighter.power == state.power for fighter in state.aboard(carrier))


def extended(state: State, piece: Piece, route: Route) -> Piece:
    """The piece at the end of a route that is within its reach."""
    for here, there in pairwise((piece.place, *route)):
        if there not in NEIGHBORS[here]:
            raise IllegalOrder("B13", f"{here} does not border {there}")
    after = piece._replace(path=piece.path + route)
    if state.steps_left(after) < 0:
        reach, way = count(state.reach(piece), "step", "steps"), " → ".join(after.path)
        rule = "G23" if piece.unit in PLANES else "B13"
        raise IllegalOrder(
            rule, f"{name_of(piece)} can move {reach}, and {way} is {len(after.path) - 1}"
        )
    return after


def may_pass(state: State, piece: Piece, place: str) -> bool:
    """Whether a land unit can go on from a territory that it has entered."""
    if state.phase != "combat_move":
        return state.is_friendly(place)
    is_open = state.began[place] is not None and not state.defenders(place)
    return place in state.held or (is_open and state.types[piece.unit].blitzes)


def check_gun_room(state: State, guns: Sequence[Piece], place: str) -> None:
    others = [piece for piece in state.stacks[place] if piece.unit == GUN and piece not in guns]
    if guns and len(guns) + len(others) > 1:
        raise IllegalOrder("G37", f"{place} can hold only one AA gun")


def check_landfall(state: State, piece: Piece, place: str) -> None:
    """What holds for any land unit that enters a territory, on foot or from a ship."""
    if state.phase == "combat_move" and piece.unit == GUN:
        raise IllegalOrder("G32", "AA guns move only in the non-combat move")
    if state.phase != "combat_move" and not state.is_friendly(place):
        check_fees(state, [place])
        raise IllegalOrder("G6", f"{place} is the enemy's, and this is a non-combat move")


def marched(state: State, piece: Piece, route: Route) -> Piece:
    if piece.ship is not None:
        raise IllegalOrder("B11", f"{name_of(piece)} on a transport can only be put ashore")
    for place in route:
        if place in SEA:
            raise IllegalOrder("B11", f"{name_of(piece)} can cross {place} only on a transport")
    after = extended(state, piece, route)
    for place in route:
        check_landfall(state, piece, place)
    for place in after.path[1:-1]:
        if state.began[place] is None and state.phase == "combat_move":
            raise IllegalOrder("G40", f"Land units stop on entering neutral {place}")
        if state.defenders(place):
            raise IllegalOrder("B10", f"The enemy units in {place} end the move there")
        if not may_pass(state, piece, place):
            raise IllegalOrder("B10", f"{name_of(piece)} cannot blitz through {place}")
    return after


def is_open(state: State, here: str, there: str, power: str) -> bool:
    """Whether there is no canal between two zones, or the power's side has held it all turn."""
    _, banks = CANALS.get((here, there), ("", ()))
    return all(TEAM[state.began[bank]] == TEAM[power] for bank in banks)


def sea_exits(state: State, zone: str) -> Iterator[str]:
    """The zones that the mover's ships may sail to from one, in the present phase."""
    if state.is_friendly(zone):
        for there in SEA_NEAR[zone]:
            is_allowed = state.phase == "combat_move" or state.is_friendly(there)
            if is_allowed and is_open(state, zone, there, state.power):
                yield there


def has_unloaded(state: State, ship: Piece) -> bool:
    coast = (piece for place in NEIGHBORS[ship.place] for piece in state.stacks[place])
    return any(piece.ship == ship.id for piece in coast)


def sail(state: State, ship: Piece, route: Route) -> Piece:
    """Move it with all that is aboard."""
    check_free(state, ship)
    if ship.unit == "transport" and has_unloaded(state, ship):
        raise IllegalOrder("B11", "Unloading ends a transport's move")
    for place in route:
        if place not in SEA:
            raise IllegalOrder("B13", f"{name_of(ship)} stay at sea, and {place} is land")
    after = extended(state, ship, route)
    for here, there in pairwise((ship.place, *route)):
        if not is_open(state, here, there, ship.power):
            canal, banks = CANALS[here, there]
            held = " and ".join(banks)
            raise IllegalOrder("G9", f"The {canal} Canal needs {held} from the start of the turn")
        if state.phase != "combat_move" and not state.is_friendly(there):
            raise IllegalOrder("G6", f"{there} has enemy ships, and this is a non-combat move")
        if not state.is_friendly(here):
            raise IllegalOrder("G8", f"The enemy ships in {here} end the move there")
    relocate(state, [ship], route)
    return after


def relocate(state: State, pieces: Sequence[Piece], route: Route) -> None:
    """Whatever the rules say, and with all that is aboard."""
    riders = [rider for piece in pieces if piece.unit in SHIPS for rider in state.aboard(piece)]
    state.put(each._replace(path=each.path + route) for each in [*pieces, *riders])


def flown(state: State, plane: Piece, route: Route) -> Piece:
    check_free(state, plane)
    after = extended(state, plane, route)
    check_fees(state, route)
    enter_neutrals(state, route)
    return after


def is_landing_zone(state: State, zone: str, target: str | None = None) -> bool:
    """Whether a landing has been ordered from it, in any territory or in `target`."""
    cargo = (piece for piece in state.own(zone) if piece.ship is not None and piece.target)
    return any(target in (None, piece.target) for piece in cargo)


def check_purpose(state: State, piece: Piece) -> None:
    """A combat move ends in a battle or a capture, or serves a landing (G4)."""
    if state.phase != "combat_move" or state.defenders(piece.place):
        return
    if piece.unit in SHIPS:
        has_purpose = is_landing_zone(state, piece.place)
    elif piece.unit in PLANES:
        has_purpose = piece.place not in SEA and state.began[piece.place] is None
    else:
        has_purpose = not state.held.issuperset(piece.path)
    if not has_purpose:
        nothing = f"There is nothing for {label(piece.unit, 2)} to attack in {piece.place}"
        raise IllegalOrder("G4", f"{nothing}. Other moves wait for the non-combat move")
