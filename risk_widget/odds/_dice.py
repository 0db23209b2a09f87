"""One roll of the dice."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product

FACES = 6
MOST_ATTACK_DICE = 3
MOST_DEFENSE_DICE = 2


def pairs_won(attack: Sequence[int], defense: Sequence[int]) -> list[bool]:
    """Whether the attacker wins each pair, highest first. Ties go to the defender."""
    pairs = zip(sorted(attack, reverse=True), sorted(defense, reverse=True), strict=False)
    return [ours > theirs for ours, theirs in pairs]


@cache
def roll_losses(attack_dice: int, defense_dice: int) -> dict[tuple[int, int], Fraction]:
    """The chance of each (attacker's losses, defender's losses)."""
    counts: Counter[tuple[int, int]] = Counter()
    for faces in product(range(FACES), repeat=attack_dice + defense_dice):
        won = pairs_won(faces[:attack_dice], faces[attack_dice:])
        counts[won.count(False), won.count(True)] += 1
    return {losses: Fraction(count, counts.total()) for losses, count in sorted(counts.items())}
