"""Games between quick players, each with its own weights."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

import risk_widget as rw
from risk_widget.bots.core.aims import choose_plan
from risk_widget.bots.core.plan import PLAN_DTYPE
from risk_widget.bots.core.style import style_for
from risk_widget.bots.core.turn import play_turn
from risk_widget.bots.core.value import APPRAISAL_DTYPE, FEATURES, describe
from risk_widget.engine.core.layout import MAX_SEATS, OVER, STATE_DTYPE

Array = NDArray[Any]

MAX_ROUNDS = 80
THREADS = 2
SEATS = (2, 3, 4, 4, 4, 4, 5, 6)
_CLASSIC, _FIXED, _CLUB = rw.Rules(), rw.Rules(cards="fixed"), rw.Rules.club()
RULES = (_CLASSIC, _CLASSIC, _CLASSIC, _FIXED, _FIXED, _CLUB, _CLUB, rw.Rules.club(cards="fixed"))


def deals(count: int, draw: np.random.Generator) -> Array:
    """Openings at a mix of tables."""
    states = np.empty(count, STATE_DTYPE)
    for number in range(count):
        rules, seats = RULES[draw.integers(len(RULES))], int(draw.choice(SEATS))
        states[number] = rw.Game(seats, rules, int(draw.integers(2**62)))._state[0]
    return states


def with_new_dice(openings: Array, count: int, draw: np.random.Generator) -> Array:
    states: Array = openings[draw.integers(len(openings), size=count)]
    for stream in ("dice_stream", "deck_stream"):
        states[stream] = draw.integers(1, 2**32, (count, 4))
    return states


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _play(states: Any, boards: Any, styles: Any, scratch: Any, features: Any, games: Any) -> int:
    board, plan, work, kept = boards[0], scratch[0][0], scratch[1][0], 0
    for game in range(len(states)):
        state = states[game]
        while state.phase != OVER and state.round_number <= MAX_ROUNDS:
            if kept < len(games):
                work.features[:] = 0
                describe(state, board, work)
                features[kept], games[kept] = work.features, game
                kept += 1
            style = style_for(state, styles[game, state.turn])
            choose_plan(state, board, style, plan)
            play_turn(state, board, style, plan)
    return kept


def play(states: Array, styles: Array, most_positions: int = 0) -> tuple[Array, Array, Array]:
    """Play games out, given `styles[game, seat]`.

    Returns each game's winner or -1, and the features and the game of each turn's start.
    """

    def play_part(first: int, last: int) -> tuple[Array, Array]:
        room = most_positions // THREADS
        features, games = np.empty((room, MAX_SEATS, FEATURES), np.float32), np.empty(room, int)
        scratch = np.zeros(1, PLAN_DTYPE), np.zeros(1, APPRAISAL_DTYPE)
        part = slice(first, last)
        kept = _play(states[part], rw.WORLD._layout, styles[part], scratch, features, games)
        return features[:kept], games[:kept] + first

    bounds = np.linspace(0, len(states), THREADS + 1).astype(int)
    with ThreadPoolExecutor(THREADS) as threads:
        features, games = zip(*threads.map(play_part, bounds[:-1], bounds[1:]), strict=True)
    winners = np.where(states["phase"] == OVER, states["turn"], -1)
    return winners, np.concatenate(features), np.concatenate(games)
