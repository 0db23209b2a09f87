"""The true state of a game, with its past. A `Game` is the face that users get."""

from collections.abc import Collection, Iterator
from typing import Any, Self

from ..inputs import MAX_ARMIES
from .actions import Action
from .board import Board, numbering_of
from .core import journal, play
from .core.cards import deal_hand, holds_set
from .core.layout import JOURNAL_COLUMNS, NONE, WORD
from .core.moves import Move
from .errors import IllegalAction
from .events import Event
from .handovers import Handover
from .observation import SPECTATOR, Observation
from .pieces import Card
from .position import Position, arrange, empty_memory
from .public_state import PHASES, PublicState, stable_hash
from .refusals import explain
from .rules import Rules
from .seeds import checked_seed, derived_seed, seed_stream
from .translate import action_of, as_told_to, event_of
from .view import BaseView

_AWAITS = WORD["awaits"]
# For each journal row that records a chance step, the column of its outcome.
_OUTCOME_COLUMN = {journal.ROLLED: 4, journal.DREW: 2, journal.SCATTERED: 2}
_CHANGES_HANDS = (journal.DREW, journal.TRADED, journal.ELIMINATED)


class GameState(PublicState):
    """`opening`, `moves` and the chance `outcomes` are enough to play a game again.

    `hands` and `told` have an entry for each seat, and a last one for spectators.
    """

    def __init__(self, board: Board, rules: Rules, memory: bytearray) -> None:
        self._board, self._rules, self._words = board, rules, memoryview(memory).cast("q")
        self.numbering, self.memory = numbering_of(board), memory
        self._layout = self.numbering.layout
        self.core = self._layout.state_in(memory)
        self._journal_size = self._layout.word["journal_size"]
        self.bot_key = 0
        self.names: tuple[str, ...] | None = None

    @classmethod
    def dealt(
        cls, seats: int, rules: Rules, seed: int | None, board: Board, defenders: Collection[int]
    ) -> Self:
        memory = empty_memory(seats, rules, board, defenders)
        state = cls(board, rules, memory).reseed(seed)
        armies = board.starting_armies[state.seats]
        play.start(state.core, state.numbering.data, armies, rules.setup == "random")
        return state.begin()

    @classmethod
    def arranged(
        cls,
        position: Position,
        board: Board,
        rules: Rules,
        memory: bytearray,
        seed: int | None,
        most_armies: int = MAX_ARMIES,
    ) -> Self:
        state = cls(board, rules, memory).reseed(seed)
        arrange(position, state.core[0], board, most_armies)
        return state.begin()

    @classmethod
    def sampled(cls, seen: Observation, seed: int | None) -> Self:
        """A state that agrees with an observation, with the hidden cards dealt at random."""
        state = cls(seen.board, seen.rules, seen.known_memory()).reseed(seed)
        core, numbering = state.core[0], state.numbering
        numbering.fill_deck(state.memory)
        for card in (*seen.hand, *state.discards):
            core.deck[numbering.card_number[card]] -= 1
        rivals = [seat for seat in range(state.seats) if seat != seen.seat]
        for seat in sorted(rivals, key=lambda seat: seat != state.to_move):
            # A seat that is reinforcing with nothing to place has shown that it holds a set.
            has_set = state.phase == "reinforce" and seat == state.to_move and not state.reserve
            deal_hand(core, numbering.data[0], seat, state.hand_sizes[seat], has_set)
        return state.begin()

    def reseed(self, seed: int | None) -> Self:
        seed = checked_seed(seed)
        seed_stream(self._words, self._layout.word["dice_stream"], seed, "dice")
        seed_stream(self._words, self._layout.word["deck_stream"], seed, "deck")
        self.bot_key = derived_seed(seed, "bots")
        return self

    def begin(self) -> Self:
        """Make the present position the one that the history and the record start from."""
        self.opening = bytes(self.memory)
        self.handovers: tuple[Handover, ...] = ()
        self.moves: list[Move] = []
        self.outcomes: list[int] = []
        self.history: list[Event] = []
        self.told: list[list[Event]] = [[] for _ in range(self.seats + 1)]
        self.hands = [*map(self._read_hand, range(self.seats)), ()]
        return self

    def restarted(self, memory: bytes | bytearray | None = None) -> Self:
        """A state that begins from an earlier copy of the memory, by default the opening."""
        state = type(self)(self._board, self._rules, bytearray(memory or self.opening))
        state.bot_key, state.names = self.bot_key, self.names
        return state.begin()

    def with_defenders(self, chooses: Collection[bool]) -> Self:
        """This position, with each seat asked for its defense dice or not."""
        memory = self.memory.copy()
        for seat, is_asked in enumerate(chooses):
            memoryview(memory).cast("q")[WORD["chooses_defense"] + seat] = is_asked
        return self.restarted(memory)

    def set_phase(self, phase: Any, reserve: int) -> None:
        """Overrule what `arrange` has concluded from a hand that was only a guess."""
        self._words[WORD["phase"]], self._words[WORD["reserve"]] = PHASES.index(phase), reserve

    def _read_hand(self, seat: int) -> tuple[Card, ...]:
        if not self._words[self._layout.word["hand_size"] + seat]:
            return ()
        return self._cards_in("hands", seat)

    def bot_seed(self, seat: int) -> int:
        return derived_seed(self.bot_key, f"seat {seat}", bits=32)  # fits np.random.seed

    def actions(self, first: int = 0) -> list[Action]:
        return [action_of(move, self.numbering) for move in self.moves[first:]]

    def is_standing(self, seat: int) -> bool:
        return bool(self._layout.held_by(self._words, seat))

    def position_key(self) -> int:
        return stable_hash(self.memory[: self._layout.byte["deck"]])

    def is_stalemate(self) -> bool:
        """Whether no seat has an army to spare, an income or a set, so that all can only pass."""
        always_earns = self._rules.min_reinforcements and not self.numbering.has_penalties
        if always_earns or self.phase not in ("attack", "fortify"):
            return False
        territories, armies, income, _ = self.observe(SPECTATOR).standings()
        if self.conquered or armies != territories or any(income):
            return False
        core, board = self.core[0], self.numbering.data[0]
        return not any(holds_set(core, board, seat) for seat in range(self.seats))

    def observe(self, seat: int) -> Observation:
        public, told = bytes(self.memory[: self._layout.public_bytes]), self.told[seat]
        return Observation(
            self._board, self._rules, public, seat, self.hands[seat], told, len(told)
        )

    def refusal(self, reason: int, move: Move) -> IllegalAction:
        return IllegalAction(explain(reason, move, BaseView(self.observe(self.to_move))))

    def check(self, move: Move) -> None:
        """Raise IllegalAction if a move is not legal. Nothing changes."""
        if reason := play.submit(
            self._layout.state_in(self.memory.copy()), self.numbering.data, *move
        ):
            raise self.refusal(reason, move)

    def make(self, move: Move, outcomes: Iterator[int] | None = None) -> list[Event]:
        """Play a move, with the given outcomes for its chance steps or else with new ones."""
        core, board, words = self.core, self.numbering.data, self._words
        if reason := play.submit(core, board, *move):
            raise self.refusal(reason, move)
        self.moves.append(move)
        events: list[Event] = []
        has_secrets = self._read_journal(events) if words[self._journal_size] else False
        while words[_AWAITS]:
            play.advance(core, board, NONE if outcomes is None else next(outcomes))
            has_secrets |= self._read_journal(events)
        self.history += events
        if has_secrets:
            for seat, told in enumerate(self.told):
                told += [as_told_to(seat, event) for event in events]
        else:
            for told in self.told:
                told += events
        return events

    def _read_journal(self, events: list[Event]) -> bool:
        """Add the core's last rows to `events`. Returns whether cards changed hands."""
        words, cards_moved = self._words, False
        first = self._layout.word["journal"]
        end = first + words[self._journal_size] * JOURNAL_COLUMNS
        for start in range(first, end, JOURNAL_COLUMNS):
            row = words[start : start + JOURNAL_COLUMNS].tolist()
            what = row[0]
            events.append(event_of(row, self.numbering, self.hands))
            if what in _OUTCOME_COLUMN:
                self.outcomes.append(row[_OUTCOME_COLUMN[what]])
            if what in _CHANGES_HANDS:
                cards_moved = True
                for seat in row[1:3] if what == journal.ELIMINATED else row[1:2]:
                    self.hands[seat] = self._read_hand(seat)
        return cards_moved

    def go_back(self, moves: int, outcomes: int) -> None:
        """To an earlier position, by replaying, so that a move need not keep a copy."""
        earlier, known = self.restarted(), iter(self.outcomes)
        for move in self.moves[:moves]:
            earlier.make(move, known)
        streams = self._layout.byte["dice_stream"]
        self.memory[:streams], self.hands = earlier.memory[:streams], earlier.hands
        del self.moves[moves:], self.outcomes[outcomes:]
        for events in self.history, *self.told:
            del events[len(earlier.history) :]

    def copy(self) -> Self:
        state = type(self).__new__(type(self))
        state.__setstate__(self.__getstate__())
        return state

    def __getstate__(self) -> tuple[Any, ...]:
        lists: list[Any] = [self.moves, self.outcomes, self.history, self.hands, *self.told]
        fixed = self._board, self._rules, bytes(self.memory), self.opening, self.bot_key
        return *fixed, lists, self.names, self.handovers

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        board, rules, memory, self.opening, bot_key, lists, names, self.handovers = parts
        GameState.__init__(self, board, rules, bytearray(memory))
        self.bot_key, self.names = bot_key, names
        self.moves, self.outcomes, self.history, self.hands, *self.told = map(list, lists)
