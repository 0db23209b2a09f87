"""A game that stays in the core, and calls on Python only for the decisions of users' bots."""

from collections.abc import Callable, Mapping, Sequence
from time import perf_counter
from typing import Any

import numpy as np

from ..engine.core.layout import WORD, offsets
from ..engine.errors import IllegalAction
from ..engine.game import View
from ..engine.observation import known_parts
from ..engine.public_state import PublicState, setting_of
from ..engine.refusals import explain
from ..engine.state import GameState
from ..engine.translate import cards_in, move_of
from ..inputs import shown
from .core import playout
from .core.playout import ENDED, NO_MOVE, PAUSED, SEATING_DTYPE, play_on
from .effort import new_memory
from .kinds import Entrant
from .move_log import MOVE_WIDTH, LazyHistory, LazyObservation
from .search import decision_address

Decider = tuple[Callable[[View], Any], LazyHistory]

_AT = offsets(SEATING_DTYPE, 8)
_TO_MOVE = WORD["to_move"]


class FastGame(PublicState):
    """It makes no events. Only a game with a user's bot in it keeps its moves."""

    def __init__(self, opening: GameState, entrants: Sequence[Entrant], max_rounds: int) -> None:
        self._opening, self._entrants = opening, entrants
        records = 2 if opening.rules.fog else 1  # the second is for a seat's view
        self._setting, self._memory = setting_of(opening), opening.memory * records
        self._words = memoryview(self._memory).cast("q")
        self._seating = bytearray(SEATING_DTYPE.itemsize)
        self._counts = memoryview(self._seating).cast("q")
        self._times: memoryview[Any] = memoryview(self._seating).cast("d")
        self._counts[_AT["max_rounds"]] = max_rounds
        self._moves: list[int] = []
        self.has_python_bots = not all(entrant.is_built_in for entrant in entrants)
        for seat, entrant in enumerate(entrants):
            self._seat(seat, entrant)
        self._layout = opening.numbering.layout
        self._search = (
            new_memory(self._layout) if any(entrant.effort for entrant in entrants) else None
        )

    def _seat(self, seat: int, entrant: Entrant) -> None:
        counts = self._counts
        counts[_AT["asked_in"] + seat] = entrant.asked_in
        if entrant.policy != playout.GREEDY:
            counts[_AT["policy"] + seat] = entrant.policy
            counts[_AT["seed"] + seat] = self._opening.bot_seed(seat)
        if entrant.effort:
            for name, value in entrant.effort.on(self._opening.numbering)._asdict().items():
                counts[_AT[name] + seat] = value
            address = decision_address(self._setting.layout, entrant.effort.work > 0)
            counts[_AT["address"] + seat] = address

    def play_on(self, deciders: Mapping[int, Decider]) -> None:
        """To the end, or until a bot raises an error or plays illegally."""
        memory, words, counts, times = self._memory, self._words, self._counts, self._times
        setting, numbering = self._setting, self._opening.numbering
        state, seating = self._layout.state_in(memory), np.frombuffer(self._seating, SEATING_DTYPE)
        first, slots = self._layout.public_bytes, self._layout.card_slots
        public = memoryview(memory)[:first]
        hands = [slice(first + n * slots, first + (n + 1) * slots) for n in range(setting.seats)]
        logged, seconds = _AT["logged"], _AT["seconds"]
        move, steps = NO_MOVE, len(self._moves) // MOVE_WIDTH
        last_counts: bytearray | None = None
        view: Any = None
        action = None
        while (status := play_on(state, setting.data, seating, self._search, move)) != ENDED:
            if status == PAUSED:
                move, steps = NO_MOVE, self.steps()
                continue
            if status:
                raise IllegalAction(f"{explain(status, move, view)}. It answered {shown(action)}")
            seat = words[_TO_MOVE]
            decide, history = deciders[seat]
            cards = memory[hands[seat]]
            if cards != last_counts:
                last_counts, hand = cards, cards_in(cards, numbering)
            step = steps + counts[logged]
            if setting.has_secrets:
                known, private = known_parts(memory, setting, seat)
            else:  # the same, without a call in the hottest loop
                known, private = public.tobytes(), b""
            view = View(LazyObservation(setting, known, private, seat, hand, history, step))
            began = perf_counter()
            action = decide(view)
            times[seconds + seat] += perf_counter() - began
            move = move_of(action, numbering)

    def steps(self) -> int:
        """Empties the core's log, and returns the number of moves kept so far."""
        if self.has_python_bots:
            self._moves += self._logged_moves()
        self._counts[_AT["logged"]] = 0
        return len(self._moves) // MOVE_WIDTH

    def moves(self) -> list[int]:
        return self._moves + self._logged_moves()

    def _logged_moves(self) -> list[int]:
        length = MOVE_WIDTH * self._counts[_AT["logged"]]
        return self._counts[_AT["log"] : _AT["log"] + length].tolist()

    def set_last_round(self, max_rounds: int) -> None:
        self._counts[_AT["max_rounds"]] = max_rounds

    def asks_python(self, seat: int) -> bool:
        return bool(self._counts[_AT["asked_in"] + seat])

    def forfeit(self, seat: int) -> None:
        """The seat no longer attacks, and so it cannot win."""
        self._counts[_AT["policy"] + seat] = playout.FORFEITED
        self._counts[_AT["asked_in"] + seat] = 0

    def contenders(self) -> tuple[int, ...]:
        """A seat of each side that is left: one that is standing and has not forfeited."""
        seating: Any = np.frombuffer(self._seating, SEATING_DTYPE)[0]
        sides = self.rules.teams or self.seats
        playing = (seat for seat in self.standing if seating.policy[seat] != playout.FORFEITED)
        return tuple({seat % sides: seat for seat in playing}.values())

    def add_seconds(self, seat: int, seconds: float) -> None:
        self._times[_AT["seconds"] + seat] += seconds

    @property
    def turns(self) -> list[int]:
        return self._counts[_AT["turns"] : _AT["turns"] + len(self._entrants)].tolist()

    @property
    def seconds(self) -> list[float]:
        return list(self._times[_AT["seconds"] : _AT["seconds"] + len(self._entrants)])
