"""Dice, conquest, moving in and elimination.

A roll is five octal digits: the attacker's three dice and the defender's two, each side's highest
first, with 0 for a die that was not rolled. 0o65055 is 6 and 5 against 5 and 5.
"""

from itertools import product
from typing import cast

import numpy as np

from ...odds.standard import FACES, MOST_ATTACK_DICE, MOST_DEFENSE_DICE
from .cards import capture_hand
from .compiler import compiled
from .journal import CONQUERED, ELIMINATED, OCCUPIED, ROLLED, WON, note
from .land import seats_standing, set_owner
from .layout import ATTACK, DEFEND, NEUTRAL, NO_CHANCE, OCCUPY, OVER, ROLL, BoardData, Grid, State
from .streams import below
from .turns import open_reinforcements


def _throws(dice: int) -> list[int]:
    """Each way that three dice fall, as three octal digits: the last `dice` dice, highest first."""
    ways = product(range(1, FACES + 1), repeat=MOST_ATTACK_DICE)
    kept = (sorted(way[MOST_ATTACK_DICE - dice :], reverse=True) for way in ways)
    return [sum(face << 6 - 3 * place for place, face in enumerate(faces)) for faces in kept]


THROWS = cast(Grid, np.array([_throws(dice) for dice in range(MOST_ATTACK_DICE + 1)], np.int64))
_WAYS, _DEFENSE_WAYS = FACES**5, FACES**2


@compiled
def most_attack_dice(armies: int, keep: int) -> int:
    return min(MOST_ATTACK_DICE, armies - keep)


@compiled
def most_defense_dice(armies: int) -> int:
    return min(MOST_DEFENSE_DICE, armies)


@compiled
def chooses_dice(state: State, target: int) -> bool:
    defender = state.owner[target]
    return defender != NEUTRAL and state.chooses_defense[defender] != 0 and state.armies[target] > 1


@compiled
def assault(state: State, source: int, target: int, dice: int, blitz_keep: int) -> None:
    state.source, state.target = source, target
    state.attack_dice, state.blitz_keep = dice, blitz_keep
    if chooses_dice(state, target):
        state.phase, state.to_move = DEFEND, state.owner[target]
    else:
        defend(state, most_defense_dice(state.armies[target]))


@compiled
def blitz(state: State, source: int, target: int, keep: int) -> None:
    assault(state, source, target, most_attack_dice(state.armies[source], keep), keep)


@compiled
def defend(state: State, dice: int) -> None:
    state.phase, state.to_move = ATTACK, state.turn
    state.defense_dice = dice
    state.awaits = ROLL


@compiled
def random_roll(state: State) -> int:
    """One draw among the 6**5 ways that five dice can fall. Dice not rolled are left out."""
    attack, defense = divmod(below(state.dice_stream, _WAYS), _DEFENSE_WAYS)
    return THROWS[state.attack_dice, attack] << 6 | THROWS[state.defense_dice, defense] >> 3


@compiled
def resolve_roll(state: State, board: BoardData, faces: int) -> None:
    source, target = state.source, state.target
    state.awaits = NO_CHANCE
    for pair in range(min(state.attack_dice, state.defense_dice)):
        attack, defense = faces >> 12 - 3 * pair & 7, faces >> 3 - 3 * pair & 7
        state.armies[target if attack > defense else source] -= 1
    state.defense_dice = 0
    note(state, ROLLED, state.turn, source, target, faces, 0)
    if state.armies[target] == 0:
        conquer(state, board)
    elif 0 < state.blitz_keep < state.armies[source]:
        blitz(state, source, target, state.blitz_keep)
    else:
        end_battle(state)


@compiled
def end_battle(state: State) -> None:
    state.source = state.target = state.attack_dice = state.blitz_keep = 0


@compiled
def conquer(state: State, board: BoardData) -> None:
    seat, loser = state.turn, state.owner[state.target]
    set_owner(state, board, state.target, seat)
    state.phase, state.conquered = OCCUPY, 1
    state.blitz_keep = 0
    note(state, CONQUERED, seat, state.source, state.target, loser, 0)
    if loser == NEUTRAL or state.held[loser]:
        return
    note(state, ELIMINATED, loser, seat, state.hand_size[loser], 0, 0)
    capture_hand(state, loser, seat)
    if seats_standing(state) > 1:
        state.just_eliminated = 1
    else:
        _move_in(state, state.attack_dice)
        state.phase = OVER
        note(state, WON, seat, 0, 0, 0, 0)


@compiled
def _move_in(state: State, armies: int) -> None:
    state.armies[state.source] -= armies
    state.armies[state.target] = armies
    note(state, OCCUPIED, state.turn, state.source, state.target, armies, 0)
    end_battle(state)


@compiled
def occupy(state: State, board: BoardData, armies: int) -> None:
    _move_in(state, armies)
    state.phase = ATTACK
    if state.just_eliminated and state.trade_on_elimination:
        open_reinforcements(state, board)
    state.just_eliminated = 0
