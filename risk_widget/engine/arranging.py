"""The way from a position into the core's memory, with every check that it can happen."""

from collections.abc import Collection

from ..inputs import MAX_ARMIES, count, flag, named, shown, whole
from .actions import Assault
from .arranging_modes import arrange_modes
from .core import layout
from .core.bitsets import size
from .core.cards import deal_hand, deck_size
from .core.combat import chooses_dice
from .core.dice import most_attack_dice
from .core.land import armies_in, income, same_side, seats_standing, set_owner, sides_standing
from .core.layout import NEUTRAL, NOBODY, State
from .core.setup import ARMIES_A_STEP, NEUTRAL_ARMIES_A_STEP
from .core.turns import open_reinforcements
from .opening import starting_armies
from .position import Position, by_seat, by_territory
from .public_state import PHASES
from .setting import Setting

_MOST_SETS = 100_000  # keeps a set's worth under the limit on armies
_MOST_UNPLACED = 10_000


def arrange(
    position: Position, state: State, setting: Setting, seed: int, most_armies: int = MAX_ARMIES
) -> None:
    """Put a position on an empty board, or raise ValueError with what makes it impossible."""
    state.phase = PHASES.index(named(position.phase, PHASES[: layout.UNSEEN], "phase"))
    state.turn = state.to_move = _seat(position.to_move, state, "to_move")
    state.first = _seat(position.first, state, "first")
    state.round_number = whole(position.round, "round", 1, most_armies)
    state.sets_traded = whole(
        position.sets_traded, "sets_traded", 0, max(_MOST_SETS, most_armies // 10)
    )
    state.conquered = flag(position.conquered, "conquered")
    state.bonus_taken = flag(position.bonus_taken, "bonus_taken")
    state.just_eliminated = flag(position.just_eliminated, "just_eliminated")
    _arrange_land(position, state, setting, most_armies)
    arrange_modes(position, state, setting, seed)
    _arrange_battle(position, state, setting)
    _check_standing(state, setting)
    _arrange_cards(position, state, setting)
    if state.phase in (layout.CLAIM, layout.SETUP, layout.CAPITAL):
        _check_beginning(state, setting)
    if state.phase in (layout.CLAIM, layout.SETUP):
        _arrange_setup(position, state, setting)
    else:
        _arrange_reserve(position, state, setting, most_armies)


def _seat(value: object, state: State, what: str) -> int:
    return whole(value, what, 0, int(state.seats) - 1)


def _arrange_land(position: Position, state: State, setting: Setting, most_armies: int) -> None:
    board, data = setting.board, setting.data[0]
    owners = by_territory(position.owner, board, "owner")
    armies = by_territory(position.armies, board, "armies")
    misses = by_seat(position.misses, setting.seats, "misses").values()
    for number, name in enumerate(board.territories):
        is_frozen = setting.frozen >> number & 1
        if is_frozen or (owners[number] is None and state.phase == layout.CLAIM):
            if owners[number] is not None or armies[number]:
                kind = "frozen" if is_frozen else "empty"
                raise ValueError(f"{name} is {kind}, so it has no owner and no armies")
            set_owner(state, data, number, NOBODY)
            continue
        owner = whole(owners[number], f"The owner of {name}", NEUTRAL, setting.seats - 1)
        if owner == NEUTRAL and not state.has_neutral and not any(misses):
            if setting.seats == 2:
                raise ValueError(f"{name} is neutral, but these rules have no neutral army")
            raise ValueError(f"{name} is neutral, but only a two-seat game has a neutral army")
        set_owner(state, data, number, owner)
        state.armies[number] = whole(armies[number], f"The armies in {name}", 0, most_armies)
    for seat in range(setting.seats):
        state.standing |= bool(state.held[seat] or state.phase == layout.CLAIM) << seat


def _arrange_battle(position: Position, state: State, setting: Setting) -> None:
    battle, board = position.battle, setting.board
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
    state.source = source = setting.numbering.territory(battle.source)
    state.target = target = setting.numbering.territory(battle.target)
    source_name, target_name = board.territories[source], board.territories[target]
    if target_name not in board.neighbors[source_name]:
        raise ValueError(f"{source_name} does not border {target_name}")
    if position.blitz_keep is not None:
        state.blitz_keep = whole(position.blitz_keep, "blitz_keep", 1)
    state.attack_dice = whole(battle.dice, "The battle's dice", 1, setting.rules.dice.attack)
    if state.attack_dice > most_attack_dice(state, state.armies[source], max(1, state.blitz_keep)):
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
    if attacker < 0 or defender == NOBODY or same_side(state, attacker, defender):
        raise ValueError(f"The owner of {source_name} cannot attack {target_name}")
    if not chooses_dice(state, setting.data[0], target):
        raise ValueError(
            f"To choose its dice, {target_name} needs 2 armies and an owner in choose_defense"
        )
    if state.to_move not in (attacker, defender):
        raise ValueError(f"Seat {state.to_move} is to move, but seat {defender} is defending")
    state.turn, state.to_move = attacker, defender


def _check_standing(state: State, setting: Setting) -> None:
    for number, name in enumerate(setting.board.territories):
        is_taken = state.phase == layout.OCCUPY and number == state.target
        if not state.armies[number] and not is_taken and state.owner[number] != NOBODY:
            raise ValueError(f"{name} has no armies, and every territory needs at least 1")
    if not state.standing >> state.to_move & 1:
        raise ValueError(f"Seat {state.to_move} is to move, but owns no territory")
    if seats_standing(state) == 1 and state.phase != layout.OVER:
        raise ValueError(f"Only seat {state.to_move} has territories, so the game is already over")
    if sides_standing(state) == 1 and state.phase != layout.OVER:
        raise ValueError("Only one team has territories, so the game is already over")
    if state.round_limit and state.round_number > state.round_limit:
        raise ValueError(f"Round {state.round_number} is past the limit of {state.round_limit}")
    needs_all = state.goal == layout.WORLD and not state.round_limit
    if needs_all and sides_standing(state) > 1 and state.phase == layout.OVER:
        raise ValueError("The game cannot be over while two seats have territories")
    if state.just_eliminated and seats_standing(state) == state.seats:
        raise ValueError("just_eliminated is set, but every seat still has territories")


def _take_cards(cards: object, state: State, setting: Setting, what: str) -> list[int]:
    """Take named cards out of the deck."""
    if not isinstance(cards, Collection):
        raise ValueError(f"{what} must be a list of cards, not {shown(cards)}")
    numbers = []
    for card in cards:
        number = setting.numbering.card(card)
        if not state.deck[number]:
            name = setting.numbering.card_by_number[number].territory or "wild"
            raise ValueError(f"The {name} card is used more times than the deck has it")
        state.deck[number] -= 1
        numbers.append(number)
    return numbers


def _arrange_cards(position: Position, state: State, setting: Setting) -> None:
    for number in _take_cards(position.discards, state, setting, "discards"):
        state.discards[number] += 1
    hands = by_seat(position.hands, setting.seats, "hands")
    unknown = {seat: hand for seat, hand in hands.items() if not isinstance(hand, Collection)}
    for seat in hands.keys() - unknown.keys():
        for number in _take_cards(hands[seat], state, setting, f"Seat {seat}'s hand"):
            state.hands[seat, number] += 1
            state.hand_size[seat] += 1
    for seat in sorted(unknown):
        cards = whole(unknown[seat], f"The number of cards in seat {seat}'s hand")
        if cards > deck_size(state):
            raise ValueError(f"Seat {seat} cannot hold {cards} cards: {deck_size(state)} are left")
        deal_hand(state, setting.data[0], seat, cards, with_set=False)
    if not state.has_cards and (len(position.discards) or any(state.hand_size[n] for n in hands)):
        raise ValueError('There are no cards under Rules(cards="none")')
    for seat in hands:
        if state.hand_size[seat] and not state.held[seat]:
            raise ValueError(f"Seat {seat} owns no territory, so it cannot hold cards")


def _arrange_reserve(position: Position, state: State, setting: Setting, most_armies: int) -> None:
    for name in ("unplaced", "neutral_unplaced"):
        if any(by_seat(getattr(position, name), setting.seats, name).values()):
            raise ValueError(f'{name} belongs to the "setup" phase')
    if position.neutral_reserve:
        raise ValueError('neutral_reserve belongs to the "setup" phase')
    if position.reserve is not None:
        state.reserve = whole(position.reserve, "reserve", 0, most_armies)
    elif state.phase == layout.REINFORCE:
        state.reserve = income(state, setting.data[0], state.turn)
    if state.phase == layout.REINFORCE:
        open_reinforcements(state, setting.data[0])
    elif state.phase == layout.DEFERRED:
        state.reserve = whole(position.reserve, "In the deferred phase, reserve", 1, most_armies)
    elif state.reserve:
        raise ValueError(f"There can be no armies to place in the {PHASES[state.phase]} phase")


def _check_beginning(state: State, setting: Setting) -> None:
    if state.phase == layout.CLAIM and not (
        state.claims and state.held[NOBODY] & setting.data[0].playable
    ):
        raise ValueError('The "claim" phase needs Rules(setup="claim") and an empty territory')
    if seats_standing(state) < setting.seats:
        raise ValueError("In set-up every seat owns a territory")
    has_begun = state.round_number > 1 or state.sets_traded or state.conquered or state.bonus_taken
    if has_begun or deck_size(state) < len(setting.board.cards) - len(setting.frozen_names):
        raise ValueError("Set-up comes first: in round 1, before any conquest or card")


def _arrange_setup(position: Position, state: State, setting: Setting) -> None:
    seats, seat = setting.seats, state.turn

    def short_of_start(owner: int) -> int:
        placed = int(armies_in(state, state.held[owner]))
        return max(0, starting_armies(setting) - placed) if placed or owner != NEUTRAL else 0

    own = [short_of_start(each) for each in range(seats)]
    half, odd = divmod(short_of_start(NEUTRAL), 2)
    neutral = [half + odd * (each == seat) for each in range(seats)]
    for name, default in (("unplaced", own), ("neutral_unplaced", neutral)):
        stated = getattr(position, name)
        for each, armies in by_seat(
            default if stated is None else stated, setting.seats, name
        ).items():
            getattr(state, name)[each] = whole(armies, name, 0, _MOST_UNPLACED)
    if any(state.neutral_unplaced[each] for each in range(seats)) and not state.held[NEUTRAL]:
        raise ValueError("There are neutral armies to place, but no neutral territory")
    if state.phase == layout.CLAIM:
        empty = int(size(state.held[NOBODY] & setting.data[0].playable))
        for turn in range(seats):
            if state.unplaced[(seat + turn) % seats] < len(range(turn, empty, seats)):
                raise ValueError(f"Seat {(seat + turn) % seats} has too few armies for its claims")
        state.reserve = 1
        return
    for name, most in (
        ("reserve", min(ARMIES_A_STEP, state.unplaced[seat])),
        ("neutral_reserve", min(NEUTRAL_ARMIES_A_STEP, state.neutral_unplaced[seat])),
    ):
        given = getattr(position, name)
        setattr(state, name, most if given is None else whole(given, f"In set-up, {name}", 0, most))
    if not state.reserve and not state.neutral_reserve:
        raise ValueError(f"Seat {seat} is to move in set-up, but has no armies to place")
