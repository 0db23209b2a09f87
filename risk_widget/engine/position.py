"""A position as plain data, and the way from it into the core's memory."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
import numpy as np

from ..inputs import MAX_ARMIES, count, flag, instance, named, shown, whole
from .actions import Assault
from .board import Board, numbering_of
from .core import layout
from .core.cards import deal_hand, deck_size
from .core.combat import chooses_dice, most_attack_dice
from .core.land import income, seats_standing, set_owner
from .core.layout import MAX_SEATS, NEUTRAL, State
from .core.setup import ARMIES_A_STEP, NEUTRAL_ARMIES_A_STEP
from .core.turns import open_reinforcements
from .pieces import Card
from .public_state import PHASES, PublicState
from .rules import Rules

Hand = Collection[Card] | int
PerSeat = Sequence[int] | Mapping[int, int]

_MOST_SETS = 100_000  # keeps a set's worth under the limit on armies
_MOST_UNPLACED = 10_000


class Position(msgspec.Struct, kw_only=True):
    """The arguments of `Game.from_position`, as yet unchecked."""

    owner: Mapping[str, int]
    armies: Mapping[str, int]
    to_move: int
    phase: str
    reserve: int | None
    hands: Any
    sets_traded: int
    conquered: bool
    battle: Assault | None
    round: int
    first: int
    discards: Any
    bonus_taken: bool
    just_eliminated: bool
    blitz_keep: int | None
    unplaced: Any
    neutral_unplaced: Any
    neutral_reserve: int | None


def position_of(state: PublicState, hands: Sequence[Hand]) -> Position:
    fields = {name: getattr(state, name) for name in Position.__struct_fields__ if name != "hands"}
    fields.update(owner=dict(state.owner), armies=dict(state.armies), hands=hands)
    return Position(**fields)


def check_setup(seats: object, rules: object, board: object) -> None:
    """Raise ValueError if no game can be dealt so."""
    empty_memory(seats, rules, board, ())


def empty_memory(seats: object, rules: object, board: object, choose_defense: object) -> bytearray:
    """The core's memory with the rules and a full deck in it, and nothing on the board."""
    rules = instance(rules, Rules, "rules must be a Rules, such as Rules.club()")
    board = instance(board, Board, "board must be a Board")
    memory = bytearray(numbering_of(board).layout.state_dtype.itemsize)
    words, at = memoryview(memory).cast("q"), layout.WORD  # far faster than a record's setters
    words[at["seats"]] = seats = whole(seats, "The number of seats", 2, MAX_SEATS)
    if seats > len(board.territories):
        raise ValueError(f"{len(board.territories)} territories are too few for {seats} seats")
    words[at["fixed_cards"]] = rules.cards == "fixed"
    words[at["adjacent_fortify"]] = rules.fortify == "adjacent"
    words[at["trade_on_elimination"]] = rules.trade_on_elimination
    words[at["min_reinforcements"]] = rules.min_reinforcements
    words[at["territory_bonus"]] = rules.territory_bonus
    if not isinstance(choose_defense, Collection):
        raise ValueError(f"choose_defense must be a list of seats, not {shown(choose_defense)}")
    for seat in choose_defense:
        words[at["chooses_defense"] + whole(seat, "A seat in choose_defense", 0, seats - 1)] = 1
    numbering_of(board).fill_deck(memory)
    return memory


def arrange(position: Position, state: State, board: Board, most_armies: int = MAX_ARMIES) -> None:
    """Put a position on an empty board, or raise ValueError with what makes it impossible."""
    state.phase = PHASES.index(named(position.phase, PHASES, "phase"))
    state.turn = state.to_move = _seat(position.to_move, state, "to_move")
    state.first = _seat(position.first, state, "first")
    state.round_number = whole(position.round, "round", 1, most_armies)
    state.sets_traded = whole(
        position.sets_traded, "sets_traded", 0, max(_MOST_SETS, most_armies // 10)
    )
    state.conquered = flag(position.conquered, "conquered")
    state.bonus_taken = flag(position.bonus_taken, "bonus_taken")
    state.just_eliminated = flag(position.just_eliminated, "just_eliminated")
    _arrange_land(position, state, board, most_armies)
    _arrange_battle(position, state, board)
    _check_standing(state, board)
    _arrange_cards(position, state, board)
    if state.phase == layout.SETUP:
        _arrange_setup(position, state, board)
    else:
        _arrange_reserve(position, state, board, most_armies)


def _seat(value: object, state: State, what: str) -> int:
    return whole(value, what, 0, int(state.seats) - 1)


def _by_territory(given: object, board: Board, what: str) -> list[Any]:
    if not isinstance(given, Mapping):
        raise ValueError(f"{what} must be a mapping by territory, not {shown(given)}")
    values: dict[int, Any] = {}
    for name, value in given.items():
        number = numbering_of(board).territory(name)
        if number in values:
            raise ValueError(f"{what} names {board.territories[number]} twice")
        values[number] = value
    if missing := [name for number, name in enumerate(board.territories) if number not in values]:
        others = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
        raise ValueError(f"{what} leaves out {missing[0]}{others}")
    return [values[number] for number in range(len(values))]


def _by_seat(given: object, state: State, what: str) -> dict[int, Any]:
    if given is None:
        return {}
    if not isinstance(given, Mapping | list | tuple | np.ndarray):
        raise ValueError(f"{what} must be a mapping by seat, not {shown(given)}")
    entries = given.items() if isinstance(given, Mapping) else enumerate(given)
    return {_seat(seat, state, f"A seat in {what}"): value for seat, value in entries}


def _arrange_land(position: Position, state: State, board: Board, most_armies: int) -> None:
    owners = _by_territory(position.owner, board, "owner")
    armies, data = _by_territory(position.armies, board, "armies"), numbering_of(board).data[0]
    for number, name in enumerate(board.territories):
        owner = whole(owners[number], f"The owner of {name}", NEUTRAL, int(state.seats) - 1)
        if owner == NEUTRAL and state.seats != 2:
            raise ValueError(f"{name} is neutral, but only a two-seat game has a neutral army")
        set_owner(state, data, number, owner)
        state.armies[number] = whole(armies[number], f"The armies in {name}", 0, most_armies)


def _arrange_battle(position: Position, state: State, board: Board) -> None:
    battle = position.battle
    if state.just_eliminated and state.phase != layout.OCCUPY:
        raise ValueError('just_eliminated belongs to the "occupy" phase')
    if position.blitz_keep is not None and state.phase != layout.DEFEND:
        raise ValueError('blitz_keep belongs to the "defend" phase')
    if state.phase not in (layout.DEFEND, layout.OCCUPY):
        if battle is not None:
            raise ValueError('A battle belongs to the "defend" and "occupy" phases')
        return
    if not isinstance(battle, Assault):
        raise ValueError(
            f"The {PHASES[state.phase]} phase needs battle=Assault(source, target, dice)"
        )
    state.source = source = numbering_of(board).territory(battle.source)
    state.target = target = numbering_of(board).territory(battle.target)
    source_name, target_name = board.territories[source], board.territories[target]
    if target_name not in board.neighbors[source_name]:
        raise ValueError(f"{source_name} does not border {target_name}")
    if position.blitz_keep is not None:
        state.blitz_keep = whole(position.blitz_keep, "blitz_keep", 1)
    state.attack_dice = whole(battle.dice, "The battle's dice", 1, 3)
    if state.attack_dice > most_attack_dice(state.armies[source], max(1, state.blitz_keep)):
        dice = count(state.attack_dice, "die", "dice")
        raise ValueError(f"{source_name} has {count(state.armies[source])}, too few for {dice}")
    attacker, defender = state.owner[source], state.owner[target]
    if state.phase == layout.OCCUPY:
        if not attacker == defender == state.turn or state.armies[target]:
            raise ValueError(
                f"To move in, seat {state.turn} must own {source_name} and {target_name}, "
                f"and {target_name} must have 0 armies"
            )
        state.conquered = 1
        return
    if attacker in (defender, NEUTRAL):
        raise ValueError(f"The owner of {source_name} cannot attack {target_name}")
    if not chooses_dice(state, target):
        raise ValueError(
            f"To choose its dice, {target_name} needs 2 armies and an owner in choose_defense"
        )
    if state.to_move not in (attacker, defender):
        raise ValueError(f"Seat {state.to_move} is to move, but seat {defender} is defending")
    state.turn, state.to_move = attacker, defender


def _check_standing(state: State, board: Board) -> None:
    for number, name in enumerate(board.territories):
        if not state.armies[number] and (state.phase != layout.OCCUPY or number != state.target):
            raise ValueError(f"{name} has no armies, and every territory needs at least 1")
    if not state.held[state.to_move]:
        raise ValueError(f"Seat {state.to_move} is to move, but owns no territory")
    if seats_standing(state) == 1 and state.phase != layout.OVER:
        raise ValueError(f"Only seat {state.to_move} has territories, so the game is already over")
    if seats_standing(state) > 1 and state.phase == layout.OVER:
        raise ValueError("The game cannot be over while two seats have territories")
    if state.just_eliminated and seats_standing(state) == state.seats:
        raise ValueError("just_eliminated is set, but every seat still has territories")


def _take_cards(cards: object, state: State, board: Board, what: str) -> list[int]:
    """Take named cards out of the deck."""
    if not isinstance(cards, Collection):
        raise ValueError(f"{what} must be a list of cards, not {shown(cards)}")
    numbers = []
    for card in cards:
        number = numbering_of(board).card(card)
        if not state.deck[number]:
            name = numbering_of(board).card_by_number[number].territory or "wild"
            raise ValueError(f"The {name} card is used more times than the deck has it")
        state.deck[number] -= 1
        numbers.append(number)
    return numbers


def _arrange_cards(position: Position, state: State, board: Board) -> None:
    for number in _take_cards(position.discards, state, board, "discards"):
        state.discards[number] += 1
    hands = _by_seat(position.hands, state, "hands")
    unknown = {seat: hand for seat, hand in hands.items() if not isinstance(hand, Collection)}
    for seat in hands.keys() - unknown.keys():
        for number in _take_cards(hands[seat], state, board, f"Seat {seat}'s hand"):
            state.hands[seat, number] += 1
            state.hand_size[seat] += 1
    for seat in sorted(unknown):
        cards = whole(unknown[seat], f"The number of cards in seat {seat}'s hand")
        if cards > deck_size(state):
            raise ValueError(f"Seat {seat} cannot hold {cards} cards: {deck_size(state)} are left")
        deal_hand(state, numbering_of(board).data[0], seat, cards, with_set=False)
    for seat in hands:
        if state.hand_size[seat] and not state.held[seat]:
            raise ValueError(f"Seat {seat} owns no territory, so it cannot hold cards")


def _arrange_reserve(position: Position, state: State, board: Board, most_armies: int) -> None:
    for name in ("unplaced", "neutral_unplaced"):
        if any(_by_seat(getattr(position, name), state, name).values()):
            raise ValueError(f'{name} belongs to the "setup" phase')
    if position.neutral_reserve:
        raise ValueError('neutral_reserve belongs to the "setup" phase')
    if position.reserve is not None:
        state.reserve = whole(position.reserve, "reserve", 0, most_armies)
    elif state.phase == layout.REINFORCE:
        state.reserve = income(state, numbering_of(board).data[0], state.turn)
    if state.phase == layout.REINFORCE:
        open_reinforcements(state, numbering_of(board).data[0])
    elif state.reserve:
        raise ValueError(f"There can be no armies to place in the {PHASES[state.phase]} phase")


def _arrange_setup(position: Position, state: State, board: Board) -> None:
    seats, seat = int(state.seats), state.turn
    if seats_standing(state) < seats:
        raise ValueError("In set-up every seat owns a territory")
    has_begun = state.round_number > 1 or state.sets_traded or state.conquered or state.bonus_taken
    if has_begun or deck_size(state) < len(board.cards):
        raise ValueError("Set-up comes first: in round 1, before any conquest or card")

    def short_of_start(owner: int) -> int:
        placed = (state.armies[t] for t in range(len(board.territories)) if state.owner[t] == owner)
        return max(0, board.starting_armies[seats] - sum(placed)) if state.held[owner] else 0

    own = [short_of_start(each) for each in range(seats)]
    half, odd = divmod(short_of_start(NEUTRAL), 2)
    neutral = [half + odd * (each == seat) for each in range(seats)]
    for name, default in (("unplaced", own), ("neutral_unplaced", neutral)):
        stated = getattr(position, name)
        for each, armies in _by_seat(default if stated is None else stated, state, name).items():
            getattr(state, name)[each] = whole(armies, name, 0, _MOST_UNPLACED)
    if any(state.neutral_unplaced[each] for each in range(seats)) and not state.held[NEUTRAL]:
        raise ValueError("There are neutral armies to place, but no neutral territory")
    for name, most in (
        ("reserve", min(ARMIES_A_STEP, state.unplaced[seat])),
        ("neutral_reserve", min(NEUTRAL_ARMIES_A_STEP, state.neutral_unplaced[seat])),
    ):
        given = getattr(position, name)
        setattr(state, name, most if given is None else whole(given, f"In set-up, {name}", 0, most))
    if not state.reserve and not state.neutral_reserve:
        raise ValueError(f"Seat {seat} is to move in set-up, but has no armies to place")
