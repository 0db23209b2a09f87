"""Finding the best of some plans by successive halving, with all tried in the same worlds."""

import math

from ...engine.core.compiler import compiled
from ...engine.core.layout import Layout
from .rollout import imagine, try_plan
from .search_state import Brain, Mind

_TRIALS_TO_TELL_APART = 3
# The standing plan's head start, in standard errors of a typical trial. The best of many
# noisy rivals is partly lucky.
_HEAD_START = 0.05
_FOR_WINNING_NOW = 0.05  # or it would dawdle in a game that is won either way
_FOR_FINALS = 0.75  # of a race's work
_FEWEST_FINALISTS, _WORK_A_PAIR_OF_FINALISTS = 4, 160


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
    """Plans that have come to exactly the same in every world are one plan.

    Not so if they have all lost or all won: one may still be the surer.
    """
    racing = 0
    for candidate in range(mind.count):
        is_new = True
        for place in range(racing):
            total = mind.totals[mind.ranking[place]]
            is_new &= total != mind.totals[candidate] or not 0 < total < mind.trials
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
    me, limit = mind.seen.turn, mind.spent + work
    while mind.spent < limit or mind.trials < _TRIALS_TO_TELL_APART:
        imagine(brain, board)
        mind.trials += 1
        for place in range(racing):
            mind.spent += try_plan(brain, board, mind.ranking[place], replies)
            mind.totals[mind.ranking[place]] += mind.outlook[me] + _FOR_WINNING_NOW * mind.has_won


@compiled
def _clear(mind: Mind) -> None:
    mind.trials = 0
    for candidate in range(mind.count):
        mind.totals[candidate] = 0.0


@compiled
def race(brain: Brain, board: Layout, work: int) -> int:
    """The best candidate. The first is the standing plan. Only finalists meet the replies."""
    mind: Mind = brain.minds[0]
    if mind.count < 2:
        return 0
    _clear(mind)
    for candidate in range(mind.count):
        mind.ranking[candidate] = candidate
    _heat(brain, board, mind.count, 0, 0)
    racing, finalists, share = _drop_repeats(mind), 1, 1.0
    if mind.replies:
        finalists = max(_FEWEST_FINALISTS, int(math.sqrt(work / _WORK_A_PAIR_OF_FINALISTS)))
        share = 1 - _FOR_FINALS
    for replies, left, budget in ((0, finalists, share), (mind.replies, 1, 1 - share)):
        halvings = _halvings(racing, left)
        for _ in range(halvings):
            _heat(brain, board, racing, replies, max(1, int(budget * work) // halvings))
            _sort(mind, racing)
            racing = (racing + 1) // 2
        _clear(mind)
    return int(mind.ranking[0])
