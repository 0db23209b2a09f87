"""Search's decisions: when to think, for how long, and when to follow the plan that it has."""

import math

from ...engine.core import moves
from ...engine.core.bitsets import lowest, size
from ...engine.core.compiler import compiled
from ...engine.core.land import seats_standing, side_land
from ...engine.core.layout import (
    ATTACK,
    CAPITAL,
    CLAIM,
    DEFEND,
    DEFERRED,
    FORTIFY,
    HIDDEN,
    NEUTRAL,
    NONE,
    OCCUPY,
    REINFORCE,
    SETUP,
    BoardData,
    State,
)
from ...engine.core.moves import Move
from ...engine.core.streams import below
from . import candidates
from .goals import assess, replan
from .greedy import front, greedy_move, nearest, strongest
from .policy_weights import PolicyWeights
from .random_policy import position_hash
from .rollout_policy import best_placement, planned_move
from .routes import adopt, next_on_route, price_at, still_needed
from .search_state import SearchMemory, SearchState
from .successive_halving import successive_halving

# Shares of a level's work
_FOR_GOALS, _FOR_PLACEMENTS, _FOR_BATTLES, _FOR_MOVING_IN, _FOR_FORTIFYING = (
    0.5,
    0.5,
    0.45,
    0.12,
    0.5,
)
_MOST_A_TURN = 3.5
_SURPRISE = 1.0  # in square roots of a battle's price
_CARELESS_AGGRESSION = 1.5
ALWAYS = 100  # percent


@compiled
def _hidden(search: SearchState) -> int:
    return search.concealed.held[HIDDEN] if search.observed.fog else 0


@compiled
def _place_first_armies(
    state: State, board: BoardData, policy: PolicyWeights, search: SearchState
) -> Move:
    """Ours go toward the best continent. The neutral army's go beside the rival's largest stack."""
    if state.reserve:
        assess(state, board, policy, search.plan)
        placement = best_placement(
            state, board, policy, search.plan, front(state, board, state.turn)
        )
        return moves.PLACE, placement, state.reserve, 0, 0
    neutral = state.held[NEUTRAL] & ~_hidden(search)
    if not neutral:
        return moves.AUTO_PLACE, 0, 0, 0, 0
    stack = strongest(state, state.held[1 - state.turn])
    beside = nearest(board, board.bit[stack], neutral) or neutral
    return moves.PLACE, strongest(state, beside), state.neutral_reserve, 0, 0


@compiled
def _is_following_on(state: State, board: BoardData, search: SearchState) -> bool:
    """Whether this position can have come from the last one, by the move that was chosen."""
    has_moved = position_hash(state, board, 0) + state.phase + 8 * state.reserve != search.before
    return has_moved and position_hash(state, board, search.touched) == search.untouched


@compiled
def _remember(state: State, board: BoardData, search: SearchState, move: Move) -> None:
    kind, a, b, _, _ = move
    search.touched, search.expected = 0, 0.0
    if kind == moves.TRADE:  # the bonus may go on any of ours
        search.touched = state.held[state.turn]
    elif kind == moves.PLACE:
        search.touched = board.bit[a]
    elif kind == moves.MOVE_IN:
        search.touched = board.bit[state.source] | board.bit[state.target]
    elif kind == moves.BLITZ:
        price, search.touched = price_at(state, board, b), board.bit[a] | board.bit[b]
        search.expected = max(1.0, state.armies[a] - price)
        search.tolerance = 1 + _SURPRISE * math.sqrt(price)
    search.touched |= _hidden(search)  # each decision has its own guess
    search.before = position_hash(state, board, 0) + state.phase + 8 * state.reserve
    search.untouched = position_hash(state, board, search.touched)


@compiled
def list_candidates(
    memory: SearchMemory, board: BoardData, policy: PolicyWeights, is_refining: bool
) -> float:
    """List the candidates for this decision. Returns the share of the work that it deserves."""
    search: SearchState = memory.searches[0]
    state, search.count = search.observed, 0
    candidates.add_candidate(memory)
    if state.phase == OCCUPY:
        has_choice = state.armies[state.source] - state.attack_dice > 3
        is_exposed = board.near[state.source] & ~side_land(state, state.turn) != 0
        if has_choice and is_exposed and not still_needed(state, search.plan, state.target):
            candidates.add_moves_in(memory)
        return _FOR_MOVING_IN
    if state.phase == FORTIFY:
        if not state.fortifications:
            candidates.add_fortifications(memory, board, policy)
        return _FOR_FORTIFYING
    if not is_refining:
        candidates.add_goals(memory, board)
    if state.phase == ATTACK:
        candidates.add_battles(memory, board, policy)
    elif is_refining:
        candidates.add_placements(memory, board, policy)
    else:
        return _FOR_GOALS
    candidates.add_aggressions(memory)
    return _FOR_PLACEMENTS if is_refining else _FOR_BATTLES


@compiled
def _needs_new_plan(search: SearchState) -> bool:
    """In the attack phase: the dice have surprised us, or the routes have been walked."""
    return bool(search.is_surprised) or next_on_route(search.observed, search.plan) == NONE


@compiled
def _think(memory: SearchMemory, board: BoardData, policy: PolicyWeights, is_new: bool) -> None:
    search: SearchState = memory.searches[0]
    state = search.observed
    if state.phase == REINFORCE:
        passes = 2 if is_new else 0
    else:
        passes = int(is_new or state.phase != ATTACK or _needs_new_plan(search))
    for done in range(passes):
        share = list_candidates(memory, board, policy, done > 0)
        # A long turn thinks less and less, and so has a bound.
        work = int(share * min(search.work, (_MOST_A_TURN * search.work - search.spent) / 2))
        best = successive_halving(memory, board, work) if work > 0 else 0
        if best:
            adopt(state, board, search.plan, memory.candidates[best])
    if state.phase == ATTACK:
        search.is_surprised = 0


@compiled
def _be_careless(state: State, board: BoardData, search: SearchState) -> None:
    """As a beginner plays: cash cards at once, leave borders thin, and follow no plan far."""
    intent, borders = search.plan.intent, front(state, board, state.turn)
    intent.trades, intent.guards, intent.aggression = 1, 0, _CARELESS_AGGRESSION
    is_winning = search.plan.wanted != 0 and intent.goal == search.plan.wanted
    if is_winning or (search.plan.standing == 2 and intent.goal != search.plan.home):
        return  # it does finish a won game
    for _ in range(below(search.stream, size(borders))):
        borders ^= board.bit[lowest(borders)]
    intent.goal, intent.placement = 0, lowest(borders) if below(search.stream, 2) else NONE
    adopt(state, board, search.plan, intent)


@compiled
def plan_afresh(state: State, board: BoardData, policy: PolicyWeights, search: SearchState) -> None:
    replan(state, board, policy, search.plan)
    search.is_careless = 0
    if not search.carelessness or state.phase == OCCUPY:
        return
    if search.carelessness == ALWAYS or below(search.stream, ALWAYS) < search.carelessness:
        _be_careless(state, board, search)
        search.is_careless = 1


@compiled
def decide(
    search: SearchState, board: BoardData, policy: PolicyWeights, memory: SearchMemory | None
) -> Move:
    """Without a memory it plays its first plan untried, and Numba leaves the search out."""
    state = search.observed
    if state.phase == SETUP:
        return _place_first_armies(state, board, policy, search)
    if state.phase in (DEFEND, CLAIM, CAPITAL, DEFERRED):
        return greedy_move(state, board)
    is_new = not _is_following_on(state, board, search)
    if is_new:
        search.spent = search.is_surprised = 0
    elif search.expected:
        left = state.armies[state.source] - 1 if state.phase == OCCUPY else -search.tolerance
        search.is_surprised |= abs(left - search.expected) > search.tolerance
    is_new |= state.phase != OCCUPY and search.plan.standing != seats_standing(state)
    if is_new:
        plan_afresh(state, board, policy, search)
    if memory is not None and search.work and not search.is_careless:
        _think(memory, board, policy, is_new)
    move = planned_move(state, board, policy, search.plan)
    _remember(state, board, search, move)
    return move
