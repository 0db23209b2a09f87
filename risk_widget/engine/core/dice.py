"""How many dice each side may roll, and rolling them.

A roll is six bytes: the attacker's three dice and then the defender's, each side's highest first.
A byte is a face's rank among those of its die, or 0 for a die that was not rolled.
"""

from itertools import product
from typing import cast

import numpy as np

from ...odds.standard import FACES
from .compiler import compiled
from .layout import MOST_DICE, BoardData, DiceData, Grid, Ints, State
from .streams import below, next_word


def _throws(dice: int) -> list[int]:
    """Each way that three dice fall, as three bytes: the last `dice` dice, highest first."""
    ways = product(range(1, FACES + 1), repeat=MOST_DICE)
    kept = (sorted(way[MOST_DICE - dice :], reverse=True) for way in ways)
    return [int.from_bytes(bytes(faces).ljust(MOST_DICE, b"\0")) for faces in kept]


THROWS = cast(Grid, np.array([_throws(dice) for dice in range(MOST_DICE + 1)], np.int64))
_TWO_DICE, _THREE_DICE = FACES**2, FACES**3


@compiled
def most_attack_dice(state: State, armies: int, keep: int) -> int:
    return min(state.most_attack_dice, armies - keep)


@compiled
def is_fortress(state: State, board: BoardData, territory: int) -> bool:
    return state.fortresses & board.bit[territory] != 0


@compiled
def most_defense_dice(state: State, board: BoardData, target: int) -> int:
    most = MOST_DICE if is_fortress(state, board, target) else state.most_defense_dice
    return min(most, state.armies[target])


@compiled
def _throw(stream: Ints, dice: DiceData, side: int, number: int) -> int:
    high = middle = low = 0
    for _ in range(number):
        word, rank = next_word(stream), 1
        while word >= dice.below[side, rank]:
            rank += 1
        high, middle, low = max(high, rank), max(middle, min(high, rank)), min(middle, rank)
    return high << 16 | middle << 8 | low


@compiled
def random_roll(state: State, board: BoardData) -> int:
    """Even dice take one draw among all the ways that they can fall."""
    stream = state.dice_stream
    if not board.dice.are_even:
        attack = _throw(stream, board.dice, 0, state.attack_dice)
        return attack << 24 | _throw(stream, board.dice, 1, state.defense_dice)
    if state.defense_dice < MOST_DICE:
        attack, defense = divmod(below(stream, _THREE_DICE * _TWO_DICE), _TWO_DICE)
    else:
        attack, defense = divmod(below(stream, _THREE_DICE * _THREE_DICE), _THREE_DICE)
    return THROWS[state.attack_dice, attack] << 24 | THROWS[state.defense_dice, defense]


@compiled
def attacker_wins(dice: DiceData, roll: int, pair: int) -> bool:
    attack = dice.faces[0, roll >> 40 - 8 * pair & 255]
    defense = dice.faces[1, roll >> 16 - 8 * pair & 255]
    return attack + dice.tie_edge + (0 if pair else dice.top_edge) > defense
