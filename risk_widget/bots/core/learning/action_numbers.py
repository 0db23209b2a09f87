"""Moves as numbers, and which numbers are legal. docs/encodings.md lists them.

The flat encoding lists its actions kind by kind. The graph's lists them by territory and then by
border, so that a network's outputs for those can be laid end to end.
"""

from ....engine.core import moves
from ....engine.core.bitsets import members
from ....engine.core.cards import holds_set
from ....engine.core.compiler import compiled
from ....engine.core.land import fortify_reach, hostile_neighbors
from ....engine.core.layout import (
    ATTACK,
    CAPITAL,
    FORTIFY,
    NEUTRAL,
    NONE,
    OCCUPY,
    OVER,
    BoardData,
    Ints,
    State,
)
from ....engine.core.legality import LEGAL, refusal
from ....engine.core.moves import Move
from ..greedy import PASS, best_trade
from .coding import Coding

END, AUTO_PLACE, TRADE, FIRST_OCCUPY = range(4)
LEAST, HALF, MOST = range(3)  # amounts
AMOUNTS = 3
GLOBAL_ACTIONS = FIRST_OCCUPY + AMOUNTS
FROM_IDLE, FROM_LARGEST = AMOUNTS, AMOUNTS + 1  # a graph's territory has these after its amounts
BLITZ, ROLL, SEND_HALF, SEND_MOST = range(4)  # along a border. The last two are a graph's.
TERRITORY_ACTIONS, BORDER_ACTIONS = 5, 4  # in a graph
_AUTO_PLACE = (moves.AUTO_PLACE, 0, 0, 0, 0)


@compiled
def _territory_number(coding: Coding, territory: int, choice: int) -> int:
    return GLOBAL_ACTIONS + territory * (TERRITORY_ACTIONS if coding.is_graph else AMOUNTS) + choice


@compiled
def _border_number(board: BoardData, coding: Coding, border: int, choice: int) -> int:
    first = _territory_number(coding, board.territories, 0)
    if coding.is_graph:
        return first + BORDER_ACTIONS * border + choice
    return first + len(coding.borders) * choice + border


@compiled
def _route_number(board: BoardData, coding: Coding, source: int, target: int) -> int:
    """In the flat encoding. It sends half, and the next number sends the most."""
    return _border_number(board, coding, 0, ROLL + 1) + 2 * (source * board.territories + target)


@compiled
def _amount(choice: int, least: int, most: int) -> int:
    return least + (choice * (most - least) + 1) // 2


@compiled
def _placement(state: State, territory: int, choice: int) -> Move:
    if state.phase == CAPITAL:
        return moves.PICK_CAPITAL, territory, 0, 0, 0
    most = state.neutral_reserve if state.owner[territory] == NEUTRAL else state.reserve
    return moves.PLACE, territory, _amount(choice, 1, max(most, 1)), 0, 0


@compiled
def _moving_in(state: State, seat: int, choice: int) -> Move:
    if state.phase != OCCUPY or state.turn != seat:
        return moves.MOVE_IN, 1, 0, 0, 0
    armies = _amount(choice, state.attack_dice, state.armies[state.source] - 1)
    return moves.MOVE_IN, armies, 0, 0, 0


@compiled
def _fortification(state: State, source: int, target: int, choice: int) -> Move:
    armies = _amount(choice, 1, max(state.armies[source] - 1, 1))
    return moves.FORTIFY_MOVE, source, target, armies, 0


@compiled
def _largest_source(state: State, board: BoardData, target: int, must_be_idle: bool) -> int:
    """Of the stacks that can reach a territory. Without one, the territory itself."""
    source, most = target, 1
    for territory in members(state.held[state.turn]):
        is_busy = must_be_idle and hostile_neighbors(state, board, territory) != 0
        is_larger = state.armies[territory] > most and not is_busy
        if is_larger and fortify_reach(state, board, territory) & board.bit[target]:
            source, most = territory, state.armies[territory]
    return source


@compiled
def _border_move(state: State, coding: Coding, border: int, choice: int) -> Move:
    source, target = coding.borders[border, 0], coding.borders[border, 1]
    if choice == BLITZ:
        return moves.BLITZ, source, target, 1, 0
    if choice == ROLL:
        return moves.ATTACK_ONCE, source, target, moves.MOST_DICE, 0
    return _fortification(state, source, target, HALF if choice == SEND_HALF else MOST)


@compiled
def move_for(state: State, board: BoardData, coding: Coding, seat: int, number: int) -> Move:
    """What a number means to a seat. The rules refuse the move of a number that is not legal."""
    if number == END or number == AUTO_PLACE:
        return PASS if number == END else _AUTO_PLACE
    if number == TRADE and holds_set(state, board, seat):
        return best_trade(state, board, seat)
    if number == TRADE:
        return moves.TRADE, board.wild, board.wild, board.wild, NONE
    if number < GLOBAL_ACTIONS:
        return _moving_in(state, seat, number - FIRST_OCCUPY)
    along = number - _border_number(board, coding, 0, 0)
    if along < 0:
        choices = TERRITORY_ACTIONS if coding.is_graph else AMOUNTS
        territory, choice = divmod(number - GLOBAL_ACTIONS, choices)
        if choice < AMOUNTS:
            return _placement(state, territory, choice)
        source = _largest_source(state, board, territory, choice == FROM_IDLE)
        return _fortification(state, source, territory, MOST)
    if coding.is_graph:
        return _border_move(state, coding, along // BORDER_ACTIONS, along % BORDER_ACTIONS)
    route = number - _route_number(board, coding, 0, 0)
    if route < 0:
        choice, border = divmod(along, len(coding.borders))
        return _border_move(state, coding, border, choice)
    source, target = divmod(route // 2, board.territories)
    return _fortification(state, source, target, HALF + route % 2)


@compiled
def _nearest_choice(amount: int, least: int, most: int, first: int) -> int:
    """Of two that are as near, the larger, so that "all" is always the same number."""
    best = MOST
    for choice in range(HALF, first - 1, -1):
        if abs(_amount(choice, least, most) - amount) < abs(_amount(best, least, most) - amount):
            best = choice
    return best


@compiled
def _border_between(coding: Coding, source: int, target: int) -> int:
    for border in range(coding.first_border[source], coding.first_border[source + 1]):
        if coding.borders[border, 1] == target:
            return border
    return NONE


@compiled
def _fortifying_number(state: State, board: BoardData, coding: Coding, move: Move) -> int:
    _, source, target, armies, _ = move
    sends_most = _nearest_choice(armies, 1, state.armies[source] - 1, HALF) - HALF
    if not coding.is_graph:
        return _route_number(board, coding, source, target) + sends_most
    border = _border_between(coding, source, target)
    if border != NONE:
        return _border_number(board, coding, border, SEND_HALF + sends_most)
    is_idle = not hostile_neighbors(state, board, source)
    return _territory_number(coding, target, FROM_IDLE if is_idle else FROM_LARGEST)


@compiled
def number_for(state: State, board: BoardData, coding: Coding, move: Move) -> int:
    """The number that is nearest to a legal move, or NONE for a defense or a missed turn."""
    kind, a, b, _, _ = move
    if kind == moves.PLACE:
        most = _placement(state, a, MOST)[2]
        return _territory_number(coding, a, _nearest_choice(b, 1, most, LEAST))
    if kind == moves.PICK_CAPITAL:
        return _territory_number(coding, a, LEAST)
    if kind == moves.BLITZ or kind == moves.ATTACK_ONCE:
        choice = BLITZ if kind == moves.BLITZ else ROLL
        return _border_number(board, coding, _border_between(coding, a, b), choice)
    if kind == moves.MOVE_IN:
        most = state.armies[state.source] - 1
        return FIRST_OCCUPY + _nearest_choice(a, state.attack_dice, most, LEAST)
    if kind == moves.FORTIFY_MOVE:
        return _fortifying_number(state, board, coding, move)
    if kind == moves.TRADE or kind == moves.AUTO_PLACE:
        return TRADE if kind == moves.TRADE else AUTO_PLACE
    return END if kind == moves.END_PHASE else NONE


@compiled
def _mask_borders(
    board: BoardData,
    coding: Coding,
    source: int,
    targets: int,
    choices: tuple[int, int],
    mask: Ints,
) -> None:
    for border in range(coding.first_border[source], coding.first_border[source + 1]):
        if targets & board.bit[coding.borders[border, 1]]:
            for choice in choices:
                mask[_border_number(board, coding, border, choice)] = 1


@compiled
def _mask_routes(state: State, board: BoardData, coding: Coding, source: int, mask: Ints) -> None:
    targets = fortify_reach(state, board, source)
    if not coding.is_graph:
        for target in members(targets):
            number = _route_number(board, coding, source, target)
            mask[number] = mask[number + 1] = 1
        return
    is_idle = not hostile_neighbors(state, board, source)
    for target in members(targets):
        mask[_territory_number(coding, target, FROM_LARGEST)] = 1
        mask[_territory_number(coding, target, FROM_IDLE)] |= is_idle
    _mask_borders(board, coding, source, targets, (SEND_HALF, SEND_MOST), mask)


@compiled
def write_mask(state: State, board: BoardData, coding: Coding, seat: int, mask: Ints) -> None:
    for number in range(len(mask)):
        mask[number] = 0
    if seat != state.to_move or state.phase == OVER:
        return
    for number in range(GLOBAL_ACTIONS):
        mask[number] = refusal(state, board, move_for(state, board, coding, seat, number)) == LEGAL
    if state.phase == ATTACK or state.phase == FORTIFY:
        for source in members(state.held[seat]):
            if state.armies[source] > 1 and state.phase == ATTACK:
                targets = hostile_neighbors(state, board, source)
                _mask_borders(board, coding, source, targets, (BLITZ, ROLL), mask)
            elif state.armies[source] > 1:
                _mask_routes(state, board, coding, source, mask)
    elif state.phase != OCCUPY:
        for territory in range(board.territories):
            if refusal(state, board, _placement(state, territory, LEAST)) == LEGAL:
                for choice in range(AMOUNTS):
                    mask[_territory_number(coding, territory, choice)] = 1
