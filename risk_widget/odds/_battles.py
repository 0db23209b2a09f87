"""Battles fought to the end with the most dice. Attackers exclude the army that stays home."""

from collections import defaultdict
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
    # Roll all the dice until the table holds the armies that are left. A side that ran short of
    # dice on the way had two armies or fewer against a hundred, which is decided to within 1e-25.
    rolls = (attackers + defenders - TABLE_ARMIES + 1) // 2
    fewest_lost, chances = _attacker_losses(rolls)
    left = attackers + defenders - 2 * rolls
    ours = np.minimum(np.maximum(attackers - fewest_lost - np.arange(len(chances)), 0), left)
    return min(float(chances @ wins[ours, left - ours]), 1.0)


@lru_cache(maxsize=1024)
def battle_outcomes(attackers: int, defenders: int) -> dict[tuple[int, int], float]:
    """The chance of each (attackers left, defenders left), from the best end to the worst."""
    # Every roll lowers the total, so a total's chances are complete when its turn comes.
    by_total: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    by_total[attackers + defenders][attackers] = 1.0
    ends = {}
    for total in range(attackers + defenders, 0, -1):
        for ours, chance in by_total.pop(total, {}).items():
            theirs = total - ours
            if not ours or not theirs:
                ends[ours, theirs] = chance
                continue
            dice = min(ours, MOST_ATTACK_DICE), min(theirs, MOST_DEFENSE_DICE)
            for lost, beaten, share in _roll_chances(*dice):
                by_total[total - lost - beaten][ours - lost] += chance * share
    return dict(sorted(ends.items(), key=lambda end: end[0][1] - end[0][0]))


@cache
def _roll_chances(attack_dice: int, defense_dice: int) -> list[tuple[int, int, float]]:
    return [(*losses, float(p)) for losses, p in roll_losses(attack_dice, defense_dice).items()]


@lru_cache(maxsize=1024)
def _attacker_losses(rolls: int) -> tuple[int, Floats]:
    """The least loss that counts after `rolls` full rolls, and the chances from it upward."""
    if rolls == 1:
        one_roll = roll_losses(MOST_ATTACK_DICE, MOST_DEFENSE_DICE)
        return 0, np.array([float(chance) for chance in one_roll.values()])
    (fewest, half), (also, rest) = map(_attacker_losses, (rolls // 2, rolls - rolls // 2))
    skipped, losses = _trimmed(np.convolve(half, rest))
    return fewest + also + skipped, losses / losses.sum()


def _trimmed(chances: Floats) -> tuple[int, Floats]:
    """How many negligible chances were cut from the front, and the rest without either tail."""
    kept = np.flatnonzero(chances > _NEGLIGIBLE)
    return int(kept[0]), chances[kept[0] : kept[-1] + 1]
