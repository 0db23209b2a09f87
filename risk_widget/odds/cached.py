"""Cached answers for the game's own dice, which the engine, the bots and the table ask for."""

from functools import cache, lru_cache

import numpy as np

from .backward import Floats, win_grid
from .contest import Contest, State
from .counting import roll_losses
from .dice import STANDARD
from .forward import ForwardPass, chances_of
from .standard import MOST_ATTACK_DICE, MOST_DEFENSE_DICE

TABLE_ARMIES = 100
_NEGLIGIBLE = 1e-20


@cache
def pairs_won(attack: tuple[int, ...], defense: tuple[int, ...]) -> tuple[bool, ...]:
    return tuple(STANDARD.pairs_won(attack, defense))


@cache
def small_battles() -> Floats:
    return win_grid(Contest(), TABLE_ARMIES, TABLE_ARMIES)


@lru_cache(maxsize=4096)
def win_chance(attackers: int, defenders: int) -> float:
    """The chance to win a battle of any size, exact to the precision of a float."""
    wins = small_battles()
    if max(attackers, defenders) <= TABLE_ARMIES:
        return float(wins[attackers, defenders])
    # Roll all the dice until the table holds the armies that are left. A side that ran short of
    # dice on the way had two armies or fewer against a hundred, which is decided to within 1e-25.
    rolls = (attackers + defenders - TABLE_ARMIES + 1) // 2
    fewest_lost, chances = attacker_losses(MOST_ATTACK_DICE, MOST_DEFENSE_DICE, rolls)
    left = attackers + defenders - 2 * rolls
    ours = np.minimum(np.maximum(attackers - fewest_lost - np.arange(len(chances)), 0), left)
    return min(float(chances @ wins[ours, left - ours]), 1.0)


@lru_cache(maxsize=1024)
def battle_outcomes(attackers: int, defenders: int) -> dict[State, float]:
    return chances_of(ForwardPass(Contest(), {attackers: 1.0}, defenders).ends().weights)


@lru_cache(maxsize=4096)
def attacker_losses(attack: int, defense: int, rolls: int) -> tuple[int, Floats]:
    """The least loss that counts after `rolls` such rolls, and the chances from it upward."""
    if rolls == 1:
        return 0, np.array([float(chance) for chance in roll_losses(attack, defense).values()])
    halves = (attacker_losses(attack, defense, part) for part in (rolls // 2, rolls - rolls // 2))
    return added(*halves)


def added(one: tuple[int, Floats], other: tuple[int, Floats]) -> tuple[int, Floats]:
    """The sum of two independent counts, each given as its least value and chances."""
    return trimmed(one[0] + other[0], np.convolve(one[1], other[1]))


def trimmed(least: int, chances: Floats) -> tuple[int, Floats]:
    """A count without the values at its two ends whose chances are negligible."""
    kept = np.flatnonzero(chances > _NEGLIGIBLE)
    chances = chances[kept[0] : kept[-1] + 1]
    return least + int(kept[0]), chances / chances.sum()
