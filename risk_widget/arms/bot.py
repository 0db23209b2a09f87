"""A player for either side, which weighs its choices by their exact odds."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from ..inputs import instance, positive
from .battles.fight import Fight, fight_state
from .combat.fire import Force, LossOrder, after_hits, land_and_air, minus, strength, units_of
from .combat.stages import Position, after_choice, after_losses, exposed, usual_losses, victim
from .combat.terms import Terms
from .names import one_or_more
from .odds.aiming import ranked_aims
from .odds.report import Odds
from .odds.rounds import TooLarge
from .theaters.movement import nearby
from .theaters.orders import Orders
from .theaters.theater import MOST_PLACES, is_hostile, place_name
from .theaters.turn import Turn, turn_state
from .theaters.turn_state import TurnState
from .units import SUPPORT, IllegalOrder, Unit, fighting_types

_MOST_CHOICES = 40
_Stacks = dict[tuple[str, str], int]  # by type and place
# Who gets the room on the transports: those that hit hardest, or those that take most hits.
_LOADINGS: tuple[Callable[[Unit], tuple[float, ...]], ...] = (
    lambda unit: (-unit.attack / unit.load,),
    lambda unit: (unit.load, -unit.attack),
)


class Bot:
    """Plays for the most IPC on average, with the territory counted as `stake` IPC.

    It weighs a choice by the odds of the rest of the battle, by its loss orders and policies.
    Where the battle has a policy for withdrawing or retreating, it obeys that.
    """

    def __init__(self, stake: float = 20) -> None:
        self.stake = positive(stake, "stake")

    def worth(self, odds: Odds) -> float:
        """To the attacker. The defender wants it low."""
        swing = odds.expected_defender_cost - odds.expected_attacker_cost
        return swing + self.stake * odds.attacker_captures

    def act(self, fight: Fight) -> None:
        """Take the next step, for whichever side it falls to."""
        instance(fight, Fight, "act takes a Fight, such as battle.start()")
        try:
            self._choose(fight)
        except TooLarge:
            fight.advance()

    def _choose(self, fight: Fight) -> None:
        state = fight_state(fight)
        terms, at = Terms(replace(state.terms.setup, keep_land_unit=True)), state.at
        has_policy = {"withdraw": terms.setup.cavalry_withdraws, "retreat": terms.plans_to_retreat}
        sign = 1 if fight.side == "attacker" else -1

        def value(position: Position) -> float:
            return sign * self.worth(Odds(terms, position))

        if has_policy.get(fight.step):
            fight.advance()
        elif fight.step == "aim":
            fight.aim(next(iter(ranked_aims(terms, at, self.worth))))
        elif fight.step == "losses":
            choices = _losses_to_weigh(fight)
            if len(choices) > 1:
                choices.sort(key=lambda losses: -value(after_losses(terms, at, losses)))
            fight.lose(units_of(terms.rules, choices[0]))
        elif fight.step in ("withdraw", "retreat"):
            staying, leaving = (value(after_choice(terms, at, leaves)) for leaves in (False, True))
            (getattr(fight, fight.step) if leaving > staying else fight.stay)()
        else:
            fight.roll()

    def give_orders(self, turn: Turn, targets: Iterable[str] | None = None) -> None:
        """Send all that can reach it against the best of `targets`, by default of any territory.

        `undo` takes all of these orders back at once.
        """
        instance(turn, Turn, "give_orders takes a Turn, such as scenario.turn()")
        state = turn_state(turn)
        state.check_giving_orders()
        worths, too_large = {}, None
        for target, orders in _attacks_to_weigh(state, targets):
            trial = TurnState(state.start, state.power, orders.pieces)
            try:
                trial.check_support()
            except IllegalOrder:  # only guns can reach it
                continue
            try:
                if target in trial.contested():
                    worths[orders] = self.worth(trial.battle(target).odds())
                elif any(map(trial.is_land, trial.combatants(target, True).values())):
                    worths[orders] = self.stake
            except ValueError as error:
                too_large = ValueError(f"The bot cannot weigh an attack on {target}. {error}")
        if worths:
            state.accept(max(worths, key=worths.__getitem__))
        elif too_large:
            raise too_large


def _attacks_to_weigh(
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


def _selections(force: Force, size: int) -> Iterator[Force]:
    if not force:
        yield ()
        return
    for number in range(max(size - sum(force[1:]), 0), min(force[0], size) + 1):
        for rest in _selections(force[1:], size - number):
            yield (number, *rest)


def _with_one_moved(order: Sequence[int]) -> Iterator[list[int]]:
    for kind in order:
        others = [other for other in order if other != kind]
        yield from ([kind, *others], [*others, kind])


def _losses_to_weigh(fight: Fight) -> list[Force]:
    """Every legal choice, the usual one first. If those are many, some promising loss orders'."""
    terms, at, hits, _ = fight_state(fight)
    rules, side, force, allowed = terms.rules, victim(at), exposed(at), fight.to_lose
    every = (losses for size in set(map(sum, allowed)) for losses in _selections(force, size))
    found = list(islice(every, _MOST_CHOICES + 1))
    if len(found) > _MOST_CHOICES:
        units, usual = list(fighting_types(rules).values()), terms.orders[side].kinds
        weakest = sorted(usual, key=lambda kind: strength(units[kind], side))
        orders = [
            LossOrder(order, side == "attacker")
            for base in (usual, weakest)
            for order in _with_one_moved(base)
        ]
        found = [minus(force, after_hits(rules, force, order, hits)) for order in orders]
    legal = [each for each in found if land_and_air(rules, each) in allowed]
    return list(dict.fromkeys([usual_losses(terms, at, hits), *legal]))
