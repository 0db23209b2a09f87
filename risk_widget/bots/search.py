"""The bot that searches."""

from functools import cache
from typing import Any, cast

import numpy as np

from ..engine.core.compiler import HAS_NUMBA as HAS_NUMBA
from ..engine.core.compiler import address_of
from ..engine.core.layout import BoardData, Boxed, Layout, State, record_dtype
from ..engine.core.moves import Move
from ..engine.game import View
from ..engine.setting import Setting
from ..inputs import named
from .base import BuiltIn
from .core.decide import ALWAYS
from .core.entry_points import DECIDE, decide_without_search, run_search
from .core.greedy import PASS
from .core.search_state import SearchMemory
from .effort import Effort, new_memory, set_position
from .styles import STYLES, row_of

LEVELS = {
    "easy": Effort(0, 0, carelessness=ALWAYS),
    "casual": Effort(0, 0, carelessness=38),
    "medium": Effort(0, 0),
    "tricky": Effort(600, 0, carelessness=12),
    "hard": Effort(55_000, 1),
    "expert": Effort(2_000_000, 1),
}
STAND_IN_LEVEL = "hard" if HAS_NUMBA else "medium"  # for a seat that a person has left
_NO_MOVE_YET = None, PASS


def require_numba(what: str) -> None:
    """As plain Python, the search would take minutes over a move."""
    if not HAS_NUMBA:
        raise ValueError(
            f'{what} needs Numba, which is not installed. The levels up to "medium" do not'
        )


def checked_level(level: object) -> str:
    name = named(level, LEVELS, "level")
    if LEVELS[name].work:
        require_numba(f'The "{name}" level')
    return name


def _effort_for(level: str, style: str | None) -> Effort:
    return LEVELS[level]._replace(style=row_of(style))


@cache
def decision_address(layout: Layout, searches: bool) -> int:
    """Where `play_on` finds the code that decides for a `Search`."""
    memory, data = new_memory(layout), np.zeros(1, record_dtype(BoardData, layout))
    if searches:
        return address_of(run_search, (data, memory, DECIDE, 0))
    return address_of(decide_without_search, (data, memory, 0))


class Search(BuiltIn):
    """Tries whole-turn plans against sampled cards, real dice and its rivals' replies.

    level: "easy", "casual", "medium", "tricky", "hard" or "expert". The first three play their
        first plan untried. A level is a fixed amount of work, not of time, so a seed repeats a
        game. On the largest and densest boards that amount is smaller.
    style: "builder", "hunter", "raider" or "defender". It leans that way where the choice is close.
    """

    _memory: SearchMemory | None = None
    _last: tuple[tuple[Setting, bytes] | None, Move] = _NO_MOVE_YET

    def __init__(self, level: str = "hard", style: str | None = None) -> None:
        self._level = checked_level(level)
        self._style = None if style is None else named(style, STYLES, "style")
        self._effort = _effort_for(self._level, self._style)

    @property
    def level(self) -> str:
        return self._level

    @property
    def style(self) -> str | None:
        return self._style

    def start(self, view: View, seed: int) -> None:
        super().start(view, seed)
        self._memory, self._last = None, _NO_MOVE_YET

    def _default_move(self, state: Boxed[State], setting: Setting) -> Move:
        question = setting, cast(Any, state).tobytes()
        asked, move = self._last
        if asked != question:  # `act` may ask twice, which would look like a new position
            memory = vars(self).pop("_memory", None)  # a second thread gets its own
            if not memory or not asked or asked[0].layout is not setting.layout:
                memory = new_memory(setting.layout)
            set_position(memory, state, int(state[0].to_move), self._effort.on(setting.numbering))
            if self._effort.work:
                move = run_search(setting.data, memory, DECIDE, self._seed)
            else:
                move = decide_without_search(setting.data, memory, self._seed)
            self._memory, self._last = memory, (question, move)
        return move

    def __getstate__(self) -> dict[str, Any]:
        """A copy starts without a plan. A level means what it does where it is unpickled."""
        state = {**vars(self), "_memory": None, "_last": _NO_MOVE_YET}
        if self._effort == _effort_for(self._level, self._style):
            del state["_effort"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        style = state.get("_style")
        vars(self).update(
            {"_style": style, "_effort": _effort_for(state["_level"], style), **state}
        )

    def __repr__(self) -> str:
        style = f", style={self._style!r}" if self._style else ""
        return f"Search(level={self._level!r}{style})"


def effort_of(bot: Search) -> Effort:
    return bot._effort  # noqa: SLF001
