"""What an episode pays its seats, and what it tells them."""

from typing import Annotated, Any

import numpy as np

from ....engine.core.bitsets import members, size
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, income, same_side, side_land
from ....engine.core.layout import MAX_SEATS, NEUTRAL, NONE, OVER, BoardData, State, record_dtype

# The columns of a seat's facts
SEAT, ROUND, TERRITORIES, ARMIES, INCOME, CARDS, WINNER, HAS_WON, WAS_REFUSED, IS_DONE = range(10)
FACTS = IS_DONE + 1


class Episode:
    agents: int  # the seats, one bit each, that the caller plays
    policies: int  # and those of batched policies
    shaping: float
    keeps_moves: int
    is_new: int  # until the caller has been shown it
    refusals: int  # of illegal actions in a row
    paid: int  # the seats that have had their win or their loss
    potential: Annotated[Any, np.float64, MAX_SEATS]


EPISODE_DTYPE = record_dtype(Episode)


@compiled
def _has_won(state: State, seat: int) -> bool:
    return state.phase == OVER and same_side(state, seat, state.turn)


@compiled
def is_done(state: State, seat: int) -> bool:
    """Whether the game is over, or a seat's whole side is out."""
    for other in members(0 if state.phase == OVER else state.standing):
        if same_side(state, seat, other):
            return False
    return True


@compiled
def _potential(state: State, board: BoardData, seat: int) -> float:
    """The mean of a side's shares of the seats' land, armies and income. It ends as 1 or 0."""
    if state.phase == OVER:
        return 1.0 if _has_won(state, seat) else 0.0
    ours = everyones = 0
    for other in members(state.standing):
        earned = income(state, board, other)
        ours, everyones = ours + earned * same_side(state, seat, other), everyones + earned
    land, all_land = side_land(state, seat), board.playable & ~state.held[NEUTRAL]
    armies = armies_in(state, land) / max(armies_in(state, all_land), 1)
    return (size(land) / size(all_land) + armies + ours / max(everyones, 1)) / 3


@compiled
def pay(state: State, board: BoardData, episode: Episode, rewards: Any) -> None:
    """A new episode pays nothing, even if the bots have already ended it."""
    for seat in range(state.seats):
        rewards[seat] = 0.0
    for seat in members(episode.agents):
        potential = _potential(state, board, seat) if episode.shaping else 0.0
        gain, episode.potential[seat] = potential - episode.potential[seat], potential
        if episode.is_new:
            continue
        rewards[seat] = episode.shaping * gain
        if is_done(state, seat) and not episode.paid >> seat & 1:
            rewards[seat] += 1.0 if _has_won(state, seat) else -1 / (state.sides - 1)
            episode.paid |= 1 << seat


@compiled
def write_facts(state: State, board: BoardData, episode: Episode, facts: Any) -> None:
    for seat in members(episode.agents):
        facts[seat, SEAT], facts[seat, ROUND] = seat, state.round_number
        facts[seat, TERRITORIES] = size(state.held[seat])
        facts[seat, ARMIES] = armies_in(state, state.held[seat])
        facts[seat, INCOME] = income(state, board, seat)
        facts[seat, CARDS] = state.hand_size[seat]
        facts[seat, WINNER] = state.turn if state.phase == OVER else NONE
        facts[seat, HAS_WON] = _has_won(state, seat)
        facts[seat, WAS_REFUSED] = episode.refusals > 0
        facts[seat, IS_DONE] = is_done(state, seat)
