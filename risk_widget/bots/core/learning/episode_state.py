"""What the core keeps of an episode, and what it tells each seat of how that stands."""

from typing import Annotated, Any

import numpy as np

from ....engine.core.bitsets import members, size
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, income, same_side
from ....engine.core.layout import MAX_SEATS, NONE, OVER, BoardData, State, record_dtype

# The columns of a seat's facts
SEAT, ROUND, TERRITORIES, ARMIES, INCOME, CARDS, WINNER, HAS_WON, WAS_REFUSED, IS_DONE = range(10)
FACTS = IS_DONE + 1


class EpisodeState:
    agents: int  # the seats, one bit each, that the caller plays
    policies: int  # and those of batched policies
    shaping: float
    keeps_moves: int
    is_new: int  # until the caller has been shown it
    refusals: int  # of illegal actions in a row
    paid: int  # the seats that have had their win or their loss
    potential: Annotated[Any, np.float64, MAX_SEATS]


EPISODE_DTYPE = record_dtype(EpisodeState)


@compiled
def has_won(state: State, seat: int) -> bool:
    return state.phase == OVER and same_side(state, seat, state.turn)


@compiled
def is_done(state: State, seat: int) -> bool:
    """Whether the game is over, or a seat's whole side is out."""
    for other in members(0 if state.phase == OVER else state.standing):
        if same_side(state, seat, other):
            return False
    return True


@compiled
def write_facts(state: State, board: BoardData, episode: EpisodeState, facts: Any) -> None:
    for seat in members(episode.agents):
        facts[seat, SEAT], facts[seat, ROUND] = seat, state.round_number
        facts[seat, TERRITORIES] = size(state.held[seat])
        facts[seat, ARMIES] = armies_in(state, state.held[seat])
        facts[seat, INCOME] = income(state, board, seat)
        facts[seat, CARDS] = state.hand_size[seat]
        facts[seat, WINNER] = state.turn if state.phase == OVER else NONE
        facts[seat, HAS_WON] = has_won(state, seat)
        facts[seat, WAS_REFUSED] = episode.refusals > 0
        facts[seat, IS_DONE] = is_done(state, seat)
