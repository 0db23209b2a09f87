"""The mix of boards, rules, seats and players that the network learns from."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np

import risk_widget as rw
from risk_widget.bots.core.network.tables import GREEDY_PLAYER, POLICY_PLAYER, SEARCH_PLAYER

from .boards import random_board

Choice = TypeVar("Choice")

# Each with its weight in the mix
SIZES = {None: 60, (20, 64): 36, (65, 130): 3.5, (131, 220): 0.5}  # None is the classic world
SEATS = {2: 6, 3: 10, 4: 66, 5: 9, 6: 8, 8: 1}
CARDS = {"incremental": 68, "fixed": 24, "capped": 2, "slow": 2, "exponential": 2, "none": 2}
PRESETS: dict[Any, float] = {rw.Rules: 82, rw.Rules.club: 12, rw.Rules.hasbro: 6}
MODES: dict[tuple[tuple[str, Any], ...], float] = {
    (): 84,
    (("goal", "missions"),): 3,
    (("goal", "capitals"),): 3,
    (("goal", "fortress"),): 2,
    (("goal", "percent"),): 3,
    (("teams", 2),): 3,
    (("round_limit", 12),): 2,
}
RIVALS = {SEARCH_PLAYER: 40, POLICY_PLAYER: 26, GREEDY_PLAYER: 9, None: 25}  # None is a mix
SIMPLE_RIVALS = {POLICY_PLAYER: 85, GREEDY_PLAYER: 15}
WITHOUT_A_SEARCH = 0.15  # of the games in a round that has searches


class Table(NamedTuple):
    board: rw.Board
    rules: rw.Rules
    seats: int


def _pick(weights: Mapping[Choice, float], draw: np.random.Generator) -> Choice:
    odds = np.array([*weights.values()])
    return [*weights][draw.choice(len(odds), p=odds / odds.sum())]


def random_table(draw: np.random.Generator) -> Table:
    while True:
        sizes, seats = _pick(SIZES, draw), _pick(SEATS, draw)
        board = random_board(int(draw.integers(*sizes, endpoint=True)), draw) if sizes else rw.WORLD
        options = {"cards": _pick(CARDS, draw), **dict(_pick(MODES, draw))}
        try:
            rules = _pick(PRESETS, draw)(**options)
            rw.Game(seats, rules, 0, board)
        except ValueError:  # such as two teams at three seats
            continue
        return Table(board, rules, seats)


def random_players(seats: int, searches: bool, draw: np.random.Generator) -> list[int]:
    """Usually one search, and rivals who are mostly of one kind. The deal picks who is first."""
    if not searches or draw.random() < WITHOUT_A_SEARCH:
        return [_pick(SIMPLE_RIVALS, draw) for _ in range(seats)]
    kind = _pick(RIVALS, draw)
    mix = {SEARCH_PLAYER: 80, **SIMPLE_RIVALS}
    return [SEARCH_PLAYER, *(kind or _pick(mix, draw) for _ in range(seats - 1))]
