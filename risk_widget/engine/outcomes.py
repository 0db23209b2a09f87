"""The ways an attack can end, and dice that bring a chosen one about.

An outcome is (attackers left, defenders left), without the army that stays at home.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from ..inputs import integer, shown
from ..odds.cached import battle_outcomes, pairs_won
from ..odds.counting import roll_losses
from ..odds.standard import FACES
from .core import moves
from .core.combat import most_attack_dice, most_defense_dice
from .core.layout import State
from .core.moves import Move
from .translate import roll_of

Outcome = tuple[int, int]

MOST_ARMIES = 1000  # a side, in a blitz


class DeclaredAttack(NamedTuple):
    """A legal attack, against a defender who rolls the most dice."""

    attackers: int
    defenders: int
    dice: int | None  # None for a blitz
    held_back: int  # attackers that a blitz does not risk

    def rolls_at(self, attackers: int, defenders: int) -> tuple[int, int] | None:
        """Each side's dice with these armies left, or None if the attack has ended."""
        has_rolled = (attackers, defenders) != (self.attackers, self.defenders)
        if not defenders or attackers == self.held_back or (self.dice and has_rolled):
            return None
        most = most_attack_dice(attackers, self.held_back)
        return self.dice or most, most_defense_dice(defenders)


def declared_attack(move: Move, state: State) -> DeclaredAttack:
    kind, source, target, amount, _ = move
    if kind not in (moves.ATTACK_ONCE, moves.BLITZ):
        raise ValueError("Only an Attack or a Blitz has outcomes")
    attackers, defenders = int(state.armies[source]) - 1, int(state.armies[target])
    if kind == moves.ATTACK_ONCE:
        dice = most_attack_dice(attackers, 0) if amount == moves.MOST_DICE else amount
        return DeclaredAttack(attackers, defenders, dice, 0)
    if max(attackers, defenders) > MOST_ARMIES:
        raise ValueError(f"A blitz's outcomes are worked out for up to {MOST_ARMIES:,} a side")
    return DeclaredAttack(attackers, defenders, None, amount - 1)


def chances(declared: DeclaredAttack) -> dict[Outcome, float]:
    attackers, defenders, dice, held_back = declared
    if dice:
        losses = roll_losses(dice, most_defense_dice(defenders)).items()
        return {(attackers - lost, defenders - beaten): float(p) for (lost, beaten), p in losses}
    ends = battle_outcomes(attackers - held_back, defenders)
    return {(ours + held_back, theirs): chance for (ours, theirs), chance in ends.items()}


def rolls_to(declared: DeclaredAttack, outcome: object) -> list[int]:
    """Some rolls after which the attack has ended in `outcome`."""
    if not isinstance(outcome, tuple | list) or len(outcome) != 2:
        raise ValueError(f"outcome must be (attackers left, defenders left), not {shown(outcome)}")
    goal = integer(outcome[0], "attackers left"), integer(outcome[1], "defenders left")
    start = declared.attackers, declared.defenders
    came_from: dict[Outcome, tuple[Outcome, int]] = {}
    unexplored = [start]
    while unexplored and goal not in came_from:
        here = unexplored.pop()
        dice = declared.rolls_at(*here)
        for (lost, beaten), roll in _a_roll_for_each_loss(*dice).items() if dice else ():
            there = here[0] - lost, here[1] - beaten
            if there not in came_from and there[0] >= goal[0] and there[1] >= goal[1]:
                came_from[there] = here, roll
                unexplored.append(there)
    if goal not in came_from or declared.rolls_at(*goal):
        raise ValueError(
            f"This attack of {start[0]} against {start[1]} cannot end with {shown(goal)} left. "
            "game.outcomes(action) lists the ways it can"
        )
    rolls = []
    while goal != start:
        goal, roll = came_from[goal]
        rolls.append(roll)
    return rolls[::-1]


@cache
def _a_roll_for_each_loss(attack_dice: int, defense_dice: int) -> dict[tuple[int, int], int]:
    rolls = {}
    for faces in product((1, FACES), repeat=attack_dice + defense_dice):
        attack, defense = faces[:attack_dice], faces[attack_dice:]
        won = pairs_won(attack, defense)
        rolls[won.count(False), won.count(True)] = roll_of(attack, defense)
    return rolls
