"""Play, study and teach Risk inside Jupyter."""

from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from . import bots, odds
from .arena.errors import BotError
from .arena.match import play
from .bots.analysis import Analysis, Plan, analyze
from .bots.base import Bot
from .bots.review import Mistake, Review, review
from .engine.actions import (
    Action,
    Assault,
    Attack,
    AutoPlace,
    Blitz,
    Defend,
    EndPhase,
    Fortify,
    Occupy,
    PickCapital,
    Place,
    Trade,
)
from .engine.board import WORLD, Board
from .engine.errors import BadRecord, IllegalAction
from .engine.events import (
    Blitzed,
    BonusPlaced,
    CapitalRevealed,
    Claimed,
    Conquered,
    Drew,
    Eliminated,
    Event,
    Fortified,
    Missed,
    Occupied,
    Placed,
    Removed,
    Rolled,
    Traded,
    TurnBegan,
    Won,
)
from .engine.game import Game, View
from .engine.mission import Mission
from .engine.pieces import Card, Continent
from .engine.rules import NEUTRAL, Rules

if TYPE_CHECKING:
    from . import arms, course, maps, rl
    from .arena.analysis.map_plot import plot_map
    from .arena.analysis.plots import plot_game
    from .arena.analysis.progression import turn_stats
    from .arena.checking.checkup import Checkup, check_bot
    from .arena.comparison import Comparison, compare
    from .arena.results import Results
    from .arena.sweeps import sweep
    from .arena.tournaments import tournament
    from .kernel.career.summary import career
    from .maps.formats import load_map
    from .widgets.battle_board import BattleBoard
    from .widgets.campaign_table import CampaignTable
    from .widgets.classroom import Classroom
    from .widgets.dice_lab import DiceLab
    from .widgets.map_editor import MapEditor
    from .widgets.puzzles import Puzzles
    from .widgets.replay import Replay
    from .widgets.table import RiskTable, join

__version__ = version("risk-widget")
__all__ = [
    "NEUTRAL",
    "WORLD",
    "Action",
    "Analysis",
    "Assault",
    "Attack",
    "AutoPlace",
    "BadRecord",
    "BattleBoard",
    "Blitz",
    "Blitzed",
    "Board",
    "BonusPlaced",
    "Bot",
    "BotError",
    "CampaignTable",
    "CapitalRevealed",
    "Card",
    "Checkup",
    "Claimed",
    "Classroom",
    "Comparison",
    "Conquered",
    "Continent",
    "Defend",
    "DiceLab",
    "Drew",
    "Eliminated",
    "EndPhase",
    "Event",
    "Fortified",
    "Fortify",
    "Game",
    "IllegalAction",
    "MapEditor",
    "Missed",
    "Mission",
    "Mistake",
    "Occupied",
    "Occupy",
    "PickCapital",
    "Place",
    "Placed",
    "Plan",
    "Puzzles",
    "Removed",
    "Replay",
    "Results",
    "Review",
    "RiskTable",
    "Rolled",
    "Rules",
    "Trade",
    "Traded",
    "TurnBegan",
    "View",
    "Won",
    "analyze",
    "arms",
    "bots",
    "career",
    "check_bot",
    "compare",
    "course",
    "join",
    "load_map",
    "maps",
    "odds",
    "play",
    "plot_game",
    "plot_map",
    "review",
    "rl",
    "sweep",
    "tournament",
    "turn_stats",
]

# Scripts that only play games should not pay for importing Jupyter or pandas.
_IMPORTED_ON_USE = {
    "BattleBoard": ".widgets.battle_board",
    "CampaignTable": ".widgets.campaign_table",
    "Checkup": ".arena.checking.checkup",
    "Classroom": ".widgets.classroom",
    "Comparison": ".arena.comparison",
    "DiceLab": ".widgets.dice_lab",
    "MapEditor": ".widgets.map_editor",
    "Puzzles": ".widgets.puzzles",
    "Replay": ".widgets.replay",
    "Results": ".arena.results",
    "RiskTable": ".widgets.table",
    "career": ".kernel.career.summary",
    "check_bot": ".arena.checking.checkup",
    "compare": ".arena.comparison",
    "join": ".widgets.table",
    "load_map": ".maps.formats",
    "plot_game": ".arena.analysis.plots",
    "plot_map": ".arena.analysis.map_plot",
    "sweep": ".arena.sweeps",
    "tournament": ".arena.tournaments",
    "turn_stats": ".arena.analysis.progression",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in ("arms", "course", "maps", "rl"):
            return import_module(f".{name}", __name__)
        if name not in _IMPORTED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_IMPORTED_ON_USE[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
