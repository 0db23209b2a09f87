"""What the power to act could do, found by trying it."""

from collections.abc import Iterator, Sequence

from ..developments import ROCKETS
from ..units import IllegalOrder
from . import economy
from .actions import (
    AnyAction,
    Buy,
    EndPhase,
    Engage,
    Fire,
    Move,
    Place,
    Raid,
    Research,
    Retreat,
    Ship,
    StandingOrders,
    Withdraw,
)
from .board import NEIGHBORS, SEA, SEA_NEAR, distances
from .combat import waits_for
from .fighting import exits, usual_choice
from .movement import check_free
from .orders import ROCKET_RANGE
from .picking import ids
from .routing import alike
from .state import GUN, PLANES, SHIPS, Piece, State
from .turns import apply, steps_of

OrderType = type[Move | Ship | Fire | Raid]
ORDER_TYPES: tuple[OrderType, ...] = Move, Ship, Fire, Raid


def check(state: State, action: AnyAction) -> State:
    """Of an action that rolls no dice. Returns the position that it would lead to."""
    trial = state.copy()
    for step in steps_of(trial, action):
        apply(trial, step)
    return trial


def is_legal(state: State, action: AnyAction) -> bool:
    try:
        check(state, action)
    except ValueError:
        return False
    return True


def _furthest(state: State, piece: Piece, order: OrderType) -> int:
    """By air, which is quicker to know than whether an order is legal."""
    if order is Fire:
        return state.steps_left(piece) + (ROCKET_RANGE if piece.unit == GUN else 1)
    if piece.unit in PLANES or piece.unit in SHIPS:
        return state.steps_left(piece) + (piece.unit in SHIPS)
    by_sea = (state.types["transport"].move + 2) * bool(SEA_NEAR[piece.place] or piece.place in SEA)
    return max(state.steps_left(piece), by_sea)


def places_near(state: State, piece: Piece, order: OrderType) -> list[str]:
    """All the targets that such an order could have, and some that it could not."""
    ways, most = distances(frozenset([piece.place])), _furthest(state, piece, order)
    return [place for place in NEIGHBORS if ways[place] <= most]


def destinations(state: State, pieces: Sequence[Piece], order: OrderType) -> list[str]:
    reaches = [set(places_near(state, first, order)) for first, *_ in alike(pieces)]
    near = [place for place in NEIGHBORS if all(place in each for each in reaches)]
    return [place for place in near if is_legal(state, order(ids(pieces), None, place))]


def order_types(state: State, piece: Piece) -> list[OrderType]:
    """Those that the mover could give one of its pieces now, if it had a target."""
    is_combat = state.phase == "combat_move"
    try:
        check_free(state, piece)
    except IllegalOrder:
        return []
    if piece.unit == GUN and is_combat:
        return [Fire] * (ROCKETS in state.developments[state.power])
    if not state.steps_left(piece) and piece.place not in SEA and piece.unit not in PLANES:
        return []
    is_ashore = piece.unit not in (*PLANES, *SHIPS) and piece.place not in SEA
    has_port = any(SEA_NEAR[zone] or state.own(zone) for zone in SEA_NEAR[piece.place])
    suits = {
        Move: True,
        Ship: is_ashore and has_port and len(piece.path) == 1,
        Fire: is_combat and piece.unit == "artillery" and is_ashore,
        Raid: is_combat and piece.unit == "bomber",
    }
    return [order for order in ORDER_TYPES if suits[order]]


def _orders(state: State) -> Iterator[AnyAction]:
    for piece, *_ in alike(state.own()):
        for order in order_types(state, piece):
            for place in destinations(state, [piece], order) if order is not Ship else ():
                yield order((piece.id,), piece.place, place)


def _battle_choices(state: State) -> Iterator[AnyAction]:
    assert state.battle
    step = state.battle.fight.step
    yield usual_choice(state, StandingOrders())
    if step == "losses":
        yield from (usual_choice(state, StandingOrders((unit,))) for unit in state.types)
    for place in exits(state):
        yield Withdraw(place) if step == "withdraw" and place else Retreat(place)


def legal_actions(state: State) -> list[AnyAction]:
    found: list[AnyAction] = []
    money = state.treasury[state.power]
    match state.phase:
        case "research":
            found += [Research(n + 1) for n in range(money // economy.RESEARCH_DIE)]
        case "purchase":
            found += [Buy({u: 1}) for u in state.types if is_legal(state, Buy({u: 1}))]
        case "combat_move" | "noncombat_move":
            found += _orders(state)
        case "placement":
            sites = ((u, p) for u in state.purchases for p in economy.sites(state, u))
            found += [Place({unit: 1}, place) for unit, place in sites]
        case "combat" if state.battle:
            return list(dict.fromkeys(_battle_choices(state)))
        case "combat":
            ready = (p for p in state.battles if not waits_for(state, p))
            return [Engage(place) for place in dict.fromkeys([*state.raids, *ready])]
        case "over":
            return []
    return [*found, EndPhase()]
