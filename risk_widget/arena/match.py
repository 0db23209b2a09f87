"""One game between bots."""

import copy
import warnings
from collections.abc import Sequence

from ..bots.base import Bot, BotLike, answer, checked_bots, name_of
from ..bots.kinds import chooses_defense, is_built_in
from ..engine.board import WORLD, Board
from ..engine.game import Game, continued, state_of
from ..engine.handovers import distinct_names
from ..engine.public_state import summary
from ..engine.rules import Rules
from ..inputs import whole


def play(
    bots: Sequence[BotLike],
    rules: Rules | None = None,
    seed: int | None = None,
    max_rounds: int = 200,
    *,
    board: Board | str | None = None,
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
        game = Game(len(bots), rules or Rules(), seed, WORLD if board is None else board, defenders)
    else:
        game = continued(game, rules, board, seed)
        if len(bots) != game.seats:
            raise ValueError(f"This game has {game.seats} seats, but there are {len(bots)} bots")
        if game.round > max_rounds and game.winner is None:
            warnings.warn(
                f"Nothing was played: round {game.round} is past max_rounds", stacklevel=2
            )
    state = state_of(game)
    state.names, state.handovers = distinct_names([name_of(bot) for bot in seated]), ()
    _play_out(game, seated, max_rounds)
    return game


def _play_out(game: Game, bots: Sequence[Bot], max_rounds: int) -> None:
    for seat, bot in enumerate(bots):
        bot.start(game.view(seat), state_of(game).bot_seed(seat))
    while game.winner is None and game.round <= max_rounds:
        seat = game.to_move
        try:
            game.play(answer(bots[seat], game.view(seat)))
        except Exception as error:
            error.add_note(f"{name_of(bots[seat])} was playing: {summary(game)}")
            raise
