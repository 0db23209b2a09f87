"""The quick player's moves: it follows its plan's routes, and scores whatever is left to choose."""

import math

from ...engine.core import moves
from ...engine.core.bitsets import BIT, lowest, size
from ...engine.core.cards import FORCED_TRADE, holds_set
from ...engine.core.compiler import compiled
from ...engine.core.land import fortify_reach, seats_standing
from ...engine.core.layout import ATTACK, FORTIFY, NEUTRAL, NONE, OCCUPY, REINFORCE, Layout, State
from ...engine.core.moves import Move
from .goals import choose_plan
from .greedy import PASS, best_trade, front, surroundings
from .plan import Plan
from .policy_weights import Style
from .queries import continents_of, largest_in, rivals_of, set_worth, spoils_in
from .routes import (
    IMPOSSIBLE,
    lack_at,
    lay_routes,
    next_on_route,
    price_of,
    still_needed,
    with_margin,
)

# Any even fight helps the bystanders, so without rising impatience some games would never end.
PATIENT_ROUNDS = 20
_IMPATIENCE = 0.02  # a round, for each defender
CARD_ONLY, NO_BATTLE = -1e6, -1e9  # of daring
_HOPELESS = 0.55  # attackers for each army of a battle's price


@compiled
def _threat(state: State, board: Layout, territory: int) -> int:
    return largest_in(state, board.near[territory] & rivals_of(state, state.turn))


@compiled
def appeal(state: State, board: Layout, style: Style, plan: Plan, post: int, guarded: int) -> float:
    """How much armies are wanted on a territory at the front, whatever it has now."""
    foes = unseen = board.near[post] & ~state.held[state.turn]
    weakest = IMPOSSIBLE
    while unseen:
        foe = lowest(unseen)
        unseen ^= BIT[foe]
        weakest = min(weakest, float(state.armies[foe]))
    score = style.post_weak / weakest + style.post_foes * size(foes)
    score += style.post_spoils * spoils_in(state, board, foes)
    score += style.post_home * (foes & plan.home != 0) + style.post_prey * (foes & plan.prey != 0)
    score += style.post_inside * (plan.home & BIT[post] != 0)
    if guarded & BIT[post]:
        threat = _threat(state, board, post)
        score += style.post_gate + style.post_threat * threat / (threat + state.armies[post])
    return score


@compiled
def best_post(state: State, board: Layout, style: Style, plan: Plan, posts: int) -> int:
    guarded, best_score, best = continents_of(state, board, state.turn), -IMPOSSIBLE, NONE
    while posts:
        post = lowest(posts)
        posts ^= BIT[post]
        score = appeal(state, board, style, plan, post, guarded)
        score += style.post_stack * math.sqrt(state.armies[post])
        if score > best_score:
            best_score, best = score, post
    return best


@compiled
def _reinforce(state: State, board: Layout, style: Style, plan: Plan) -> Move:
    me, intent, reserve = state.turn, plan.intent, state.reserve
    if state.hand_size[me] >= FORCED_TRADE or (intent.trades and holds_set(state, board, me)):
        return best_trade(state, board)
    if not reserve:
        return PASS
    roots, main = plan.roots, NONE
    while roots:
        root = lowest(roots)
        roots ^= BIT[root]
        lack = math.ceil(lack_at(state, plan, root))
        if lack and not plan.funded & BIT[root]:
            share = math.ceil(lack * reserve / max(plan.lack, float(reserve)))
            plan.lack, plan.funded = plan.lack - lack, plan.funded | BIT[root]
            return moves.PLACE, root, min(share, reserve), 0, 0
        main = root if main == NONE or plan.need[root] > plan.need[main] else main
    posts = front(state, board, me)
    gates = continents_of(state, board, me) & posts if intent.guards else 0
    while gates:
        gate = lowest(gates)
        gates ^= BIT[gate]
        threat = _threat(state, board, gate)
        short = int(style.guard * threat + style.guard_base) - state.armies[gate]
        if threat and 0 < short <= style.guard_reach * reserve:
            return moves.PLACE, gate, min(short, reserve), 0, 0
    post = intent.post if intent.post != NONE else main
    post = post if post != NONE else best_post(state, board, style, plan, posts)
    return moves.PLACE, post, reserve, 0, 0


@compiled
def battle_score(
    state: State, board: Layout, style: Style, plan: Plan, source: int, target: int
) -> float:
    me, own, victim = state.turn, state.held[state.turn], state.owner[target]
    attackers, defenders = state.armies[source] - 1, state.armies[target]
    surplus = attackers - price_of(state, BIT[target])
    score = style.land - style.risk * max(0.0, style.safe - surplus / math.sqrt(defenders + 1))
    score -= style.foes * size(board.near[target] & ~own) + style.from_stack * min(attackers, 10)
    score += style.tidies * (board.near[source] & ~own == BIT[target])
    score += style.toward_home * (plan.home & BIT[target] != 0)
    if not state.conquered:
        score += style.card + style.card_worth * set_worth(state, 1)
    for continent in range(board.continents):
        land, bonus = board.land[continent], board.bonus[continent]
        if land & ~own == BIT[target]:
            score += style.completes * bonus
        elif land & BIT[target] and victim != NEUTRAL and not land & ~state.held[victim]:
            score += style.spoils * bonus
        elif land & BIT[source] and not land & ~own:
            others = board.near[source] & rivals_of(state, me) & ~BIT[target]
            exposure = min(largest_in(state, others), attackers) - surplus / 2
            score -= style.gate_risk * max(0.0, exposure)
    zeal = _IMPATIENCE * max(0, state.round_number - PATIENT_ROUNDS)
    if victim == NEUTRAL:
        score += style.neutral
    else:
        zeal += style.leader * (plan.share[victim] - 1 / plan.standing)
        zeal += style.dominance * min(1.0, max(0.0, 10 * (plan.share[me] - style.dominant_at)))
        cards = state.hand_size[victim] * set_worth(state, 0) / 3
        score -= style.softening * min(1.0, cards / plan.armies[victim]) * (defenders + 1)
    return float(score + zeal * (defenders + 2) - style.toll * defenders)


@compiled
def is_worth_a_look(state: State, source: int, target: int) -> bool:
    return state.armies[source] - 1 >= _HOPELESS * price_of(state, BIT[target])


@compiled
def _route_attack(state: State, board: Layout, style: Style, plan: Plan) -> int:
    """The next target toward the goal. Routes that have failed are laid again, or given up."""
    if not plan.intent.goal & ~state.held[state.turn]:
        return NONE
    target = next_on_route(state, plan)
    if target == NONE or not is_worth_a_look(state, int(plan.parent[target]), target):
        plan.intent.margin = 0.0
        lay_routes(state, board, plan)
        target = next_on_route(state, plan)
        is_lost = plan.lack > style.persistence * math.sqrt(plan.price) or target == NONE
        if is_lost or not is_worth_a_look(state, int(plan.parent[target]), target):
            plan.intent.goal = plan.steps = plan.roots = 0
            return NONE
    return target


@compiled
def _attack(state: State, board: Layout, style: Style, plan: Plan) -> Move:
    target = _route_attack(state, board, style, plan)
    if target != NONE:
        return moves.BLITZ, int(plan.parent[target]), target, 1, 0
    sources = own = state.held[state.turn]
    daring = plan.intent.daring
    best_score, best = -daring if state.conquered or daring < CARD_ONLY else min(0.0, -daring), PASS
    while sources:
        source = lowest(sources)
        sources ^= BIT[source]
        targets = board.near[source] & ~own if state.armies[source] > 1 else 0
        while targets:
            target = lowest(targets)
            targets ^= BIT[target]
            if is_worth_a_look(state, source, target):
                score = battle_score(state, board, style, plan, source, target)
                if score > best_score:
                    best_score, best = score, (moves.BLITZ, source, target, 1, 0)
    return best


@compiled
def _garrison(state: State, board: Layout, style: Style, territory: int, guarded: int) -> int:
    """The armies that a territory wants to keep besides its one."""
    threat = _threat(state, board, territory)
    if not threat:
        return 0
    if not guarded & BIT[territory]:
        return max(0, int(style.picket))
    wanted = style.garrison * threat + style.guard_base
    return max(0, int(min(wanted, style.garrison_share * state.armies[territory])))


@compiled
def _move_in(state: State, board: Layout, style: Style, plan: Plan) -> Move:
    source, target, own = state.source, state.target, state.held[state.turn]
    most, guarded = state.armies[source] - 1, continents_of(state, board, state.turn)
    onward, behind = still_needed(state, plan, target), still_needed(state, plan, source)
    if behind:
        armies = round(most * (onward + 1) / (onward + behind + 1)) if onward else 0
    elif not board.near[source] & ~own:
        armies = most
    elif not board.near[target] & ~own:
        armies = 0
    else:
        armies = most - _garrison(state, board, style, source, guarded)
        if onward:
            armies = max(armies, int(with_margin(onward, 2.0)))
        else:
            state.armies[target] = most
            gain = appeal(state, board, style, plan, target, guarded) + style.advance
            if gain < appeal(state, board, style, plan, source, guarded):
                armies = _garrison(state, board, style, target, guarded) + 1
            state.armies[target] = 0
    return moves.MOVE_IN, max(state.attack_dice, min(armies, most)), 0, 0, 0


@compiled
def _fortify(state: State, board: Layout, style: Style, plan: Plan) -> Move:
    own, guarded = state.held[state.turn], continents_of(state, board, state.turn)
    ring = ranked = posts = front(state, board, state.turn)
    depth, floor = 0, IMPOSSIBLE
    while ring:  # inland, each step from the front is worse
        unseen = ring
        while unseen:
            post = lowest(unseen)
            unseen ^= BIT[post]
            if depth:
                plan.appeal[post] = floor - max(0.1, style.post_inland) * depth - style.inertia
            else:
                plan.appeal[post] = appeal(state, board, style, plan, post, guarded)
                plan.appeal[post] += style.post_stack * math.sqrt(state.armies[post])
                floor = min(floor, plan.appeal[post])
        ring = surroundings(board, ring) & own & ~ranked
        ranked, depth = ranked | ring, depth + 1
    sources, best_gain, best = own, 0.0, PASS
    while sources:
        source = lowest(sources)
        sources ^= BIT[source]
        spare = state.armies[source] - 1
        spare -= _garrison(state, board, style, source, guarded) if spare else 0
        targets = fortify_reach(state, board, source) if spare > 0 else 0
        staying = plan.appeal[source] + (style.inertia if posts & BIT[source] else 0.0)
        while targets:
            target = lowest(targets)
            targets ^= BIT[target]
            gain = spare * (plan.appeal[target] - staying)
            if gain > best_gain:
                best_gain, best = gain, (moves.FORTIFY_MOVE, source, target, spare, 0)
    return best


@compiled
def planned_move(state: State, board: Layout, style: Style, plan: Plan) -> Move:
    """The next move of a turn. Wiping out a seat calls for a new plan."""
    first = plan.intent.first
    if first[0] != NONE:
        move = first[0], first[1], first[2], first[3], first[4]
        first[0] = NONE
        return move
    if state.phase == OCCUPY:
        return _move_in(state, board, style, plan)
    if plan.standing != seats_standing(state):
        choose_plan(state, board, style, plan)
    if state.phase == REINFORCE:
        return _reinforce(state, board, style, plan)
    if state.phase == ATTACK:
        return _attack(state, board, style, plan)
    if state.phase == FORTIFY:
        return _fortify(state, board, style, plan)
    return PASS
