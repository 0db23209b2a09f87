"""What one seat may know."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .actions import Action
from .board import Board, Card
from .core.layout import BYTE, CARD_SLOTS, PUBLIC_BYTES, STATE_DTYPE, Boxed, State, state_in
from .events import Event
from .facts import Facts
from .options import legal_actions
from .rules import Rules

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

    def sample(self, seed: int | None = None) -> "Game":
        """A game that agrees with this view, with hidden cards and future dice drawn afresh.

        It starts here, so its history is empty.
        """
        from .game import Game  # a game makes views, and a view makes games

        return Game._sampled(self, seed)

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
