"""Whether each seat plays as a search does or by rules of thumb, judged from the opening.

A lead is worth far more among rules of thumb, which do not turn on the leader. One position says
little about who plays, and a later one with a clear leader misleads, so the opening's are pooled.
"""

from contextlib import suppress
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..engine.core.layout import MAX_SEATS
from ..engine.game import Game, View, state_of
from ..engine.observation import SPECTATOR
from ..engine.public_state import setting_of
from ..engine.rewinding import TurnStart, earlier_turns
from ..engine.setting import Setting
from .core.entry_points import RECOGNIZE, run_search
from .effort import Effort, new_memory, set_position
from .search import require_numba

# Each seat's chance of playing by rules of thumb. When empty, every seat is taken for a search.
LikePolicy = tuple[float, ...]

OPENING = range(2, 7)  # in rounds
# Chosen for calibration, as docs/search.md describes
_LEANING = 0.4  # in log odds, so that 0 lies midway between tables of the two kinds
_FOR_THE_TABLE = 2.0  # the weight of all the seats' mean, beside a seat's own
_TABLES = 8  # whose openings are kept, since a table asks again after every move


@lru_cache(maxsize=_TABLES * len(OPENING) * MAX_SEATS)
def _evidence(setting: Setting, start: TurnStart, misses: tuple[int, ...]) -> NDArray[np.float64]:
    """Each seat's log odds of not searching, or 0 if it is out. `misses` explain neutral land."""
    names, rules = setting.board.territories, setting.rules
    game = Game.from_position(
        dict(zip(names, start.owner, strict=True)),
        dict(zip(names, start.armies, strict=True)),
        setting.seats,
        start.seat,
        hands=dict(enumerate(start.hand_sizes)),
        sets_traded=start.sets_traded,
        rules=rules,
        seed=0,
        board=setting.board,
        round=start.round,
        frozen=setting.frozen_names if rules.blizzards else None,
        misses=misses,
    )
    memory = new_memory(setting.layout)
    set_position(memory, state_of(game).observe(SPECTATOR).known_state(), SPECTATOR, Effort(0, 0))
    run_search(setting.data, memory, RECOGNIZE, 0)
    log_odds = memory.searches["policy_log_odds"][0, : setting.seats]
    return np.where(np.isin(range(setting.seats), game.standing), log_odds + _LEANING, 0.0)


def like_policy(view: View) -> LikePolicy:
    require_numba("Analysis")
    evidence = []
    for start in earlier_turns(view, OPENING):
        with suppress(ValueError):  # a game can grow past the limits of `from_position`
            evidence.append(_evidence(setting_of(view), start, view.misses))
    if not evidence:
        return ()
    own = np.sum(evidence, 0) / (len(evidence) + view.seats)  # a short opening counts for less
    return tuple((1 / (1 + np.exp(-own - _FOR_THE_TABLE * own.mean()))).tolist())
