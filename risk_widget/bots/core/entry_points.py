"""The ways into the search from Python. Each further entry point would compile it all again."""

from ...engine.core.compiler import compiled, entry_point
from ...engine.core.layout import BoardData, Boxed
from ...engine.core.moves import Move
from .decide import decide, list_candidates, plan_afresh
from .greedy import PASS
from .policy_weights import policy_for
from .random_policy import seed_decision
from .rivals import own_kind, recognize_players
from .rollout import determinize, evaluate_sample, guess_observed, policy_of, try_plan
from .rollout_policy import planned_move
from .routes import adopt
from .search_state import SearchMemory, SearchState

DECIDE, LIST, REFINE, ADOPT, MEASURE, FOLLOW, EVALUATE, GRADE = range(8)


@compiled
def _measure(memory: SearchMemory, board: BoardData, plays: bool) -> None:
    """Every seat's mean chance over `search.trials` trials, and how often the goal is reached."""
    search: SearchState = memory.searches[0]
    search.successes, search.squares = 0, 0.0
    for seat in range(search.observed.seats):
        search.chances[seat] = 0.0
    for _ in range(search.trials):
        determinize(memory, board)
        if plays:
            try_plan(memory, board, 0, search.replies, False)
        else:
            evaluate_sample(memory, board)
        search.successes += search.has_reached_goal
        chance = search.value[search.observed.turn]
        search.squares += chance * chance / search.trials
        for seat in range(search.observed.seats):
            search.chances[seat] += search.value[seat] / search.trials


@compiled
def _grade(memory: SearchMemory, board: BoardData) -> None:
    """The mover's chance after each candidate, in one trial without replies."""
    search: SearchState = memory.searches[0]
    determinize(memory, board)
    for candidate in range(search.count):
        try_plan(memory, board, candidate, 0, False)
        search.totals[candidate] = search.value[search.observed.turn]


@entry_point
def run_search(boards: Boxed[BoardData], memory: SearchMemory, task: int, seed: int) -> Move:
    """About the position that `set_position` has given it:

    DECIDE on a move. LIST a new plan's rivals, or those that REFINE it. ADOPT the first
    candidate as the plan, and then MEASURE it or FOLLOW it by one move. EVALUATE a turn that
    has not begun, with no plan. GRADE the first candidate and its rivals, in the fortify phase.
    """
    search: SearchState = memory.searches[0]
    state, board = search.observed, boards[0]
    policy = policy_of(memory, state, own_kind(search), search.style)
    seed_decision(search.stream, state, board, seed)
    guess_observed(search, board)
    if search.work or task != DECIDE:
        recognize_players(memory, board, task == DECIDE)
    if task == DECIDE:
        return decide(search, board, policy, memory)
    if task == FOLLOW:
        return planned_move(state, board, policy, search.plan)
    if task == MEASURE or task == EVALUATE:
        _measure(memory, board, task == MEASURE)
        return PASS
    plan_afresh(state, board, policy, search)
    if task == ADOPT or task == GRADE:
        adopt(state, board, search.plan, memory.candidates[0])
    if task != ADOPT:
        list_candidates(memory, board, policy, task == REFINE)
    if task == GRADE:
        _grade(memory, board)
    return PASS


@entry_point
def decide_without_search(boards: Boxed[BoardData], memory: SearchMemory, seed: int) -> Move:
    """What DECIDE gives at a level of no work. Levels up to medium need only this compiled."""
    search: SearchState = memory.searches[0]
    seed_decision(search.stream, search.observed, boards[0], seed)
    guess_observed(search, boards[0])
    policy = policy_for(search.observed, memory.policies[search.style])
    return decide(search, boards[0], policy, None)
