"""Games between quick players, each with its own weights, and between searches."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

import risk_widget as rw
from risk_widget.bots.core.entry_points import DECIDE, consult
from risk_widget.bots.core.goals import choose_plan
from risk_widget.bots.core.plan import PLAN_DTYPE
from risk_widget.bots.core.playout import hide_secrets
from risk_widget.bots.core.policy_weights import style_for
from risk_widget.bots.core.turn import play_turn
from risk_widget.bots.core.value import APPRAISAL_DTYPE, FEATURES, describe
from risk_widget.bots.effort import new_brain
from risk_widget.bots.weights import Weights
from risk_widget.engine.core.layout import MAX_SEATS, NONE, OVER, STATE_DTYPE
from risk_widget.engine.core.play import apply, resolve_chance

Array = NDArray[Any]
# Each game's winner or -1, and the features and the game of each turn's start.
Played = tuple[Array, Array, Array]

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
def _play(states: Any, boards: Any, players: Any, turn: Any, notes: Any) -> int:
    (appraisals, features, games), kept = notes, 0
    for game in range(len(states)):
        state, work = states[game], appraisals[0]
        while state.phase != OVER and state.round_number <= MAX_ROUNDS:
            if kept < len(games):
                work.features[:] = 0
                describe(state, boards[0], work)
                features[kept], games[kept] = work.features, game
                kept += 1
            turn(state, boards, game, *players)
    return kept


@numba.njit  # type: ignore[untyped-decorator]
def _quick_turn(state: Any, boards: Any, game: int, styles: Any, plans: Any) -> None:
    style = style_for(state, styles[game, state.turn])
    choose_plan(state, boards[0], style, plans[0])
    play_turn(state, boards[0], style, plans[0], 0)


@numba.njit  # type: ignore[untyped-decorator]
def _searched_turn(state: Any, boards: Any, game: int, efforts: Any, brain: Any) -> None:
    mind, seat = brain.minds[0], state.turn
    mind.work, mind.replies, mind.is_careless, mind.network = efforts[game]
    while state.turn == seat and state.phase != OVER:
        mind.viewer, mind.seen = seat, state
        hide_secrets(mind.seen)
        apply(state, boards[0], consult(boards, brain, int(np.int64(DECIDE)), game))
        while state.awaits:
            resolve_chance(state, boards[0], NONE)


def _on_threads(
    states: Array, players: Callable[[slice], object], turn: object, most_positions: int
) -> Played:
    def play_part(first: int, last: int) -> tuple[Array, Array]:
        room, part = most_positions // THREADS, slice(first, last)
        features, games = np.empty((room, MAX_SEATS, FEATURES), np.float32), np.empty(room, int)
        notes = np.zeros(1, APPRAISAL_DTYPE), features, games
        kept = _play(states[part], rw.WORLD._layout, players(part), turn, notes)
        return features[:kept], games[:kept] + first

    bounds = np.linspace(0, len(states), THREADS + 1).astype(int)
    with ThreadPoolExecutor(THREADS) as threads:
        features, games = zip(*threads.map(play_part, bounds[:-1], bounds[1:]), strict=True)
    winners = np.where(states["phase"] == OVER, states["turn"], -1)
    return winners, np.concatenate(features), np.concatenate(games)


def play(states: Array, styles: Array, most_positions: int = 0) -> Played:
    """Quick players' games, given `styles[game, seat]`."""
    return _on_threads(
        states, lambda part: (styles[part], np.zeros(1, PLAN_DTYPE)), _quick_turn, most_positions
    )


def search(states: Array, efforts: Array, weights: Weights, most_positions: int) -> Played:
    """Games in which every seat searches with `efforts[game]`."""
    return _on_threads(
        states, lambda part: (efforts[part], new_brain(weights)), _searched_turn, most_positions
    )
