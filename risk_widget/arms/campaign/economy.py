"""Research, purchases and their placement (G35 to G39, G49)."""

from collections.abc import Iterator, Mapping

from ...inputs import count, whole
from ...odds.standard import FACES
from ..combat.setup import MOST_PIECES
from ..developments import DEVELOPMENTS, INDUSTRY
from ..units import IllegalOrder, in_words, label
from .actions import Place
from .board import FIRST_COMPLEXES, FIRST_OWNER, LAND_NEAR, SEA, SEA_NEAR, VALUES, place_named
from .picking import counts_of
from .state import COMPLEX, FIXTURES, SHIPS, Event, State

RESEARCH_DIE = 5  # IPC
MOST_COMPLEXES = 4  # that can be bought in a game
MOST_CARRIERS = 100  # on the board, since every plane's order may have to share them out


def can_research(state: State) -> bool:
    return len(state.developments[state.power]) < len(DEVELOPMENTS)


def research(state: State, dice: int) -> None:
    power, cost = state.power, RESEARCH_DIE * whole(dice, "The number of research dice")
    if cost > (has := state.treasury[power]):
        raise IllegalOrder(
            "G49", f"{count(dice, 'die costs', 'dice cost')} {cost} IPC, and {power} has {has}"
        )
    if not dice:
        return
    faces = state.roll(dice)
    text = f"{power} paid {cost} IPC for research, and rolled {', '.join(map(str, faces))}"
    state.pay(power, -cost, "research", text)
    for _ in range(faces.count(FACES)):
        held = state.developments[power]
        while can_research(state) and state.developments[power] == held:
            state.developments[power] = held | {DEVELOPMENTS[state.roll(1)[0] - 1]}
        for found in state.developments[power] - held:
            state.note(power, "development", f"{power} developed {found}")


def price(state: State, unit: str, power: str) -> int:
    return max(state.types[unit].cost - (INDUSTRY in state.developments[power]), 1)


def check_size(state: State, more: Mapping[str, int]) -> None:
    if len(state.pieces) + sum(more.values()) > MOST_PIECES:
        raise ValueError(f"A campaign holds up to {MOST_PIECES:,} units")
    carriers = sum(piece.unit == "carrier" for piece in state.pieces.values())
    if carriers + more.get("carrier", 0) > MOST_CARRIERS:
        raise ValueError(f"A campaign holds up to {MOST_CARRIERS} carriers")


def buy(state: State, units: Mapping[str, int]) -> None:
    power, left = state.power, MOST_COMPLEXES - state.complexes_bought
    cost = sum(price(state, unit, power) * number for unit, number in units.items())
    if cost > (has := state.treasury[power]):
        raise IllegalOrder("B15", f"That purchase costs {cost} IPC, and {power} has {has}")
    if units.get(COMPLEX, 0) > left:
        raise IllegalOrder("G38", f"A game has four complexes to buy, and {left} of them remain")
    check_size(state, units)
    state.complexes_bought += units.get(COMPLEX, 0)
    state.purchases = dict(units)
    if units:
        state.pay(power, -cost, "purchase", f"{power} bought {in_words(units)}")


def _has_been_own(state: State, place: str) -> bool:
    return state.owner[place] == state.began[place] == state.power


def room_at(state: State, place: str) -> int | None:
    """How many more units a complex can place in this turn. None stands for any number."""
    plant = state.fixture(place, COMPLEX)
    if not plant or plant.is_done or not _has_been_own(state, place):
        return 0
    if place in FIRST_COMPLEXES and FIRST_OWNER[place] == state.power:
        return None
    return max(VALUES[place], 1) - state.built.get(place, 0)


def _room(state: State, place: str) -> int:
    return MOST_PIECES if (room := room_at(state, place)) is None else room


def complexes(state: State) -> list[str]:
    """Those with room, the roomiest first."""
    found = [piece.place for piece in state.own() if piece.unit == COMPLEX]
    return sorted(
        (p for p in found if _room(state, p)), key=lambda p: (-_room(state, p), -VALUES[p])
    )


def _check_site(state: State, unit: str, number: int, place: str, source: str) -> None:
    what = label(unit, 2).capitalize() if unit not in FIXTURES else f"A new {label(unit)}"
    if (unit in SHIPS) != (place in SEA):
        raise IllegalOrder("G35", f"{what} cannot be placed in {place}")
    if unit in FIXTURES and number + bool(state.fixture(place, unit)) > 1:
        raise IllegalOrder("G37", f"{place} can hold only one {label(unit)}")
    if unit == COMPLEX:
        if not _has_been_own(state, place):
            raise IllegalOrder("G37", f"{state.power} has not held {place} since the turn began")
        return
    if source != place and (place not in SEA or source not in LAND_NEAR[place]):
        raise IllegalOrder("G35", f"The complex in {source} cannot place units in {place}")
    plant = source not in SEA and state.fixture(source, COMPLEX)
    if not plant or not _has_been_own(state, source):
        where = "beside" if place in SEA else "in"
        raise IllegalOrder("G35", f"{state.power} has had no complex {where} {place} all turn")
    if plant.is_done:
        raise IllegalOrder("G37", f"The new complex in {source} produces from the next turn")
    if not state.is_friendly(place):
        raise IllegalOrder("G35", f"{place} has enemy ships")
    if number > _room(state, source):
        most = count(max(VALUES[source], 1), "unit", "units")
        raise IllegalOrder("G36", f"The complex in {source} places up to {most} a turn")


def place_units(state: State, step: Place) -> None:
    units, place = counts_of(state.types, step.units), place_named(step.place)
    if not units:
        raise ValueError("A placement needs at least one unit")
    source = place if step.source is None else place_named(step.source)
    for unit, number in units.items():
        if number > (has := state.purchases.get(unit, 0)):
            left = f"{has or 'no'} {label(unit, has)}"
            raise IllegalOrder("G35", f"{state.power} has {left} to place, and not {number}")
        _check_site(state, unit, number, place, source)
        for _ in range(number):
            state.add(unit, state.power, place, is_done=True)
        if unit != COMPLEX:
            state.built[source] = state.built.get(source, 0) + number
        state.purchases[unit] -= number
    state.purchases = {unit: number for unit, number in state.purchases.items() if number}
    text = f"{state.power} placed {in_words(units)} in {place}"
    state.new_events.append(Event(state.round, state.power, "placement", text, place, 0, units))


def placement_steps(state: State, order: Place) -> Iterator[Place]:
    """Ships come from the roomiest complexes on their zone, unless one is named."""
    units, place = counts_of(state.types, order.units), place_named(order.place)
    if order.source is not None or place not in SEA or not units:
        yield Place(units, place, None if order.source is None else place_named(order.source))
        return
    coast = sorted(
        LAND_NEAR[place], key=lambda p: not (state.fixture(p, COMPLEX) and _has_been_own(state, p))
    )
    for unit, number in units.items():
        while number:
            source = next((p for p in complexes(state) if p in coast), coast[0] if coast else place)
            some = min(number, _room(state, source) if coast else 0) or number
            yield Place({unit: some}, place, source)
            number -= some


def sites(state: State, unit: str) -> dict[str, int]:
    """Where new units of a type can go, and how many of those that are left. The usual is first."""
    left, found = state.purchases.get(unit, 0), dict[str, int]()
    if unit == COMPLEX:
        free = [p for p in state.owner if _has_been_own(state, p) and not state.fixture(p, unit)]
        return dict.fromkeys(sorted(free, key=lambda p: -VALUES[p]), 1) if left else {}
    for source in complexes(state) if left else ():
        for place in SEA_NEAR[source] if unit in SHIPS else [source]:
            if state.is_friendly(place) and not (unit in FIXTURES and state.fixture(place, unit)):
                most = 1 if unit in FIXTURES else left
                found[place] = min(found.get(place, 0) + _room(state, source), most)
    return found


def remaining_placements(state: State) -> Iterator[Place]:
    """All that can be placed (G39). The types with the fewest sites go first."""
    for unit in sorted(state.purchases, key=lambda unit: unit not in (*SHIPS, *FIXTURES)):
        while found := sites(state, unit):
            place, number = next(iter(found.items()))
            yield from placement_steps(state, Place({unit: number}, place))
