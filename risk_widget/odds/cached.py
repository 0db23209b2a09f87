"""Cached answers for a game's dice, which the engine, the bots and the table ask for."""

from functools import lru_cache

import numpy as np

from .backward import Floats, win_grid
from .contest import Contest, State
from .dice import STANDARD, Dice
from .forward import ForwardPass, chances_of
from .sums import attacker_losses

TABLE_ARMIES = 100


@lru_cache(maxsize=8192)
def _standard_pairs_won(attack: tuple[int, ...], defense: tuple[int, ...]) -> tuple[bool, ...]:
    return tuple(STANDARD.pairs_won(attack, defense))


def pairs_won(attack: tuple[int, ...], defense: tuple[int, ...], dice: Dice) -> tuple[bool, ...]:
    if dice is STANDARD:
        return _standard_pairs_won(attack, defense)
    return tuple(dice.pairs_won(attack, defense))


@lru_cache(maxsize=16)
def small_battles(dice: Dice) -> Floats:
    return win_grid(Contest(dice), TABLE_ARMIES, TABLE_ARMIES)


@lru_cache(maxsize=4096)
def win_chance(attackers: int, defenders: int, dice: Dice = STANDARD) -> float:
    """The chance to win a battle of any size, exact to the precision of a float."""
    wins = small_battles(dice)
    if max(attackers, defenders) <= TABLE_ARMIES:
        return float(wins[attackers, defenders])
    # Roll all the dice until the table holds the armies that are left. A side that ran short of
    # dice on the way had two armies or fewer against a hundred, which with the board game's dice
    # is decided to within 1e-25.
    pairs = Contest(dice).pairs
    rolls = -(-(attackers + defenders - TABLE_ARMIES) // pairs)
    fewest_lost, chances = attacker_losses(dice.attack, dice.defense, rolls, dice)
    left = attackers + defenders - pairs * rolls
    ours = np.minimum(np.maximum(attackers - fewest_lost - np.arange(len(chances)), 0), left)
    return min(float(chances @ wins[ours, left - ours]), 1.0)


@lru_cache(maxsize=1024)
def battle_outcomes(attackers: int, defenders: int, dice: Dice = STANDARD) -> dict[State, float]:
    return chances_of(ForwardPass(Contest(dice), {attackers: 1.0}, defenders).ends().weights)


@lru_cache(maxsize=8)
def likely_outcomes(attackers: int, defenders: int, dice: Dice = STANDARD) -> dict[State, float]:
    """For a huge battle. Those with a negligible chance are left out."""
    battle = ForwardPass(Contest(dice), {attackers: 1.0}, defenders, skips_negligible=True)
    return chances_of(battle.ends().weights)
