"""What kind of player each rival is, as far as the position shows it, and how trials play it."""

import math

from ...engine.core.bitsets import members
from ...engine.core.compiler import compiled
from ...engine.core.land import same_side
from ...engine.core.layout import ATTACK, FORTIFY, OCCUPY, REINFORCE, SETUP, WORLD, BoardData, State
from ...engine.core.streams import below
from .network.tables import (
    GREEDY_PLAYER,
    LIKE_GREEDY,
    LIKE_POLICY,
    POLICY_PLAYER,
    SEARCH_PLAYER,
    UNKNOWN_PLAYER,
)
from .network.value import evaluate, output
from .rollout_policy import PATIENT_ROUNDS
from .search_state import SearchMemory, SearchState

_SURE_ENOUGH = 0.8
# A trial foresees the replies of rules of thumb well, and those of searches poorly.
_REPLY_WEIGHT_OF_SEARCHES, _REPLY_WEIGHT_OF_POLICIES = 0.4, 0.85
_REPLY_WEIGHT_ELSEWHERE = 0.7
_PARTS = 100  # of a chance


@compiled
def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


@compiled
def _suits_distilled(state: State) -> bool:
    """Whether it is a turn like those that were distilled. A later one has to force an end."""
    if state.phase == SETUP or state.round_number > PATIENT_ROUNDS:
        return False
    return state.goal == WORLD and not state.round_limit and not state.fog


@compiled
def _reply_weight(search: SearchState) -> float:
    state, work = search.observed, search.evaluation
    if not _suits_distilled(state):
        return _REPLY_WEIGHT_ELSEWHERE
    rivals, policies = 0, 0.0
    for seat in members(state.standing):
        if not same_side(state, seat, state.turn):
            rivals += 1
            policies += 1.0 if work.players[seat] == GREEDY_PLAYER else work.like_policy[seat]
    more = _REPLY_WEIGHT_OF_POLICIES - _REPLY_WEIGHT_OF_SEARCHES
    return _REPLY_WEIGHT_OF_SEARCHES + more * policies / max(1, rivals)


@compiled
def recognize_players(memory: SearchMemory, board: BoardData, is_playing: bool) -> None:
    """Greedy, a rule of thumb and a search each leave a trail, which the network has learned.

    That is settled before any plan is tried, or a plan could gain by making the rivals look weak.
    If it `is_playing`, the viewer's seat is known to be a search.
    """
    search: SearchState = memory.searches[0]
    state, work, network = search.observed, search.evaluation, memory.networks[0]
    has_last_answer = work.players[search.viewer] != UNKNOWN_PLAYER and not search.is_told
    if state.phase == OCCUPY and has_last_answer:
        return  # the network cannot read an empty territory
    can_read = not state.fog and state.phase in (REINFORCE, ATTACK, FORTIFY)
    for seat in range(state.seats):
        work.players[seat] = UNKNOWN_PLAYER
        search.like_greedy[seat] = work.like_policy[seat] = 0.0
    if can_read:
        evaluate(state, board, network, work, search.viewer)
    for seat in members(state.standing):
        work.players[seat] = SEARCH_PLAYER
        if is_playing and seat == search.viewer:
            continue
        if can_read:
            search.like_greedy[seat] = _chance(output(network, work, seat, LIKE_GREEDY))
            search.policy_log_odds[seat] = output(network, work, seat, LIKE_POLICY)
        if search.like_greedy[seat] > _SURE_ENOUGH:
            work.players[seat] = GREEDY_PLAYER
        elif search.is_told:
            work.like_policy[seat] = search.told_like_policy[seat]
        elif can_read:
            work.like_policy[seat] = _chance(search.policy_log_odds[seat])
    search.reply_weight = _reply_weight(search)


@compiled
def own_kind(search: SearchState) -> int:
    """The kind of player by whose weights the seat to move is played."""
    return SEARCH_PLAYER if search.work and _suits_distilled(search.observed) else POLICY_PLAYER


@compiled
def _happens(search: SearchState, chance: float) -> bool:
    return below(search.stream, _PARTS) < _PARTS * chance - 0.5


@compiled
def draw_player(memory: SearchMemory, seat: int) -> None:
    """For the present sample. Each kind is drawn as often as the seat is likely to be of it."""
    search: SearchState = memory.searches[0]
    if seat == search.sample.turn:
        player, variant = own_kind(search), search.style
    elif _happens(search, search.like_greedy[seat]):
        player, variant = GREEDY_PLAYER, 0
    elif not _suits_distilled(search.observed) or _happens(
        search, search.evaluation.like_policy[seat]
    ):
        player, variant = POLICY_PLAYER, below(search.stream, len(memory.policies))
    else:
        player, variant = SEARCH_PLAYER, below(search.stream, len(memory.distilled))
    search.players[seat], search.variants[seat] = player, variant
