"""Counts the ways that one roll can fall, without listing them."""

import math
from collections import defaultdict
from collections.abc import Container
from fractions import Fraction
from functools import lru_cache

from .dice import STANDARD, Dice, beats, face_weights

Losses = tuple[int, int]  # the attacker's, the defender's
# The dice that each side has shown so far, and the highest face while only one side has shown any.
_Shown = tuple[int, int, int | None]


def ways_to_win(attack: int, defense: int, dice: Dice, counted: Container[int]) -> list[int]:
    """The ways for the attacker to win none, one, two and so on of the `counted` pairs.

    Faces are handed out from the highest down, to the side that wins ties first. So a side wins a
    pair by filling its place in it before the other side does.
    """
    pairs = min(attack, defense)
    faces = [
        (face, dice.ties == side, side == "attacker", weight)
        for side, die in (("attacker", dice.attack_die), ("defender", dice.defense_die))
        for face, weight in face_weights(die).items()
    ]
    # One integer holds all the counts of a state, in a field for each number of pairs won.
    field = all_ways(attack, defense, dice).bit_length() + 1
    wins_below = [
        sum(pair in counted for pair in range(1, min(n, pairs))) for n in range(attack + 1)
    ]
    states: dict[_Shown, int] = {(0, 0, None): 1}
    for face, _, is_ours, weight in sorted(faces, reverse=True):
        following: defaultdict[_Shown, int] = defaultdict(int, states)
        for (ours, theirs, highest), ways in states.items():
            top_won, next_highest = 0, highest if ours or theirs else face
            if highest is not None and not (ours if is_ours else theirs):
                top = (face, highest) if is_ours else (highest, face)
                top_won, next_highest = int(0 in counted and beats(dice, 0, *top)), None
            left = attack - ours if is_ours else defense - theirs
            for taken in range(1, left + 1):
                if is_ours:
                    there = ours + taken, theirs, next_highest
                    filled_before = min(max(ours, theirs), ours + taken)
                    won = top_won + wins_below[ours + taken] - wins_below[filled_before]
                else:
                    there, won = (ours, theirs + taken, next_highest), top_won
                following[there] += ways * (math.comb(left, taken) * weight**taken) << field * won
        states = following
    packed = states[attack, defense, None]
    return [packed >> field * won & (1 << field) - 1 for won in range(pairs + 1)]


def all_ways(attack: int, defense: int, dice: Dice) -> int:
    ways: int = sum(dice.attack_die.weights) ** attack * sum(dice.defense_die.weights) ** defense
    return ways


@lru_cache(maxsize=4096)
def roll_losses(attack: int, defense: int, dice: Dice = STANDARD) -> dict[Losses, Fraction]:
    """The chance of each result that can happen, the attacker's best first."""
    pairs, total = min(attack, defense), all_ways(attack, defense, dice)
    ways = ways_to_win(attack, defense, dice, range(pairs))
    return {
        (pairs - won, won): Fraction(ways[won], total) for won in range(pairs, -1, -1) if ways[won]
    }
