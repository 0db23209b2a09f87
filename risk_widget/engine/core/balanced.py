"""Balanced blitz: one draw from a battle's exact outcomes, with the unlikely ones cut away.

Outcomes are numbered from the attacker's best to its worst: each number of losses with which it
can win, and then each number of defenders left, from 1 up.
"""

from typing import Any

import numpy as np

from .compiler import compiled, entry_point, native
from .dice import is_fortress
from .layout import (
    MOST_DICE,
    TABLED_ATTACKERS,
    TABLED_DEFENDERS,
    TABLED_OUTCOMES,
    BoardData,
    Boxed,
    DiceData,
    State,
)
from .streams import fraction

MOST_DEFENDERS, MOST_ATTACKERS = 2000, 4000  # in one draw. Further attackers wait for another.
LOSSES = 1 << 32  # marks both sides' losses, 16 bits each, as a chance step's outcome
_CERTAINTY, _SHARPNESS, _TAIL, _PEAKING = 0.05, 1.3, 0.1, 1.8
_NEGLIGIBLE = 1e-22
_ROWS = MOST_DICE + 1
_OUTCOMES = MOST_ATTACKERS + MOST_DEFENDERS
_WORKSPACE = _OUTCOMES + _ROWS * (MOST_DEFENDERS + 1)


@native("stack_floats")
def _floats(length: int) -> Any:
    """Compiled, they are on the stack and start with any value."""
    return np.empty(length)


@compiled
def _sharpened(win: float) -> float:
    if win <= _CERTAINTY or win >= 1 - _CERTAINTY:
        return 1.0 if win > _CERTAINTY else 0.0
    return float(1 / (1 + ((1 - win) / win) ** _SHARPNESS))


def balanced_chance(win: float) -> float:
    """The chance to win a balanced blitz, given that with true dice."""
    return min(1.0, max(0.0, (_sharpened(win) - _TAIL) / (1 - 2 * _TAIL)))


@compiled
def _true_chances(dice: DiceData, most: tuple[int, int], ours: int, theirs: int, work: Any) -> None:
    """It keeps a few rows of chances, one for each loss of ours, by the defenders beaten."""
    width = theirs + 1
    for index in range(ours + theirs):
        work[index] = 0.0
    for index in range(_ROWS * width):
        work[_OUTCOMES + index] = 0.0 if index else 1.0
    for lost in range(ours):
        row, attack = _OUTCOMES + lost % _ROWS * width, min(most[0], ours - lost)
        for beaten in range(theirs):
            chance, work[row + beaten] = work[row + beaten], 0.0
            defense = min(most[1], theirs - beaten)
            pairs = min(attack, defense)
            for more in range(pairs + 1 if chance > _NEGLIGIBLE else 0):
                after = _OUTCOMES + (lost + more) % _ROWS * width + beaten + pairs - more
                work[after] += chance * dice.losses[attack, defense, more]
        work[lost], work[row + theirs] = work[row + theirs], 0.0
    for left in range(1, width):
        work[ours + left - 1] = work[_OUTCOMES + ours % _ROWS * width + theirs - left]


@compiled
def _rescale(work: Any, first: int, end: int, total: float) -> None:
    present = 0.0
    for outcome in range(first, end):
        present += work[outcome]
    for outcome in range(first, end if present else first):
        work[outcome] *= total / present


@compiled
def _balance(dice: DiceData, most: tuple[int, int], ours: int, theirs: int, work: Any) -> None:
    """Fill the start of `work` with the chance of each outcome."""
    _true_chances(dice, most, ours, theirs, work)
    win = before = kept_wins = 0.0
    for lost in range(ours):
        win += work[lost]
    _rescale(work, 0, ours, _sharpened(win))
    _rescale(work, ours, ours + theirs, 1 - _sharpened(win))
    for outcome in range(ours + theirs):
        after = before + work[outcome]
        kept = max(0.0, min(after, 1 - _TAIL) - max(before, _TAIL)) / (1 - 2 * _TAIL)
        kept_wins += kept if outcome < ours else 0.0
        work[outcome], before = kept**_PEAKING if kept else 0.0, after
    _rescale(work, 0, ours, kept_wins)
    _rescale(work, ours, ours + theirs, 1 - kept_wins)


@compiled
def _pick(chances: Any, first: int, end: int, point: float) -> int:
    """The place at which the chances add up to `point`, or for rounding the last that has any."""
    picked = first
    for place in range(first, end):
        if chances[place]:
            picked, point = place, point - chances[place]
            if point < 0:
                break
    return picked


@compiled
def _draw(dice: DiceData, most: tuple[int, int], ours: int, theirs: int, point: float) -> int:
    work = _floats(_WORKSPACE)
    _balance(dice, most, ours, theirs, work)
    return _pick(work, 0, ours + theirs, point)


@compiled
def random_losses(state: State, board: BoardData) -> int:
    dice, fortified = board.dice, int(is_fortress(state, board, state.target))
    ours = min(state.armies[state.source] - state.blitz_keep, MOST_ATTACKERS)
    theirs, point, start = state.armies[state.target], fraction(state.dice_stream), 0
    if ours <= TABLED_ATTACKERS and theirs <= TABLED_DEFENDERS:
        start = int(dice.tabled[fortified, ours, theirs, 1])
    if start:  # a fraction falls short of 1 by far more than the chances' sum can
        skipped = _pick(dice.chances, start, TABLED_OUTCOMES, point) - start
        outcome = int(dice.tabled[fortified, ours, theirs, 0]) + skipped
    else:
        most = state.most_attack_dice, MOST_DICE if fortified else state.most_defense_dice
        outcome = _draw(dice, most, ours, theirs, point)
    return LOSSES | min(outcome, ours) << 16 | min(theirs, ours + theirs - outcome - 1)


@entry_point
def list_chances(
    boards: Boxed[BoardData], attack: int, defense: int, ours: int, theirs: int, chances: Any
) -> None:
    """Of each outcome, given both sides' most dice and their armies."""
    work = _floats(_WORKSPACE)
    _balance(boards[0].dice, (attack, defense), ours, theirs, work)
    for outcome in range(ours + theirs):
        chances[outcome] = work[outcome]
