"""Finding the best of some plans by successive halving, with all tried in the same worlds."""

import math

from ...engine.core.compiler import compiled
from ...engine.core.layout import OVER, Layout
from .mind import Brain, Mind
from .rollout import imagine, try_plan

_TRIALS_TO_TELL_APART = 3
# The standing plan's head start, in standard errors of a typical trial. The best of many
# noisy rivals is partly lucky.
_HEAD_START = 0.06
_FOR_WINNING_NOW = 0.05  # or it would dawdle in a game that is won either way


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
def race(brain: Brain, board: Layout, work: int) -> int:
    """The best candidate. The first is the standing plan."""
    mind: Mind = brain.minds[0]
    racing, mind.trials, due = mind.count, 0, 0
    for candidate in range(racing):
        mind.ranking[candidate], mind.totals[candidate] = candidate, 0.0
    while racing > 1:
        spent = 0
        while spent < due or mind.trials < _TRIALS_TO_TELL_APART:
            imagine(brain, board)
            mind.trials += 1
            for place in range(racing):
                chance, cost = try_plan(brain, board, mind.ranking[place])
                has_won = chance > 0 and mind.trial.phase == OVER
                mind.totals[mind.ranking[place]] += chance + _FOR_WINNING_NOW * has_won
                spent += cost
        mind.spent += spent
        if due:
            _sort(mind, racing)
            racing = (racing + 1) // 2
        else:
            racing = _drop_repeats(mind)
            due = max(1, work // max(1, math.ceil(math.log2(racing))))
    return int(mind.ranking[0])
