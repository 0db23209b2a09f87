"""Battles fought to the end with the most dice. Attackers exclude the army that stays home."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ._dice import MOST_ATTACK_DICE, MOST_DEFENSE_DICE, roll_losses

Floats = NDArray[np.float64]

TABLE_ARMIES = 100
WIN, ATTACKERS_LEFT, DEFENDERS_LEFT = range(3)
_NEGLIGIBLE = 1e-20


@cache
def battle_table() -> Floats:
    """[attackers, defenders] -> the chance to win and each side's mean survivors."""
    size = TABLE_ARMIES + 1
    table = np.zeros((size, size, 3))
    table[1:, 0, WIN] = 1
    table[:, 0, ATTACKERS_LEFT] = table[0, :, DEFENDERS_LEFT] = np.arange(size)
    # Every roll lowers the total, so the battles of one total can be filled in together.
    for total in range(2, 2 * size - 1):
        attackers = np.arange(max(1, total - TABLE_ARMIES), min(total, size))
        defenders = total - attackers
        attack_dice = np.minimum(attackers, MOST_ATTACK_DICE)
        defense_dice = np.minimum(defenders, MOST_DEFENSE_DICE)
        for dice in sorted(set(zip(attack_dice.tolist(), defense_dice.tolist(), strict=True))):
            rolling = (attack_dice == dice[0]) & (defense_dice == dice[1])
            ours, theirs = attackers[rolling], defenders[rolling]
            for (lost, killed), chance in roll_losses(*dice).items():
                table[ours, theirs] += float(chance) * table[ours - lost, theirs - killed]
    return table


@lru_cache(maxsize=4096)
def win_chance(attackers: int, defenders: int) -> float:
    """The chance to win a battle of any size, exact to the precision of a float."""
    wins = battle_table()[:, :, WIN]
    if max(attackers, defenders) <= TABLE_ARMIES:
        return float(wins[attackers, defenders])
    # While both sides roll all their dice each roll costs two armies, so the battle is one row
    # of chances: `chances[i]` has `most - i` attackers out of `total` armies.
    most, total, chances, won = attackers, attackers + defenders, np.ones(1), 0.0
    while True:
        ours = most - np.arange(len(chances))
        theirs = total - ours
        short = (ours < MOST_ATTACK_DICE) | (theirs < MOST_DEFENSE_DICE)
        # Two armies or fewer against more than the table holds is decided to within 1e-25.
        edge = np.minimum(ours[short], TABLE_ARMIES), np.minimum(theirs[short], TABLE_ARMIES)
        won += float(chances[short] @ wins[edge])
        skipped, chances = _trimmed(np.where(short, 0, chances))
        if not len(chances):
            return min(won, 1.0)
        most -= skipped
        spare = min(most - len(chances) + 1 - MOST_ATTACK_DICE, total - most - MOST_DEFENSE_DICE)
        rolls = 1 << (spare // 2 + 1).bit_length() - 1
        fewest_lost, losses = _attacker_losses(rolls)
        most, total, chances = most - fewest_lost, total - 2 * rolls, np.convolve(chances, losses)


@cache
def _attacker_losses(rolls: int) -> tuple[int, Floats]:
    """The least loss that counts after `rolls` full rolls (a power of 2), and chances from it."""
    if rolls == 1:
        one_roll = roll_losses(MOST_ATTACK_DICE, MOST_DEFENSE_DICE)
        return 0, np.array([float(chance) for chance in one_roll.values()])
    fewest, half = _attacker_losses(rolls // 2)
    skipped, losses = _trimmed(np.convolve(half, half))
    return 2 * fewest + skipped, losses / losses.sum()


def _trimmed(chances: Floats) -> tuple[int, Floats]:
    """How many negligible chances were cut from the front, and the rest without either tail."""
    kept = np.flatnonzero(chances > _NEGLIGIBLE)
    return (int(kept[0]), chances[kept[0] : kept[-1] + 1]) if len(kept) else (0, chances[:0])
