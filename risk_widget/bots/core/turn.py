"""Playing a whole turn by a plan, on the real rules."""

from ...engine.core.compiler import compiled
from ...engine.core.layout import NONE, OVER, Layout, State
from ...engine.core.referee import apply, resolve_chance
from .instinct import planned_move
from .plan import Plan
from .style import Style

_ROLLS_A_MOVE = 16  # that take as long


@compiled
def play_turn(state: State, board: Layout, style: Style, plan: Plan) -> int:
    """Returns the work done, counted in moves. No seat may be one that chooses its dice."""
    seat, made, rolls = state.turn, 0, 0
    while state.turn == seat and state.phase != OVER:
        apply(state, board, planned_move(state, board, style, plan))
        made += 1
        while state.awaits:
            resolve_chance(state, board, NONE)
            rolls += 1
    return made + rolls // _ROLLS_A_MOVE
