"""The public facts of a position, which a game and a view show alike."""

import hashlib
from types import MappingProxyType
from typing import Any, Literal

from ..drawing.picture import picture_bundle
from .actions import Assault
from .board import Board, artwork_of, numbering_of
from .core.cards import FORCED_TRADE
from .core.layout import DEFEND, OCCUPY, OVER, REINFORCE, WORD
from .pieces import Card
from .rules import Rules
from .translate import cards_in

Phase = Literal["setup", "reinforce", "attack", "defend", "occupy", "fortify", "over"]
PHASES: tuple[Phase, ...] = ("setup", "reinforce", "attack", "defend", "occupy", "fortify", "over")
ByTerritory = MappingProxyType[str, int]

_PHASE, _TO_MOVE, _ROUND = WORD["phase"], WORD["to_move"], WORD["round_number"]


def stable_hash(memory: bytes | bytearray) -> int:
    return int.from_bytes(hashlib.blake2b(memory, digest_size=8).digest())


class PublicState:
    """Reads the public part of the core's memory."""

    __slots__ = ("_board", "_rules", "_words")

    _board: Board
    _rules: Rules
    _words: "memoryview[int]"

    def _row(self, field: str, length: int) -> list[int]:
        first = numbering_of(self._board).layout.word[field]
        return self._words[first : first + length].tolist()

    def _by_territory(self, field: str) -> ByTerritory:
        names = self._board.territories
        return MappingProxyType(dict(zip(names, self._row(field, len(names)), strict=True)))

    def _cards_in(self, field: str, seat: int = 0) -> tuple[Card, ...]:
        numbering = numbering_of(self._board)
        length = numbering.layout.card_slots // 8
        first = numbering.layout.word[field] + seat * length
        return cards_in(self._words[first : first + length].tobytes(), numbering)

    @property
    def board(self) -> Board:
        return self._board

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seats(self) -> int:
        return self._words[WORD["seats"]]

    @property
    def choose_defense(self) -> tuple[int, ...]:
        """The seats that choose their defense dice."""
        chooses = self._row("chooses_defense", self.seats)
        return tuple(seat for seat in range(self.seats) if chooses[seat])

    @property
    def phase(self) -> Phase:
        return PHASES[self._words[_PHASE]]

    @property
    def to_move(self) -> int:
        """The seat that must decide now: the defender in "defend"."""
        return self._words[_TO_MOVE]

    @property
    def turn(self) -> int:
        """The seat whose turn it is: the attacker in "defend"."""
        return self._words[WORD["turn"]]

    @property
    def first(self) -> int:
        """The seat that each round begins with."""
        return self._words[WORD["first"]]

    @property
    def round(self) -> int:
        return self._words[_ROUND]

    @property
    def winner(self) -> int | None:
        return self.turn if self._words[_PHASE] == OVER else None

    @property
    def owner(self) -> ByTerritory:
        return self._by_territory("owner")

    @property
    def armies(self) -> ByTerritory:
        return self._by_territory("armies")

    @property
    def reserve(self) -> int:
        """The armies that the seat to move has to place now."""
        return self._words[WORD["reserve"]]

    @property
    def neutral_reserve(self) -> int:
        return self._words[WORD["neutral_reserve"]]

    @property
    def unplaced(self) -> tuple[int, ...]:
        """Each seat's armies left in set-up, the reserve included."""
        return tuple(self._row("unplaced", self.seats))

    @property
    def neutral_unplaced(self) -> tuple[int, ...]:
        """The neutral armies that each seat has left to place in set-up."""
        return tuple(self._row("neutral_unplaced", self.seats))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(self._row("hand_size", self.seats))

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards traded since the deck was last shuffled."""
        return self._cards_in("discards")

    @property
    def sets_traded(self) -> int:
        return self._words[WORD["sets_traded"]]

    @property
    def must_trade(self) -> bool:
        """Whether the seat to move has to trade a set before it can place."""
        words, sizes = self._words, numbering_of(self._board).layout.word["hand_size"]
        return words[_PHASE] == REINFORCE and words[sizes + words[_TO_MOVE]] >= FORCED_TRADE

    @property
    def bonus_taken(self) -> bool:
        """Whether this turn has had its territory bonus."""
        return bool(self._words[WORD["bonus_taken"]])

    @property
    def conquered(self) -> bool:
        """Whether this turn has earned its card."""
        return bool(self._words[WORD["conquered"]])

    @property
    def just_eliminated(self) -> bool:
        """In "occupy", whether the conquest put a seat out."""
        return bool(self._words[WORD["just_eliminated"]])

    @property
    def battle(self) -> Assault | None:
        words, names = self._words, self._board.territories
        if words[_PHASE] not in (DEFEND, OCCUPY):
            return None
        source, target = names[words[WORD["source"]]], names[words[WORD["target"]]]
        return Assault(source, target, words[WORD["attack_dice"]])

    @property
    def blitz_keep(self) -> int | None:
        """In "defend", the armies that the attacker's blitz keeps. None for a single roll."""
        return self._words[WORD["blitz_keep"]] or None

    def _seat_names(self) -> tuple[str, ...]:
        return numbered_names(self.seats)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return picture_bundle(
            self, artwork_of(self._board), self._seat_names(), summary(self).capitalize()
        )


def numbered_names(seats: int) -> tuple[str, ...]:
    return tuple(f"Seat {seat}" for seat in range(seats))


def summary(state: PublicState) -> str:
    if state.winner is not None:
        return f"round {state.round}, seat {state.winner} has won"
    return f"round {state.round}, seat {state.to_move} to move, {state.phase} phase"
