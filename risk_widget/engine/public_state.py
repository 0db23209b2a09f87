"""The public facts of a position, which a game and a view show alike."""

import hashlib
from types import MappingProxyType
from typing import Any, Literal, get_args

from ..drawing.seat_colors import TEAM_COLORS
from .actions import Assault
from .board import Board, artwork_of
from .core.bitsets import members
from .core.cards import FORCED_TRADE
from .core.layout import DEFEND, HIDDEN, NEUTRAL, NONE, OCCUPY, OVER, REINFORCE, WORD
from .pieces import Card
from .rules import Rules
from .setting import Setting
from .translate import cards_in

Phase = Literal[
    "setup",
    "reinforce",
    "attack",
    "defend",
    "occupy",
    "fortify",
    "over",
    "claim",
    "capital",
    "deferred",
    "hidden",
]
PHASES: tuple[Phase, ...] = get_args(Phase)
CLASSIC_PHASES = PHASES[: OVER + 1]
BEFORE_PLAY = "claim", "setup", "capital"
# An int, or None for what is hidden or has no owner. Programs for the classic game need not check.
Known = Any
ByTerritory = MappingProxyType[str, Known]

_PHASE, _TO_MOVE, _ROUND = WORD["phase"], WORD["to_move"], WORD["round_number"]


def stable_hash(memory: bytes | bytearray) -> int:
    return int.from_bytes(hashlib.blake2b(memory, digest_size=8).digest())


class PublicState:
    """Reads the public part of the core's memory."""

    __slots__ = ("_setting", "_words")

    _setting: Setting
    _words: "memoryview[int]"

    def _row(self, field: str, length: int) -> list[int]:
        first = self._setting.layout.word[field]
        return self._words[first : first + length].tolist()

    def _by_seat(self, field: str) -> tuple[Known, ...]:
        return tuple(map(_unless_hidden, self._row(field, self.seats)))

    def _by_territory(self, field: str) -> ByTerritory:
        names = self._setting.board.territories
        row: list[Known] = self._row(field, len(names))
        if self._setting.has_blanks and field == "owner":
            row = [None if owner < NEUTRAL else owner for owner in row]
        elif self._setting.rules.fog:
            owners = self._row("owner", len(names))
            row = [None if owner == HIDDEN else n for owner, n in zip(owners, row, strict=True)]
        return MappingProxyType(dict(zip(names, row, strict=True)))

    @property
    def board(self) -> Board:
        return self._setting.board

    @property
    def rules(self) -> Rules:
        return self._setting.rules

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
        """The seat whose move won or, on points, the first of the winning side that is left."""
        return self.turn if self._words[_PHASE] == OVER else None

    @property
    def winners(self) -> tuple[int, ...]:
        """The winner and its allies, those that are out included."""
        return () if self.winner is None else team_of(self.winner, self.seats, self.rules)

    @property
    def standing(self) -> tuple[int, ...]:
        """The seats that are still in the game."""
        return members(self._words[WORD["standing"]])

    @property
    def frozen(self) -> tuple[str, ...]:
        """The territories that blizzards have taken out of the game."""
        return self._setting.frozen_names

    @property
    def capitals(self) -> MappingProxyType[str, int]:
        """The founder of each capital that is known."""
        names, capitals = self._setting.board.territories, self._row("capital", self.seats)
        return MappingProxyType({names[at]: seat for seat, at in enumerate(capitals) if at != NONE})

    @property
    def owner(self) -> ByTerritory:
        return self._by_territory("owner")

    @property
    def armies(self) -> ByTerritory:
        return self._by_territory("armies")

    @property
    def reserve(self) -> Known:
        """The armies that the seat to move has to place now."""
        return _unless_hidden(self._words[WORD["reserve"]])

    @property
    def neutral_reserve(self) -> Known:
        return _unless_hidden(self._words[WORD["neutral_reserve"]])

    @property
    def unplaced(self) -> tuple[Known, ...]:
        """Each seat's armies left in set-up, the reserve included."""
        return self._by_seat("unplaced")

    @property
    def neutral_unplaced(self) -> tuple[Known, ...]:
        """The neutral armies that each seat has left to place in set-up."""
        return self._by_seat("neutral_unplaced")

    @property
    def misses(self) -> tuple[int, ...]:
        """The turns that each seat has missed in a row."""
        return self._by_seat("misses")

    @property
    def deferred(self) -> tuple[Known, ...]:
        """The income of those turns, which a seat places at the end of its next."""
        return self._by_seat("deferred")

    @property
    def fortifications(self) -> int:
        """The moves made so far in this turn, where fortifying is unlimited."""
        return self._words[WORD["fortifications"]]

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(self._row("hand_size", self.seats))

    @property
    def discards(self) -> tuple[Card, ...]:
        """The cards traded since the deck was last shuffled."""
        numbering = self._setting.numbering
        first = numbering.layout.word["discards"]
        counts = self._words[first : first + numbering.layout.card_slots // 8]
        return cards_in(counts.tobytes(), numbering)

    @property
    def sets_traded(self) -> int:
        return self._words[WORD["sets_traded"]]

    @property
    def must_trade(self) -> bool:
        """Whether the seat to move has to trade a set before it can place."""
        words, sizes = self._words, self._setting.layout.word["hand_size"]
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
        words, names = self._words, self._setting.board.territories
        if words[_PHASE] not in (DEFEND, OCCUPY):
            return None
        source: Known = None if words[WORD["source"]] == NONE else names[words[WORD["source"]]]
        return Assault(source, names[words[WORD["target"]]], words[WORD["attack_dice"]])

    @property
    def blitz_keep(self) -> int | None:
        """In "defend", the armies that the attacker's blitz keeps. None for a single roll."""
        return self._words[WORD["blitz_keep"]] or None

    def _seat_names(self) -> tuple[str, ...]:
        return numbered_names(self.seats)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from ..drawing.picture import picture_bundle

        art, colors = artwork_of(self.board), TEAM_COLORS.get(self.rules.teams or 0, ())
        return picture_bundle(self, art, self._seat_names(), summary(self).capitalize(), colors)


def _unless_hidden(number: int) -> Known:
    return None if number == NONE else number


def team_of(seat: int, seats: int, rules: Rules) -> tuple[int, ...]:
    sides = rules.teams or seats
    return tuple(range(seat % sides, seats, sides))


def setting_of(state: PublicState) -> Setting:
    """For the rest of the package. It is no attribute, since a view's are public for good."""
    return state._setting  # noqa: SLF001


def numbered_names(seats: int) -> tuple[str, ...]:
    return tuple(f"Seat {seat}" for seat in range(seats))


def summary(state: PublicState) -> str:
    if len(state.winners) > 1:
        return f"round {state.round}, seats {', '.join(map(str, state.winners))} have won"
    if state.winner is not None:
        return f"round {state.round}, seat {state.winner} has won"
    return f"round {state.round}, seat {state.to_move} to move, {state.phase} phase"
