"""Playing without dice: each battle ends as it does in the median."""

from bisect import bisect_left
from itertools import accumulate

from ..engine.actions import Action, Attack, Blitz
from ..engine.game import Game, game_of, state_of
from ..engine.outcomes import HUGE, Outcome
from .base import Bot

_LEAST_ODDS_TO_FOLLOW = 0.25


def _outcomes(game: Game, action: Action) -> dict[Outcome, float]:
    """The attacker's best first. There are none for a huge battle, or for any other action."""
    if not isinstance(action, Attack | Blitz):
        return {}
    if max(game.armies.get(action.source, 0), game.armies.get(action.target, 0)) > HUGE:
        return {}
    return dict(sorted(game.outcomes(action).items(), key=lambda each: each[0][1] - each[0][0]))


def _spread(chances: dict[Outcome, float], count: int) -> list[Outcome]:
    ends, totals = list(chances), list(accumulate(chances.values()))
    shares = ((number + 0.5) / count for number in range(count if ends else 0))
    return [ends[bisect_left(totals, share * totals[-1])] for share in shares]


def even_outcomes(game: Game, action: Action, count: int) -> list[Outcome]:
    """So many that are equally likely, from the attacker's best to its worst."""
    return _spread(_outcomes(game, action), count)


def play_at_median(game: Game, action: Action) -> None:
    game.play(action, *even_outcomes(game, action, 1))


def play_as_planned(game: Game, action: Action) -> bool:
    """A battle is won, with its median losses. For a long shot, it plays nothing and is False."""
    wins = {end: chance for end, chance in _outcomes(game, action).items() if not end[1]}
    if isinstance(action, Blitz) and sum(wins.values()) < _LEAST_ODDS_TO_FOLLOW:
        return False
    game.play(action, *_spread(wins, 1))
    return True


def without_defenders(game: Game) -> Game:
    """The same position with no history, in which nobody is asked for defense dice."""
    return game_of(state_of(game).with_defenders([False] * game.seats))


def finish_turn(game: Game, seat: int, bot: Bot, seed: int = 0) -> Game:
    """Let a bot play whatever is left of a seat's turn, with median dice."""
    bot.start(game.view(seat), seed)
    while game.turn == seat and game.phase != "over":
        play_at_median(game, bot.act(game.view(seat)))
    return game
