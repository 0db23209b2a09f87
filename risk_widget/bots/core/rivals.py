"""What kind of player each rival is, as far as the position shows it."""

import math

from ...engine.core.bitsets import members
from ...engine.core.compiler import compiled
from ...engine.core.layout import ATTACK, FORTIFY, OCCUPY, REINFORCE, BoardData
from .network.tables import GREEDY_PLAYER, LIKE_GREEDY, POLICY_PLAYER, SEARCH_PLAYER, UNKNOWN_PLAYER
from .network.value import evaluate, output
from .search_state import SearchMemory, SearchState

_SURE_ENOUGH = 0.8


@compiled
def recognize_players(memory: SearchMemory, board: BoardData, is_playing: bool) -> None:
    """A seat that attacks whatever it outnumbers leaves a trail, which the network has learned.

    Any other is taken for a search. If the network were left to guess, a plan could gain by making
    the rivals look weak. Unless it `is_playing`, the viewer's seat may be Greedy's too.
    """
    search: SearchState = memory.searches[0]
    state, work, network = search.observed, search.evaluation, memory.networks[0]
    if state.phase == OCCUPY and work.players[search.viewer] != UNKNOWN_PLAYER:
        return  # the network cannot read an empty territory, so the last answer stands
    can_read = not state.fog and state.phase in (REINFORCE, ATTACK, FORTIFY)
    for seat in range(state.seats):
        work.players[seat], search.like_greedy[seat] = UNKNOWN_PLAYER, 0.0
    if can_read:
        evaluate(state, board, network, work, search.viewer)
    for seat in members(state.standing):
        work.players[seat] = SEARCH_PLAYER
        if can_read and not (is_playing and seat == search.viewer):
            search.like_greedy[seat] = 1 / (1 + math.exp(-output(network, work, seat, LIKE_GREEDY)))
            if search.like_greedy[seat] > _SURE_ENOUGH:
                work.players[seat] = GREEDY_PLAYER
            elif search.expects_policy:
                work.players[seat] = POLICY_PLAYER
