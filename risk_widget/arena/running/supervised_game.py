"""One game of a tournament, with a forfeit for a bot that fails."""

from collections.abc import Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from ...bots.fast_game import Decider, FastGame
from ...bots.kinds import Entrant
from ...bots.move_log import Histories, LazyHistory
from ...engine.state import GameState
from ..storage.played_games import Fault
from .isolation.isolated_bot import IsolatedBot
from .seeding import seed_shared_generators
from .tracebacks import BotFailed, described

if TYPE_CHECKING:
    from .isolation.pool import BotProcesses


class SupervisedGame(FastGame):
    """Given `processes`, all the entrants that are not built in must be isolated bots."""

    def __init__(
        self,
        opening: GameState,
        entrants: Sequence[Entrant],
        max_rounds: int,
        processes: "BotProcesses | None" = None,
    ) -> None:
        super().__init__(opening, entrants, max_rounds)
        self._processes = processes
        self._unstarted = [seat for seat, each in enumerate(entrants) if not each.is_built_in]
        self.faults: list[Fault] = []

    def play(self, stop_at_fault: bool = False, title: str = "") -> None:
        """`title` heads this game in the bots' logs."""
        deciders: dict[int, Decider] = {}
        if not self.has_python_bots:
            self.play_on(deciders)
            return
        if not self._processes:
            seed_shared_generators(self._opening.bot_seed(-1))
        histories = Histories(self._opening, self.moves)
        while not (self.faults and stop_at_fault):
            try:
                while self._unstarted:
                    seat = self._unstarted[0]
                    deciders[seat] = self._started(histories.of(seat))
                    del self._unstarted[0]
                self.play_on(deciders)
                break
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # a bot may even call sys.exit()
                if not self._is_a_bots(error):
                    raise
                self._note_fault(error)
        deciders.clear()
        if self._processes:
            errors = {self._entrants[each.seat].bot: each.traceback for each in self.faults}
            self._processes.end_game(title, errors)
        histories.catch_up()  # for any view that a bot has kept

    def _is_a_bots(self, error: BaseException) -> bool:
        if self._processes and isinstance(error, OSError):
            return False  # this computer could not start a process
        return bool(self._unstarted) or self.asks_python(self.to_move)

    def _started(self, history: LazyHistory) -> Decider:
        entrant = self._entrants[history.seat]
        if self._processes and isinstance(bot := entrant.bot, IsolatedBot):
            self._processes.join(bot, self._opening)
            began = perf_counter()
            decider = self._processes.start(bot, self._opening, history), history
        else:
            copy, began = entrant.copied(), perf_counter()
            decider = self.started(copy, history)
        self.add_seconds(history.seat, perf_counter() - began)
        return decider

    def _note_fault(self, error: BaseException) -> None:
        """The bot forfeits every seat that it has."""
        phase = "start" if self._unstarted else self.phase
        seat = self._unstarted.pop(0) if self._unstarted else self.to_move
        self.faults.append(Fault(seat, self.steps(), self.round, phase, *described(error)))
        for other, entrant in enumerate(self._entrants):
            if entrant is self._entrants[seat]:
                self.forfeit(other)
                self._unstarted = [each for each in self._unstarted if each != other]
        if isinstance(error, BotFailed):
            self.add_seconds(seat, error.seconds)

    @property
    def victor(self) -> int | None:
        """The winner, on the board or because every rival that is left has forfeited."""
        if not self.faults or set(self.winners) & set(self.contenders()):
            return self.winner
        return left[0] if len(left := self.contenders()) == 1 else None
