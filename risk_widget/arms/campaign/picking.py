"""From the units that an action names to pieces on the board."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

from ...inputs import folded, listed, named, shown, whole
from ..combat.setup import MOST_PIECES
from ..units import IllegalOrder, in_words, label
from .board import place_named
from .state import COMPLEX, GUN, NEW_UNITS, Piece, State

_ALSO_CALLED = {
    "armour": "armor",
    "tank": "armor",
    "sub": "submarine",
    "aircraft_carrier": "carrier",
}
_ALSO_CALLED |= {"complex": COMPLEX, "factory": COMPLEX, "aa": GUN, "antiaircraft_gun": GUN}


def unit_named(types: Iterable[str], typed: object) -> str:
    """In any letter case, in the plural, or by another usual name."""
    types = list(types)
    if isinstance(typed, str):
        key = folded(typed.replace("_", " ").replace("-", " ")).replace(" ", "_")
        for guess in key, key.removesuffix("s"), key.removesuffix("es"):
            if (name := _ALSO_CALLED.get(guess, guess)) in types:
                return name
            if name in NEW_UNITS:
                raise IllegalOrder("31", f"Only the expansion has {label(name, 2)}, and it is off")
    return named(typed, types, "unit")


def _entries(units: Any) -> list[Any]:
    if isinstance(units, str | Piece):
        return [units]
    if isinstance(units, Iterable):
        return listed(iter(units), "units", MOST_PIECES, least=0)
    raise ValueError(f'units must be a dict such as {{"infantry": 2}}, not {shown(units)}')


def counts_of(types: Iterable[str], units: Any) -> dict[str, int]:
    """From a dict of counts, a list of names or one name. In the order of the types."""
    types, counts = list(types), Counter[str]()
    pairs = units.items() if isinstance(units, Mapping) else [(n, 1) for n in _entries(units)]
    for typed, number in pairs:
        name = unit_named(types, typed)
        counts[name] += whole(number, f"The number of {label(name, 2)}", 0, MOST_PIECES)
    return {name: counts[name] for name in types if counts[name]}


def piece_with(state: State, given: object) -> Piece:
    """By its id."""
    number = given.id if isinstance(given, Piece) else whole(given, "A piece's id", 0, 2**62)
    if number not in state.pieces:
        raise ValueError(f"No piece on the board has the id {number}")
    return state.pieces[number]


def ids_or_counts(state: State, types: Iterable[str], units: Any) -> list[Piece] | dict[str, int]:
    entries = units if isinstance(units, Mapping) else _entries(units)
    if isinstance(entries, Mapping) or not all(isinstance(e, Piece | Integral) for e in entries):
        return counts_of(types, entries)
    pieces = [piece_with(state, each) for each in entries]
    if len(set(pieces)) < len(pieces):
        raise ValueError("An action names each piece once")
    return pieces


def picked(state: State, units: Any, source: object) -> list[Piece]:
    """The mover's own pieces. Of those that are alike, the ones that can go furthest."""
    place = None if source is None else place_named(source)
    chosen = ids_or_counts(state, state.types, units)
    if not chosen:
        raise ValueError("An order needs at least one unit")
    if isinstance(chosen, dict):
        if place is None:
            raise ValueError("An order that counts its units has to name their place")
        return _freshest(state, chosen, place)
    for piece in chosen:
        if piece.power != state.power:
            whose = f"{piece.power}'s {label(piece.unit)}"
            raise IllegalOrder("B13", f"{state.power} cannot move {whose}")
        if place not in (None, piece.place):
            raise ValueError(f"Piece {piece.id} is in {piece.place}, and not in {place}")
    return chosen


def _freshest(state: State, counts: Mapping[str, int], place: str) -> list[Piece]:
    own = sorted(state.own(place), key=lambda p: (p.is_done, p.target is not None, len(p.path)))
    pieces: list[Piece] = []
    for unit, number in counts.items():
        found = [piece for piece in own if piece.unit == unit]
        if len(found) < number:
            has = in_words({unit: len(found)}) if found else f"no {label(unit, 2)}"
            raise IllegalOrder("B13", f"{state.power} has {has} in {place}, and not {number}")
        pieces += found[:number]
    return pieces


def ids(pieces: Sequence[Piece]) -> tuple[int, ...]:
    return tuple(piece.id for piece in pieces)
