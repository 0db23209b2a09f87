"""One game between bots."""

import copy
import warnings
from collections.abc import Sequence

from ..bots.base import Bot, BotLike, checked_bots, name_of
from ..bots.kinds import chooses_defense, is_built_in
from ..engine.board import WORLD, Board
from ..engine.game import Game
from ..engine.rules import Rules
from ..inputs import MAX_NAME_LENGTH, shown, whole


def play(
    bots: Sequence[BotLike],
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
    # A built-in bot keeps little but its seed, so one instance may be given several seats.
    seated = [copy.copy(bot) if is_built_in(bot) else bot for bot in checked_bots(bots)]
    max_rounds = whole(max_rounds, "max_rounds", 1)
    if game is None:
        defenders = [seat for seat, bot in enumerate(seated) if chooses_defense(bot)]
        game = Game(len(bots), rules or Rules(), seed, board or WORLD, defenders)
    else:
        game = continued(game, rules, board, seed)
        if len(bots) != game.seats:
            raise ValueError(f"This game has {game.seats} seats, but there are {len(bots)} bots")
        if game.round > max_rounds and game.winner is None:
            warnings.warn(
                f"Nothing was played: round {game.round} is past max_rounds", stacklevel=2
            )
    game._names, game._handovers = seat_names([name_of(bot) for bot in seated]), ()
    _play_out(game, seated, max_rounds)
    return game


def _play_out(game: Game, bots: Sequence[Bot], max_rounds: int) -> None:
    for seat, bot in enumerate(bots):
        bot.start(game.view(seat), game._bot_seed(seat))
    while game.winner is None and game.round <= max_rounds:
        seat = game.to_move
        try:
            game.play(bots[seat].act(game.view(seat)))
        except Exception as error:
            error.add_note(f"{name_of(bots[seat])} was playing: {game._summary()}")
            raise


def seat_names(lineup: Sequence[str]) -> tuple[str, ...]:
    """A bot that has several seats is told apart by the seat's number."""
    return tuple(
        name if lineup.count(name) == 1 else f"{name[: MAX_NAME_LENGTH - 2]} {seat}"
        for seat, name in enumerate(lineup)
    )


def continued(game: Game, rules: Rules | None, board: Board | None, seed: int | None) -> Game:
    """A copy of a game to play on, if the other arguments do not contradict it."""
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, such as Game.load(path), not {shown(game)}")
    if rules not in (None, game.rules) or board not in (None, game.board):
        raise ValueError("A game keeps its own rules and board: pass either game= or those")
    return game.copy(seed)
