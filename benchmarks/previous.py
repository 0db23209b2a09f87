"""An earlier release's Search, seated in today's games on the world map under the classic options.

The release is copied out of git under another package name, and compiles on first use.
"""

import importlib
import io
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

import risk_widget as rw

RELEASE = "3f841b9"
_REPOSITORY = Path(__file__).parent.parent
_RULES = (
    "cards",
    "setup",
    "fortify",
    "trade_on_elimination",
    "min_reinforcements",
    "territory_bonus",
)
_FACTS = (
    *("seats", "to_move", "phase", "sets_traded", "conquered", "round", "first"),
    *("bonus_taken", "just_eliminated"),
)


@cache
def release() -> Any:
    folder = user_cache_path("risk-widget") / "releases" / f"risk_{RELEASE}"
    if not folder.exists():
        command = ["git", "archive", f"{RELEASE}:risk_widget"]
        archive = subprocess.check_output(command, cwd=_REPOSITORY)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    sys.path.append(str(folder.parent))
    return importlib.import_module(folder.name)


def _cards(package: Any, cards: Iterable[Any]) -> list[Any]:
    return [package.Card(card.territory, card.symbol) for card in cards]


def _old_view(view: rw.View) -> Any:
    old, battle = release(), view.battle
    game = old.Game.from_position(
        dict(view.owner),
        dict(view.armies),
        reserve=view.reserve if view.phase == "reinforce" else None,
        hands=dict(enumerate(view.hand_sizes)) | {view.me: _cards(old, view.hand)},
        discards=_cards(old, view.discards),
        battle=battle and old.Assault(battle.source, battle.target, battle.dice),
        rules=old.Rules(**{name: getattr(view.rules, name) for name in _RULES}),
        seed=0,
        **{name: getattr(view, name) for name in _FACTS},
    )
    return game.view(view.me)


class Previous(rw.Bot):
    """The release's hard level. `seconds` is its thinking, without the work of translating."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def start(self, view: rw.View, seed: int) -> None:
        self._bot: Any = None
        self._seed = seed

    def act(self, view: rw.View) -> rw.Action:
        theirs = _old_view(view)
        if not self._bot:
            self._bot = release().bots.Search("hard")
            self._bot.start(theirs, self._seed)
        began = time.thread_time()
        action = self._bot.act(theirs)
        self.seconds += time.thread_time() - began
        if isinstance(action, release().Trade):
            return rw.Trade(tuple(_cards(rw, action.cards)), action.bonus)
        fields = (getattr(action, name) for name in action.__struct_fields__)
        ours: rw.Action = getattr(rw, type(action).__name__)(*fields)
        return ours
