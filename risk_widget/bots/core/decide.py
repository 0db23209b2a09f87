"""Search's decisions: when to think, for how long, and when to follow the plan that it has."""

import math

from ...engine.core import moves
from ...engine.core.bitsets import BIT, lowest, size
from ...engine.core.compiler import compiled
from ...engine.core.land import seats_standing
from ...engine.core.layout import (
    ATTACK,
    DEFEND,
    FORTIFY,
    NEUTRAL,
    NONE,
    OCCUPY,
    REINFORCE,
    SETUP,
    Layout,
    State,
)
from ...engine.core.moves import Move
from ...engine.core.streams import below
from ...odds.standard import MOST_DEFENSE_DICE
from . import candidates
from .goals import choose_plan, size_up
from .greedy import front, strongest, surroundings
from .policy_weights import Style
from .random_policy import position_hash
from .rollout_policy import best_post, planned_move
from .routes import adopt, next_on_route, price_of, still_needed
from .search_state import Brain, Mind
from .successive_halving import race

# Shares of a level's work
_FOR_GOALS, _FOR_POSTS, _FOR_BATTLES, _FOR_MOVING_IN, _FOR_FORTIFYING = 0.5, 0.5, 0.3, 0.12, 0.3
_MOST_A_TURN = 3.5
_SURPRISE = 1.0  # in square roots of a battle's price
_CARELESS_DARING = 1.5


@compiled
def _place_first_armies(state: State, board: Layout, style: Style, mind: Mind) -> Move:
    """Ours go toward the best continent. The neutral army's go beside the rival's largest stack."""
    if state.reserve:
        size_up(state, board, style, mind.plan)
        post = best_post(state, board, style, mind.plan, front(state, board, state.turn))
        return moves.PLACE, post, state.reserve, 0, 0
    near = BIT[strongest(state, state.held[1 - state.turn])]
    while not near & state.held[NEUTRAL]:
        near = surroundings(board, near)
    return moves.PLACE, strongest(state, near & state.held[NEUTRAL]), state.neutral_reserve, 0, 0


@compiled
def _is_following_on(state: State, board: Layout, mind: Mind) -> bool:
    """Whether this position can have come from the last one, by the move that was chosen."""
    has_moved = position_hash(state, board, 0) + state.phase + 8 * state.reserve != mind.before
    return has_moved and position_hash(state, board, mind.touched) == mind.untouched


@compiled
def _remember(state: State, board: Layout, mind: Mind, move: Move) -> None:
    kind, a, b, _, _ = move
    mind.touched, mind.expected = 0, 0.0
    if kind == moves.TRADE:  # the bonus may go on any of ours
        mind.touched = state.held[state.turn]
    elif kind == moves.PLACE:
        mind.touched = BIT[a]
    elif kind == moves.MOVE_IN:
        mind.touched = BIT[state.source] | BIT[state.target]
    elif kind == moves.BLITZ:
        price, mind.touched = price_of(state, BIT[b]), BIT[a] | BIT[b]
        mind.expected = max(1.0, state.armies[a] - price)
        mind.tolerance = 1 + _SURPRISE * math.sqrt(price)
    mind.before = position_hash(state, board, 0) + state.phase + 8 * state.reserve
    mind.untouched = position_hash(state, board, mind.touched)


@compiled
def offer(brain: Brain, board: Layout, style: Style, is_refining: bool) -> float:
    """List the candidates for this decision. Returns the share of the work that it deserves."""
    mind: Mind = brain.minds[0]
    state, mind.count = mind.seen, 0
    candidates.another(brain)
    if state.phase == OCCUPY:
        has_choice = state.armies[state.source] - state.attack_dice > 3
        is_exposed = board.near[state.source] & ~state.held[state.turn] != 0
        if has_choice and is_exposed and not still_needed(state, mind.plan, state.target):
            candidates.offer_moves_in(brain)
        return _FOR_MOVING_IN
    if state.phase == FORTIFY:
        candidates.offer_fortifications(brain, board, style)
        return _FOR_FORTIFYING
    if not is_refining:
        candidates.offer_goals(brain, board)
    if state.phase == ATTACK:
        candidates.offer_battles(brain, board, style)
    elif is_refining:
        candidates.offer_posts(brain, board, style)
    else:
        return _FOR_GOALS
    candidates.offer_tempers(brain)
    return _FOR_POSTS if is_refining else _FOR_BATTLES


@compiled
def _is_at_a_crossroads(mind: Mind) -> bool:
    """In the attack phase: the dice have surprised us, or the routes have been walked."""
    return bool(mind.is_surprised) or next_on_route(mind.seen, mind.plan) == NONE


@compiled
def _think(brain: Brain, board: Layout, style: Style, is_new: bool) -> None:
    mind: Mind = brain.minds[0]
    state = mind.seen
    if state.phase == REINFORCE:
        passes = 2 if is_new else 0
    else:
        passes = int(is_new or state.phase != ATTACK or _is_at_a_crossroads(mind))
    for done in range(passes):
        share = offer(brain, board, style, done > 0)
        # A long turn thinks less and less, and so has a bound.
        work = int(share * min(mind.work, (_MOST_A_TURN * mind.work - mind.spent) / 2))
        best = race(brain, board, work) if work > 0 else 0
        if best:
            adopt(state, board, mind.plan, brain.candidates[best])
    if state.phase == ATTACK:
        mind.is_surprised = 0


@compiled
def _be_careless(state: State, board: Layout, mind: Mind) -> None:
    """As a beginner plays: cash cards at once, leave borders thin, and follow no plan far."""
    intent, posts = mind.plan.intent, front(state, board, state.turn)
    intent.trades, intent.guards, intent.daring = 1, 0, _CARELESS_DARING
    if mind.plan.standing == 2 and intent.goal != mind.plan.home:
        return  # it does finish a won game
    for _ in range(below(mind.stream, size(posts))):
        posts ^= BIT[lowest(posts)]
    intent.goal, intent.post = 0, lowest(posts) if below(mind.stream, 2) else NONE
    adopt(state, board, mind.plan, intent)


@compiled
def plan_afresh(state: State, board: Layout, style: Style, mind: Mind) -> None:
    if state.phase == OCCUPY:  # no routes can be laid through an empty territory
        state.armies[state.target] = 1
        choose_plan(state, board, style, mind.plan)
        state.armies[state.target] = mind.plan.steps = mind.plan.intent.goal = 0
        return
    choose_plan(state, board, style, mind.plan)
    if mind.is_careless:
        _be_careless(state, board, mind)


@compiled
def decide(mind: Mind, board: Layout, style: Style, brain: Brain | None) -> Move:
    """Without a brain it plays its first plan untried, and Numba leaves the search out."""
    state = mind.seen
    if state.phase == SETUP:
        return _place_first_armies(state, board, style, mind)
    if state.phase == DEFEND:
        return moves.DEFEND_WITH, MOST_DEFENSE_DICE, 0, 0, 0
    is_new = not _is_following_on(state, board, mind)
    if is_new:
        mind.spent = mind.is_surprised = 0
    elif mind.expected:
        left = state.armies[state.source] - 1 if state.phase == OCCUPY else -mind.tolerance
        mind.is_surprised |= abs(left - mind.expected) > mind.tolerance
    is_new |= state.phase != OCCUPY and mind.plan.standing != seats_standing(state)
    if is_new:
        plan_afresh(state, board, style, mind)
    if brain is not None and mind.work:
        _think(brain, board, style, is_new)
    move = planned_move(state, board, style, mind.plan)
    _remember(state, board, mind, move)
    return move
