"""The ways into the search from Python. Each further entry point would compile it all again."""

from ...engine.core.compiler import compiled, entry_point
from ...engine.core.layout import Boxed, Layout
from ...engine.core.moves import Move
from .decide import decide, offer, plan_afresh
from .greedy import PASS
from .policy_weights import style_for
from .random_policy import seed_decision
from .rollout import imagine, try_plan
from .rollout_policy import planned_move
from .routes import adopt
from .search_state import Brain, Mind

DECIDE, LIST, REFINE, ADOPT, MEASURE, FOLLOW = range(6)


@compiled
def _measure(brain: Brain, board: Layout) -> None:
    """Every seat's mean chance over `mind.trials` trials, and how often the goal is reached."""
    mind: Mind = brain.minds[0]
    mind.successes, mind.squares = 0, 0.0
    for seat in range(mind.seen.seats):
        mind.chances[seat] = 0.0
    for _ in range(mind.trials):
        imagine(brain, board)
        try_plan(brain, board, 0, mind.replies)
        mind.successes += mind.has_reached_goal
        chance = mind.outlook[mind.seen.turn]
        mind.squares += chance * chance / mind.trials
        for seat in range(mind.seen.seats):
            mind.chances[seat] += mind.outlook[seat] / mind.trials


@entry_point
def consult(boards: Boxed[Layout], brain: Brain, task: int, seed: int) -> Move:
    """About the position that the mind has been shown:

    DECIDE on a move. LIST a new plan's rivals, or those that REFINE it. ADOPT the first
    candidate as the plan, and then MEASURE it or FOLLOW it by one move.
    """
    mind: Mind = brain.minds[0]
    state, board = mind.seen, boards[0]
    style = style_for(state, brain.styles[0])
    seed_decision(mind.stream, state, board, seed)
    if task == DECIDE:
        return decide(mind, board, style, brain)
    if task == FOLLOW:
        return planned_move(state, board, style, mind.plan)
    if task == MEASURE:
        _measure(brain, board)
        return PASS
    plan_afresh(state, board, style, mind)
    if task == LIST or task == REFINE:
        offer(brain, board, style, task == REFINE)
    else:
        adopt(state, board, mind.plan, brain.candidates[0])
    return PASS


@entry_point
def decide_without_search(boards: Boxed[Layout], brain: Brain, seed: int) -> Move:
    """What DECIDE gives at a level of no work. Easy and medium need no more than this compiled."""
    mind: Mind = brain.minds[0]
    seed_decision(mind.stream, mind.seen, boards[0], seed)
    return decide(mind, boards[0], style_for(mind.seen, brain.styles[0]), None)
