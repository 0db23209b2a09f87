"""The true state of a game, with its past. A `Game` is the face that users get."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, Self

from ..inputs import MAX_ARMIES
from .actions import Action
from .arranging import arrange
from .blizzards import frozen_set
from .board import Board, numbering_of
from .core import journal, play
from .core.bitsets import members
from .core.cards import holds_set
from .core.guesses import guess_for
from .core.layout import JOURNAL_COLUMNS, NONE, OVER, WORD
from .core.moves import Move
from .core.sight import list_sights
from .errors import IllegalAction
from .events import Event
from .handovers import Handover
from .listed_sets import listed_sets
from .mission_deck import as_drawn_by, drawn_missions
from .observation import SPECTATOR, Observation, Standings, known_parts, standings_of
from .opening import check_setup, empty_memory, starting_armies
from .pieces import Card
from .position import Position, frozen_in, position_of
from .public_state import PublicState, stable_hash, team_of
from .refusals import explain
from .rules import Rules
from .secrets import read_hand, write_mission
from .seeds import checked_seed, derived_seed, seed_from_entropy, seed_stream
from .setting import Setting
from .telling import through_fog, without_cards
from .translate import action_of, event_of
from .view import BaseView

_AWAITS, _PHASE = WORD["awaits"], WORD["phase"]
# For each journal row that records a chance step, the column of its outcome.
_OUTCOME_COLUMN = {
    **dict.fromkeys([journal.ROLLED, journal.BLITZED], 4),
    **dict.fromkeys([journal.DREW, journal.SCATTERED, journal.CLAIMED_AT_RANDOM], 2),
}
# For each that moves cards, how many of its columns are the seats whose hands have changed.
_HANDS_CHANGED = {journal.DREW: 1, journal.TRADED: 1, journal.ELIMINATED: 2, journal.REMOVED: 2}


class GameState(PublicState):
    """`opening`, `moves` and the chance `outcomes` are enough to play a game again.

    `hands` and `told` have an entry for each seat, and a last one for spectators.
    """

    def __init__(self, setting: Setting, memory: bytearray) -> None:
        self._setting, self._words = setting, memoryview(memory).cast("q")
        self.numbering, self.data, self.memory = setting.numbering, setting.data, memory
        self._layout = setting.layout
        self.core = self._layout.state_in(memory)
        self._journal_size = self._layout.word["journal_size"]
        self.bot_key = 0
        self.names: tuple[str, ...] | None = None

    @classmethod
    def dealt(
        cls, seats: int, rules: Rules, seed: int | None, board: Board, defenders: Collection[int]
    ) -> Self:
        seats, seed = check_setup(seats, rules, board), checked_seed(seed)
        frozen = frozen_set(numbering_of(board), seed) if rules.blizzards else 0
        setting = Setting(board, rules, seats, frozen)
        return cls(setting, empty_memory(setting, defenders)).deal(seed).begin()

    def deal(self, seed: int) -> Self:
        """Into memory that is as `empty_memory` leaves it."""
        setting = self._setting
        rules, seats = setting.rules, setting.seats
        self.reseed(seed)
        if rules.goal == "missions":
            for seat, card in enumerate(drawn_missions(setting.missions, seats, seed)):
                write_mission(self.core[0], setting, seat, as_drawn_by(seat, card, range(seats)))
        play.start(self.core, self.data, starting_armies(setting), rules.setup == "random")
        return self

    @classmethod
    def arranged(
        cls,
        position: Position,
        seats: int,
        rules: Rules,
        seed: int | None,
        board: Board,
        defenders: Collection[int],
        most_armies: int = MAX_ARMIES,
    ) -> Self:
        seats, seed = check_setup(seats, rules, board), checked_seed(seed)
        setting = Setting(board, rules, seats, frozen_in(position, rules, board))
        state = cls(setting, empty_memory(setting, defenders)).reseed(seed)
        arrange(position, state.core[0], setting, seed, most_armies)
        return state.begin()

    @classmethod
    def sampled(cls, seen: Observation, seed: int | None) -> Self:
        """A state that agrees with an observation, with all that is hidden drawn at random."""
        state = cls(seen.setting, seen.known_memory()).reseed(seed)
        if seen.setting.has_secrets:
            guess_for(state.core, state.data, seen.seat)
        play.deal_hands_for(state.core, state.data, seen.seat)
        return state.begin()

    def reseed(self, seed: int | None) -> Self:
        seed = checked_seed(seed)
        seed_stream(self._words, self._layout.word["dice_stream"], seed, "dice")
        seed_stream(self._words, self._layout.word["deck_stream"], seed, "deck")
        self.bot_key = derived_seed(seed, "bots")
        return self

    def forget_chance(self) -> None:
        """So that no earlier roll and no stored state predicts the next dice or card."""
        seed_from_entropy(self._words, self._layout.word["dice_stream"])
        seed_from_entropy(self._words, self._layout.word["deck_stream"])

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
        state = type(self)(self._setting, bytearray(memory or self.opening))
        state.bot_key, state.names = self.bot_key, self.names
        return state.begin()

    def with_defenders(self, chooses: Collection[bool]) -> Self:
        """This position, with each seat asked for its defense dice or not."""
        memory = self.memory.copy()
        for seat, is_asked in enumerate(chooses):
            memoryview(memory).cast("q")[WORD["chooses_defense"] + seat] = is_asked
        return self.restarted(memory)

    def asking(self, defenders: Collection[int]) -> Self:
        """With these seats asked for their dice too. If that is a change, the history is lost."""
        asked = {*self.choose_defense, *defenders}
        if len(asked) == len(self.choose_defense):
            return self
        return self.with_defenders([seat in asked for seat in range(self.seats)])

    def _read_hand(self, seat: int) -> tuple[Card, ...]:
        if not self._words[self._layout.word["hand_size"] + seat]:
            return ()
        return read_hand(self.memory, self._setting, seat)

    def position(self) -> Position:
        return position_of(self, self.hands[:-1], self.memory)

    def standings(self) -> Standings:
        return standings_of(self.core, self._setting)

    def bot_seed(self, seat: int) -> int:
        return derived_seed(self.bot_key, f"seat {seat}", bits=32)  # fits np.random.seed

    def actions(self, first: int = 0) -> list[Action]:
        return [action_of(move, self.numbering) for move in self.moves[first:]]

    def is_standing(self, seat: int) -> bool:
        return seat in self.standing

    def position_key(self) -> int:
        return stable_hash(self.memory[: self._layout.byte["last_owner"]])

    def is_stalemate(self) -> bool:
        """Whether no seat has an army to spare, an income or a set, so that all can only pass."""
        always_earns = self.rules.min_reinforcements and not self.numbering.has_penalties
        if always_earns or self.rules.round_limit or self.phase not in ("attack", "fortify"):
            return False
        territories, armies, income, _ = self.standings()
        if self.conquered or armies != territories or any(income) or any(self.deferred):
            return False
        return not any(holds_set(self.core[0], self.data[0], seat) for seat in range(self.seats))

    def observe(self, seat: int) -> Observation:
        """The end of a game under fog reveals all that has happened."""
        setting, told = self._setting, self.told[seat]
        if setting.has_secrets and setting.rules.fog and self._words[_PHASE] == OVER:
            told = self.history
        public, private = known_parts(self.memory, setting, seat)
        return Observation(setting, public, private, seat, self.hands[seat], told, len(told))

    def observe_all(self) -> Observation:
        """For a replay, whose owner has the whole game. It has no hand."""
        public, told = bytes(self.memory[: self._layout.public_bytes]), self.told[SPECTATOR]
        return Observation(self._setting, public, b"", SPECTATOR, (), told, len(told))

    def refusal(self, reason: int, move: Move) -> IllegalAction:
        return IllegalAction(explain(reason, move, BaseView(self.observe(self.to_move))))

    def check(self, move: Move) -> None:
        """Raise IllegalAction if a move is not legal. Nothing changes."""
        if reason := play.submit(self._layout.state_in(self.memory.copy()), self.data, *move):
            raise self.refusal(reason, move)

    def make(self, move: Move, outcomes: Iterator[int] | None = None) -> list[Event]:
        """Play a move, with the given outcomes for its chance steps or else with new ones."""
        core, board, words = self.core, self.data, self._words
        sights = self._sights() if self._setting.rules.fog else None
        if reason := play.submit(core, board, *move):
            raise self.refusal(reason, move)
        self.moves.append(move)
        events: list[Event] = []
        has_secrets = self._read_journal(events) if words[self._journal_size] else False
        while words[_AWAITS]:
            play.advance(core, board, NONE if outcomes is None else next(outcomes))
            has_secrets |= self._read_journal(events)
        self.history += events
        if has_secrets or sights:
            self._tell(events, sights)
        else:
            for told in self.told:
                told += events
        return events

    def _sights(self) -> list[int]:
        """By seat, and last for spectators."""
        return listed_sets(list_sights, self._layout, self.seats + 1, self.core, self.data)

    def _tell(self, events: list[Event], sights_before: list[int] | None) -> None:
        seats, standing, names = self.seats, self.standing, self.numbering.names
        sights = self._sights() if sights_before else []
        for seat, told in enumerate(self.told):
            confidants = team_of(seat, seats, self.rules) if seat in standing else (seat,)
            known: Iterable[Event] = [without_cards(event, confidants) for event in events]
            if sights_before:
                seen = {names[number] for number in members(sights_before[seat] | sights[seat])}
                known = through_fog(known, confidants, seen)
            told += known

    def _read_journal(self, events: list[Event]) -> bool:
        """Add the core's last rows to `events`. Returns whether cards changed hands."""
        words, cards_moved = self._words, False
        first = self._layout.word["journal"]
        end = first + words[self._journal_size] * JOURNAL_COLUMNS
        for start in range(first, end, JOURNAL_COLUMNS):
            row = words[start : start + JOURNAL_COLUMNS].tolist()
            what = row[0]
            events.append(event_of(row, self._setting, self.hands))
            if what in _OUTCOME_COLUMN:
                self.outcomes.append(row[_OUTCOME_COLUMN[what]])
            if what in _HANDS_CHANGED:
                cards_moved = True
                for seat in row[1 : 1 + _HANDS_CHANGED[what]]:
                    self.hands[seat] = self._read_hand(seat) if seat >= 0 else ()
        return cards_moved

    def go_back(self, moves: int, outcomes: int) -> None:
        """To an earlier position, by replaying, so that a move need not keep a copy."""
        earlier, known = self.restarted(), iter(self.outcomes)
        for move in self.moves[:moves]:
            earlier.make(move, known)
        streams = self._layout.byte["dice_stream"]
        self.memory[:streams], self.hands = earlier.memory[:streams], earlier.hands
        del self.moves[moves:], self.outcomes[outcomes:]
        now, then = [self.history, *self.told], [earlier.history, *earlier.told]
        for events, kept in zip(now, then, strict=True):
            del events[len(kept) :]

    def copy(self) -> Self:
        state = type(self).__new__(type(self))
        state.__setstate__(self.__getstate__())
        return state

    def __getstate__(self) -> tuple[Any, ...]:
        lists: list[Any] = [self.moves, self.outcomes, self.history, self.hands, *self.told]
        fixed = self._setting, bytes(self.memory), self.opening, self.bot_key
        return *fixed, lists, self.names, self.handovers

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        setting, memory, self.opening, bot_key, lists, names, self.handovers = parts
        GameState.__init__(self, setting, bytearray(memory))
        self.bot_key, self.names = bot_key, names
        self.moves, self.outcomes, self.history, self.hands, *self.told = map(list, lists)
