"""One game between bots."""

import warnings
from collections.abc import Sequence

from ..bots._base import Bot, checked_bots
from ..engine.board import WORLD, Board
from ..engine.game import Game
from ..engine.inputs import shown, whole
from ..engine.rules import Rules


def play(
    bots: Sequence[Bot],
    rules: Rules | None = None,
    seed: int | None = None,
    max_rounds: int = 200,
    *,
    board: Board | None = None,
    game: Game | None = None,
) -> Game:
    """Play a game with one bot a seat, and return it. Its winner is None if it was cut short.

    Given `game`, play on from a copy of it, with new dice if there is a `seed`.
    Play stops when round `max_rounds` of the game has ended.
    """
    bots = checked_bots(bots)
    max_rounds = whole(max_rounds, "max_rounds", 1)
    if game is None:
        game = Game(len(bots), rules or Rules(), seed, board or WORLD)
    else:
        game = continued(game, rules, board, seed)
        if len(bots) != game.seats:
            raise ValueError(f"This game has {game.seats} seats, but there are {len(bots)} bots")
        if game.round > max_rounds and game.winner is None:
            warnings.warn(
                f"Nothing was played: round {game.round} is past max_rounds", stacklevel=2
            )
    for seat, bot in enumerate(bots):
        bot.start(game.view(seat), game._bot_seed(seat))
    while game.winner is None and game.round <= max_rounds:
        seat = game.to_move
        try:
            game.play(bots[seat].act(game.view(seat)))
        except Exception as error:
            error.add_note(f"{type(bots[seat]).__name__} was playing: {game._summary()}")
            raise
    return game


def continued(game: Game, rules: Rules | None, board: Board | None, seed: int | None) -> Game:
    """A copy of a game to play on, if the other arguments do not contradict it."""
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, such as Game.load(path), not {shown(game)}")
    if rules not in (None, game.rules) or board not in (None, game.board):
        raise ValueError("A game keeps its own rules and board: pass either game= or those")
    return game.copy(seed)
