"""What kind of player each rival is, as far as the position shows it."""

import math

from ...engine.core.bitsets import members
from ...engine.core.compiler import compiled
from ...engine.core.layout import ATTACK, FORTIFY, OCCUPY, REINFORCE, BoardData
from .network.tables import GREEDY_PLAYER, LIKE_GREEDY, LIKE_POLICY, SEARCH_PLAYER, UNKNOWN_PLAYER
from .network.value import evaluate, output
from .search_state import SearchMemory, SearchState

_SURE_ENOUGH = 0.8


@compiled
def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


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
