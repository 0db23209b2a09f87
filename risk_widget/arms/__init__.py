"""Combined arms: Ralph Boerke's Troopers, Cavalry and Artillery for classic Axis & Allies.

Axis & Allies is a trademark of its owner, Hasbro. docs/combined-arms.md has the rules.
"""

from ._aiming import Aim
from ._battle import Battle
from ._bot import Bot
from ._fight import Fight, Shot, Volley
from ._odds import Odds, Outcome
from ._powers import ADDITIONS, BOX, POWERS, Addition, Opening, Power
from ._scenarios import SCENARIOS, Scenario, scenario
from ._shopping import BestAttack, Purchase, best_attack, buy
from ._terms import Situation
from ._theater import Theater
from ._turn import Turn
from ._units import UNITS, IllegalOrder, Rules, Unit

__all__ = [
    "ADDITIONS",
    "BOX",
    "POWERS",
    "SCENARIOS",
    "UNITS",
    "Addition",
    "Aim",
    "Battle",
    "BestAttack",
    "Bot",
    "Fight",
    "IllegalOrder",
    "Odds",
    "Opening",
    "Outcome",
    "Power",
    "Purchase",
    "Rules",
    "Scenario",
    "Shot",
    "Situation",
    "Theater",
    "Turn",
    "Unit",
    "Volley",
    "best_attack",
    "buy",
    "scenario",
]
