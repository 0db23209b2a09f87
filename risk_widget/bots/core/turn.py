"""Playing a whole turn by a plan, on the real rules."""

from ...engine.core.compiler import compiled
from ...engine.core.layout import NONE, OVER, BoardData, State, Stream
from ...engine.core.moves import BLITZ
from ...engine.core.play import apply, resolve_chance
from ...engine.core.streams import LOW_32_BITS
from .greedy import greedy_move
from .plan import TurnPlan
from .policy_weights import PolicyWeights
from .rollout_policy import planned_move

_ROLLS_A_MOVE = 16  # that take as long


@compiled
def _seed(stream: Stream, key: int) -> None:
    for word in range(4):
        key = ((key ^ key >> 15) & LOW_32_BITS) * 0x2C1B3C6D + word & LOW_32_BITS
        key = (key ^ key >> 12) * 0x297A2D39 & LOW_32_BITS
        stream[word] = key ^ key >> 15 | 1


@compiled
def play_turn(
    state: State,
    board: BoardData,
    policy: PolicyWeights,
    plan: TurnPlan,
    chance_seed: int,
    is_greedy: bool,
) -> int:
    """Returns the work done, counted in moves. No seat may be one that chooses its dice.

    Unless it is 0, `chance_seed` settles the card and each battle's dice, whatever came before.
    With `is_greedy`, Greedy plays it in place of the plan.
    """
    seat, made, rolls = state.turn, 0, 0
    if chance_seed:
        _seed(state.deck_stream, chance_seed)
    while state.turn == seat and state.phase != OVER:
        move = greedy_move(state, board) if is_greedy else planned_move(state, board, policy, plan)
        if chance_seed and move[0] == BLITZ:
            _seed(state.dice_stream, chance_seed + len(state.owner) * move[1] + move[2])
        apply(state, board, move)
        made += 1
        while state.awaits:
            resolve_chance(state, board, NONE)
            rolls += 1
    return made + rolls // _ROLLS_A_MOVE
