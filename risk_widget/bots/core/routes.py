"""Pricing a whole campaign: routes from our territories that cover a goal."""

import math

from ...engine.core.bitsets import members, size
from ...engine.core.compiler import compiled
from ...engine.core.dice import is_fortress
from ...engine.core.land import side_land, surroundings
from ...engine.core.layout import OCCUPY, BoardData, State
from .greedy import front
from .plan import Intent, TurnPlan

IMPOSSIBLE = 1e18

_LEFT_BEHIND = 0.72  # one army, less what the last defender's single die saves
# What makes one step of a route worse than another, in armies.
_A_FURTHER_STEP = 2.5
_SHORTFALL = 0.7
_AN_EXIT = 0.4  # taking dead ends first leaves fewer strays
_A_FORK = 1.5
_A_NEW_ROUTE = 1.0


@compiled
def price_at(state: State, board: BoardData, territory: int) -> float:
    """The armies that it takes, on average, to conquer and occupy a territory."""
    cost: float = board.dice.cost[int(is_fortress(state, board, territory))]
    return cost * state.armies[territory] + _LEFT_BEHIND


@compiled
def price_of(state: State, board: BoardData, territories: int) -> float:
    price = 0.0
    for territory in members(territories):
        price += price_at(state, board, territory)
    return price


@compiled
def with_margin(price: float, margin: float) -> float:
    return price + margin * math.sqrt(price)


@compiled
def lack_at(state: State, plan: TurnPlan, root: int) -> float:
    wanted = with_margin(plan.need[root], plan.intent.margin)
    return max(0.0, wanted - (state.armies[root] - 1))


@compiled
def _spare(state: State, plan: TurnPlan, root: int) -> float:
    armies = state.armies[root] + (state.reserve if root == plan.intent.placement else 0)
    return float(armies - 2 - plan.need[root])


@compiled
def _next_step(
    state: State, board: BoardData, plan: TurnPlan, heads: int, forks: int, left: int
) -> tuple[int, int]:
    """The best step from `heads` toward what is `left`, which may be three borders away."""
    beside = surroundings(board.behind, left)
    nearby = surroundings(board.behind, beside)
    around = surroundings(board.behind, nearby) & ~heads & ~side_land(state, state.turn)
    best_cost, best = IMPOSSIBLE, (-1, -1)
    for source in members(heads):
        targets, root = board.near[source] & around, plan.root[source]
        spare = _spare(state, plan, root) if targets else 0.0
        setting_out = (
            _A_FORK if forks & board.bit[source] else _A_NEW_ROUTE if root == source else 0.0
        )
        for target in members(targets):
            bit, price = board.bit[target], price_at(state, board, target)
            if left & bit:
                cost = _AN_EXIT * size(board.near[target] & left)
            else:
                cost = price + _A_FURTHER_STEP * (0 if beside & bit else 1 if nearby & bit else 2)
                price = cost + _A_FURTHER_STEP
            cost += setting_out + _SHORTFALL * max(0.0, price - max(0.0, spare))
            cost += 1.0 / (1.0 + max(0.0, spare))  # other things equal, the larger stack
            if cost < best_cost:
                best_cost, best = cost, (source, target)
    return best


@compiled
def lay_routes(state: State, board: BoardData, plan: TurnPlan) -> None:
    """Cover the plan's goal, and work out the price and the lack."""
    left = plan.intent.goal & ~side_land(state, state.turn)
    plan.steps = plan.roots = plan.funded = 0
    plan.price = plan.lack = 0.0
    heads = front(state, board, state.turn) if left else 0
    for root in members(heads):
        plan.root[root], plan.need[root] = root, 0.0
    forks = 0
    while left:
        source, target = _next_step(state, board, plan, heads, forks, left)
        if source < 0:
            plan.steps, plan.lack = 0, IMPOSSIBLE
            return
        plan.order[plan.steps], plan.parent[target] = target, source
        plan.steps += 1
        plan.root[target], plan.need[target] = plan.root[source], 0.0
        plan.need[plan.root[source]] += price_at(state, board, target)
        heads, forks, left = (
            heads | board.bit[target],
            forks | board.bit[source],
            left & ~board.bit[target],
        )
    _add_up(state, board, plan)


@compiled
def _add_up(state: State, board: BoardData, plan: TurnPlan) -> None:
    """From the tips back to the roots. A detour that led nowhere keeps a need of 0."""
    for step in range(plan.steps):
        plan.need[plan.root[plan.order[step]]] = 0.0
    for step in range(plan.steps - 1, -1, -1):
        target = plan.order[step]
        if plan.need[target] or plan.intent.goal & board.bit[target]:
            plan.need[target] += price_at(state, board, target)
            plan.need[plan.parent[target]] += plan.need[target]
            plan.roots |= board.bit[plan.root[target]]
    for root in members(plan.roots):
        plan.price += plan.need[root]
        plan.lack += lack_at(state, plan, root)


@compiled
def next_on_route(state: State, plan: TurnPlan) -> int:
    """The next territory to attack, from its parent, or -1."""
    for step in range(plan.steps):
        target = int(plan.order[step])
        if plan.need[target] and state.owner[target] != state.turn:
            return target if state.owner[plan.parent[target]] == state.turn else -1
    return -1


@compiled
def still_needed(state: State, plan: TurnPlan, territory: int) -> float:
    """The price of the routes that have yet to leave a territory."""
    price = 0.0
    for step in range(plan.steps):
        target = plan.order[step]
        if plan.parent[target] == territory and state.owner[target] != state.turn:
            price += plan.need[target]
    return price


@compiled
def adopt(state: State, board: BoardData, plan: TurnPlan, intent: Intent) -> None:
    """Routes are laid again unless the battle that they lead through is still to be settled."""
    plan.intent = intent
    if state.phase != OCCUPY:
        lay_routes(state, board, plan)
