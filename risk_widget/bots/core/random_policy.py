"""Chance in the built-in bots' own choices, and the bot that is nothing else."""

from ...engine.core import moves
from ...engine.core.bitsets import members
from ...engine.core.compiler import compiled, entry_point
from ...engine.core.dice import most_defense_dice
from ...engine.core.land import fortify_reach, hostile_neighbors
from ...engine.core.layout import (
    ATTACK,
    CAPITAL,
    DEFEND,
    FORTIFY,
    NEUTRAL,
    NONE,
    OCCUPY,
    BoardData,
    Boxed,
    Ints,
    State,
)
from ...engine.core.legality import LEGAL, refusal
from ...engine.core.moves import Move
from ...engine.core.streams import LOW_32_BITS, below, random_member
from ...odds.standard import MOST_ATTACK_DICE
from .greedy import PASS

# The move drawn so far, and the number of legal moves that it was drawn from.
Draw = tuple[Move, int]


@compiled
def _mixed(word: int, value: int) -> int:
    word = (word ^ value & LOW_32_BITS) * 0x45D9F3B & LOW_32_BITS
    return word ^ word >> 16


@compiled
def position_hash(state: State, board: BoardData, ignored: int) -> int:
    """Of the turn, and of the territories that are not in a set."""
    word = _mixed(_mixed(1, state.round_number), state.turn)
    for territory in range(board.territories):
        if not ignored & board.bit[territory]:
            word = _mixed(word, 8 * state.armies[territory] + state.owner[territory])
    return word


@compiled
def seed_decision(stream: Ints, state: State, board: BoardData, seed: int) -> None:
    """Seed from a bot's seed and the public position, so that a bot needs no memory."""
    word = _mixed(_mixed(seed, position_hash(state, board, 0)), state.phase)
    word = _mixed(_mixed(word, state.reserve), state.sets_traded)
    for index in range(4):
        word = stream[index] = _mixed(word, index + 1)


@compiled
def _offer_legal(stream: Ints, draw: Draw, move: Move) -> Draw:
    """Let a move replace the one drawn, with the chance that keeps all equally likely."""
    drawn, count = draw
    return move if below(stream, count + 1) == 0 else drawn, count + 1


@compiled
def _offer(state: State, board: BoardData, stream: Ints, draw: Draw, move: Move) -> Draw:
    return _offer_legal(stream, draw, move) if refusal(state, board, move) == LEGAL else draw


@compiled
def _offer_troop_moves(state: State, board: BoardData, stream: Ints, draw: Draw) -> Draw:
    for source in members(state.held[state.turn]):
        spare = state.armies[source] - 1
        if spare and state.phase == ATTACK:
            for target in members(hostile_neighbors(state, board, source)):
                draw = _offer_legal(stream, draw, (moves.BLITZ, source, target, 1, 0))
                for dice in range(1, MOST_ATTACK_DICE + 1):
                    move = moves.ATTACK_ONCE, source, target, dice, 0
                    draw = _offer(state, board, stream, draw, move)
        elif spare:
            for target in members(fortify_reach(state, board, source)):
                draw = _offer_legal(stream, draw, (moves.FORTIFY_MOVE, source, target, 1, 0))
                if spare > 1:
                    move = moves.FORTIFY_MOVE, source, target, spare, 0
                    draw = _offer_legal(stream, draw, move)
    return draw


@compiled
def _offer_reinforcements(state: State, board: BoardData, stream: Ints, draw: Draw) -> Draw:
    for territory in range(board.territories):
        most = state.neutral_reserve if state.owner[territory] == NEUTRAL else state.reserve
        draw = _offer(state, board, stream, draw, (moves.PLACE, territory, 1, 0, 0))
        if most > 1:
            draw = _offer(state, board, stream, draw, (moves.PLACE, territory, most, 0, 0))
    seat, kinds = state.turn, board.wild + 1
    for a in range(kinds):
        for b in range(a, kinds if state.hands[seat, a] else a):
            for c in range(b, kinds if state.hands[seat, b] else b):
                draw = _offer(state, board, stream, draw, (moves.TRADE, a, b, c, NONE))
    return _offer(state, board, stream, draw, (moves.AUTO_PLACE, 0, 0, 0, 0))


@compiled
def random_move(state: State, board: BoardData, stream: Ints, seed: int) -> Move:
    """Any legal move, with the least or the most of its amount."""
    seed_decision(stream, state, board, seed)
    if state.phase == DEFEND:
        dice = 1 + below(stream, most_defense_dice(state, board, state.target))
        return moves.DEFEND_WITH, dice, 0, 0, 0
    if state.phase == CAPITAL:
        return moves.PICK_CAPITAL, random_member(stream, state.held[state.turn]), 0, 0, 0
    if state.phase == OCCUPY:
        armies = state.attack_dice if below(stream, 2) else state.armies[state.source] - 1
        return moves.MOVE_IN, armies, 0, 0, 0
    draw = _offer(state, board, stream, (PASS, 0), PASS)
    if state.phase == ATTACK or state.phase == FORTIFY:
        return _offer_troop_moves(state, board, stream, draw)[0]
    return _offer_reinforcements(state, board, stream, draw)[0]


@entry_point
def choose_at_random(states: Boxed[State], boards: Boxed[BoardData], seed: int) -> Move:
    state, board = states[0], boards[0]
    return random_move(state, board, state.dice_stream, seed)
