"""Where one piece may go in a turn. Each check raises IllegalOrder, or gives the piece as moved."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...inputs import count
from ..units import SHIPS, IllegalOrder, capitalized_label, label
from .theater import (
    Theater,
    has_enemies,
    has_enemy_aa_gun,
    is_friendly,
    is_hostile,
    is_neutral,
    routes_from,
)


class Piece(NamedTuple):
    unit: str
    power: str
    path: tuple[str, ...]  # where it began the turn, and each place since
    target: str | None = None  # that it fires at from outside, or lands its cargo in
    ship: int | None = None  # the transport that carried it, by its index among the pieces

    @property
    def place(self) -> str:
        return self.path[-1]

    @property
    def name(self) -> str:
        return capitalized_label(self.unit, 2)


def _check_unspent(piece: Piece) -> None:
    if piece.ship is not None:
        raise IllegalOrder("B11", f"{piece.name} that came by sea can do no more this turn")
    if piece.target and piece.unit == "transport":
        raise IllegalOrder("B11", "Unloading ends a transport's move")
    if piece.target:
        rule = "B5" if piece.unit == "battleship" else "16"
        raise IllegalOrder(rule, f"{piece.name} with orders to fire can do no more this turn")


def _check_borders(theater: Theater, path: Sequence[str]) -> None:
    for here, there in pairwise(path):
        if there not in theater.neighbors[here]:
            raise IllegalOrder("B13", f"{here} does not border {there}")
        if is_neutral(theater, there):
            raise IllegalOrder("B10", f"{there} is neutral, and cannot be entered or flown over")


def airfield(theater: Theater, piece: Piece) -> str | None:
    """Where a plane lands: where it is, where it took off, or else the nearest friendly ground."""
    fuel = theater.rules.units[piece.unit].move - (len(piece.path) - 1)
    routes = routes_from(theater, piece.place, lambda place: not is_neutral(theater, place))
    in_range = [place for place, route in routes.items() if len(route) - 1 <= fuel]
    fields = [place for place in in_range if is_friendly(theater, place, piece.power)]
    return next((p for p in (piece.place, piece.path[0], *fields) if p in fields), None)


def _check_march(theater: Theater, piece: Piece) -> None:
    for place in piece.path[1:]:
        if place in theater.sea:
            raise IllegalOrder("B11", f"{piece.name} can cross {place} only on a transport")
        if piece.unit == "aa_gun" and not is_friendly(theater, place, piece.power):
            raise IllegalOrder("B4", "An AA gun never attacks")
    for place in piece.path[1:-1]:
        if has_enemies(theater, place, piece.power):
            raise IllegalOrder("B10", f"The enemy units in {place} end the move there")
        if is_hostile(theater, place, piece.power) and not theater.rules.units[piece.unit].blitzes:
            raise IllegalOrder("B10", f"{piece.name} cannot blitz through {place}")


def check_sea_zone(theater: Theater, zone: str, power: str) -> None:
    if has_enemies(theater, zone, power):
        raise IllegalOrder("B12", f"{zone} has enemy ships, and sea battles are not played")


def _check_voyage(theater: Theater, piece: Piece) -> None:
    for place in piece.path[1:]:
        if place not in theater.sea:
            raise IllegalOrder("B13", f"{piece.name} stay at sea, and {place} is land")
        check_sea_zone(theater, place, piece.power)


def _check_flight(theater: Theater, piece: Piece) -> None:
    if piece.place in theater.sea:
        raise IllegalOrder("B14", f"{piece.name} cannot end a flight in {piece.place}")
    if not airfield(theater, piece):
        raise IllegalOrder("B14", f"{piece.name} could not get back from {piece.place} to land")


def moved(theater: Theater, piece: Piece, path: Sequence[str]) -> Piece:
    """`path` begins where the piece is."""
    _check_unspent(piece)
    _check_borders(theater, path)
    unit, after = theater.rules.units[piece.unit], piece._replace(path=(*piece.path, *path[1:]))
    if not unit.air:
        (_check_voyage if piece.unit in SHIPS else _check_march)(theater, after)
    if (steps := len(after.path) - 1) > unit.move:
        reach, way = count(unit.move, "step", "steps"), " → ".join(after.path)
        rule = "13" if unit.gun else "B13"
        raise IllegalOrder(rule, f"{piece.name} can move {reach}, and {way} is {steps}")
    if unit.air:
        _check_flight(theater, after)
    return after


def routed(theater: Theater, piece: Piece, target: str) -> Piece:
    """By the shortest way that is legal, over friendly ground and clear of AA guns if it can be."""
    unit, power, is_ship = theater.rules.units[piece.unit], piece.power, piece.unit in SHIPS

    def is_element(place: str) -> bool:
        return not is_neutral(theater, place) and (unit.air or (place in theater.sea) == is_ship)

    def is_clear(place: str) -> bool:
        is_in_the_way = has_enemy_aa_gun if unit.air else has_enemies
        return is_element(place) and not is_in_the_way(theater, place, power)

    def is_safe(place: str) -> bool:
        return is_clear(place) and not is_hostile(theater, place, power)

    tests: list[Callable[[str], bool]] = [is_safe, is_clear, is_element, lambda _: True]
    found = (routes_from(theater, piece.place, test, target).get(target) for test in tests)
    routes = [route for route in found if route]
    faults = []
    for route in routes or [(piece.place, target)]:
        try:
            return moved(theater, piece, route)
        except IllegalOrder as fault:
            faults.append((len(route), fault))
    raise min(faults, key=lambda entry: entry[0])[1]


def nearby(theater: Theater, unit: str, source: str) -> list[str]:
    """The places that are not too far for an order: quicker to know than whether one is legal."""
    kinds = theater.rules.units
    by_sea = any(place in theater.sea for place in theater.neighbors[source])
    most = max(kinds[unit].move + 1, (kinds["transport"].move + 2) * by_sea)
    routes = routes_from(theater, source, lambda _: True)
    return [place for place, route in routes.items() if 0 < len(route) - 1 <= most]


def firing(theater: Theater, piece: Piece, target: str) -> Piece:
    """A gun from next door, or a battleship from the sea."""
    _check_unspent(piece)
    rule = "B5" if piece.unit == "battleship" else "11"
    if piece.unit != "battleship" and not theater.rules.units[piece.unit].gun:
        raise IllegalOrder("11", f"{piece.name} cannot fire from outside a territory")
    if not is_hostile(theater, target, piece.power):
        is_sea = target in theater.sea
        raise IllegalOrder("18" if is_sea else rule, f"{target} is not an enemy territory")
    if target not in theater.neighbors[piece.place]:
        raise IllegalOrder(rule, f"{piece.name} in {piece.place} cannot reach {target}")
    if has_enemies(theater, piece.place, piece.power):
        raise IllegalOrder("11", f"{piece.name} in the battle for {piece.place} must fire there")
    if is_hostile(theater, piece.place, piece.power):
        raise IllegalOrder("14", f"{piece.name} can fire next door only from friendly ground")
    return piece._replace(target=target)


def boarding(theater: Theater, piece: Piece, path: Sequence[str]) -> Piece:
    """`path` is a territory, the sea zones, and another territory. The ship is not yet known."""
    _check_unspent(piece)
    if theater.rules.units[piece.unit].air or piece.unit in SHIPS:
        raise IllegalOrder("27", f"A transport carries land units, not {label(piece.unit, 2)}")
    if len(piece.path) > 1:
        raise IllegalOrder("B11", f"{piece.name} that moved cannot board: that takes a whole move")
    _check_borders(theater, path)
    is_sea = [place in theater.sea for place in path]
    if len(path) < 3 or is_sea[0] or is_sea[-1] or not all(is_sea[1:-1]):
        raise IllegalOrder("B11", "Cargo goes from a territory, through sea zones, to a territory")
    if piece.unit == "aa_gun" and not is_friendly(theater, path[-1], piece.power):
        raise IllegalOrder("B4", "An AA gun never attacks")
    return piece._replace(path=tuple(path))
