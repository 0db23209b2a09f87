"""Play, study and teach Risk inside Jupyter."""

from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from . import bots
from .arena.match import play
from .bots._base import Bot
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
    Place,
    Trade,
)
from .engine.board import WORLD, Board, Card, Continent
from .engine.core.layout import NEUTRAL
from .engine.errors import BadRecord, IllegalAction
from .engine.events import (
    BonusPlaced,
    Conquered,
    Drew,
    Eliminated,
    Event,
    Fortified,
    Occupied,
    Placed,
    Rolled,
    Traded,
    TurnBegan,
    Won,
)
from .engine.game import Game
from .engine.rules import Rules
from .engine.view import View

if TYPE_CHECKING:
    from .widgets.replay import Replay
    from .widgets.table import RiskTable

__version__ = version("risk-widget")
__all__ = [
    "NEUTRAL",
    "WORLD",
    "Action",
    "Assault",
    "Attack",
    "AutoPlace",
    "BadRecord",
    "Blitz",
    "Board",
    "BonusPlaced",
    "Bot",
    "Card",
    "Conquered",
    "Continent",
    "Defend",
    "Drew",
    "Eliminated",
    "EndPhase",
    "Event",
    "Fortified",
    "Fortify",
    "Game",
    "IllegalAction",
    "Occupied",
    "Occupy",
    "Place",
    "Placed",
    "Replay",
    "RiskTable",
    "Rolled",
    "Rules",
    "Trade",
    "Traded",
    "TurnBegan",
    "View",
    "Won",
    "bots",
    "play",
]

# Scripts that only play games should not pay for importing Jupyter.
_WIDGETS = {"Replay": ".widgets.replay", "RiskTable": ".widgets.table"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _WIDGETS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_WIDGETS[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
