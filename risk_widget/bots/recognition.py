"""Whether each seat plays as a search does or by rules of thumb, judged from the opening.

A lead is worth far more among rules of thumb, which do not turn on the leader. Fortifying moves
tell the two apart best, because no dice come between the choice and its result.
"""

from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..engine.core.layout import MAX_SEATS
from ..engine.game import Game, View, state_of
from ..engine.observation import SPECTATOR
from ..engine.public_state import setting_of
from ..engine.rewinding import FortifyChoice, fortify_choices
from ..engine.setting import Setting
from ..engine.translate import move_of
from .core.entry_points import GRADE, run_search
from .effort import new_memory, set_position
from .search import LEVELS, require_numba

# Each seat's chance of playing by rules of thumb. When empty, every seat is taken for a search.
LikePolicy = tuple[float, ...]
Floats = NDArray[np.float64]

RECOGNITION = files(__package__) / "recognition.json"
OPENING = range(1, 11)  # in rounds

# The evidence has a row for each seat. Its columns are how far the seat's fortifying moves fell
# short, how many of those there were, and the network's log odds from the position alone.
_SHORTFALL, _CHOICES, _LOG_ODDS = _COLUMNS = range(3)
_CLEAR_LOSS = 0.02  # of the mover's chance, at which a move's shortfall counts for a half
_SHORT_OPENING = 4  # in turns. Evidence from fewer counts for less.
_PRIOR_ODDS = 2  # that a seat does not search. In the games that set the weights, they were even.
_TABLES = 8  # whose openings are kept, since a table asks again after every move


def _game_at(setting: Setting, choice: FortifyChoice, misses: tuple[int, ...]) -> Game:
    """`misses` explain neutral land."""
    names, rules = setting.board.territories, setting.rules
    return Game.from_position(
        dict(zip(names, choice.owner, strict=True)),
        dict(zip(names, choice.armies, strict=True)),
        setting.seats,
        choice.seat,
        "fortify",
        hands=dict(enumerate(choice.hand_sizes)),
        sets_traded=choice.sets_traded,
        conquered=choice.conquered,
        rules=rules,
        seed=0,
        board=setting.board,
        round=choice.round,
        frozen=setting.frozen_names if rules.blizzards else None,
        misses=misses,
    )


@lru_cache(maxsize=_TABLES * len(OPENING) * MAX_SEATS)
def _evidence_of(setting: Setting, choice: FortifyChoice, misses: tuple[int, ...]) -> Floats:
    """How far one move fell short of the best, and how the network reads each seat's position."""
    game, memory = _game_at(setting, choice, misses), new_memory(setting.layout)
    set_position(memory, state_of(game).observe(SPECTATOR).known_state(), SPECTATOR, LEVELS["hard"])
    memory.candidates["first"][0] = move_of(choice.played, setting.numbering)
    run_search(setting.data, memory, GRADE, 0)
    search, standing = memory.searches[0], list(game.standing)
    evidence = np.zeros((setting.seats, len(_COLUMNS)))
    evidence[standing, _LOG_ODDS] = search["policy_log_odds"][standing] / setting.seats
    chances = search["totals"][: search["count"]]
    if chances.max() > chances.min():
        loss = chances.max() - chances[0]
        evidence[choice.seat, _SHORTFALL] = loss / (loss + _CLEAR_LOSS * chances[0])
        evidence[choice.seat, _CHOICES] = 1
    return evidence


def evidence_by_turn(view: View) -> list[Floats]:
    """The earliest first."""
    require_numba("Analysis")
    evidence = []
    for choice in fortify_choices(view, OPENING):
        with suppress(ValueError):  # a game can grow past the limits of `from_position`
            evidence.append(_evidence_of(setting_of(view), choice, view.misses))
    return evidence[::-1]


def policy_log_odds(evidence: Floats, weights: Floats) -> Floats:
    """From a sum of turns' evidence. Each column has a weight, and the whole table has the last."""
    own = evidence @ weights[:-1] / np.sqrt(evidence[..., _CHOICES] + _SHORT_OPENING)
    return np.asarray(own + weights[-1] * own.mean(-1, keepdims=True))


@cache
def _trained_weights() -> Floats:
    return np.array(msgspec.json.decode(RECOGNITION.read_bytes()))


def like_policy(view: View) -> LikePolicy:
    if not (evidence := evidence_by_turn(view)):
        return ()
    log_odds = policy_log_odds(np.sum(evidence, 0), _trained_weights())
    return tuple((_PRIOR_ODDS / (_PRIOR_ODDS + np.exp(-log_odds))).tolist())
