"""What a goal or a round limit adds to a seat's score. The network learns to correct it."""

from ....engine.core.bitsets import size
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, side_land, surroundings
from ....engine.core.layout import BoardData, State
from ..objectives import garrisons_lacking, winning_land
from ..routes import price_of

_FOR_THE_GOAL = 1.0
_FOR_MOVING_FIRST = 0.5  # of that, when the goal is within a turn's reach
_A_DETOUR = 2.5  # armies, for a territory that borders neither the seat nor the rest of its goal
_FOR_A_LEAD = 30.0  # of all the land or armies, in the last round


@compiled
def goal_score(state: State, board: BoardData, seat: int, force: float, wait: float) -> float:
    """`force` is what the seat can strike with, once it has waited for so many turns."""
    wanted = winning_land(state, board, seat)
    beside = surroundings(board.near, state.held[seat])
    remote = wanted & ~surroundings(board.near, beside & wanted)
    price = price_of(state, board, wanted) + garrisons_lacking(state, seat, size(wanted))
    price += _A_DETOUR * min(size(remote), 3)
    edge = (force - price) / (force + price)
    return _FOR_THE_GOAL * (edge + _FOR_MOVING_FIRST * max(0.0, edge) / (1 + wait))


@compiled
def lead_score(state: State, board: BoardData, seat: int) -> float:
    """A lead counts for more as the last round nears."""
    land = side_land(state, seat)
    if state.scores_armies:
        share = armies_in(state, land) / armies_in(state, board.playable)
    else:
        share = size(land) / size(board.playable)
    rounds_left = state.round_limit - state.round_number
    return _FOR_A_LEAD * share / ((1 + rounds_left) * (1 + rounds_left))
