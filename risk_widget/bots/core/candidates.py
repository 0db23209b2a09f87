"""The plans that are worth trying at each decision. The first is always the standing one."""

import math

from ...engine.core import moves
from ...engine.core.bitsets import lowest, members, size
from ...engine.core.compiler import compiled
from ...engine.core.land import fortify_reach, same_side, side_land, surroundings
from ...engine.core.layout import NEUTRAL, NONE, REINFORCE, BoardData, State
from .goals import tradable_armies
from .greedy import allied_front, front, strongest
from .objectives import capitals_of
from .plan import Intent
from .policy_weights import PolicyWeights
from .rollout_policy import (
    CARD_ONLY,
    NO_BATTLE,
    PATIENT_ROUNDS,
    battle_score,
    best_placement,
    is_worth_a_look,
)
from .routes import IMPOSSIBLE, adopt, price_of
from .search_state import MOST_CONTINENT_GOALS, SearchMemory, SearchState

_LONG_SHOT = 0.6  # the lack, in square roots of the price, beyond which a goal is not tried
_LONG_SHOT_TO_WIN = 3.0
_MORE_MARGIN = (1.0, 3.0)
_BOLD, _RASH = 2.0, 6.0  # of aggression
# How many of each are tried by a brief search, and by a thorough one
_PLACEMENTS, _BATTLES, _SOURCES, _DESTINATIONS = (6, 12), (5, 10), (3, 5), (3, 7)
_THOROUGH = 5000  # of work
_LAST_QUIET_ROUND = 2 * PATIENT_ROUNDS  # after which holding back is not tried


@compiled
def _how_many(search: SearchState, counts: tuple[int, int]) -> int:
    return counts[1] if search.work >= _THOROUGH else counts[0]


@compiled
def add_candidate(memory: SearchMemory) -> Intent:
    """A new candidate that is the standing plan so far."""
    search: SearchState = memory.searches[0]
    search.count += 1
    memory.candidates[search.count - 1] = search.plan.intent
    intent: Intent = memory.candidates[search.count - 1]
    return intent


@compiled
def _begin_with(memory: SearchMemory, kind: int, a: int, b: int, c: int) -> None:
    first = add_candidate(memory).first
    first[0], first[1], first[2], first[3], first[4] = kind, a, b, c, 0


@compiled
def _add_goal(
    memory: SearchMemory, board: BoardData, goal: int, placement: int, eliminates: bool
) -> None:
    """With and without a trade, as far as the armies might stretch."""
    search: SearchState = memory.searches[0]
    state, plan = search.observed, search.trial_plan
    forced, more = tradable_armies(state, board)
    long_shot = _LONG_SHOT_TO_WIN if goal and goal == search.plan.wanted else _LONG_SHOT
    for trades in range(2 if more else 1):
        intent = add_candidate(memory)
        intent.goal, intent.placement, intent.trades, intent.margin = goal, placement, trades, 0.0
        intent.guards, intent.aggression = not eliminates, 0.0
        adopt(state, board, plan, intent)
        intent.margin = 1.5 if eliminates else 0.7
        if plan.lack > state.reserve + forced + trades * more + long_shot * math.sqrt(plan.price):
            search.count -= 1


@compiled
def add_goals(memory: SearchMemory, board: BoardData) -> None:
    """Nothing in particular, the game's goal, and each rival, continent and hole in a continent."""
    state: State = memory.searches[0].observed
    borders = front(state, board, state.turn)
    _add_goal(memory, board, 0, NONE, False)
    wanted = memory.searches[0].plan.wanted
    if wanted:
        _add_goal(memory, board, wanted, NONE, True)
        _add_goal(memory, board, wanted, strongest(state, borders), True)
    for capital in members(capitals_of(state, board) & ~side_land(state, state.turn)):
        _add_goal(memory, board, board.bit[capital], NONE, False)
    for seat in range(state.seats):
        if state.held[seat] and not same_side(state, state.turn, seat):
            _add_goal(memory, board, state.held[seat], NONE, True)
            if state.phase == REINFORCE:
                _add_goal(memory, board, state.held[seat], strongest(state, borders), True)
    nearby = surroundings(board.near, surroundings(board.near, borders))
    for continent in members(_promising_continents(state, board, nearby)):
        land = board.land[continent]
        _add_goal(memory, board, land, NONE, False)
        holder = state.owner[lowest(land)]
        if holder != NEUTRAL and not land & ~state.held[holder]:
            entrances = land & surroundings(board.near, borders) or land & nearby
            _add_goal(memory, board, board.bit[_weakest(state, entrances)], NONE, False)


@compiled
def _promising_continents(state: State, board: BoardData, nearby: int) -> int:
    """The set of those within reach. Of too many, those that cost least for their bonus."""
    own, continents = state.held[state.turn], 0
    allied = side_land(state, state.turn) & ~own
    for continent in range(board.continents):
        land = board.land[continent]
        if land & nearby and land & ~own and not land & allied and board.bonus[continent] > 0:
            continents |= board.bit[continent]
    while size(continents) > MOST_CONTINENT_GOALS:
        dearest, most = NONE, 0.0
        for continent in members(continents):
            price = price_of(state, board, board.land[continent] & ~own) / board.bonus[continent]
            if price > most:
                dearest, most = continent, price
        continents ^= board.bit[dearest]
    return continents


@compiled
def _weakest(state: State, territories: int) -> int:
    weakest = lowest(territories)
    for territory in members(territories):
        weakest = territory if state.armies[territory] < state.armies[weakest] else weakest
    return weakest


@compiled
def add_aggressions(memory: SearchMemory) -> None:
    add_candidate(memory).aggression = _BOLD
    add_candidate(memory).aggression = _RASH
    if memory.searches[0].observed.round_number <= _LAST_QUIET_ROUND:
        add_candidate(memory).aggression = CARD_ONLY
        halt = add_candidate(memory)
        halt.goal, halt.aggression = 0, NO_BATTLE


@compiled
def add_placements(memory: SearchMemory, board: BoardData, policy: PolicyWeights) -> None:
    search: SearchState = memory.searches[0]
    borders = front(search.observed, board, search.observed.turn)
    add_candidate(memory).guards = not search.plan.intent.guards
    for extra in _MORE_MARGIN:
        if search.plan.roots:
            add_candidate(memory).margin += extra
    for capital in members(
        capitals_of(search.observed, board) & search.observed.held[search.observed.turn]
    ):
        add_candidate(memory).placement = capital
    allied = allied_front(search.observed, board)
    if allied:
        add_candidate(memory).placement = strongest(search.observed, allied)
    placement = strongest(search.observed, borders)
    for _ in range(_how_many(search, _PLACEMENTS)):
        intent = add_candidate(memory)
        intent.placement, intent.guards = placement, 0
        if search.plan.intent.guards:
            add_candidate(memory).placement = placement
        borders ^= board.bit[placement]
        if not borders:
            break
        placement = best_placement(search.observed, board, policy, search.plan, borders)


@compiled
def add_battles(memory: SearchMemory, board: BoardData, policy: PolicyWeights) -> None:
    """The best few targets, each from its best source."""
    search: SearchState = memory.searches[0]
    state, offered = search.observed, side_land(search.observed, search.observed.turn)
    for _ in range(_how_many(search, _BATTLES)):
        best_score, best = -IMPOSSIBLE, (NONE, NONE)
        for source in members(state.held[state.turn]):
            for target in members(board.near[source] & ~offered):
                if is_worth_a_look(state, board, source, target):
                    score = battle_score(state, board, policy, search.plan, source, target)
                    if score > best_score:
                        best_score, best = score, (source, target)
        if best[0] == NONE:
            break
        offered |= board.bit[best[1]]
        _begin_with(memory, moves.BLITZ, best[0], best[1], 1)


@compiled
def add_moves_in(memory: SearchMemory) -> None:
    state: State = memory.searches[0].observed
    fewest, most = state.attack_dice, state.armies[state.source] - 1
    for third in range(4):
        _begin_with(memory, moves.MOVE_IN, fewest + (most - fewest) * third // 3, 0, 0)


@compiled
def add_fortifications(memory: SearchMemory, board: BoardData, policy: PolicyWeights) -> None:
    search: SearchState = memory.searches[0]
    state, sources = search.observed, search.observed.held[search.observed.turn]
    borders = front(state, board, state.turn) | allied_front(state, board)
    _begin_with(memory, moves.END_PHASE, 0, 0, 0)
    for _ in range(_how_many(search, _SOURCES)):
        source = strongest(state, sources) if sources else NONE
        if source == NONE or state.armies[source] < 2:
            break
        sources ^= board.bit[source]
        spare, targets = state.armies[source] - 1, fortify_reach(state, board, source) & borders
        for tried in range(_how_many(search, _DESTINATIONS)):
            if not targets:
                break
            target = best_placement(state, board, policy, search.plan, targets)
            target = strongest(state, targets) if tried == _DESTINATIONS[0] - 1 else target
            targets ^= board.bit[target]
            _begin_with(memory, moves.FORTIFY_MOVE, source, target, spare)
            if spare > 3:
                _begin_with(memory, moves.FORTIFY_MOVE, source, target, spare // 2)
