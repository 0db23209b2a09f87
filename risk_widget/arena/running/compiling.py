"""Compiling ahead, so that it does not count as a bot's thinking."""

from functools import lru_cache

from ...bots.compiling import compile_bots, load_rules
from ...bots.simple import Greedy
from ...engine.board import Board
from ...engine.game import Game
from ...odds.cached import small_battles
from ...odds.dice import STANDARD


@lru_cache(maxsize=8)
def compile_for_views(board: Board) -> None:
    load_rules(board)
    small_battles(STANDARD)
    view = (game := Game(2, seed=0, board=board)).view(game.to_move)
    view.attacks()
    Greedy().act(view)


@lru_cache(maxsize=8)
def compile_for_any_bot(board: Board) -> None:
    """Also the built-in bots, which a bot with a time limit may call on."""
    compile_for_views(board)
    compile_bots(board)
