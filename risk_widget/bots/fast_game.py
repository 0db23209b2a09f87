"""A game that stays in the core, and calls on Python only for the decisions of users' bots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from time import perf_counter
from typing import Any, cast

import numpy as np

from ..engine.core.layout import NONE, WORD, offsets
from ..engine.core.moves import Move
from ..engine.errors import IllegalAction
from ..engine.game import View
from ..engine.observation import known_parts
from ..engine.public_state import PublicState, setting_of
from ..engine.refusals import explain
from ..engine.rules import is_classic
from ..engine.state import GameState
from ..engine.translate import cards_in, move_of
from ..inputs import shown
from .base import Bot, answer
from .core.playout import ENDED, NO_MOVE, PAUSED, play_on
from .core.search_state import SearchMemory
from .core.seating import FORFEITED, GREEDY, MOVE_WIDTH, SEATING_DTYPE
from .kinds import Entrant
from .move_log import LazyHistory, LazyObservation
from .records import Records, new_records
from .search import decision_address

Decider = tuple[Callable[[View], Any], LazyHistory]

_AT = offsets(SEATING_DTYPE, 8)
_TO_MOVE = WORD["to_move"]
_BLANK_SEATING = bytes(8 * _AT["log"])


class FastGame(PublicState):
    """It makes no events. It keeps its moves only if playing them again would be slow.

    Given `records`, it is one of many that use them in turn, and its bots are not timed.
    """

    def __init__(
        self,
        opening: GameState,
        entrants: Sequence[Entrant],
        max_rounds: int,
        records: Records | None = None,
    ) -> None:
        self._entrants = entrants
        self._setting, self._layout = setting_of(opening), opening.numbering.layout
        self._memory, self._seating, self._search = records or new_records(
            self._layout, any(entrant.effort for entrant in entrants)
        )
        self._memory[: len(opening.memory)] = opening.memory
        self._seating[: len(_BLANK_SEATING)] = _BLANK_SEATING
        self._words, self._counts = self._memory.cast("q"), self._seating.cast("q")
        self._times: memoryview[Any] = self._seating.cast("d")
        self._counts[_AT["max_rounds"]], self._counts[_AT["is_timed"]] = max_rounds, not records
        self._moves: list[int] = []
        self.has_python_bots = not all(entrant.is_built_in for entrant in entrants)
        self.keeps_moves = any(entrant.is_slow for entrant in entrants)
        self.seat_bots(opening)

    def seat_bots(self, opening: GameState) -> None:
        """For the game that is in the records now. The built-in bots take their seeds from it."""
        self._opening = opening
        for seat, entrant in enumerate(self._entrants):
            self._seat(seat, entrant)

    def _seat(self, seat: int, entrant: Entrant) -> None:
        counts = self._counts
        counts[_AT["asked_in"] + seat] = entrant.asked_in
        if entrant.policy != GREEDY:
            counts[_AT["policy"] + seat] = entrant.policy
            counts[_AT["seed"] + seat] = self._opening.bot_seed(seat)
        if entrant.effort:
            for name, value in entrant.effort.on(self._opening.numbering)._asdict().items():
                counts[_AT[name] + seat] = value
            address = decision_address(self._setting.layout, entrant.effort.work > 0)
            counts[_AT["address"] + seat] = address
            cast(SearchMemory, self._search).searches["untouched"][0] = NONE  # forgets any plan

    def act_of(self, bot: Bot) -> Callable[[View], Any]:
        return bot.act if is_classic(self.rules, 0) else partial(answer, bot)

    def started(self, bot: Bot, history: LazyHistory) -> Decider:
        bot.start(View(self._opening.observe(history.seat)), self._opening.bot_seed(history.seat))
        return self.act_of(bot), history

    def play_on(self, deciders: Mapping[int, Decider], move: Move = NO_MOVE) -> None:
        """Make a legal move, if one is given, and play to the end or to a seat with no decider.

        It also stops if a bot raises an error or plays illegally.
        """
        memory, words, counts, times = self._memory, self._words, self._counts, self._times
        setting, numbering = self._setting, self._opening.numbering
        state, seating = self._layout.state_in(memory), np.frombuffer(self._seating, SEATING_DTYPE)
        first, slots = self._layout.public_bytes, self._layout.card_slots
        public = memory[:first]
        hands = [slice(first + n * slots, first + (n + 1) * slots) for n in range(setting.seats)]
        logged, seconds = _AT["logged"], _AT["seconds"]
        steps = len(self._moves) // MOVE_WIDTH
        last_counts: bytes | None = None
        view: Any = None
        action = None
        while (status := play_on(state, setting.data, seating, self._search, move)) != ENDED:
            if status == PAUSED:
                move, steps = NO_MOVE, self.steps()
                continue
            if status:
                raise IllegalAction(f"{explain(status, move, view)}. It answered {shown(action)}")
            if (seat := words[_TO_MOVE]) not in deciders:
                return
            decide, history = deciders[seat]
            cards = memory[hands[seat]].tobytes()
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
        if self.keeps_moves:
            self._moves += self._logged_moves()
        self._counts[_AT["logged"]] = 0
        return len(self._moves) // MOVE_WIDTH

    def moves(self) -> list[int]:
        return self._moves + self._logged_moves()

    def _logged_moves(self) -> list[int]:
        length = MOVE_WIDTH * self._counts[_AT["logged"]]
        return self._counts[_AT["log"] : _AT["log"] + length].tolist()

    def set_last_round(self, max_rounds: int, last_turns: int = 0) -> None:
        """With `last_turns`, play goes on for so many seats of the round after."""
        self._counts[_AT["max_rounds"]], self._counts[_AT["last_turns"]] = max_rounds, last_turns

    def stop_without(self, seats: Iterable[int]) -> None:
        """Play stops once the sides of all these seats are out."""
        sides = self.rules.teams or self.seats
        self._counts[_AT["ignored_sides"]] = ~sum({1 << seat % sides for seat in seats})

    def asks_python(self, seat: int) -> bool:
        return bool(self._counts[_AT["asked_in"] + seat])

    def forfeit(self, seat: int) -> None:
        """The seat no longer attacks, and so it cannot win."""
        policies = self._by_seat_of("policy")
        self._counts[_AT["outlasted"] + seat] = policies.count(FORFEITED)
        self._counts[_AT["policy"] + seat] = FORFEITED
        self._counts[_AT["asked_in"] + seat] = 0

    def contenders(self) -> tuple[int, ...]:
        """A seat of each side that is left: one that is standing and has not forfeited."""
        policies, sides = self._by_seat_of("policy"), self.rules.teams or self.seats
        playing = (seat for seat in self.standing if policies[seat] != FORFEITED)
        return tuple({seat % sides: seat for seat in playing}.values())

    def add_seconds(self, seat: int, seconds: float) -> None:
        self._times[_AT["seconds"] + seat] += seconds

    def _by_seat_of(self, field: str) -> list[int]:
        return self._counts[_AT[field] : _AT[field] + len(self._entrants)].tolist()

    @property
    def turns(self) -> list[int]:
        return self._by_seat_of("turns")

    @property
    def places(self) -> list[int]:
        return self._by_seat_of("place")

    @property
    def seconds(self) -> list[float]:
        return list(self._times[_AT["seconds"] : _AT["seconds"] + len(self._entrants)])
