"""What an episode pays its seats."""

from typing import Any

from ....engine.core.bitsets import members, size
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, income, same_side, side_land
from ....engine.core.layout import NEUTRAL, OVER, BoardData, State
from .episode_state import EpisodeState, has_won, is_done


@compiled
def _potential(state: State, board: BoardData, seat: int) -> float:
    """The mean of a side's shares of the seats' land, armies and income. It ends as 1 or 0."""
    if state.phase == OVER:
        return 1.0 if has_won(state, seat) else 0.0
    ours = everyones = 0
    for other in members(state.standing):
        earned = income(state, board, other)
        ours, everyones = ours + earned * same_side(state, seat, other), everyones + earned
    land, all_land = side_land(state, seat), board.playable & ~state.held[NEUTRAL]
    armies = armies_in(state, land) / max(armies_in(state, all_land), 1)
    return (size(land) / size(all_land) + armies + ours / max(everyones, 1)) / 3


@compiled
def pay(state: State, board: BoardData, episode: EpisodeState, rewards: Any) -> None:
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
            rewards[seat] += 1.0 if has_won(state, seat) else -1 / (state.sides - 1)
            episode.paid |= 1 << seat
