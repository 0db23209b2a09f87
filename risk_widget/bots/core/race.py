"""Finding the best of some plans by successive halving, with all tried in the same worlds."""

import math

from ...engine.core.compiler import compiled
from ...engine.core.layout import OVER, Layout
from .mind import Brain, Mind
from .rollout import imagine, try_plan

_TRIALS_TO_TELL_APART = 3
# The standing plan's head start, in standard errors of a typical trial. The best of many
# noisy rivals is partly lucky.
_HEAD_START = 0.05
_FOR_WINNING_NOW = 0.05  # or it would dawdle in a game that is won either way
_FOR_FINALS = 0.75  # of a race's work
_FEWEST_FINALISTS, _WORK_FOR_A_FINALIST = 4, 160  # twice as many take four times the work


@compiled
def _sort(mind: Mind, racing: int) -> None:
    head_start = _HEAD_START * math.sqrt(mind.trials)
    mind.totals[0] += head_start
    for place in range(1, racing):
        candidate, slot = mind.ranking[place], place
        while slot and mind.totals[mind.ranking[slot - 1]] < mind.totals[candidate]:
            mind.ranking[slot] = mind.ranking[slot - 1]
            slot -= 1
        mind.ranking[slot] = candidate
    mind.totals[0] -= head_start


@compiled
def _drop_repeats(mind: Mind) -> int:
    """Plans that have come to exactly the same in every world are one plan."""
    racing = 0
    for candidate in range(mind.count):
        is_new = True
        for place in range(racing):
            total = mind.totals[mind.ranking[place]]
            is_new &= total != mind.totals[candidate] or total == 0
        if is_new:
            mind.ranking[racing] = candidate
            racing += 1
    return racing


@compiled
def _halvings(racing: int, finalists: int) -> int:
    halvings = 0
    while racing > finalists:
        racing, halvings = (racing + 1) // 2, halvings + 1
    return halvings


@compiled
def _heat(brain: Brain, board: Layout, racing: int, replies: int, work: int) -> None:
    mind: Mind = brain.minds[0]
    me, due = mind.seen.turn, mind.spent + work
    while mind.spent < due or mind.trials < _TRIALS_TO_TELL_APART:
        imagine(brain, board)
        mind.trials += 1
        for place in range(racing):
            mind.spent += try_plan(brain, board, mind.ranking[place], replies)
            has_won = mind.trial.phase == OVER and mind.trial.turn == me
            mind.totals[mind.ranking[place]] += mind.outlook[me] + _FOR_WINNING_NOW * has_won


@compiled
def race(brain: Brain, board: Layout, work: int) -> int:
    """The best candidate. The first is the standing plan. Only finalists meet the replies."""
    mind: Mind = brain.minds[0]
    racing, replies, due, mind.trials = mind.count, 0, 0, 0
    finalists = max(_FEWEST_FINALISTS, int(math.sqrt(work / _WORK_FOR_A_FINALIST)))
    for candidate in range(racing):
        mind.ranking[candidate], mind.totals[candidate] = candidate, 0.0
    while racing > 1:
        if due and racing <= finalists and replies < mind.replies:
            replies, mind.trials = mind.replies, 0
            due = max(1, int(_FOR_FINALS * work) // _halvings(racing, 1))
            for candidate in range(mind.count):
                mind.totals[candidate] = 0.0
        _heat(brain, board, racing, replies, due)
        if due:
            _sort(mind, racing)
            racing = (racing + 1) // 2
        else:
            racing = _drop_repeats(mind)
            share, left = (1 - _FOR_FINALS, finalists) if mind.replies else (1.0, 1)
            due = max(1, int(share * work) // max(1, _halvings(racing, left)))
    return int(mind.ranking[0])
