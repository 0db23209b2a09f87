"""The rollout policy: it follows its plan's routes, and scores whatever is left to choose."""

import math

from ...engine.core import moves
from ...engine.core.bitsets import members, size
from ...engine.core.cards import FORCED_TRADE, holds_set
from ...engine.core.compiler import compiled
from ...engine.core.land import fortify_reach, seats_standing, side_land, surroundings
from ...engine.core.layout import (
    ATTACK,
    COUNT,
    DEFERRED,
    FORTIFY,
    NEUTRAL,
    NONE,
    OCCUPY,
    REINFORCE,
    BoardData,
    State,
)
from ...engine.core.moves import Move
from .goals import choose_plan
from .greedy import PASS, best_trade, front_to_supply, greedy_move, supply_front
from .objectives import capitals_of, garrison_wanted
from .plan import TurnPlan
from .policy_weights import PolicyWeights
from .queries import bonus_denied_by, continents_of, largest_in, rivals_of, set_worth
from .routes import (
    IMPOSSIBLE,
    lack_at,
    lay_routes,
    next_on_route,
    price_at,
    still_needed,
    with_margin,
)

# Any even fight helps the bystanders, so without rising impatience some games would never end.
PATIENT_ROUNDS = 20
_IMPATIENCE = 0.02  # a round, for each defender
_LARGE_SET = 70  # armies. Impatience rises faster with larger sets, which feed a stand-off.
CARD_ONLY, NO_BATTLE = -1e6, -1e9  # of aggression
_HOPELESS = 0.55  # attackers for each army of a battle's price
_TOWARD_THE_GOAL = 0.8  # in a battle's score


@compiled
def _guarded(state: State, board: BoardData) -> int:
    """The mover's whole continents, and the capitals that it holds."""
    own = state.held[state.turn]
    return continents_of(state, board, state.turn) | capitals_of(state, board) & own


@compiled
def _threat(state: State, board: BoardData, territory: int) -> int:
    return largest_in(state, board.behind[territory] & rivals_of(state, state.turn))


@compiled
def placement_score(
    state: State,
    board: BoardData,
    policy: PolicyWeights,
    plan: TurnPlan,
    placement: int,
    guarded: int,
) -> float:
    """How much armies are wanted on a territory at the front, whatever it has now."""
    enemies = board.near[placement] & ~side_land(state, state.turn)
    weakest = IMPOSSIBLE
    for enemy in members(enemies):
        weakest = min(weakest, float(state.armies[enemy]))
    score = policy.place_weak / weakest + policy.place_enemies * size(enemies)
    score += policy.place_bonus_denied * bonus_denied_by(state, board, enemies)
    score += policy.place_home * (enemies & plan.home != 0) + policy.place_victim * (
        enemies & plan.victim_land != 0
    )
    score += policy.place_inside * (plan.home & board.bit[placement] != 0)
    if guarded & board.bit[placement]:
        threat = _threat(state, board, placement)
        score += policy.place_entrance + policy.place_threat * threat / (
            threat + state.armies[placement]
        )
    return score


@compiled
def best_placement(
    state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan, borders: int
) -> int:
    guarded, best_score, best = _guarded(state, board), -IMPOSSIBLE, NONE
    for placement in members(borders):
        score = placement_score(state, board, policy, plan, placement, guarded)
        score += policy.place_stack * math.sqrt(state.armies[placement])
        if score > best_score:
            best_score, best = score, placement
    return best


@compiled
def _garrison_for_mission(state: State, plan: TurnPlan) -> Move:
    """Fill up the fullest territory that is short, once the mission's land is held or in reach."""
    me, best = state.turn, NONE
    each, lacking = garrison_wanted(state, me), state.missions[me, COUNT] - size(plan.wanted)
    if each < 2 or plan.wanted & ~plan.intent.goal:
        return PASS
    for territory in members(state.held[me]):
        if state.armies[territory] >= each:
            lacking -= 1
        elif best == NONE or state.armies[territory] > state.armies[best]:
            best = territory
    if lacking <= 0 or best == NONE:
        return PASS
    return moves.PLACE, best, min(each - state.armies[best], state.reserve), 0, 0


@compiled
def _reinforce(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> Move:
    me, intent, reserve = state.turn, plan.intent, state.reserve
    if state.hand_size[me] >= FORCED_TRADE or (intent.trades and holds_set(state, board, me)):
        return best_trade(state, board, state.turn)
    if not reserve:
        return PASS
    main, garrison = NONE, _garrison_for_mission(state, plan)
    if garrison[0] == moves.PLACE:
        return garrison
    for root in members(plan.roots):
        lack = math.ceil(lack_at(state, plan, root))
        if lack and not plan.funded & board.bit[root]:
            share = math.ceil(lack * reserve / max(plan.lack, float(reserve)))
            plan.lack, plan.funded = plan.lack - lack, plan.funded | board.bit[root]
            return moves.PLACE, root, min(share, reserve), 0, 0
        main = root if main == NONE or plan.need[root] > plan.need[main] else main
    exposed = board.gateways | capitals_of(state, board)
    entrances = _guarded(state, board) & exposed if intent.guards else 0
    for entrance in members(entrances):
        threat = _threat(state, board, entrance)
        short = int(policy.guard * threat + policy.guard_base) - state.armies[entrance]
        if threat and 0 < short <= policy.guard_reach * reserve:
            return moves.PLACE, entrance, min(short, reserve), 0, 0
    placement = intent.placement if intent.placement != NONE else main
    if placement == NONE:
        placement = best_placement(state, board, policy, plan, front_to_supply(state, board))
    return moves.PLACE, placement, reserve, 0, 0


@compiled
def _impatience(state: State, board: BoardData) -> float:
    rounds = state.round_number - PATIENT_ROUNDS
    if rounds <= 0:
        return 0.0
    return float(_IMPATIENCE * rounds * max(1.0, set_worth(state, board, 0) / _LARGE_SET))


@compiled
def battle_score(
    state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan, source: int, target: int
) -> float:
    me, own, victim = state.turn, state.held[state.turn], state.owner[target]
    hostile = ~side_land(state, me)
    attackers, defenders = state.armies[source] - 1, state.armies[target]
    surplus = attackers - price_at(state, board, target)
    score = policy.land - policy.risk * max(0.0, policy.safe - surplus / math.sqrt(defenders + 1))
    score -= policy.enemies * size(board.near[target] & hostile) + policy.from_stack * min(
        attackers, 10
    )
    score += policy.closes_border * (board.near[source] & hostile == board.bit[target])
    score += policy.toward_home * (plan.home & board.bit[target] != 0)
    score += _TOWARD_THE_GOAL * (plan.wanted & board.bit[target] != 0)
    if not state.conquered and state.has_cards:
        score += policy.card + policy.card_worth * set_worth(state, board, 1)
    for continent in members(board.home[source] | board.home[target]):
        land, bonus = board.land[continent], board.bonus[continent]
        if land & ~own == board.bit[target]:
            score += policy.completes * bonus
        elif land & board.bit[target] and victim != NEUTRAL and not land & ~state.held[victim]:
            score += policy.bonus_denied * bonus
        elif land & board.bit[source] and not land & ~own:
            others = board.behind[source] & rivals_of(state, me) & ~board.bit[target]
            exposure = min(largest_in(state, others), attackers) - surplus / 2
            score -= policy.entrance_risk * max(0.0, exposure)
    bias = _impatience(state, board)
    if victim == NEUTRAL:
        score += policy.neutral
    else:
        bias += policy.leader * (plan.share[victim] - 1 / plan.standing)
        bias += policy.dominance * min(1.0, max(0.0, 10 * (plan.share[me] - policy.dominant_at)))
        cards = state.hand_size[victim] * set_worth(state, board, 0) / 3
        score -= policy.weakening * min(1.0, cards / plan.armies[victim]) * (defenders + 1)
    return float(score + bias * (defenders + 2) - policy.cost * defenders)


@compiled
def is_worth_a_look(state: State, board: BoardData, source: int, target: int) -> bool:
    return state.armies[source] - 1 >= _HOPELESS * price_at(state, board, target)


@compiled
def _route_attack(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> int:
    """The next target toward the goal. Routes that have failed are laid again, or given up."""
    if not plan.intent.goal & ~side_land(state, state.turn):
        return NONE
    target = next_on_route(state, plan)
    if target == NONE or not is_worth_a_look(state, board, int(plan.parent[target]), target):
        plan.intent.margin = 0.0
        lay_routes(state, board, plan)
        target = next_on_route(state, plan)
        is_lost = plan.lack > policy.persistence * math.sqrt(plan.price) or target == NONE
        if is_lost or not is_worth_a_look(state, board, int(plan.parent[target]), target):
            plan.intent.goal = plan.steps = plan.roots = 0
            return NONE
    return target


@compiled
def _attack(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> Move:
    target = _route_attack(state, board, policy, plan)
    if target != NONE:
        return moves.BLITZ, int(plan.parent[target]), target, 1, 0
    own, hostile = state.held[state.turn], ~side_land(state, state.turn)
    aggression = plan.intent.aggression
    best_score, best = (
        -aggression if state.conquered or aggression < CARD_ONLY else min(0.0, -aggression),
        PASS,
    )
    for source in members(own):
        targets = board.near[source] & hostile if state.armies[source] > 1 else 0
        for target in members(targets):
            if is_worth_a_look(state, board, source, target):
                score = battle_score(state, board, policy, plan, source, target)
                if score > best_score:
                    best_score, best = score, (moves.BLITZ, source, target, 1, 0)
    return best


@compiled
def _garrison(
    state: State, board: BoardData, policy: PolicyWeights, territory: int, guarded: int
) -> int:
    """The armies that a territory wants to keep besides its one."""
    threat = _threat(state, board, territory)
    if not threat:
        return 0
    if not guarded & board.bit[territory]:
        return max(0, int(policy.border_garrison))
    wanted = policy.garrison * threat + policy.guard_base
    return max(0, int(min(wanted, policy.garrison_share * state.armies[territory])))


@compiled
def _move_in(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> Move:
    source, target, hostile = state.source, state.target, ~side_land(state, state.turn)
    most, guarded = state.armies[source] - 1, _guarded(state, board)
    onward, behind = still_needed(state, plan, target), still_needed(state, plan, source)
    if behind:
        armies = round(most * (onward + 1) / (onward + behind + 1)) if onward else 0
    elif not board.near[source] & hostile:
        armies = most
    elif not board.near[target] & hostile:
        armies = 0
    else:
        armies = most - _garrison(state, board, policy, source, guarded)
        if onward:
            armies = max(armies, int(with_margin(onward, 2.0)))
        else:
            state.armies[target] = most
            gain = placement_score(state, board, policy, plan, target, guarded) + policy.advance
            if gain < placement_score(state, board, policy, plan, source, guarded):
                armies = _garrison(state, board, policy, target, guarded) + 1
            state.armies[target] = 0
    each = garrison_wanted(state, state.turn)
    if each > 1:
        armies = min(max(armies, each), most + 1 - each)
    return moves.MOVE_IN, max(state.attack_dice, min(armies, most)), 0, 0, 0


@compiled
def _fortify(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> Move:
    own, guarded = state.held[state.turn], _guarded(state, board)
    ring = ranked = borders = front_to_supply(state, board)
    if state.fortifications or not borders & own:
        return supply_front(state, board)
    depth, floor = 0, IMPOSSIBLE
    while ring:  # inland, each step from the front is worse
        for placement in members(ring):
            if depth:
                plan.placement_score[placement] = (
                    floor - max(0.1, policy.place_inland) * depth - policy.inertia
                )
            else:
                plan.placement_score[placement] = placement_score(
                    state, board, policy, plan, placement, guarded
                )
                plan.placement_score[placement] += policy.place_stack * math.sqrt(
                    state.armies[placement]
                )
                floor = min(floor, plan.placement_score[placement])
        ring = surroundings(board.behind, ring) & own & ~ranked
        ranked, depth = ranked | ring, depth + 1
    for trap in members(own & ~ranked):  # one-way borders lead from it to no front
        plan.placement_score[trap] = -IMPOSSIBLE
    best_gain, best, ceiling = 0.0, PASS, -IMPOSSIBLE
    for target in members(own):
        ceiling = max(ceiling, plan.placement_score[target])
    for source in members(own):
        spare = state.armies[source] - garrison_wanted(state, state.turn)
        spare -= _garrison(state, board, policy, source, guarded) if spare > 0 else 0
        staying = plan.placement_score[source] + (
            policy.inertia if borders & board.bit[source] else 0.0
        )
        if spare <= 0 or spare * (ceiling - staying) <= best_gain:
            continue
        for target in members(fortify_reach(state, board, source) & own):
            gain = spare * (plan.placement_score[target] - staying)
            if gain > best_gain:
                best_gain, best = gain, (moves.FORTIFY_MOVE, source, target, spare, 0)
    return best


@compiled
def planned_move(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> Move:
    """The next move of a turn. Wiping out a seat calls for a new plan."""
    first = plan.intent.first
    if first[0] != NONE:
        move = first[0], first[1], first[2], first[3], first[4]
        first[0] = NONE
        return move
    if state.phase == OCCUPY:
        return _move_in(state, board, policy, plan)
    if state.phase == DEFERRED:
        return greedy_move(state, board)
    if plan.standing != seats_standing(state):
        choose_plan(state, board, policy, plan)
    if state.phase == REINFORCE:
        return _reinforce(state, board, policy, plan)
    if state.phase == ATTACK:
        return _attack(state, board, policy, plan)
    if state.phase == FORTIFY:
        return _fortify(state, board, policy, plan)
    return PASS
