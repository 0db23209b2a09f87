"""The all-out attacks among which the bot chooses its orders."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from ..names import one_or_more
from ..theaters.movement import nearby
from ..theaters.orders import Orders
from ..theaters.theater import MOST_PLACES, is_hostile, place_name
from ..theaters.turn_state import TurnState
from ..units import SUPPORT, IllegalOrder, Unit

_Stacks = dict[tuple[str, str], int]  # by type and place
# Who gets the room on the transports: those that hit hardest, or those that take most hits.
_LOADINGS: tuple[Callable[[Unit], tuple[float, ...]], ...] = (
    lambda unit: (-unit.attack / unit.load,),
    lambda unit: (unit.load, -unit.attack),
)


def attacks_to_weigh(
    turn: TurnState, targets: Iterable[str] | None
) -> Iterator[tuple[str, Orders]]:
    """Each target, with the orders that send the idle units against it."""
    theater, ours = turn.start, [piece for piece in turn.pieces if piece.power == turn.power]
    if targets is None:
        targets = [place for place in theater.owner if is_hostile(theater, place, turn.power)]
    idle = Counter(
        (piece.unit, piece.place)
        for piece in ours
        if len(piece.path) == 1 and not piece.target and piece.unit not in SUPPORT[:2]
    )
    kinds = theater.rules.units
    reach = {stack: nearby(theater, *stack) for stack in idle}
    for target in [place_name(theater, n) for n in one_or_more(targets, "targets", MOST_PLACES)]:
        stacks = {stack: number for stack, number in idle.items() if target in reach[stack]}
        has_guns = any(kinds[unit].gun for unit, _ in stacks)
        is_coast = any(place in theater.sea for place in theater.neighbors[target])
        for next_door, loading in product((True, False)[: 1 + has_guns], _LOADINGS[: 1 + is_coast]):
            orders = turn.new_orders()
            # Battleships go last, to follow the transports.
            in_turn = sorted(stacks, key=lambda s: (s[0] == "battleship", loading(kinds[s[0]])))
            _send_all(orders, {stack: stacks[stack] for stack in in_turn}, target, next_door)
            if orders.log:
                yield target, orders


def _send_all(orders: Orders, stacks: _Stacks, target: str, next_door: bool) -> None:
    for (unit, place), most in stacks.items():
        if unit == "battleship" and not orders.landing_zones(target):
            break
        if orders.can_send(unit, place, target, next_door):
            for number in range(most, 0, -1):
                with contextlib.suppress(IllegalOrder):
                    orders.send({unit: number}, place, target, next_door)
                    break
