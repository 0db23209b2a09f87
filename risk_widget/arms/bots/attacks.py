"""The all-out attacks among which the bot chooses its orders."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from ..names import one_or_more
from ..theaters.movement import nearby
from ..theaters.orders import Orders
from ..theaters.theater import MOST_PLACES
from ..theaters.turn import Turn
from ..units import SUPPORT, IllegalOrder, Unit

_Stacks = dict[tuple[str, str], int]  # by type and place
# Who gets the room on the transports: those that hit hardest, or those that take most hits.
_LOADINGS: tuple[Callable[[Unit], tuple[float, ...]], ...] = (
    lambda unit: (-unit.attack / unit.load,),
    lambda unit: (unit.load, -unit.attack),
)


def attacks_to_weigh(turn: Turn, targets: Iterable[str] | None) -> Iterator[tuple[str, Turn]]:
    """Each target, with a copy of the turn in which the idle units have been sent against it."""
    theater, ours = turn._start, [piece for piece in turn._pieces if piece.power == turn.power]
    if targets is None:
        targets = [place for place in theater.owner if theater._is_hostile(place, turn.power)]
    idle = Counter(
        (piece.unit, piece.place)
        for piece in ours
        if len(piece.trail) == 1 and not piece.target and piece.unit not in SUPPORT[:2]
    )
    reach = {stack: nearby(theater, *stack) for stack in idle}
    for target in list(map(theater._place, one_or_more(targets, "targets", MOST_PLACES))):
        stacks = {stack: number for stack, number in idle.items() if target in reach[stack]}
        has_guns = any(theater.rules.units[unit].gun for unit, _ in stacks)
        is_coast = any(place in theater.sea for place in theater.neighbors[target])
        for next_door, loading in product((True, False)[: 1 + has_guns], _LOADINGS[: 1 + is_coast]):
            trial = _all_in(turn, stacks, target, next_door, loading)
            with contextlib.suppress(IllegalOrder):  # only guns can reach it
                trial._check_support()
                if trial.log:
                    yield target, trial


def _all_in(
    turn: Turn,
    stacks: _Stacks,
    target: str,
    next_door: bool,
    loading: Callable[[Unit], tuple[float, ...]],
) -> Turn:
    theater, trial = turn._start, Turn(turn._start, turn.power)
    trial._pieces = turn._pieces
    # Battleships go last, to follow the transports.
    order = sorted(stacks, key=lambda s: (s[0] == "battleship", loading(theater.rules.units[s[0]])))
    for unit, place in order:
        if unit == "battleship" and not any(
            piece.unit == "transport" and piece.target == target for piece in trial._pieces
        ):
            break
        if Orders(theater, turn.power, trial._pieces).can_send(unit, place, target, next_door):
            for number in range(stacks[unit, place], 0, -1):
                with contextlib.suppress(IllegalOrder):
                    trial.send({unit: number}, place, target, next_door=next_door)
                    break
    return trial
