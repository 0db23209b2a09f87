"""One game of a tournament, with a time limit on users' bots and a forfeit for one that fails."""

from collections.abc import Sequence
from time import perf_counter

from ...bots.fast_game import Decider, FastGame
from ...bots.kinds import Entrant
from ...bots.move_log import Histories, LazyHistory
from ...engine.state import GameState
from ..storage.played_games import Fault
from .seeding import seed_shared_generators
from .tracebacks import described
from .watchdog import Abandoned, Overtime, Watchdog


class SupervisedGame(FastGame):
    def __init__(self, opening: GameState, entrants: Sequence[Entrant], max_rounds: int) -> None:
        super().__init__(opening, entrants, max_rounds)
        self._unstarted = [seat for seat, each in enumerate(entrants) if not each.is_built_in]
        self.faults: list[Fault] = []

    def play(self, timeout: float | None = None, stop_at_fault: bool = False) -> None:
        deciders: dict[int, Decider] = {}
        if not self.has_python_bots:
            self.play_on(deciders)
            return
        seed_shared_generators(self._opening.bot_seed(-1))
        histories = Histories(self._opening, self.moves)
        watchdog = Watchdog(timeout) if timeout else None

        def start_and_play() -> None:
            while self._unstarted:
                seat = self._unstarted[0]
                deciders[seat] = self._started(histories.of(seat), watchdog)
                del self._unstarted[0]
            self.play_on(deciders)

        while True:
            try:
                watchdog.run(start_and_play) if watchdog else start_and_play()
                break
            except (KeyboardInterrupt, Abandoned):
                raise
            except BaseException as error:  # a bot may even call sys.exit()
                if not self._unstarted and not self.asks_python(self.to_move):
                    raise  # no bot was asked
                self._note_fault(error, timeout)
                if stop_at_fault:
                    break
        deciders.clear()
        histories.catch_up()  # for any view that a bot has kept

    def _started(self, history: LazyHistory, watchdog: Watchdog | None) -> Decider:
        bot = self._entrants[history.seat].copied()
        start, began = watchdog.guarded(self.started) if watchdog else self.started, perf_counter()
        act, _ = start(bot, history)
        self.add_seconds(history.seat, perf_counter() - began)
        return watchdog.guarded(act) if watchdog else act, history

    def _note_fault(self, error: BaseException, timeout: float | None) -> None:
        """The bot forfeits every seat that it has."""
        phase = "start" if self._unstarted else self.phase
        seat = self._unstarted.pop(0) if self._unstarted else self.to_move
        self.faults.append(Fault(seat, self.steps(), self.round, phase, *described(error)))
        for other, entrant in enumerate(self._entrants):
            if entrant is self._entrants[seat]:
                self.forfeit(other)
                self._unstarted = [each for each in self._unstarted if each != other]
        if isinstance(error, Overtime) and timeout:
            self.add_seconds(seat, timeout)

    @property
    def victor(self) -> int | None:
        """The winner, on the board or because every rival that is left has forfeited."""
        if not self.faults or set(self.winners) & set(self.contenders()):
            return self.winner
        return left[0] if len(left := self.contenders()) == 1 else None
