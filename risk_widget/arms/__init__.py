"""Combined arms: Ralph Boerke's Troopers, Cavalry and Artillery for classic Axis & Allies.

Axis & Allies is a trademark of its owner, Hasbro. docs/combined-arms-rules.md has the rules.
"""

from .battles.battle import Battle
from .battles.buying import BestAttack, Purchase, best_attack, buy
from .battles.fight import Fight, Shot, Volley
from .bot import Bot
from .combat.setup import Situation
from .odds.aiming import Aim
from .odds.report import Odds, Outcome
from .powers import ADDITIONS, BOX, POWERS, Addition, Opening, Power
from .theaters.scenarios import SCENARIOS, Scenario, scenario
from .theaters.theater import Theater
from .theaters.turn import Turn
from .units import UNITS, IllegalOrder, Rules, Unit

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
