"""The position from which nothing can ever happen again."""

from .core.cards import holds_set
from .core.land import income
from .game import Game


def is_stalemate(game: Game) -> bool:
    """Whether no seat has an army to spare, an income or a set, so that all can only pass."""
    if game.rules.min_reinforcements or game.phase not in ("attack", "fortify") or game.conquered:
        return False
    if any(armies > 1 and game.owner[name] >= 0 for name, armies in game.armies.items()):
        return False
    state, board = game._state[0], game.board._layout[0]
    return not any(
        income(state, board, seat) or holds_set(state, board, seat) for seat in range(game.seats)
    )
