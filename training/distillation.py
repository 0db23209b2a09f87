"""Distilling the network's judgment into the rollout policy, for the turns of seats that search.

The evolution strategy that tunes the policy by whole games moves these weights toward the turns
that the network values most, at a table where every seat searches.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numba
import numpy as np

from risk_widget.bots.core.goals import choose_plan
from risk_widget.bots.core.network.tables import SEARCH_PLAYER
from risk_widget.bots.core.network.value import evaluate
from risk_widget.bots.core.policy_weights import DUEL, policy_for
from risk_widget.bots.core.rollout_policy import PATIENT_ROUNDS
from risk_widget.bots.core.turn import play_turn
from risk_widget.bots.effort import Effort, new_memory
from risk_widget.engine.core.cards import gather_deck
from risk_widget.engine.core.layout import NARROW, OVER, WORLD

from .policy_games import Array
from .positions import Positions, merged
from .selfplay import play_table, training_weights
from .tuning import SCALE, as_policies, as_weights, climb, evidence

EFFORT = Effort(1500, 0)  # of the games that give the positions
CHANGES_A_STEP, TURNS_A_CHANGE = 1500, 20
SPREAD = 0.4  # of the changes that are tried
VARIANTS, VARIANTS_SPREAD = 24, 0.5  # a search is harder to foresee than any one policy
_SEEDS_A_TURN = NARROW.territories**2  # one for each possible battle


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _add_values(states: Any, boards: Any, turns: Any, memory: Any, seed: int, values: Any) -> None:
    """Row n of `turns` is played by policy n, and each entry is a state and a board."""
    search = memory.searches[0]
    for row in range(len(turns)):
        for start, table in turns[row]:
            search.trial, seed = states[start], seed + _SEEDS_A_TURN
            state, board, mover = search.trial, boards[table], states[start].turn
            gather_deck(state, board)
            policy = policy_for(state, memory.policies[row])
            choose_plan(state, board, policy, search.plan)
            play_turn(state, board, policy, search.plan, seed, False)
            if state.phase == OVER:
                values[row] += 1
            else:
                evaluate(state, board, memory.networks[0], search.evaluation, mover)
                values[row] += search.evaluation.chances[mover]


class Turns:
    """Starts of turns in games for the whole world, and what policies make of them."""

    def __init__(self, played: Positions, networks: Array) -> None:
        self._boards, self._weights = played.boards, training_weights(networks)
        states = self._states = np.zeros(len(played.states), NARROW.state_dtype)
        states.view(np.int64).reshape(len(states), -1)[:, : played.states.shape[1]] = played.states
        is_plain = (states["goal"] == WORLD) & (states["round_limit"] == 0)
        rows = np.flatnonzero(is_plain & (states["round_number"] <= PATIENT_ROUNDS))
        self.all = np.column_stack([rows, played.notes["board"][rows]])

    def values(self, turns: Array, seed: int, weights: Array) -> Array:
        """The mover's mean chance after each row of turns, played by that row of weights."""
        memory = new_memory(NARROW, self._weights._replace(policies=as_policies(weights)))
        memory.searches["evaluation"]["players"] = SEARCH_PLAYER
        values = np.zeros(len(weights))
        _add_values(self._states, self._boards, turns, memory, seed, values)
        return np.asarray(values / turns.shape[1])


def played_turns(games: int, networks: Array, seed: int, jobs: int) -> Turns:
    weights, seeds = training_weights(networks), np.random.SeedSequence(seed).spawn(games)
    with ThreadPoolExecutor(jobs) as threads:
        played = threads.map(lambda each: play_table(each, 1, EFFORT, weights), seeds)
        (narrow,) = merged(table for table in played if table.layout is NARROW)
    return Turns(narrow, networks)


def distilled(turns: Turns, tuned: Array, steps: int, seed: int) -> Array:
    """From a row of policies. Returns the row that it ends with, and then some variants of that."""
    draw, start = np.random.default_rng(seed), as_weights(tuned)

    def evidence_at(weights: Array) -> Array:
        """Each change and its opposite meet the same turns and dice."""
        changes = draw.standard_normal((CHANGES_A_STEP, *weights.shape))
        changes[:, DUEL] = 0  # with two sides left, there is no leader to turn on
        met = draw.choice(turns.all, (CHANGES_A_STEP, TURNS_A_CHANGE))
        values = partial(turns.values, met, int(draw.integers(1, 2**31)))
        with ThreadPoolExecutor(2) as threads:
            up, down = threads.map(
                values, (weights + s * SPREAD * SCALE * changes for s in (1, -1))
            )
        return evidence(up - down, changes)

    weights = climb(start, steps, evidence_at)
    variants = weights + VARIANTS_SPREAD * SCALE * draw.standard_normal((VARIANTS, *weights.shape))
    return as_policies(np.concatenate([weights[None], variants]))
