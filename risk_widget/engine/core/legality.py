"""Whether a move is allowed and, if not, which rule it breaks."""

from .cards import FORCED_TRADE, earns_bonus, set_value
from .compiler import compiled
from .dice import most_attack_dice, most_defense_dice
from .land import fortify_reach, same_side
from .layout import (
    ATTACK,
    CAPITAL,
    CLAIM,
    DEFEND,
    DEFERRED,
    FORTIFY,
    NEUTRAL,
    NOBODY,
    NONE,
    OCCUPY,
    REINFORCE,
    SETUP,
    BoardData,
    State,
)
from .moves import (
    ATTACK_ONCE,
    AUTO_PLACE,
    BLITZ,
    DEFEND_WITH,
    END_PHASE,
    FORTIFY_MOVE,
    MISS_TURN,
    MOST_DICE,
    MOVE_IN,
    PICK_CAPITAL,
    PLACE,
    TRADE,
    Move,
)
from .sight import sight

(
    LEGAL,
    WRONG_PHASE,
    MUST_TRADE,
    MUST_PLACE,
    SOURCE_NOT_OWNED,
    TARGET_NOT_OWNED,
    TARGET_OWNED,
    NOT_ADJACENT,
    OUT_OF_REACH,
    NO_SPARE_ARMY,
    BAD_AMOUNT,
    CARD_NOT_HELD,
    NOT_A_SET,
    NO_BONUS_THERE,
    NOT_EMPTY,
) = range(15)


@compiled
def refusal(state: State, board: BoardData, move: Move) -> int:
    kind, a, b, c, d = move
    phase = state.phase
    if kind == MISS_TURN:
        is_fresh = (phase == REINFORCE or phase == ATTACK) and not state.conquered
        return LEGAL if is_fresh else WRONG_PHASE
    if phase == REINFORCE:
        if kind == TRADE:
            return _trade_refusal(state, board, a, b, c, d)
        if state.hand_size[state.turn] >= FORCED_TRADE:
            return MUST_TRADE
        if kind == END_PHASE:
            return MUST_PLACE if state.reserve else LEGAL
    if kind == PLACE and (phase == SETUP or phase == REINFORCE or phase == DEFERRED):
        return _place_refusal(state, board, a, b)
    if (kind == ATTACK_ONCE or kind == BLITZ) and phase == ATTACK:
        return _attack_refusal(state, board, kind, a, b, c)
    if kind == DEFEND_WITH and phase == DEFEND:
        return _within(1, a, most_defense_dice(state, board, state.target))
    if kind == MOVE_IN and phase == OCCUPY:
        return _within(state.attack_dice, a, state.armies[state.source] - 1)
    if kind == FORTIFY_MOVE and phase == FORTIFY:
        return _fortify_refusal(state, board, a, b, c)
    if kind == END_PHASE and (phase == ATTACK or phase == FORTIFY):
        return LEGAL
    if kind == PLACE and phase == CLAIM:
        is_empty = state.held[NOBODY] & board.playable & board.bit[a]
        return _within(1, b, 1) if is_empty else NOT_EMPTY
    if kind == PICK_CAPITAL and phase == CAPITAL:
        return LEGAL if state.owner[a] == state.turn else SOURCE_NOT_OWNED
    return LEGAL if kind == AUTO_PLACE and (phase == SETUP or phase == CLAIM) else WRONG_PHASE


@compiled
def _within(least: int, amount: int, most: int) -> int:
    return LEGAL if least <= amount <= most else BAD_AMOUNT


@compiled
def _place_refusal(state: State, board: BoardData, territory: int, armies: int) -> int:
    is_neutral = state.owner[territory] == NEUTRAL and state.phase == SETUP
    if is_neutral and sight(state, board, state.turn) & board.bit[territory]:
        return _within(1, armies, state.neutral_reserve)
    if not same_side(state, state.turn, state.owner[territory]):
        return SOURCE_NOT_OWNED
    return _within(1, armies, state.reserve)


@compiled
def _trade_refusal(state: State, board: BoardData, a: int, b: int, c: int, bonus: int) -> int:
    for card in (a, b, c):
        if state.hands[state.turn, card] < int(card == a) + int(card == b) + int(card == c):
            return CARD_NOT_HELD
    if not set_value(state, board, a, b, c):
        return NOT_A_SET
    pictured = bonus == a or bonus == b or bonus == c
    if bonus == NONE or (pictured and earns_bonus(state, board, state.turn, bonus)):
        return LEGAL
    return NO_BONUS_THERE


@compiled
def _attack_refusal(
    state: State, board: BoardData, kind: int, source: int, target: int, amount: int
) -> int:
    if state.owner[source] != state.turn:
        return SOURCE_NOT_OWNED
    if same_side(state, state.turn, state.owner[target]):
        return TARGET_OWNED
    if not board.near[source] & board.bit[target]:
        return NOT_ADJACENT
    if state.armies[source] < 2:
        return NO_SPARE_ARMY
    if kind == BLITZ:
        return _within(1, amount, state.armies[source] - 1)
    if amount == MOST_DICE:
        return LEGAL
    return _within(1, amount, most_attack_dice(state, state.armies[source], 1))


@compiled
def _fortify_refusal(state: State, board: BoardData, source: int, target: int, armies: int) -> int:
    if state.owner[source] != state.turn:
        return SOURCE_NOT_OWNED
    if not same_side(state, state.turn, state.owner[target]):
        return TARGET_NOT_OWNED
    if not fortify_reach(state, board, source) & board.bit[target]:
        return OUT_OF_REACH
    if state.armies[source] < 2:
        return NO_SPARE_ARMY
    return _within(1, armies, state.armies[source] - 1)
