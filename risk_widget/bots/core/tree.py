"""Expectimax over the rest of one attack phase.

A node is a position in which we may stop or blitz. A blitz is a chance node with the exact chance
to win and each branch's exact mean survivors. A lost battle ends the line; a won one leads on, with
the most or the fewest armies moved in. Each depth keeps only its `width` best lines, so a line's
value is the sum of its lost battles' values and its last position's, each weighted by its chance.
"""

from typing import Any, NamedTuple

import numpy as np

from ...engine.core import moves
from ...engine.core.combat import conquer, most_attack_dice, occupy
from ...engine.core.compiler import compiled
from ...engine.core.land import hostile_neighbors
from ...engine.core.layout import OCCUPY, OVER, Layout, State
from ...engine.core.moves import Move
from ...engine.core.sets import BIT, lowest
from ...engine.core.streams import below
from ...odds._battles import ATTACKERS_LEFT, DEFENDERS_LEFT, TABLE_ARMIES, WIN
from .evaluate import evaluate
from .greedy import PASS

LONG_SHOT = 0.3  # battles with a lower chance are not searched
SAME_VALUE = 1e-9

# Slots in a tree: the position to search from, one to try a battle in, then two rows of lines.
ROOT, TRIAL = 0, 1
SCRATCH_STATES = 2

LINE_DTYPE: np.dtype[Any] = np.dtype(
    (
        np.record,
        [
            ("value", np.float64),  # if we stop here
            ("leaf", np.float64),  # the evaluation of this position alone
            ("reach", np.float64),  # the chance of winning every battle so far
            ("banked", np.float64),  # what the lost battles add to the value
            ("spare", np.float64),  # mean survivors, less the whole armies on the board
            ("source", np.int64),  # the first battle
            ("target", np.int64),
        ],
    )
)


class Tree(NamedTuple):
    """The memory and the settings of one search."""

    states: Any
    lines: Any
    odds: Any
    width: int
    depth: int
    blur: float


@compiled
def blurred(value: float, state: State, tree: Tree) -> float:
    """A value as a weaker level sees it."""
    return value + tree.blur * below(state.dice_stream, 1024) / 1024


@compiled
def _battle(odds: Any, attackers: int, defenders: int) -> tuple[float, float, float]:
    """The chance to win, the mean attackers left after a win, the mean defenders after a loss."""
    scale = max(1.0, max(attackers, defenders) / TABLE_ARMIES)  # larger battles are scaled down
    ours, theirs = max(1, round(attackers / scale)), max(1, round(defenders / scale))
    win: float = odds[ours, theirs, WIN]
    lost = ours - odds[ours, theirs, ATTACKERS_LEFT] / max(win, 1e-12)
    killed = theirs - odds[ours, theirs, DEFENDERS_LEFT] / max(1.0 - win, 1e-12)
    survivors = attackers - lost * defenders / theirs
    holdouts = defenders - killed * attackers / ours
    return win, max(1.0, survivors), min(max(1.0, holdouts), float(defenders))


@compiled
def _keep(tree: Tree, row: int, kept: int) -> int:
    """Put the trial line in a row if it is among the best. Returns the row's new length."""
    line, worst = tree.lines[TRIAL], row
    for slot in range(row, row + kept):
        if abs(tree.lines[slot].leaf - line.leaf) < SAME_VALUE:  # the same battles in another order
            worst, kept = slot, -kept
            break
        if tree.lines[slot].value < tree.lines[worst].value:
            worst = slot
    if 0 <= kept < tree.width:
        worst, kept = row + kept, kept + 1
    elif line.value <= tree.lines[worst].value:
        return abs(kept)
    tree.lines[worst], tree.states[worst] = line, tree.states[TRIAL]
    return abs(kept)


@compiled
def _try_battle(
    tree: Tree, board: Layout, slot: int, source: int, target: int, row: int, kept: int
) -> int:
    """Offer the next row the lines that follow from one more battle."""
    state, parent = tree.states[slot], tree.lines[slot]
    trial, line = tree.states[TRIAL], tree.lines[TRIAL]
    attackers, defenders = state.armies[source], state.armies[target]
    win, survivors, holdouts = _battle(tree.odds, attackers - 1, defenders)
    if win < LONG_SHOT:
        return kept
    state.armies[source], state.armies[target] = 1, round(holdouts)
    after_loss = evaluate(state, board, parent.spare)
    state.armies[source], state.armies[target] = attackers, defenders

    line.source = source if slot == ROOT else parent.source
    line.target = target if slot == ROOT else parent.target
    line.reach = parent.reach * win
    line.banked = parent.banked + parent.reach * (1.0 - win) * after_loss
    most = min(max(1, round(survivors + parent.spare)), attackers - 1)
    line.spare = parent.spare + survivors - most
    fewest = most_attack_dice(most + 1, 1)
    for moving in (most, fewest):
        tree.states[TRIAL] = state
        trial.source, trial.target, trial.attack_dice = source, target, fewest
        trial.armies[source], trial.armies[target] = most + 1, 0
        conquer(trial)
        if trial.phase == OCCUPY:
            occupy(trial, board, moving)
        line.leaf = evaluate(trial, board, line.spare)
        line.value = line.banked + line.reach * line.leaf
        kept = _keep(tree, row, kept)
        if most == fewest or not hostile_neighbors(trial, board, source):
            break
    return kept


@compiled
def _expand(tree: Tree, board: Layout, slot: int, row: int, kept: int) -> int:
    state = tree.states[slot]
    sources = 0 if state.phase == OVER else state.held[state.turn]
    while sources:
        source = lowest(sources)
        sources ^= BIT[source]
        targets = hostile_neighbors(state, board, source) if state.armies[source] > 1 else 0
        while targets:
            target = lowest(targets)
            targets ^= BIT[target]
            kept = _try_battle(tree, board, slot, source, target, row, kept)
    return kept


@compiled
def search_attacks(tree: Tree, board: Layout) -> tuple[float, Move]:
    """The value of the position in the root slot, and the first move of its best line."""
    root = tree.lines[ROOT]
    root.reach, root.banked, root.spare = 1.0, 0.0, 0.0
    best_value, best = evaluate(tree.states[ROOT], board, 0.0), PASS
    parents, parent_count = ROOT, 1
    for depth in range(tree.depth):
        row, kept = SCRATCH_STATES + depth % 2 * tree.width, 0
        for slot in range(parents, parents + parent_count):
            kept = _expand(tree, board, slot, row, kept)
        for slot in range(row, row + kept):
            line = tree.lines[slot]
            if line.value > best_value:
                best_value, best = line.value, (moves.BLITZ, line.source, line.target, 1, 0)
        parents, parent_count = row, kept
    return best_value, best
