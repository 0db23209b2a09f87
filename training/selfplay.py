"""Games between rollout policies, each with its own weights, and between searches."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

import risk_widget as rw
from risk_widget.bots.core.entry_points import DECIDE, run_search
from risk_widget.bots.core.goals import choose_plan
from risk_widget.bots.core.plan import TurnPlan
from risk_widget.bots.core.policy_weights import policy_for
from risk_widget.bots.core.turn import play_turn
from risk_widget.bots.core.value import FEATURES, Evaluation, describe
from risk_widget.bots.effort import new_memory
from risk_widget.bots.weights import Weights
from risk_widget.engine.core.layout import MAX_SEATS, NARROW, NONE, OVER, record_dtype
from risk_widget.engine.core.play import apply, resolve_chance
from risk_widget.engine.core.sight import conceal
from risk_widget.engine.game import state_of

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
    states = np.empty(count, NARROW.state_dtype)
    for number in range(count):
        rules, seats = RULES[draw.integers(len(RULES))], int(draw.choice(SEATS))
        states[number] = state_of(rw.Game(seats, rules, int(draw.integers(2**62)))).core[0]
    return states


def with_new_dice(openings: Array, count: int, draw: np.random.Generator) -> Array:
    states: Array = openings[draw.integers(len(openings), size=count)]
    for stream in ("dice_stream", "deck_stream"):
        states[stream] = draw.integers(1, 2**32, (count, 4))
    return states


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _play(states: Any, boards: Any, players: Any, turn: Any, notes: Any) -> int:
    (evaluations, features, games), kept = notes, 0
    for game in range(len(states)):
        state, work = states[game], evaluations[0]
        while state.phase != OVER and state.round_number <= MAX_ROUNDS:
            if kept < len(games):
                work.features[:] = 0
                describe(state, boards[0], work)
                features[kept], games[kept] = work.features, game
                kept += 1
            turn(state, boards, game, *players)
    return kept


@numba.njit  # type: ignore[untyped-decorator]
def _policy_turn(state: Any, boards: Any, game: int, policies: Any, plans: Any) -> None:
    policy = policy_for(state, policies[game, state.turn])
    choose_plan(state, boards[0], policy, plans[0])
    play_turn(state, boards[0], policy, plans[0], 0)


@numba.njit  # type: ignore[untyped-decorator]
def _searched_turn(state: Any, boards: Any, game: int, efforts: Any, memory: Any) -> None:
    search, seat = memory.searches[0], state.turn
    search.work, search.replies, search.is_careless, search.network = efforts[game]
    while state.turn == seat and state.phase != OVER:
        search.viewer, search.observed = seat, state
        conceal(search.observed, boards[0], seat)
        apply(state, boards[0], run_search(boards, memory, int(np.int64(DECIDE)), game))
        while state.awaits:
            resolve_chance(state, boards[0], NONE)


def _on_threads(
    states: Array, players: Callable[[slice], object], turn: object, most_positions: int
) -> Played:
    def play_part(first: int, last: int) -> tuple[Array, Array]:
        room, part = most_positions // THREADS, slice(first, last)
        features, games = np.empty((room, MAX_SEATS, FEATURES), np.float32), np.empty(room, int)
        notes = np.zeros(1, record_dtype(Evaluation, NARROW)), features, games
        kept = _play(states[part], state_of(rw.Game()).data, players(part), turn, notes)
        return features[:kept], games[:kept] + first

    bounds = np.linspace(0, len(states), THREADS + 1).astype(int)
    with ThreadPoolExecutor(THREADS) as threads:
        features, games = zip(*threads.map(play_part, bounds[:-1], bounds[1:]), strict=True)
    winners = np.where(states["phase"] == OVER, states["turn"], -1)
    return winners, np.concatenate(features), np.concatenate(games)


def play(states: Array, policies: Array, most_positions: int = 0) -> Played:
    """Games of the rollout policy, given `policies[game, seat]`."""
    return _on_threads(
        states,
        lambda part: (policies[part], np.zeros(1, record_dtype(TurnPlan, NARROW))),
        _policy_turn,
        most_positions,
    )


def play_searched(states: Array, efforts: Array, weights: Weights, most_positions: int) -> Played:
    """Games in which every seat searches with `efforts[game]`."""
    return _on_threads(
        states,
        lambda part: (efforts[part], new_memory(NARROW, weights)),
        _searched_turn,
        most_positions,
    )
