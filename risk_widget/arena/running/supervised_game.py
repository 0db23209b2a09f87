"""One game of a tournament. The core runs it, and calls on Python only for users' decisions."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

import numpy as np

from ...bots.core import playout
from ...bots.core.playout import ENDED, NO_MOVE, PAUSED, SEATING_DTYPE, play_on
from ...bots.effort import new_brain
from ...bots.kinds import Entrant
from ...bots.move_log import MOVE_WIDTH, BoutView, Chronicle, Narrator
from ...bots.search import decision_address
from ...engine.core.bitsets import members
from ...engine.core.layout import BYTE, CARD_SLOTS, PUBLIC_BYTES, WORD, offsets, state_in
from ...engine.errors import IllegalAction
from ...engine.game import Game
from ...engine.public_state import Facts
from ...engine.refusals import explain
from ...engine.translate import cards_in, move_of
from ...engine.view import View
from ...inputs import shown
from ..errors import Fault, described
from .seeding import seed_shared_generators
from .watchdog import Abandoned, Overtime, Watchdog

_AT = offsets(SEATING_DTYPE, 8)
_TO_MOVE, _HANDS = WORD["to_move"], BYTE["hands"]


class Bout(Facts):
    """A bot that fails forfeits: its seats no longer attack, and so it cannot win."""

    def __init__(self, opening: Game, entrants: Sequence[Entrant], max_rounds: int) -> None:
        self._opening, self._entrants = opening, entrants
        self._board, self._rules = opening._board, opening._rules
        self._memory = opening._memory.copy()
        self._words = memoryview(self._memory).cast("q")
        self._seating = bytearray(SEATING_DTYPE.itemsize)
        self._counts = memoryview(self._seating).cast("q")
        self._times: memoryview[Any] = memoryview(self._seating).cast("d")
        self._counts[_AT["max_rounds"]] = max_rounds
        self._moves: list[int] = []
        self._unstarted = [seat for seat, each in enumerate(entrants) if not each.is_built_in]
        self.has_python_bots = bool(self._unstarted)
        self._deciders: dict[int, tuple[Callable[[View], Any], Chronicle]] = {}
        self.faults: list[Fault] = []
        for seat, entrant in enumerate(entrants):
            self._seat(seat, entrant)
        self._brain = new_brain() if any(entrant.effort for entrant in entrants) else None

    def _seat(self, seat: int, entrant: Entrant) -> None:
        counts = self._counts
        counts[_AT["asked_in"] + seat] = entrant.asked_in
        if entrant.policy != playout.GREEDY:
            counts[_AT["policy"] + seat] = entrant.policy
            counts[_AT["seed"] + seat] = self._opening._bot_seed(seat)
        if entrant.effort:
            for name, value in entrant.effort._asdict().items():
                counts[_AT[name] + seat] = value
            counts[_AT["address"] + seat] = decision_address(entrant.effort.work > 0)

    def play(self, timeout: float | None = None, stop_at_fault: bool = False) -> None:
        if not self.has_python_bots:
            self._play_on()
            return
        seed_shared_generators(self._opening._bot_seed(-1))
        narrator = Narrator(self._opening, self.moves)
        watchdog = Watchdog(timeout) if timeout else None

        def start_and_play() -> None:
            while self._unstarted:
                self._start(narrator.chronicle(self._unstarted[0]), watchdog)
                del self._unstarted[0]
            self._play_on()

        while True:
            try:
                watchdog.run(start_and_play) if watchdog else start_and_play()
                break
            except (KeyboardInterrupt, Abandoned):
                raise
            except BaseException as error:  # a bot may even call sys.exit()
                if not self._unstarted and not self._counts[_AT["asked_in"] + self.to_move]:
                    raise  # no bot was asked
                self._forfeit(error, timeout)
                if stop_at_fault:
                    break
        self._deciders.clear()
        narrator.catch_up()  # for any view that a bot has kept

    def _start(self, chronicle: Chronicle, watchdog: Watchdog | None) -> None:
        seat = chronicle.seat
        bot = self._entrants[seat].copied()
        self._deciders[seat] = watchdog.guarded(bot.act) if watchdog else bot.act, chronicle
        start = watchdog.guarded(bot.start) if watchdog else bot.start
        began = perf_counter()
        start(self._opening.view(seat), self._opening._bot_seed(seat))
        self._times[_AT["seconds"] + seat] += perf_counter() - began

    def _play_on(self) -> None:
        memory, words, counts, times = self._memory, self._words, self._counts, self._times
        board, rules, layout, brain = self._board, self._rules, self._board._layout, self._brain
        state, seating = state_in(memory), np.frombuffer(self._seating, SEATING_DTYPE)
        public, logged, seconds = memoryview(memory)[:PUBLIC_BYTES], _AT["logged"], _AT["seconds"]
        move, steps = NO_MOVE, len(self._moves) // MOVE_WIDTH
        last_counts: bytearray | None = None
        view: Any = None
        action = None
        while (status := play_on(state, layout, seating, brain, move)) != ENDED:
            if status == PAUSED:
                move, steps = NO_MOVE, self._empty_log()
                continue
            if status:
                raise IllegalAction(f"{explain(status, move, view)}. It answered {shown(action)}")
            seat = words[_TO_MOVE]
            decide, chronicle = self._deciders[seat]
            cards = memory[_HANDS + seat * CARD_SLOTS : _HANDS + (seat + 1) * CARD_SLOTS]
            if cards != last_counts:
                last_counts, hand = cards, cards_in(cards, board)
            view = BoutView(board, rules, public.tobytes(), seat, hand, chronicle)
            view._told_count = steps + counts[logged]
            began = perf_counter()
            action = decide(view)
            times[seconds + seat] += perf_counter() - began
            try:
                move = move_of(action, board)
            except ValueError as error:
                raise IllegalAction(str(error)) from None

    def _empty_log(self) -> int:
        """Returns the number of moves kept so far."""
        if self.has_python_bots:
            self._moves += self._logged_moves()
        self._counts[_AT["logged"]] = 0
        return len(self._moves) // MOVE_WIDTH

    def moves(self) -> list[int]:
        """The numbers of all the moves so far. Games between built-in bots do not keep them."""
        return self._moves + self._logged_moves()

    def _logged_moves(self) -> list[int]:
        length = MOVE_WIDTH * self._counts[_AT["logged"]]
        return self._counts[_AT["log"] : _AT["log"] + length].tolist()

    def _forfeit(self, error: BaseException, timeout: float | None) -> None:
        phase = "start" if self._unstarted else self.phase
        seat = self._unstarted.pop(0) if self._unstarted else self.to_move
        self.faults.append(Fault(seat, self._empty_log(), self.round, phase, *described(error)))
        for other, entrant in enumerate(self._entrants):
            if entrant is self._entrants[seat]:
                self._counts[_AT["policy"] + other] = playout.FORFEITED
                self._counts[_AT["asked_in"] + other] = 0
                self._unstarted = [each for each in self._unstarted if each != other]
        if isinstance(error, Overtime) and timeout:
            self._times[_AT["seconds"] + seat] += timeout

    @property
    def victor(self) -> int | None:
        """The winner, on the board or because every rival that is left has forfeited."""
        if not self.faults:
            return self.winner
        seating: Any = np.frombuffer(self._seating, SEATING_DTYPE)[0]
        left = members(playout.contenders(state_in(self._memory)[0], seating))
        return left[0] if len(left) == 1 else None

    @property
    def turns(self) -> list[int]:
        return self._counts[_AT["turns"] : _AT["turns"] + len(self._entrants)].tolist()

    @property
    def seconds(self) -> list[float]:
        return list(self._times[_AT["seconds"] : _AT["seconds"] + len(self._entrants)])
