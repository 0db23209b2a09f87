"""The bots of one game, with a stand-in for the turn of any that fails."""

from collections.abc import Callable, Mapping

from ..bots import Greedy
from ..bots.base import Bot, BuiltIn
from ..bots.compiling import compilation_for
from ..engine.actions import Action
from ..engine.view import View
from ..table.risk.positions import Json
from .failures import trouble
from .switch_interval import short_time_slices


class Crew:
    def __init__(
        self, bots: Mapping[int, Bot], seed_of: Callable[[int], int], report: Callable[[Json], None]
    ) -> None:
        self._bots, self._seed_of, self._report = bots, seed_of, report
        self._started: set[int] = set()
        self._failed_turn: tuple[int, int, int] | None = None

    def decide(self, view: View) -> Action:
        failed = self._failed_turn == (view.round, view.turn, view.me)
        bot = Greedy() if failed else self._bots[view.me]
        if isinstance(bot, BuiltIn):
            compilation_for(bot).wait()
        if not failed and view.me not in self._started:
            bot.start(view, self._seed_of(view.me))
            self._started.add(view.me)
        with short_time_slices():
            return bot.act(view)

    def hand_to_stand_in(self, view: View, name: str, error: BaseException) -> bool:
        """Returns whether the game can go on."""
        turn = view.round, view.turn, view.me
        if self._failed_turn == turn:
            self._report(trouble("The bots have stopped. Save the game and load it again.", error))
            return False
        self._failed_turn = turn
        title = f"{name} failed in round {view.round}, so a built-in bot finished its turn."
        self._report(trouble(title, error))
        return True
