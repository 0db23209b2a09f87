"""The plans that are worth trying at each decision. The first is always the standing one."""

import math

from ...engine.core import moves
from ...engine.core.bitsets import BIT, lowest
from ...engine.core.compiler import compiled
from ...engine.core.land import fortify_reach
from ...engine.core.layout import NEUTRAL, NONE, REINFORCE, Layout, State
from .goals import cards_to_cash
from .greedy import front, strongest, surroundings
from .plan import Intent
from .policy_weights import Style
from .rollout_policy import (
    CARD_ONLY,
    NO_BATTLE,
    PATIENT_ROUNDS,
    battle_score,
    best_post,
    is_worth_a_look,
)
from .routes import IMPOSSIBLE, adopt
from .search_state import MOST_CANDIDATES, Brain, Mind

_LONG_SHOT = 0.6  # the lack, in square roots of the price, beyond which a goal is not tried
_MORE_MARGIN = (1.0, 3.0)
_BOLD, _RASH = 2.0, 6.0  # of daring
_POSTS, _BATTLES, _SOURCES, _DESTINATIONS = 6, 5, 3, 3  # how many of each are tried
_LAST_QUIET_ROUND = 2 * PATIENT_ROUNDS  # after which holding back is not tried


@compiled
def another(brain: Brain) -> Intent:
    """A new candidate that is the standing plan so far."""
    mind: Mind = brain.minds[0]
    mind.count = min(mind.count + 1, MOST_CANDIDATES)
    brain.candidates[mind.count - 1] = mind.plan.intent
    intent: Intent = brain.candidates[mind.count - 1]
    return intent


@compiled
def _begin_with(brain: Brain, kind: int, a: int, b: int, c: int) -> None:
    first = another(brain).first
    first[0], first[1], first[2], first[3], first[4] = kind, a, b, c, 0


@compiled
def _offer_goal(brain: Brain, board: Layout, goal: int, post: int, is_hunt: bool) -> None:
    """With and without a trade, as far as the armies might stretch."""
    mind: Mind = brain.minds[0]
    state, plan = mind.seen, mind.trial_plan
    forced, more = cards_to_cash(state, board)
    for trades in range(2 if more else 1):
        intent = another(brain)
        intent.goal, intent.post, intent.trades, intent.margin = goal, post, trades, 0.0
        intent.guards, intent.daring = not is_hunt, 0.0
        adopt(state, board, plan, intent)
        intent.margin = 1.5 if is_hunt else 0.7
        if plan.lack > state.reserve + forced + trades * more + _LONG_SHOT * math.sqrt(plan.price):
            mind.count -= 1


@compiled
def offer_goals(brain: Brain, board: Layout) -> None:
    """Nothing in particular, each rival, each continent, and a hole in each rival's continent."""
    state: State = brain.minds[0].seen
    own, posts = state.held[state.turn], front(state, board, state.turn)
    _offer_goal(brain, board, 0, NONE, False)
    for seat in range(state.seats):
        if seat != state.turn and state.held[seat]:
            _offer_goal(brain, board, state.held[seat], NONE, True)
            if state.phase == REINFORCE:
                _offer_goal(brain, board, state.held[seat], strongest(state, posts), True)
    nearby = surroundings(board, surroundings(board, posts))
    for continent in range(board.continents):
        land = board.land[continent]
        if not land & nearby or not land & ~own or not board.bonus[continent]:
            continue
        _offer_goal(brain, board, land, NONE, False)
        holder = state.owner[lowest(land)]
        if holder != NEUTRAL and not land & ~state.held[holder]:
            gates = land & surroundings(board, posts) or land & nearby
            _offer_goal(brain, board, BIT[_weakest(state, gates)], NONE, False)


@compiled
def _weakest(state: State, territories: int) -> int:
    weakest = lowest(territories)
    while territories:
        territory = lowest(territories)
        territories ^= BIT[territory]
        weakest = territory if state.armies[territory] < state.armies[weakest] else weakest
    return weakest


@compiled
def offer_tempers(brain: Brain) -> None:
    another(brain).daring = _BOLD
    another(brain).daring = _RASH
    if brain.minds[0].seen.round_number <= _LAST_QUIET_ROUND:
        another(brain).daring = CARD_ONLY
        halt = another(brain)
        halt.goal, halt.daring = 0, NO_BATTLE


@compiled
def offer_posts(brain: Brain, board: Layout, style: Style) -> None:
    mind: Mind = brain.minds[0]
    posts = front(mind.seen, board, mind.seen.turn)
    another(brain).guards = not mind.plan.intent.guards
    for extra in _MORE_MARGIN:
        if mind.plan.roots:
            another(brain).margin += extra
    post = strongest(mind.seen, posts)
    for _ in range(_POSTS):
        intent = another(brain)
        intent.post, intent.guards = post, 0
        if mind.plan.intent.guards:
            another(brain).post = post
        posts ^= BIT[post]
        if not posts:
            break
        post = best_post(mind.seen, board, style, mind.plan, posts)


@compiled
def offer_battles(brain: Brain, board: Layout, style: Style) -> None:
    """The best few targets, each from its best source."""
    mind: Mind = brain.minds[0]
    state, offered = mind.seen, mind.seen.held[mind.seen.turn]
    for _ in range(_BATTLES):
        sources, best_score, best = state.held[state.turn], -IMPOSSIBLE, (NONE, NONE)
        while sources:
            source = lowest(sources)
            sources ^= BIT[source]
            targets = board.near[source] & ~offered
            while targets:
                target = lowest(targets)
                targets ^= BIT[target]
                if is_worth_a_look(state, source, target):
                    score = battle_score(state, board, style, mind.plan, source, target)
                    if score > best_score:
                        best_score, best = score, (source, target)
        if best[0] == NONE:
            break
        offered |= BIT[best[1]]
        _begin_with(brain, moves.BLITZ, best[0], best[1], 1)


@compiled
def offer_moves_in(brain: Brain) -> None:
    state: State = brain.minds[0].seen
    fewest, most = state.attack_dice, state.armies[state.source] - 1
    for third in range(4):
        _begin_with(brain, moves.MOVE_IN, fewest + (most - fewest) * third // 3, 0, 0)


@compiled
def offer_fortifications(brain: Brain, board: Layout, style: Style) -> None:
    mind: Mind = brain.minds[0]
    state, sources = mind.seen, mind.seen.held[mind.seen.turn]
    posts = front(state, board, state.turn)
    _begin_with(brain, moves.END_PHASE, 0, 0, 0)
    for _ in range(_SOURCES):
        source = strongest(state, sources) if sources else NONE
        if source == NONE or state.armies[source] < 2:
            break
        sources ^= BIT[source]
        spare, targets = state.armies[source] - 1, fortify_reach(state, board, source) & posts
        for tried in range(_DESTINATIONS):
            if not targets:
                break
            target = best_post(state, board, style, mind.plan, targets)
            target = strongest(state, targets) if tried == _DESTINATIONS - 1 else target
            targets ^= BIT[target]
            _begin_with(brain, moves.FORTIFY_MOVE, source, target, spare)
            if spare > 3:
                _begin_with(brain, moves.FORTIFY_MOVE, source, target, spare // 2)
