"""What one seat may know."""

from collections.abc import Mapping
from itertools import combinations
from typing import TYPE_CHECKING, Any

from ..inputs import whole
from ..odds.seat_luck import SeatRoll
from . import survey
from .actions import Action
from .board import SYMBOLS, Board, Card
from .core.cards import fixed_value
from .core.layout import (
    BYTE,
    CARD_SLOTS,
    NEUTRAL,
    PUBLIC_BYTES,
    STATE_DTYPE,
    WORD,
    Boxed,
    State,
    state_in,
)
from .events import Event
from .options import CardSet, card_sets, legal_actions
from .public_state import Facts, stable_hash
from .rolls import seat_rolls
from .rules import Rules
from .survey import Progress, Prospect

if TYPE_CHECKING:
    from .game import Game

_NO_SECRETS = bytes(STATE_DTYPE.itemsize - PUBLIC_BYTES)


class View(Facts):
    """An immutable snapshot of what one seat may know. Get one from `game.view(seat)`."""

    __slots__ = ("_armies", "_hand", "_me", "_owner", "_public", "_told", "_told_count")

    def __init__(
        self,
        board: Board,
        rules: Rules,
        public: bytes,
        me: int,
        hand: tuple[Card, ...],
        told: list[Event],
    ) -> None:
        self._board, self._rules, self._me, self._hand = board, rules, me, hand
        self._public, self._words = public, memoryview(public).cast("q")
        # The seat's history only grows, so its length stands for a copy.
        self._told, self._told_count = told, len(told)
        self._owner: Mapping[str, int] | None = None
        self._armies: Mapping[str, int] | None = None

    @property
    def me(self) -> int:
        return self._me

    @property
    def hand(self) -> tuple[Card, ...]:
        return self._hand

    @property
    def history(self) -> tuple[Event, ...]:
        """The events so far, without other seats' secrets."""
        return tuple(self._told[: self._told_count])

    @property
    def owner(self) -> Mapping[str, int]:
        if self._owner is None:
            self._owner = self._by_territory("owner")
        return self._owner

    @property
    def armies(self) -> Mapping[str, int]:
        if self._armies is None:
            self._armies = self._by_territory("armies")
        return self._armies

    def legal_actions(self) -> list[Action]:
        """What this seat can do now, with the least and the most of each amount."""
        return legal_actions(self)

    def territories(self, seat: int | None = None) -> tuple[str, ...]:
        """A seat's territories, by default yours."""
        return survey.named_members(self, survey.held_by(self, self._seat(seat)))

    def borders(self, seat: int | None = None) -> tuple[str, ...]:
        """A seat's territories that have an enemy neighbor, by default yours."""
        return survey.borders(self, self._seat(seat))

    def enemy_neighbors(self, territory: str) -> tuple[str, ...]:
        """The neighbors that a territory's owner does not hold."""
        return survey.enemy_neighbors(self, self._board._territory(territory))

    def attacks(self) -> list[Prospect]:
        """The attacks that your armies could make from where they stand, the likeliest first."""
        return survey.prospects(self)

    def income(self, seat: int | None = None) -> int:
        """The armies that a seat's land would earn if its turn began now, by default yours."""
        seat = self._seat(seat)
        return 0 if seat == NEUTRAL else survey.income(self, seat)

    def continent_progress(self, seat: int | None = None) -> dict[str, Progress]:
        """What a seat holds and lacks of each continent, by default you."""
        return survey.continent_progress(self, self._seat(seat))

    def sets(self) -> list[CardSet]:
        """The sets in your hand: the most armies first, then the fewest wilds, then a bonus."""

        def rank(found: CardSet) -> tuple[int, int, bool]:
            wilds = sum(card.symbol == "wild" for card in found.cards)
            return -found.armies, wilds, not found.bonuses

        return sorted(card_sets(self), key=rank)

    def next_set_value(self) -> int:
        """What the next set traded is worth. With fixed cards, the most that it can be."""
        return survey.next_set_value(self)

    def fortify_targets(self, source: str) -> tuple[str, ...]:
        """Where a territory could send armies. Nowhere, if it has none to spare."""
        return survey.fortify_targets(self, self._board._territory(source))

    def position_key(self) -> int:
        """A 64-bit hash of the position as you know it, whatever moves led to it."""
        return stable_hash(self._known_memory() + bytes([self._me]))

    def sample(self, seed: int | None = None) -> "Game":
        """A game that agrees with this view, with hidden cards and future dice drawn afresh.

        It starts here, so its history is empty.
        """
        from .game import Game  # a game makes views, and a view makes games

        return Game._sampled(self, seed)

    def _seat(self, seat: int | None) -> int:
        return self._me if seat is None else whole(seat, "seat", NEUTRAL, self.seats - 1)

    def _seat_rolls(self) -> list[SeatRoll]:
        return seat_rolls(self.history, self.owner)

    def _holds_set(self) -> bool:
        symbols = [SYMBOLS.index(card.symbol) for card in self._hand]
        return any(fixed_value(*three) for three in combinations(symbols, 3))

    def _without_cards(self) -> "View":
        public = bytearray(self._public)
        memoryview(public).cast("q")[WORD["hand_size"] + self._me] = 0
        return View(self._board, self._rules, bytes(public), self._me, (), [])

    def _known_memory(self) -> bytearray:
        """The core's memory with this seat's hand and no other secret."""
        memory = bytearray(self._public + _NO_SECRETS)
        hand = BYTE["hands"] + self._me * CARD_SLOTS
        for card in self._hand:
            memory[hand + self._board._card_number[card]] += 1
        return memory

    def _known_state(self) -> Boxed[State]:
        return state_in(self._known_memory())

    def _parts(self) -> tuple[Any, ...]:
        return self._board, self._rules, self._public, self._me, self._hand

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (*self._parts(), list(self.history))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._parts() == other._parts() and self.history == other.history

    def __hash__(self) -> int:
        return hash((self._public, self._me, self._hand))

    def __repr__(self) -> str:
        return f"<View of seat {self._me}: {self._summary()}>"
