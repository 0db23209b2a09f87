"""Games between rollout policies on the world map, each seat with weights of its own."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

import risk_widget as rw
from risk_widget.bots.core.goals import choose_plan
from risk_widget.bots.core.plan import TurnPlan
from risk_widget.bots.core.policy_weights import policy_for
from risk_widget.bots.core.turn import play_turn
from risk_widget.engine.core.layout import NARROW, OVER, record_dtype
from risk_widget.engine.game import state_of

Array = NDArray[Any]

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
def _play(states: Any, policies: Any, boards: Any, plans: Any) -> None:
    for game in range(len(states)):
        state = states[game]
        while state.phase != OVER and state.round_number <= MAX_ROUNDS:
            policy = policy_for(state, policies[game, state.turn])
            choose_plan(state, boards[0], policy, plans[0])
            play_turn(state, boards[0], policy, plans[0], 0, False)


def winners(states: Array, policies: Array) -> Array:
    """Each game's winner or -1, given `policies[game, seat]`."""
    world = state_of(rw.Game()).data

    def play(states: Array, policies: Array) -> None:
        _play(states, policies, world, np.zeros(1, record_dtype(TurnPlan, NARROW)))

    with ThreadPoolExecutor(THREADS) as threads:
        list(threads.map(play, np.array_split(states, THREADS), np.array_split(policies, THREADS)))
    return np.where(states["phase"] == OVER, states["turn"], -1)
