"""The friendly face of the core: names, events, and errors that explain."""

import os
import threading
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Self

from ..inputs import MAX_ARMIES, whole
from ..odds.seat_luck import SeatRoll
from ..odds.standard import MOST_DEFENSE_DICE
from .actions import Action, Assault
from .board import WORLD, Board, Card
from .core import journal, moves
from .core.cards import deal_hand
from .core.layout import (
    BYTE,
    CARD_SLOTS,
    JOURNAL_COLUMNS,
    NONE,
    PUBLIC_BYTES,
    WORD,
    state_in,
)
from .core.moves import Move
from .core.play import advance, start, submit
from .errors import IllegalAction
from .events import Event
from .handovers import Handover
from .outcomes import Fight, Outcome, chances, fight_of, rolls_to
from .position import Hand, PerSeat, Position, arrange, empty_memory
from .public_state import Facts, stable_hash
from .refusals import explain
from .rolls import seat_rolls
from .rules import Rules
from .seeds import checked_seed, derived_seed, seed_stream
from .translate import as_told_to, event_of, move_of
from .view import View

_AWAITS, _JOURNAL, _JOURNAL_SIZE = WORD["awaits"], WORD["journal"], WORD["journal_size"]
_HAND_SIZE = WORD["hand_size"]
# For each journal row that records a chance step, the column of its outcome.
_OUTCOME_COLUMN = {journal.ROLLED: 4, journal.DREW: 2, journal.SCATTERED: 2}
_CHANGES_HANDS = (journal.DREW, journal.TRADED, journal.ELIMINATED)
_CLASSIC = Rules()


class Game(Facts):
    """A whole game, secrets included. Give players and bots a `view`, never the game.

    The same `seed` gives the same deal and, for the same actions, the same dice and cards.
    Seats in `choose_defense` are asked for their dice; the others roll the most allowed.
    Threads may share a game: each action is played whole or not at all.
    """

    __slots__ = (
        "_bot_key",
        "_handovers",
        "_hands",
        "_history",
        "_lock",
        "_memory",
        "_moves",
        "_names",
        "_opening",
        "_outcomes",
        "_state",
        "_told",
    )

    def __init__(
        self,
        seats: int = 4,
        rules: Rules = _CLASSIC,
        seed: int | None = None,
        board: Board = WORLD,
        choose_defense: Collection[int] = (),
    ) -> None:
        self._attach(board, rules, empty_memory(seats, rules, board, choose_defense))
        self._reseed(seed)
        armies = board.starting_armies[self.seats]
        start(self._state, board._layout, armies, rules.setup == "random")
        self._begin()

    @classmethod
    def from_position(
        cls,
        owner: Mapping[str, int],
        armies: Mapping[str, int],
        seats: int = 3,
        to_move: int = 0,
        phase: str = "reinforce",
        reserve: int | None = None,
        hands: Mapping[int, Hand] | None = None,
        sets_traded: int = 0,
        conquered: bool = False,
        battle: Assault | None = None,
        rules: Rules = _CLASSIC,
        seed: int | None = None,
        board: Board = WORLD,
        choose_defense: Collection[int] = (),
        *,
        round: int = 1,
        first: int = 0,
        discards: Collection[Card] = (),
        bonus_taken: bool = False,
        just_eliminated: bool = False,
        blitz_keep: int | None = None,
        unplaced: PerSeat | None = None,
        neutral_unplaced: PerSeat | None = None,
        neutral_reserve: int | None = None,
    ) -> Self:
        """A game that starts from a position, or ValueError with what makes it impossible.

        The arguments mean what the same names mean on a view. `reserve=None` is the seat's
        income. `hands` gives a seat either its cards or a number of cards to deal at random.
        """
        given = locals()
        position = Position(**{name: given[name] for name in Position.__struct_fields__})
        memory = empty_memory(seats, rules, board, choose_defense)
        return cls._arranged(position, board, rules, memory, seed)

    @classmethod
    def _arranged(
        cls,
        position: Position,
        board: Board,
        rules: Rules,
        memory: bytearray,
        seed: int | None,
        most_armies: int = MAX_ARMIES,
    ) -> Self:
        game = cls._over(board, rules, memory)
        game._reseed(seed)
        arrange(position, game._state[0], board, most_armies)
        game._begin()
        return game

    @classmethod
    def _sampled(cls, view: View, seed: int | None) -> Self:
        board, memory = view.board, view._known_memory()
        memory[BYTE["deck"] : BYTE["deck"] + CARD_SLOTS] = board._deck
        game = cls._over(board, view.rules, memory)
        game._reseed(seed)
        state = game._state[0]
        for card in (*view.hand, *view.discards):
            state.deck[board._card_number[card]] -= 1
        rivals = [seat for seat in range(view.seats) if seat != view.me]
        for seat in sorted(rivals, key=lambda seat: seat != view.to_move):
            # A seat that is reinforcing with nothing to place has shown that it holds a set.
            has_set = view.phase == "reinforce" and seat == view.to_move and not view.reserve
            deal_hand(state, board._layout[0], seat, view.hand_sizes[seat], has_set)
        game._begin()
        return game

    @classmethod
    def _over(cls, board: Board, rules: Rules, memory: bytearray) -> Self:
        game = cls.__new__(cls)
        game._attach(board, rules, memory)
        return game

    def _attach(self, board: Board, rules: Rules, memory: bytearray) -> None:
        self._board, self._rules, self._memory = board, rules, memory
        self._state, self._words = state_in(memory), memoryview(memory).cast("q")
        self._lock = threading.RLock()

    def _reseed(self, seed: int | None) -> None:
        seed = checked_seed(seed)
        seed_stream(self._words, WORD["dice_stream"], seed, "dice")
        seed_stream(self._words, WORD["deck_stream"], seed, "deck")
        self._bot_key = derived_seed(seed, "bots")

    def _begin(self) -> None:
        """Make the present position the one that the history and the record start from."""
        self._opening = bytes(self._memory)
        self._names: tuple[str, ...] | None = None
        self._handovers: tuple[Handover, ...] = ()
        self._moves: list[Move] = []
        self._outcomes: list[int] = []
        self._history: list[Event] = []
        self._told: list[list[Event]] = [[] for _ in range(self.seats)]
        self._hands = [self._read_hand(seat) for seat in range(self.seats)]

    def _restarted(self, memory: bytes | bytearray) -> Self:
        """A game on this board and rules that begins from an earlier copy of the memory."""
        game = self._over(self._board, self._rules, bytearray(memory))
        game._bot_key = self._bot_key
        game._begin()
        game._names = self._names
        return game

    def _read_hand(self, seat: int) -> tuple[Card, ...]:
        if not self._words[_HAND_SIZE + seat]:
            return ()
        return self._cards_at(BYTE["hands"] + seat * CARD_SLOTS)

    def _bot_seed(self, seat: int) -> int:
        return derived_seed(self._bot_key, f"seat {seat}", bits=32)  # fits np.random.seed

    @property
    def names(self) -> tuple[str, ...]:
        """Who played each seat, at a table or between bots. Otherwise "Seat 0" and so on."""
        return self._names or super()._seat_names()

    def _seat_names(self) -> tuple[str, ...]:
        return self.names

    @property
    def history(self) -> tuple[Event, ...]:
        """The events so far, with every seat's secrets."""
        return tuple(self._history)

    def _seat_rolls(self) -> list[SeatRoll]:
        return seat_rolls(self.history, self.owner)

    def view(self, seat: int) -> View:
        """What `seat` may know now."""
        if type(seat) is not int or not 0 <= seat < len(self._hands):
            seat = whole(seat, "seat", 0, len(self._hands) - 1)
        with self._lock:
            public = bytes(self._memory[:PUBLIC_BYTES])
            return View(self._board, self._rules, public, seat, self._hands[seat], self._told[seat])

    def play(self, action: Action, outcome: Outcome | None = None) -> list[Event]:
        """Play for the seat to move and return what happened, or raise IllegalAction.

        `outcome`, one of the keys of `outcomes(action)`, settles an attack in place of the dice.
        """
        try:
            move = move_of(action, self._board)
        except ValueError as error:
            raise IllegalAction(str(error)) from None
        with self._lock:
            played, chance_steps = len(self._moves), len(self._outcomes)
            try:
                return (
                    self._make(move, None)
                    if outcome is None
                    else self._settle(move, action, outcome)
                )
            except ValueError:
                raise  # a refusal has changed nothing
            except BaseException:  # such as Ctrl+C, which can come between two rolls
                self._go_back(played, chance_steps)
                raise

    def _settle(self, move: Move, action: Action, outcome: Outcome) -> list[Event]:
        rolls = iter(rolls_to(self._fight(action), outcome))
        events = self._make(move, rolls)
        while self.phase == "defend":
            events += self._make((moves.DEFEND_WITH, MOST_DEFENSE_DICE, 0, 0, 0), rolls)
        return events

    def _go_back(self, played: int, chance_steps: int) -> None:
        """To an earlier position, by replaying, so that a move need not keep a copy."""
        earlier, outcomes = self._restarted(self._opening), iter(self._outcomes)
        for move in self._moves[:played]:
            earlier._make(move, outcomes)
        streams = BYTE["dice_stream"]
        self._memory[:streams], self._hands = earlier._memory[:streams], earlier._hands
        del self._moves[played:], self._outcomes[chance_steps:]
        for events in self._history, *self._told:
            del events[len(earlier._history) :]

    def outcomes(self, action: Action) -> dict[Outcome, float]:
        """The chance of each (attackers left, defenders left) after an `Attack` or a `Blitz`.

        Attackers leave out the army that stays at home. The defender rolls the most dice.
        """
        return chances(self._fight(action))

    def _fight(self, action: Action) -> Fight:
        try:
            move = move_of(action, self._board)
        except ValueError as error:
            raise IllegalAction(str(error)) from None
        trial = state_in(self._memory.copy())
        if reason := submit(trial, self._board._layout, *move):
            raise IllegalAction(explain(reason, move, self.view(self.to_move)))
        return fight_of(move, self._state[0])

    def position_key(self) -> int:
        """A 64-bit hash of the position and every hand, whatever the past moves and future dice."""
        return stable_hash(self._memory[: BYTE["deck"]])

    def _make(self, move: Move, outcomes: Iterator[int] | None) -> list[Event]:
        """Play a move, with the given outcomes for its chance steps or else with new ones."""
        state, layout, words = self._state, self._board._layout, self._words
        if reason := submit(state, layout, *move):
            raise IllegalAction(explain(reason, move, self.view(self.to_move)))
        self._moves.append(move)
        events: list[Event] = []
        secret = self._read_journal(events)
        while words[_AWAITS]:
            advance(state, layout, NONE if outcomes is None else next(outcomes))
            secret |= self._read_journal(events)
        self._history += events
        for seat, told in enumerate(self._told):
            told += [as_told_to(seat, event) for event in events] if secret else events
        return events

    def _read_journal(self, events: list[Event]) -> bool:
        """Add the core's last rows to `events`. Returns whether cards changed hands."""
        words, cards_moved = self._words, False
        end = _JOURNAL + words[_JOURNAL_SIZE] * JOURNAL_COLUMNS
        for first in range(_JOURNAL, end, JOURNAL_COLUMNS):
            row = words[first : first + JOURNAL_COLUMNS].tolist()
            what = row[0]
            events.append(event_of(row, self._board, self._hands))
            if what in _OUTCOME_COLUMN:
                self._outcomes.append(row[_OUTCOME_COLUMN[what]])
            if what in _CHANGES_HANDS:
                cards_moved = True
                for seat in row[1:3] if what == journal.ELIMINATED else row[1:2]:
                    self._hands[seat] = self._read_hand(seat)
        return cards_moved

    def copy(self, seed: int | None = None) -> Self:
        """An independent game with the same future dice or, given a seed, new ones."""
        game = type(self).__new__(type(self))
        game.__setstate__(self.__getstate__())
        if seed is not None:
            game._reseed(seed)
        return game

    def __getstate__(self) -> tuple[Any, ...]:
        with self._lock:
            lists: list[Any] = [
                self._moves,
                self._outcomes,
                self._history,
                self._hands,
                *self._told,
            ]
            fixed = self._board, self._rules, bytes(self._memory), self._opening, self._bot_key
            return *fixed, [list(each) for each in lists], self._names, self._handovers

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        board, rules, memory, self._opening, self._bot_key, lists, *later = parts
        self._names, self._handovers = later + [None, ()][len(later) :]  # older pickles lack them
        self._attach(board, rules, bytearray(memory))
        self._moves, self._outcomes, self._history, self._hands, *self._told = map(list, lists)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game as JSON. An existing file is replaced only by a complete one."""
        from . import record  # a record is made of games

        record.write(path, record.encode(self))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Game":
        """Read a saved game, or raise BadRecord with the cause."""
        from . import record

        return record.read(path).game

    def __repr__(self) -> str:
        return f"<Game of {self.seats} seats: {self._summary()}>"
