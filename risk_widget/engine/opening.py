"""The core's memory before a game begins: the rules as numbers, and a full deck."""

from collections.abc import Collection
from typing import get_args

from ..inputs import instance, shown, whole
from .board import Board
from .core.balanced import MOST_DEFENDERS
from .core.bitsets import members
from .core.cards import MOST_SET_VALUE
from .core.layout import MAX_SEATS, NONE, WORD
from .rules import CLASSIC_SEATS, Goal, Rules, check_seats
from .setting import Setting

_GOALS = get_args(Goal)


def check_setup(seats: object, rules: object, board: object) -> int:
    """The number of seats, or ValueError if no game can be dealt so."""
    rules = instance(rules, Rules, "rules must be a Rules, such as Rules.club()")
    board = instance(board, Board, "board must be a Board")
    seats = whole(seats, "The number of seats", 2, MAX_SEATS)
    if seats > len(board.territories):
        raise ValueError(f"{len(board.territories)} territories are too few for {seats} seats")
    check_seats(rules, seats)
    return seats


def has_neutral(rules: Rules, seats: int) -> bool:
    return rules.neutral and seats == 2


def starting_armies(setting: Setting) -> int:
    """For each seat. More than six share what six would have, unless the board says otherwise."""
    seats, stated = setting.seats, setting.board.starting_armies
    armies = stated.get(seats) or round(stated[CLASSIC_SEATS] * CLASSIC_SEATS / seats)
    return max(armies, -(-setting.size // (seats + has_neutral(setting.rules, seats))))


def needed_to_win(setting: Setting) -> int:
    """Territories under a percentage, and otherwise rivals' capitals."""
    rules, seats = setting.rules, setting.seats
    if rules.goal == "percent":
        return -(-rules.percent * setting.size // 100)
    rivals = seats - seats // (rules.teams or seats)
    return min(rivals, (seats + 1) // 2) if rules.short_game else rivals


def empty_memory(setting: Setting, choose_defense: object) -> bytearray:
    rules, seats, layout = setting.rules, setting.seats, setting.layout
    memory = bytearray(layout.state_dtype.itemsize)
    words = memoryview(memory).cast("q")  # far faster than a record's setters
    for field, value in {
        "seats": seats,
        "sides": rules.teams or seats,
        "goal": _GOALS.index(rules.goal),
        "needed": needed_to_win(setting),
        "any_elimination": rules.any_elimination,
        "round_limit": rules.round_limit or 0,
        "scores_armies": rules.score == "armies",
        "fog": rules.fog,
        "through_allies": rules.through_allies,
        "has_neutral": has_neutral(rules, seats),
        "claims": rules.setup == "claim",
        "fair_deal": rules.fair_deal,
        "has_cards": rules.cards != "none",
        "fixed_cards": rules.cards == "fixed",
        "set_cap": rules.card_cap if rules.cards == "capped" else MOST_SET_VALUE,
        "adjacent_fortify": rules.fortify == "adjacent",
        "most_fortifications": setting.size if rules.fortify == "unlimited" else 1,
        "most_attack_dice": rules.dice.attack,
        "most_defense_dice": rules.dice.defense,
        "balanced_limit": MOST_DEFENDERS if rules.balanced_blitz else 0,
        "trade_on_elimination": rules.trade_on_elimination,
        "min_reinforcements": rules.min_reinforcements,
        "territory_bonus": rules.territory_bonus,
    }.items():
        words[WORD[field]] = value
    for seat in range(seats):
        words[WORD["capital"] + seat] = NONE
    if not isinstance(choose_defense, Collection):
        raise ValueError(f"choose_defense must be a list of seats, not {shown(choose_defense)}")
    for seat in choose_defense:
        words[WORD["chooses_defense"] + whole(seat, "A seat in choose_defense", 0, seats - 1)] = 1
    deck, first = setting.numbering.deck, layout.byte["deck"]
    memory[first : first + len(deck)] = deck
    for card in members(setting.frozen):
        memory[first + card] = 0
    return memory
