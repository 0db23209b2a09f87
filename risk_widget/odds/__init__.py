"""Exact odds for Risk's dice, and for other dice. Nothing here is compiled.

`attackers` always counts the armies that can fight, so not the one that stays at home.
"""

from .battles import Battle, battle
from .chains import Chain, Progress, chain
from .chi_square import Fairness, fairness
from .dice import Dice, Die
from .distribution import Distribution
from .hands import Hand, cards
from .paths import Path, path
from .planning import Defense, WinTable, best_defense, needed, win_table
from .rolls import Roll, roll
from .seat_luck import Luck, luck
from .simulation import Estimate, Simulation

__all__ = [
    "Battle",
    "Chain",
    "Defense",
    "Dice",
    "Die",
    "Distribution",
    "Estimate",
    "Fairness",
    "Hand",
    "Luck",
    "Path",
    "Progress",
    "Roll",
    "Simulation",
    "WinTable",
    "battle",
    "best_defense",
    "cards",
    "chain",
    "fairness",
    "luck",
    "needed",
    "path",
    "roll",
    "win_table",
]
