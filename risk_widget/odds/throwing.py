"""Throws real dice for many trials at once. Nothing here uses the exact chances."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .contest import Contest
from .dice import LARGEST_FACE, Dice, Die, beats, throw_die

Counts = NDArray[np.int16]

_NOT_ROLLED = -4 * LARGEST_FACE  # below any face, whatever the bonuses


class Thrown(NamedTuple):
    attack: list[Counts]  # the highest face of each trial, then the next
    defense: list[Counts]
    beaten: Counts


class Fought(NamedTuple):
    attackers_left: Counts
    defenders_left: Counts
    rolls: NDArray[np.int32]


def _sorted_faces(rng: np.random.Generator, die: Die, dice: Any, size: int) -> list[Counts]:
    faces = list(throw_die(die, rng, (np.max(dice), size)))
    for place in range(np.min(dice), len(faces)):
        faces[place] = np.where(place < dice, faces[place], np.int16(_NOT_ROLLED))
    # For a handful of long rows, a bubble sort is many times faster than np.sort.
    for settled in range(len(faces) - 1):
        for low in range(len(faces) - 1, settled, -1):
            one, other = faces[low - 1], faces[low]
            faces[low - 1], faces[low] = np.maximum(one, other), np.minimum(one, other)
    return faces


def throw(rng: np.random.Generator, dice: Dice, attack: Any, defense: Any, size: int) -> Thrown:
    """`attack` and `defense` are numbers of dice: one for all the trials, or one for each."""
    ours = _sorted_faces(rng, dice.attack_die, attack, size)
    theirs = _sorted_faces(rng, dice.defense_die, defense, size)
    beaten = np.zeros(size, np.int16)
    for pair, (our, their) in enumerate(zip(ours, theirs, strict=False)):
        beaten += beats(dice, pair, our, their) & (pair < np.minimum(attack, defense))
    return Thrown(ours, theirs, beaten)


def throw_battles(
    rng: np.random.Generator, contest: Contest, start: Counts, defenders: int, most_rolls: int
) -> Fought:
    """A battle for each number of attackers in `start`."""
    dice, held = contest.dice, contest.hold_back
    ours, theirs = start.copy(), np.full_like(start, defenders)
    end = Fought(ours.copy(), theirs.copy(), np.zeros(len(start), np.int32))
    trials = np.arange(len(start))
    for rolls in range(most_rolls + 1):
        goes_on = (theirs > 0) & (ours > max(contest.stop_at, held)) & (rolls < most_rolls)
        if not goes_on.all():
            over, left = np.flatnonzero(~goes_on), np.flatnonzero(goes_on)
            done = trials[over]
            end.attackers_left[done], end.defenders_left[done] = ours[over], theirs[over]
            end.rolls[done] = rolls
            trials, ours, theirs = trials[left], ours[left], theirs[left]
        if not len(trials):
            break
        attack, defense = np.minimum(ours - held, dice.attack), np.minimum(theirs, dice.defense)
        beaten = throw(rng, dice, attack, defense, len(trials)).beaten
        ours -= np.minimum(attack, defense) - beaten
        theirs -= beaten
    return end
