"""Finding the best of some plans by successive halving, with all tried in the same samples."""

import math

from ...engine.core.compiler import compiled
from ...engine.core.layout import FORTIFY, BoardData
from .rollout import determinize, try_plan
from .search_state import SearchMemory, SearchState

_TRIALS_TO_TELL_APART = 3
_BRIEF = 800  # of work, below which a search can afford only one of those
# The standing plan's head start, in standard errors of a typical trial. The best of many
# noisy rivals is partly lucky.
_HEAD_START = 0.02
_FOR_ITS_STYLE = 0.01  # the chance to win that a bot gives up to follow its own plan
_FOR_WINNING_NOW = 0.05  # or it would dawdle in a game that is won either way
_FOR_FINALS = 0.75  # of the work
_FEWEST_FINALISTS, _WORK_A_PAIR_OF_FINALISTS = 4, 160


@compiled
def _sort(search: SearchState, remaining: int, is_exact: bool) -> None:
    head_start = 0.0 if is_exact else _HEAD_START * math.sqrt(search.trials)
    if search.style:
        head_start += _FOR_ITS_STYLE * search.trials
    search.totals[0] += head_start
    for place in range(1, remaining):
        candidate, slot = search.ranking[place], place
        while slot and search.totals[search.ranking[slot - 1]] < search.totals[candidate]:
            search.ranking[slot] = search.ranking[slot - 1]
            slot -= 1
        search.ranking[slot] = candidate
    search.totals[0] -= head_start


@compiled
def _drop_repeats(search: SearchState) -> int:
    """Plans that have come to exactly the same in every sample are one plan.

    Not so if they have all lost or all won: one may still be the surer.
    """
    remaining = 0
    for candidate in range(search.count):
        is_new = True
        for place in range(remaining):
            total = search.totals[search.ranking[place]]
            is_new &= total != search.totals[candidate] or not 0 < total < search.trials
        if is_new:
            search.ranking[remaining] = candidate
            remaining += 1
    return remaining


@compiled
def _halvings(remaining: int, finalists: int) -> int:
    halvings = 0
    while remaining > finalists:
        remaining, halvings = (remaining + 1) // 2, halvings + 1
    return halvings


@compiled
def _is_exact(search: SearchState, replies: int) -> bool:
    """Whether one trial tells all, since no dice are left to roll and no land is hidden."""
    return search.observed.phase == FORTIFY and not replies and not search.observed.fog


@compiled
def _run_trials(
    memory: SearchMemory, board: BoardData, remaining: int, replies: int, work: int
) -> None:
    search: SearchState = memory.searches[0]
    me, limit = search.observed.turn, search.spent + work
    fewest = 1 if _is_exact(search, replies) or search.work < _BRIEF else _TRIALS_TO_TELL_APART
    while search.spent < limit or search.trials < fewest:
        determinize(memory, board)
        search.trials += 1
        for place in range(remaining):
            search.spent += try_plan(memory, board, search.ranking[place], replies)
            search.totals[search.ranking[place]] += (
                search.value[me] + _FOR_WINNING_NOW * search.has_won
            )


@compiled
def _clear(search: SearchState) -> None:
    search.trials = 0
    for candidate in range(search.count):
        search.totals[candidate] = 0.0


@compiled
def successive_halving(memory: SearchMemory, board: BoardData, work: int) -> int:
    """The best candidate. The first is the standing plan. Only finalists meet the replies."""
    search: SearchState = memory.searches[0]
    if search.count < 2:
        return 0
    _clear(search)
    for candidate in range(search.count):
        search.ranking[candidate] = candidate
    _run_trials(memory, board, search.count, 0, 0)
    remaining, finalists, share = _drop_repeats(search), 1, 1.0
    if search.replies:
        finalists = max(_FEWEST_FINALISTS, int(math.sqrt(work / _WORK_A_PAIR_OF_FINALISTS)))
        share = 1 - _FOR_FINALS
    for replies, left, budget in ((0, finalists, share), (search.replies, 1, 1 - share)):
        halvings = _halvings(remaining, left)
        for _ in range(halvings):
            if not _is_exact(search, replies):
                each = max(1, int(budget * work) // halvings)
                _run_trials(memory, board, remaining, replies, each)
            _sort(search, remaining, _is_exact(search, replies))
            remaining = (remaining + 1) // 2
        _clear(search)
    return int(search.ranking[0])
