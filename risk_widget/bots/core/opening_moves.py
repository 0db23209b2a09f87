"""Claiming territories and picking a capital, which every built-in bot but `Random` does alike."""

from ...engine.core.bitsets import lowest, members, size
from ...engine.core.compiler import compiled
from ...engine.core.land import armies_in, side_land, surroundings
from ...engine.core.layout import MISSIONS, NEUTRAL, NOBODY, NONE, BoardData, State
from ...engine.core.missions import named_land

_FOR_A_MISSION, _TO_BLOCK, _FOR_A_NEIGHBOR = 0.5, 0.6, 0.03


@compiled
def _continent_appeal(state: State, board: BoardData, continent: int) -> float:
    """Its bonus for each entrance, as far as the seat could come to hold it or must deny it."""
    land, friendly = board.land[continent], side_land(state, state.turn)
    worth = board.bonus[continent] / (board.entrances[continent] + 0.3 * size(land))
    taken = land & ~state.held[NOBODY]
    ours, theirs = size(land & state.held[state.turn]), size(taken & ~state.held[state.turn])
    appeal = worth * (1 + 2 * ours) / (1 + 2 * ours + 3 * theirs) * (1 + ours / size(land))
    if taken and size(land & ~taken) == 1:
        rival = state.owner[lowest(taken)]
        if rival != NEUTRAL and not taken & (friendly | ~state.held[rival]):
            appeal += _TO_BLOCK * board.bonus[continent]
    return appeal


@compiled
def best_claim(state: State, board: BoardData) -> int:
    me, best, best_score = state.turn, NONE, 0.0
    wanted = named_land(board, state.missions, me) if state.goal == MISSIONS else 0
    for territory in members(state.held[NOBODY] & board.playable):
        score = _FOR_A_NEIGHBOR * size(board.near[territory] & state.held[me])
        score += _FOR_A_MISSION * (wanted & board.bit[territory] != 0)
        for continent in members(board.home[territory]):
            score += _continent_appeal(state, board, continent)
        if best == NONE or score > best_score:
            best, best_score = territory, score
    return best


@compiled
def best_capital(state: State, board: BoardData) -> int:
    """Among the side's own armies, and with few ways in."""
    friendly, best, best_score = side_land(state, state.turn), NONE, 0.0
    for territory in members(state.held[state.turn]):
        beside = board.behind[territory]
        around = surroundings(board.behind, beside)
        score = state.armies[territory] + 0.4 * armies_in(state, around & friendly)
        score -= 0.3 * armies_in(state, beside & ~friendly) + 0.5 * size(beside)
        if best == NONE or score > best_score:
            best, best_score = territory, score
    return best
