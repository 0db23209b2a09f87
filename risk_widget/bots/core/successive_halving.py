"""Finding the best of some plans by successive halving, with all tried in the same samples."""

import math

from ...engine.core.compiler import compiled
from ...engine.core.layout import FORTIFY, BoardData
from .rollout import determinize, try_plan
from .search_state import SearchMemory, SearchState

_TRIALS_TO_TELL_APART = 3
_BRIEF = 800  # of work, below which a search can afford only one of those
_BEFORE_REPLIES = 0.5  # of the work, times the weight of the position before them
# The standing plan's head start, in standard errors of a typical trial. The best of many
# noisy rivals is partly lucky.
_HEAD_START = 0.025
_FOR_ITS_STYLE = 0.01  # the chance to win that a bot gives up to follow its own plan
_FOR_WINNING_NOW = 0.05  # or it would dawdle in a game that is won either way

# A plan is dropped early once it is unlikely to be better than the leader by enough to matter.
# With more work, a search waits for more standard errors, and a smaller gain matters to it.
_ERRORS_BY_LOG_OF_WORK = 0.21
_GAIN_BY_ROOT_OF_WORK = 2.0
_UNSEEN_GAP = 0.33  # trials that have agreed so far may yet be followed by one that is far out


@compiled
def _is_exact(search: SearchState, replies: int) -> bool:
    """Whether one trial tells all, since no dice are left to roll and no land is hidden."""
    return search.observed.phase == FORTIFY and not replies and not search.observed.fog


@compiled
def _score(search: SearchState, candidate: int) -> float:
    """Its total over the trials, with the standing plan's head start."""
    score: float = search.totals[candidate]
    if candidate == 0 and not _is_exact(search, search.replies):
        score += _HEAD_START * math.sqrt(search.trials)
    if candidate == 0 and search.style:
        score += _FOR_ITS_STYLE * search.trials
    return score


@compiled
def _sort(search: SearchState, remaining: int) -> None:
    for place in range(1, remaining):
        candidate, slot = search.ranking[place], place
        while slot and _score(search, search.ranking[slot - 1]) < _score(search, candidate):
            search.ranking[slot] = search.ranking[slot - 1]
            slot -= 1
        search.ranking[slot] = candidate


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
def _drop_beaten(search: SearchState, remaining: int, work: int) -> int:
    """From a sorted ranking. Returns how many are left."""
    errors = _ERRORS_BY_LOG_OF_WORK * math.log(work)
    to_beat = _score(search, search.ranking[0])
    to_beat += search.trials * _GAIN_BY_ROOT_OF_WORK / math.sqrt(work)
    left, of_leader = (
        1,
        search.squared_gaps[search.ranking[0]],
    )  # which may have only just got ahead
    for place in range(1, remaining):
        candidate = search.ranking[place]
        error = math.sqrt(max(search.squared_gaps[candidate], of_leader) + _UNSEEN_GAP**2)
        if _score(search, candidate) + errors * error > to_beat:
            search.ranking[left] = candidate
            left += 1
    return left


@compiled
def _run_trial(memory: SearchMemory, board: BoardData, remaining: int, replies: int) -> None:
    """Of each plan that is left, in one new sample."""
    search: SearchState = memory.searches[0]
    determinize(memory, board)
    search.trials += 1
    leaders_value = 0.0
    for place in range(remaining):
        candidate = search.ranking[place]
        search.spent += try_plan(memory, board, candidate, replies, replies > 0)
        value, bonus = search.value[search.observed.turn], _FOR_WINNING_NOW * search.has_won
        if replies:
            value += (1 - search.reply_weight) * search.without_replies[candidate]
            bonus *= search.reply_weight
        value += bonus
        if place == 0:
            leaders_value = value
        search.totals[candidate] += value
        search.squared_gaps[candidate] += (value - leaders_value) ** 2


@compiled
def _clear(search: SearchState) -> None:
    search.trials = 0
    for candidate in range(search.count):
        search.totals[candidate] = search.squared_gaps[candidate] = 0.0


@compiled
def _first_look(memory: SearchMemory, board: BoardData) -> int:
    """Try every plan without replies. Returns how many different ones there are."""
    search: SearchState = memory.searches[0]
    _clear(search)
    for candidate in range(search.count):
        search.ranking[candidate] = candidate
    for _ in range(1 if _is_exact(search, 0) or search.work < _BRIEF else _TRIALS_TO_TELL_APART):
        _run_trial(memory, board, search.count, 0)
    return _drop_repeats(search)


@compiled
def _settle_own_turns(memory: SearchMemory, board: BoardData, remaining: int, work: int) -> None:
    """This part of a plan's value is cheaper to sample alone than in every trial with replies."""
    search: SearchState = memory.searches[0]
    limit = search.spent + work
    while remaining > 1 and search.spent < limit and not _is_exact(search, 0):
        _run_trial(memory, board, remaining, 0)
    for place in range(remaining):
        candidate = search.ranking[place]
        search.without_replies[candidate] = search.totals[candidate] / search.trials
    _clear(search)


@compiled
def _halvings(remaining: int) -> int:
    halvings = 0
    while remaining > 1:
        remaining, halvings = (remaining + 1) // 2, halvings + 1
    return halvings


@compiled
def successive_halving(memory: SearchMemory, board: BoardData, work: int) -> int:
    """The best candidate. The first is the standing plan. A clear choice leaves work unspent."""
    search: SearchState = memory.searches[0]
    if search.count < 2:
        return 0
    remaining = half = _first_look(memory, board)
    end = search.spent + work
    if search.replies:
        share = _BEFORE_REPLIES * (1 - search.reply_weight)
        _settle_own_turns(memory, board, remaining, int(share * work))
    while remaining > 1:
        limit = search.spent + max(1, (end - search.spent) // _halvings(half))
        half = (half + 1) // 2
        while remaining > half and search.spent < limit and not _is_exact(search, search.replies):
            _run_trial(memory, board, remaining, search.replies)
            if search.replies:
                _sort(search, remaining)
                remaining = _drop_beaten(search, remaining, work)
        _sort(search, remaining)
        remaining = min(remaining, half)
    return int(search.ranking[0])
