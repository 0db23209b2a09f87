"""The bots that a kernel runs for a game, with a stand-in for the turn of any that fails."""

from collections.abc import Callable, Mapping

from ..bots.base import Bot, BuiltIn, answer
from ..bots.compiling import compilation_for, compilations
from ..bots.simple import Greedy
from ..engine.actions import Action
from ..scheduling import short_time_slices
from ..table.referee import Decision
from .failures import Failures


class SeatedBots:
    """`bots` has them by seat, and under None the one for any other seat."""

    def __init__(
        self,
        bots: Mapping[int | None, Bot],
        name_of: Callable[[int], str],
        seed_of: Callable[[int], int],
        failures: Failures,
    ) -> None:
        self._bots, self._name_of, self._seed_of, self._failures = bots, name_of, seed_of, failures
        self.is_dismissed = False
        self.begin_game()

    def begin_game(self) -> None:
        self._started: set[int] = set()
        self._failed_turn: tuple[int, int, int] | None = None

    def decide(self, decision: Decision) -> Action:
        seat, (view, _) = decision.seat, decision.observation
        has_failed = self._failed_turn == (view.round, view.turn, seat)
        bot = Greedy() if has_failed else self._bots[seat if seat in self._bots else None]
        compilations(view.board).rules.wait()
        if isinstance(bot, BuiltIn):
            compilation_for(bot, view.board).wait()
        if not has_failed and seat not in self._started:
            bot.start(view, self._seed_of(seat))
            self._started.add(seat)
        with short_time_slices():
            return answer(bot, view)

    def recover(self, decision: Decision, error: BaseException) -> bool:
        if self.is_dismissed:
            return False
        view, name = decision.observation.view, self._name_of(decision.seat)
        turn, failed_before = (view.round, view.turn, decision.seat), self._failed_turn
        self._failed_turn, title = turn, "The bots have stopped. Save the game and load it again."
        if turn != failed_before:
            title = f"{name} failed in round {view.round}, so a built-in bot finished its turn."
        self._failures.report(title, error)
        return turn != failed_before
