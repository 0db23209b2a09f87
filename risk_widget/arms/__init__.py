"""Combined arms: Ralph Boerke's Troopers, Cavalry and Artillery for classic Axis & Allies.

Axis & Allies is a trademark of its owner, Hasbro. docs/combined-arms-rules.md has the rules.
"""

from .battles.battle import Battle
from .battles.buying import BestAttack, Purchase, best_attack, buy
from .battles.fight import Fight, Shot, Volley
from .battles.sea_battle import SeaBattle
from .bot import Bot
from .campaign.actions import (
    AimGuns,
    Buy,
    EndPhase,
    Engage,
    Finish,
    Fire,
    Lose,
    Move,
    Place,
    Raid,
    Research,
    Retreat,
    Roll,
    Ship,
    StandingOrders,
    Stay,
    Withdraw,
)
from .campaign.bots.base import play_campaign
from .campaign.bots.baseline import BaselineBot
from .campaign.bots.bot import CampaignBot
from .campaign.campaign import Campaign
from .campaign.experiments import CampaignResults, play_campaigns
from .campaign.state import Event, Piece
from .combat.setup import Situation
from .developments import DEVELOPMENTS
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
    "DEVELOPMENTS",
    "POWERS",
    "SCENARIOS",
    "UNITS",
    "Addition",
    "Aim",
    "AimGuns",
    "BaselineBot",
    "Battle",
    "BestAttack",
    "Bot",
    "Buy",
    "Campaign",
    "CampaignBot",
    "CampaignResults",
    "EndPhase",
    "Engage",
    "Event",
    "Fight",
    "Finish",
    "Fire",
    "IllegalOrder",
    "Lose",
    "Move",
    "Odds",
    "Opening",
    "Outcome",
    "Piece",
    "Place",
    "Power",
    "Purchase",
    "Raid",
    "Research",
    "Retreat",
    "Roll",
    "Rules",
    "Scenario",
    "SeaBattle",
    "Ship",
    "Shot",
    "Situation",
    "StandingOrders",
    "Stay",
    "Theater",
    "Turn",
    "Unit",
    "Volley",
    "Withdraw",
    "best_attack",
    "buy",
    "play_campaign",
    "play_campaigns",
    "scenario",
]
