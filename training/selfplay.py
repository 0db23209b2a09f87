"""Playing games, and keeping the position at the start of each turn."""

from functools import cache
from typing import Any

import numba
import numpy as np

import risk_widget as rw
from risk_widget.bots.core.decide import ALWAYS
from risk_widget.bots.core.entry_points import DECIDE, run_search
from risk_widget.bots.core.greedy import greedy_move
from risk_widget.bots.core.network.tables import GREEDY_PLAYER, SEARCH_PLAYER
from risk_widget.bots.effort import Effort, new_memory
from risk_widget.bots.weights import NETWORK_DTYPE, POLICIES, Weights, policies_in
from risk_widget.engine.core.compiler import address_of, by_address
from risk_widget.engine.core.land import armies_in
from risk_widget.engine.core.layout import (
    CAPITAL,
    CLAIM,
    MAX_SEATS,
    NONE,
    OVER,
    SETUP,
    BoardData,
    Layout,
    record_dtype,
)
from risk_widget.engine.core.play import apply, resolve_chance
from risk_widget.engine.core.sight import conceal
from risk_widget.engine.game import state_of

from .policy_games import Array
from .positions import NOTES, Positions, copy_into, kept_words
from .tables import random_players, random_table

# Stand-offs cost much and teach little, so most are stopped early and left to the estimate.
SHORT_GAME, LONG_GAME, PLAYED_LONG = 28, 70, 0.15  # in rounds
MOST_ARMIES = 0.6  # on the board, for each territory and each of those rounds
CARELESS = 0.15  # of the rollout policies
VARIED = 0.75  # of them, which play by a variant of the tuned one
_run_search = by_address(run_search)

_SEAT = np.dtype([(name, np.int64) for name in ("player", *Effort._fields)])


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _play(states: Any, boards: Any, seats: Any, bots: Any, words: Any, kept: Any) -> int:
    (memory, address, seed, last_round), state, board = bots, states[0], boards[0]
    search, count, turn = memory.searches[0], 0, NONE
    while state.phase != OVER and state.round_number <= last_round:
        if state.turn != turn and state.phase not in (CLAIM, SETUP, CAPITAL):
            copy_into(kept[count], words)
            count, turn = count + 1, state.turn
            if armies_in(state, board.playable) > MOST_ARMIES * last_round * board.territories:
                break
        seat = seats[state.to_move]
        if seat.player == GREEDY_PLAYER:
            move = greedy_move(state, board)
        else:
            search.work, search.replies = seat.work, seat.replies
            search.carelessness, search.style = seat.carelessness, seat.style
            search.viewer, search.observed = state.to_move, state
            conceal(search.observed, board, search.viewer)
            move = _run_search(address, (boards, memory, np.int64(DECIDE), seed))
        apply(state, board, move)
        while state.awaits:
            resolve_chance(state, board, NONE)
    return count


def training_weights(networks: Array) -> Weights:
    """The distilled policy is made from the network, so its own training cannot have it."""
    tuned = policies_in(POLICIES)
    return Weights(tuned, tuned, networks)


@cache
def _address(layout: Layout) -> int:
    """It needs no trained weights, so that training can begin with none."""
    memory = new_memory(layout, training_weights(np.zeros(1, NETWORK_DTYPE)))
    return address_of(run_search, (np.zeros(1, record_dtype(BoardData, layout)), memory, DECIDE, 0))


def _seats(players: list[int], effort: Effort, styles: int, draw: np.random.Generator) -> Array:
    seats = np.zeros(MAX_SEATS, _SEAT)
    for seat, player in enumerate(players):
        carelessness = ALWAYS * (draw.random() < CARELESS)
        style = int(draw.integers(styles)) * (draw.random() < VARIED)
        policy = Effort(0, 0, carelessness, style)
        seats[seat] = (player, *(effort if player == SEARCH_PLAYER else policy))
    return seats


def play_table(seed: Any, games: int, effort: Effort, weights: Weights) -> Positions:
    """Games on one random board, under one set of rules. With no work, nobody searches."""
    draw = np.random.default_rng(seed)
    board, rules, count = random_table(draw)
    states, notes = [], []
    for _ in range(games):
        deal = int(draw.integers(2**32))
        game = state_of(rw.Game(count, rules, deal, board))
        layout, core = game.numbering.layout, game.core[0]
        players = random_players(count, effort.work > 0, draw)
        seats = _seats(players, effort, len(weights.policies), draw)
        last_round = LONG_GAME if draw.random() < PLAYED_LONG else SHORT_GAME
        bots = new_memory(layout, weights), _address(layout), deal, last_round
        kept = np.empty((count * (last_round + 1), kept_words(layout)), np.int64)
        words = np.frombuffer(game.memory, np.int64)
        kept = kept[: _play(game.core, game.data, seats, bots, words, kept)]
        noted = np.zeros(len(kept), NOTES)
        noted["players"], noted["is_last"][-1:] = seats["player"], True
        noted["last_mover"] = np.roll(kept[:, layout.word["turn"]], 1)
        noted["winner"] = core.turn % core.sides if core.phase == OVER else NONE
        states.append(kept)
        notes.append(noted)
    return Positions(np.asarray(game.data), np.concatenate(states), np.concatenate(notes))
