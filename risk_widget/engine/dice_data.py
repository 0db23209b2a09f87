"""An `odds.Dice` as the core takes it."""

from itertools import accumulate, product
from typing import Any

import numpy as np

from ..odds.counting import roll_losses
from ..odds.dice import Dice, face_weights
from ..odds.standard import FACES
from .core import balanced
from .core.layout import MOST_DICE, TABLED_ATTACKERS, TABLED_DEFENDERS, TABLED_OUTCOMES
from .core.streams import LOW_32_BITS

_MOST_COST = 50  # for dice with which a full roll never harms the defender


def fill_dice(data: Any, dice: Dice) -> None:
    """`data` is an array of one board."""
    record, weights = data["dice"], [face_weights(dice.attack_die), face_weights(dice.defense_die)]
    record["are_even"] = all(len(w) == FACES and len({*w.values()}) == 1 for w in weights)
    record["tie_edge"] = dice.ties == "attacker"
    record["top_edge"] = dice.attack_bonus - dice.defense_bonus
    for side, ways in enumerate(weights):
        ranks, total = slice(1, len(ways) + 1), sum(ways.values())
        record["faces"][0, side, ranks] = list(ways)
        record["below"][0, side, ranks] = [
            (LOW_32_BITS + 1) * so_far // total for so_far in accumulate(ways.values())
        ]
    record["losses"] = 0
    for attack, defense in product(range(1, MOST_DICE + 1), repeat=2):
        for (lost, _), chance in roll_losses(attack, defense, dice).items():
            record["losses"][0, attack, defense, lost] = chance
    for fortified, defense in enumerate((dice.defense, MOST_DICE)):
        results = roll_losses(dice.attack, defense, dice).items()
        ours, theirs = (sum(losses[side] * p for losses, p in results) for side in (0, 1))
        record["cost"][0, fortified] = min(ours / theirs, _MOST_COST) if theirs else _MOST_COST


def balanced_chances(data: Any, most_dice: tuple[int, int], ours: int, theirs: int) -> Any:
    """Of a blitz's outcomes, in the order of core/balanced.py."""
    chances = np.empty(ours + theirs)
    balanced.list_chances(data, *most_dice, ours, theirs, chances)
    return chances


def fill_balanced_table(data: Any, dice: Dice) -> None:
    """Working out each small battle afresh would cost several times as much as rolling it."""
    record, start = data["dice"], 1
    for theirs, fortified, ours in product(
        range(1, TABLED_DEFENDERS + 1), (0, 1), range(1, TABLED_ATTACKERS + 1)
    ):
        most_dice = dice.attack, MOST_DICE if fortified else dice.defense
        chances = balanced_chances(data, most_dice, ours, theirs)
        first, last = np.flatnonzero(chances)[[0, -1]]
        if (end := start + last + 1 - first) > TABLED_OUTCOMES:
            return
        record["chances"][0, start:end] = chances[first : last + 1]
        record["tabled"][0, fortified, ours, theirs], start = (first, start), end
