"""Exact odds for Risk's dice, and for other dice. Nothing here is compiled.

`attackers` always counts the armies that can fight, so not the one that stays at home.
"""

from ._battle import Battle, battle
from ._cards import Hand, cards
from ._chain import Chain, Progress, chain
from ._dice import Dice, Die
from ._distribution import Distribution
from ._fairness import Fairness, fairness
from ._luck import Luck, luck
from ._path import Path, path
from ._planning import Defense, WinTable, best_defense, needed, win_table
from ._roll import Roll, roll
from ._simulation import Estimate, Simulation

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
