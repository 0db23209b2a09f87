"""The one way into the search from Python. Each further entry point would compile it all again."""

import numpy as np

from ...engine.core.compiler import compiled, entry_point
from ...engine.core.layout import Boxed, Layout
from ...engine.core.moves import Move
from .decide import decide, offer, plan_afresh
from .greedy import PASS
from .instinct import planned_move
from .mind import Brain, Mind
from .rollout import imagine, try_plan
from .routes import adopt
from .style import style_for
from .whim import seed_decision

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
        # Numba would compile the trial once more for a constant argument.
        try_plan(brain, board, int(np.int64(0)), mind.replies)
        mind.successes += mind.has_reached_goal
        mind.squares += mind.outlook[mind.seen.turn] ** 2 / mind.trials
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
        return decide(brain, board, style)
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
