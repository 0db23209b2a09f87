"""The bot that searches."""

from functools import cache
from typing import Any, cast

from ..engine.board import WORLD
from ..engine.core.addresses import address_of
from ..engine.core.layout import Boxed, Layout, State
from ..engine.core.moves import Move
from ..engine.view import View
from ..inputs import named
from .base import BuiltIn
from .core.entry_points import DECIDE, consult, decide_without_search
from .core.greedy import PASS
from .core.search_state import Brain
from .core.value import AMONG_SEARCHES
from .effort import Effort, new_brain, show

LEVELS = {
    "easy": Effort(0, 0, is_careless=True),
    "medium": Effort(0, 0),
    "hard": Effort(40_000, 1),
    "expert": Effort(420_000, 2, network=AMONG_SEARCHES),
}


@cache
def decision_address(searches: bool) -> int:
    """Where `play_on` finds the code that decides for a `Search`."""
    if searches:
        return address_of(consult, (WORLD._layout, new_brain(), DECIDE, 0))
    return address_of(decide_without_search, (WORLD._layout, new_brain(), 0))


class Search(BuiltIn):
    """Tries whole-turn plans against sampled cards, real dice and its rivals' replies.

    Easy and medium play their first plan untried.
    A level is a fixed amount of work, not of time, so a seed repeats a game.
    """

    _brain: Brain | None = None
    _last: tuple[object, Move] = None, PASS

    def __init__(self, level: str = "hard") -> None:
        self._level = named(level, LEVELS, "level")
        self._effort = LEVELS[self._level]

    @property
    def level(self) -> str:
        return self._level

    def start(self, view: View, seed: int) -> None:
        super().start(view, seed)
        self._brain, self._last = None, Search._last

    def _usual_move(self, state: Boxed[State], layout: Boxed[Layout]) -> Move:
        question = cast(Any, state).tobytes(), cast(Any, layout).tobytes()
        asked, move = self._last
        if asked != question:  # `act` may ask twice, which would look like a new position
            brain = vars(self).pop("_brain", None) or new_brain()  # a second thread gets its own
            show(brain, state, int(state[0].to_move), self._effort)
            if self._effort.work:
                move = consult(layout, brain, DECIDE, self._seed)
            else:
                move = decide_without_search(layout, brain, self._seed)
            self._brain, self._last = brain, (question, move)
        return move

    def __getstate__(self) -> dict[str, Any]:
        """A copy starts without a plan. A level means what it does where it is unpickled."""
        state = {**vars(self), "_brain": None, "_last": Search._last}
        if self._effort == LEVELS[self._level]:
            del state["_effort"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_effort": LEVELS[state["_level"]], **state})

    def __repr__(self) -> str:
        return f"Search(level={self._level!r})"
