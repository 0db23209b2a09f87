"""What kind of player each rival is, as far as the position shows it."""

import math

from ...engine.core.bitsets import members
from ...engine.core.compiler import compiled
from ...engine.core.layout import ATTACK, FORTIFY, OCCUPY, REINFORCE, BoardData
from .network.tables import GREEDY_PLAYER, LIKE_GREEDY, SEARCH_PLAYER, UNKNOWN_PLAYER
from .network.value import evaluate, output
from .search_state import SearchMemory, SearchState

_SURE_ENOUGH = 0.8


@compiled
def recognize_players(memory: SearchMemory, board: BoardData, is_playing: bool) -> None:
    """A seat that attacks whatever it outnumbers leaves a trail, which the network has learned.

    Only a search that `is_playing` takes its own seat for a search's. A hint may be a person's.
    """
    search: SearchState = memory.searches[0]
    state, work, network = search.observed, search.evaluation, memory.networks[0]
    if state.phase == OCCUPY:  # the network cannot read an empty territory
        return
    for seat in range(state.seats):
        is_own = is_playing and seat == search.viewer
        work.players[seat] = SEARCH_PLAYER if is_own else UNKNOWN_PLAYER
        search.like_greedy[seat] = 0.0
    if state.fog or state.phase not in (REINFORCE, ATTACK, FORTIFY):
        return
    evaluate(state, board, network, work, search.viewer)
    for seat in members(state.standing):
        if work.players[seat] == UNKNOWN_PLAYER:
            search.like_greedy[seat] = 1 / (1 + math.exp(-output(network, work, seat, LIKE_GREEDY)))
            if search.like_greedy[seat] > _SURE_ENOUGH:
                work.players[seat] = GREEDY_PLAYER
