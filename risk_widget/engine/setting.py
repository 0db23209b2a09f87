"""All that stays the same throughout one game: its board, its rules and its frozen land."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from ..odds.cached import win_chance
from ..odds.dice import STANDARD, Dice, face_weights
from .board import Board, numbering_of
from .core.balanced import MOST_DEFENDERS, balanced_chance
from .core.layout import MOST_DICE, BoardData, Boxed
from .dice_data import fill_balanced_table, fill_dice
from .mission import Mission, row_of
from .mission_deck import mission_deck
from .numbering import Numbering
from .rules import Rules, Schedule, stored_rules
from .schedules import set_values

Chance = Callable[[int, int], float]  # that so many attackers beat so many defenders


class Setting:
    """`data` is what the core takes of it. `near` has the borders that are open."""

    def __init__(self, board: Board, rules: Rules, seats: int, frozen: int = 0) -> None:
        self.board, self.rules, self.seats, self.frozen = board, rules, seats, frozen
        self.numbering = numbering = numbering_of(board)
        self.layout, self.near = numbering.layout, numbering.near
        self.size = len(board.territories) - frozen.bit_count()
        self.has_capitals = rules.goal in ("capitals", "fortress")
        self.has_blanks = rules.fog or rules.blizzards or rules.setup == "claim"
        # Whether a seat knows anything else than the public facts and its own hand
        self.has_secrets = bool(
            rules.fog or rules.teams or self.has_capitals or rules.goal == "missions"
        )
        self.data: Boxed[BoardData] = _data(
            numbering, rules.dice, rules.cards, rules.balanced_blitz
        )
        if frozen:
            self.data, self.near = numbering.without(frozen, self.data)
        if rules.goal == "missions":
            self.data = self._with_missions(self.data)

    def _with_missions(self, shared: Any) -> Any:
        data, rows = shared.copy(), [row_of(m, self.board.continents) for m in self.missions]
        data["mission_count"], data["missions"][0, : len(rows)] = len(rows), rows
        return data

    @cached_property
    def frozen_names(self) -> tuple[str, ...]:
        return self.numbering.names_in(self.frozen)

    @cached_property
    def stored_rules(self) -> dict[str, Any]:
        return stored_rules(self.rules)

    @cached_property
    def missions(self) -> Sequence[Mission]:
        return mission_deck(self.board, self.frozen_names, self.seats)

    @cached_property
    def faces(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Of the attacker's die and the defender's, from the lowest."""
        dice = self.rules.dice
        return tuple(face_weights(dice.attack_die)), tuple(face_weights(dice.defense_die))

    @cached_property
    def chances(self) -> tuple[Chance, Chance]:
        """For a blitz against an ordinary territory, and against a fortress."""
        dice, is_balanced = self.rules.dice, self.rules.balanced_blitz
        return _chance(dice, is_balanced), _chance(fortress_dice(dice), is_balanced)

    def __reduce__(self) -> tuple[Any, ...]:
        return Setting, (self.board, self.rules, self.seats, self.frozen)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is Setting and self.__reduce__() == other.__reduce__())

    def __hash__(self) -> int:
        return hash(self.board)


@lru_cache(maxsize=32)
def _data(
    numbering: Numbering, dice: Dice, cards: Schedule | tuple[int, ...], balanced: bool
) -> Any:
    data = numbering.new_data()
    data["set_values"], data["later_step"] = set_values(cards)
    fill_dice(data, dice)
    if balanced:
        fill_balanced_table(data, dice)
    return data


@cache
def fortress_dice(dice: Dice) -> Dice:
    parts: dict[str, Any] = {**vars(dice), "defense": MOST_DICE}
    return Dice(**parts)


@lru_cache(maxsize=32)
def _chance(dice: Dice, is_balanced: bool) -> Chance:
    if dice == STANDARD and not is_balanced:
        return win_chance

    @lru_cache(maxsize=4096)
    def chance(attackers: int, defenders: int) -> float:
        win = win_chance(attackers, defenders, dice)
        return balanced_chance(win) if is_balanced and defenders <= MOST_DEFENDERS else win

    return chance
