"""Where planes can land, on the ground and on carriers (G24 to G27, G29)."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from ..units import CARRIER_ROOM, IllegalOrder, label
from .board import SEA, SEA_NEAR, TEAM, Route, distances, islands_in, routes
from .movement import is_open
from .state import PLANES, Piece, State

# Sharing out carriers is a hard problem. This is exact for all but contrived fleets, and bounded.
_MOST_TRIES = 20_000


class Meeting(NamedTuple):
    """A carrier sails along a route, and fighters land on it at the end."""

    carrier: Piece
    route: Route
    fighters: list[Piece]


def airborne(state: State) -> list[Piece]:
    """The mover's planes that have yet to land. Its fighters at sea take off as its turn begins."""
    planes = (piece for piece in state.own() if piece.unit in PLANES and not piece.is_done)
    return [plane for plane in planes if plane.place not in state.held]


def unlanded(state: State) -> list[Piece]:
    """Those in the air, but for the fighters that have not flown and still have a deck below."""
    planes, room = [], Counter[str]()
    for piece in state.pieces.values():
        if piece.unit == "carrier" and state.is_ally(piece.power):
            room[piece.place] += deck_room(state, piece)
    for plane in airborne(state):
        if len(plane.path) == 1 and room[plane.place]:
            room[plane.place] -= 1
        else:
            planes.append(plane)
    return planes


def can_reach_land(state: State, plane: Piece) -> bool:
    way = distances(state.held, state.neutrals).get(plane.place)
    return way is not None and way <= state.steps_left(plane)


def in_range(state: State, plane: Piece) -> dict[str, int]:
    """The places that it can still reach without crossing a neutral, with their distances."""
    left, ways = state.steps_left(plane), distances(frozenset([plane.place]), state.neutrals)
    return {place: steps for place, steps in ways.items() if steps <= left}


def deck_room(state: State, carrier: Piece) -> int:
    return CARRIER_ROOM - len(state.aboard(carrier))


def free_carrier(state: State, zone: str, power: str) -> Piece | None:
    """A friendly one with room. Those that can sail the least far are filled first."""
    carriers = (
        p for p in state.stacks[zone] if p.unit == "carrier" and TEAM[p.power] == TEAM[power]
    )
    free = [carrier for carrier in carriers if deck_room(state, carrier)]
    return min(free, key=lambda c: (_steps_to_sail(state, c), deck_room(state, c)), default=None)


def _steps_to_sail(state: State, carrier: Piece) -> int:
    """In the non-combat move."""
    has_orders = state.phase == "combat_move" and len(carrier.path) > 1
    is_free = carrier.power == state.power and not carrier.is_done and not has_orders
    return state.steps_left(carrier) if is_free else 0


def _voyages(state: State, carrier: Piece) -> dict[str, Route]:
    """In the non-combat move, supposing that every battle which has been ordered is won."""

    def exits(zone: str) -> Iterator[str]:
        for there in SEA_NEAR[zone]:
            is_won = state.phase == "combat_move" and state.own(there)
            if (is_won or state.is_friendly(there)) and is_open(state, zone, there, state.power):
                yield there

    steps = _steps_to_sail(state, carrier)
    return {zone: found[0] for zone, found in routes(carrier.place, steps, exits).items()}


class _Plan(NamedTuple):
    sailed: int  # steps, by all the carriers
    calls: tuple[tuple[Piece, Route, tuple[int, ...]], ...]  # with the group of each fighter


def _offers(
    state: State, carrier: Piece, ranges: list[dict[str, int]]
) -> dict[tuple[int, ...], Route]:
    """By the groups whose fighters a carrier could take in: its shortest way to them."""
    found: dict[tuple[int, ...], Route] = {}
    for zone, route in _voyages(state, carrier).items():
        near = [group for group, places in enumerate(ranges) if zone in places]
        for size in range(deck_room(state, carrier), 0, -1):
            for taken in combinations_with_replacement(near, size):
                found.setdefault(taken, route)
    return found


def _best_plan(state: State, groups: list[list[Piece]]) -> _Plan:
    """It leaves the fewest fighters, and then sails the least."""
    ranges = [in_range(state, fighters[0]) for fighters in groups]
    plans = {tuple(map(len, groups)): _Plan(0, ())}  # by the fighters that each group has left
    carriers = [p for p in state.pieces.values() if p.unit == "carrier" and state.is_ally(p.power)]
    for carrier in carriers:
        offers = _offers(state, carrier, ranges)
        width = _MOST_TRIES // (len(carriers) * len(offers) or 1) or 1
        for (waiting, plan), (taken, route) in product([*plans.items()][:width], offers.items()):
            if all(waiting[group] >= taken.count(group) for group in taken):
                left = tuple(n - taken.count(group) for group, n in enumerate(waiting))
                sailed = plan.sailed + len(route)
                if left not in plans or sailed < plans[left].sailed:
                    plans[left] = _Plan(sailed, (*plan.calls, (carrier, route, taken)))
        best_first = sorted(plans.items(), key=lambda each: (sum(each[0]), each[1].sailed))
        plans = dict(best_first[: _MOST_TRIES // len(carriers) or 1])
    return next(iter(plans.values()))


def _on_the_spot(state: State, fighters: list[Piece]) -> list[Meeting] | None:
    """The usual case, in which the carriers in the fighters' own zones have room for them all."""
    plan = []
    for zone in dict.fromkeys(fighter.place for fighter in fighters):
        waiting = [fighter for fighter in fighters if fighter.place == zone]
        for ship in state.stacks[zone]:
            if waiting and ship.unit == "carrier" and state.is_ally(ship.power):
                room = deck_room(state, ship)
                plan.append(Meeting(ship, (), waiting[:room]))
                del waiting[:room]
        if waiting:
            return None
    return plan


def meetings(state: State) -> tuple[list[Meeting], list[Piece]]:
    """How carriers can take in the most fighters that no land is near, and the planes left over."""
    needy = [plane for plane in airborne(state) if not can_reach_land(state, plane)]
    fighters = [plane for plane in needy if plane.unit == "fighter"]
    if (plan := _on_the_spot(state, fighters)) is None:
        alike: dict[tuple[str, int], list[Piece]] = {}
        for fighter in fighters:
            alike.setdefault((fighter.place, state.steps_left(fighter)), []).append(fighter)
        groups = list(alike.values())
        plan = [
            Meeting(carrier, route, [groups[group].pop() for group in taken])
            for carrier, route, taken in _best_plan(state, groups).calls
        ]
    met = {fighter.id for meeting in plan for fighter in meeting.fighters}
    return plan, [plane for plane in needy if plane.id not in met]


def stranded(state: State) -> list[Piece]:
    return meetings(state)[1]


def check_all_can_land(state: State, stranded_before: int) -> None:
    if len(lost := stranded(state)) > stranded_before:
        plane = f"A {label(lost[-1].unit)} in {lost[-1].place}"
        rule = "G25" if state.phase == "combat_move" else "G26"
        raise IllegalOrder(rule, f"{plane} would have nowhere to land")


def touch_down(state: State, plane: Piece) -> None:
    """At the end of its non-combat move."""
    place, carrier = plane.place, None
    if place in SEA:
        if plane.unit != "fighter":
            raise IllegalOrder("G24", "Only fighters can land on a carrier")
        if not (carrier := free_carrier(state, place, plane.power)):
            raise IllegalOrder("G24", f"No carrier in {place} has room. Move one there first")
        state.put([carrier._replace(is_done=True)])
    elif place not in state.held:
        rule = "G41" if state.began[place] is None else "G24"
        raise IllegalOrder(
            rule, f"Planes land only where it has been friendly all turn, unlike {place}"
        )
    state.put([plane._replace(ship=carrier and carrier.id, is_done=True)])


def seat_fighters(state: State, zone: str, fighters: list[Piece]) -> list[Piece]:
    """Put them on any friendly carriers there. Returns those for which there is no room."""
    state.put(fighter._replace(ship=None) for fighter in fighters)
    homeless = []
    for fighter in fighters:
        if carrier := free_carrier(state, zone, fighter.power):
            state.put([fighter._replace(ship=carrier.id)])
        else:
            homeless.append(state.pieces[fighter.id])
    return homeless


def rescue_defenders(state: State) -> None:
    """After all battles, for the defending fighters whose carrier has sunk (G29)."""
    for zone in state.sea_battles:
        fighters = (piece for piece in state.defenders(zone) if piece.unit in PLANES)
        homeless = seat_fighters(state, zone, [f for f in fighters if f.ship not in state.pieces])
        islands = (p for p in islands_in(zone) if state.owner[p] and not state.is_friendly(p))
        if island := next(islands, None):
            state.put(fighter._replace(path=(island,)) for fighter in homeless)
        else:
            state.destroy(homeless, f"with no carrier left in {zone}")
