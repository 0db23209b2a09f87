"""Following a plan as if each of its battles were won with its median losses."""

from ..engine.actions import Action, Blitz
from ..engine.game import Game
from ..engine.outcomes import MOST_ARMIES, Outcome

_LEAST_ODDS_TO_FOLLOW = 0.25


def play_as_planned(game: Game, action: Action) -> bool:
    """Returns False, and plays nothing, for a long shot."""
    outcome = _median_win(game, action) if isinstance(action, Blitz) else None
    if isinstance(action, Blitz) and not outcome:
        return False
    game.play(action, outcome)
    return True


def _median_win(game: Game, blitz: Blitz) -> Outcome | None:
    if max(game.armies[blitz.source], game.armies[blitz.target]) > MOST_ARMIES:
        return None
    wins = [(end, chance) for end, chance in game.outcomes(blitz).items() if not end[1]]
    odds = left = sum(chance for _, chance in wins)
    for end, chance in wins if odds >= _LEAST_ODDS_TO_FOLLOW else ():
        if (left := left - chance) <= odds / 2:
            return end
    return None
