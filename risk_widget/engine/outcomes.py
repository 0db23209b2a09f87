"""The ways an attack can end, and dice that bring a chosen one about.

An outcome is (attackers left, defenders left), without the army that stays at home.
"""

from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from ..inputs import integer, shown
from ..odds.cached import battle_outcomes, likely_outcomes
from ..odds.counting import roll_losses
from ..odds.dice import Dice
from .core import moves
from .core.balanced import MOST_ATTACKERS, MOST_DEFENDERS
from .core.dice import is_fortress
from .core.layout import State
from .core.moves import Move
from .dice_data import balanced_chances
from .setting import Setting, fortress_dice
from .translate import Faces, outcome_of, roll_of

Outcome = tuple[int, int]

MOST_ARMIES = 10_000_000  # a side, in a blitz
HUGE = 1000  # above which outcomes with a negligible chance are left out


class DeclaredAttack(NamedTuple):
    """A legal attack, against a defender who rolls the most dice."""

    attackers: int
    defenders: int
    dice: int | None  # None for a blitz
    held_back: int  # attackers that a blitz does not risk
    in_use: Dice
    setting: Setting

    @property
    def is_balanced(self) -> bool:
        is_drawn = self.setting.rules.balanced_blitz and self.defenders <= MOST_DEFENDERS
        return is_drawn and not self.dice

    @property
    def is_huge(self) -> bool:
        return not self.dice and max(self.attackers, self.defenders) > HUGE

    def rolls_at(self, attackers: int, defenders: int) -> tuple[int, int] | None:
        """Each side's dice with these armies left, or None if the attack has ended."""
        has_rolled = (attackers, defenders) != (self.attackers, self.defenders)
        if not defenders or attackers == self.held_back or (self.dice and has_rolled):
            return None
        most = min(self.in_use.attack, attackers - self.held_back)
        return self.dice or most, min(self.in_use.defense, defenders)


def dice_against(state: State, setting: Setting, target: int) -> Dice:
    dice = setting.rules.dice
    return fortress_dice(dice) if is_fortress(state, setting.data[0], target) else dice


def declared_attack(move: Move, state: State, setting: Setting) -> DeclaredAttack:
    kind, source, target, amount, _ = move
    if kind not in (moves.ATTACK_ONCE, moves.BLITZ):
        raise ValueError("Only an Attack or a Blitz has outcomes")
    attackers, defenders = int(state.armies[source]) - 1, int(state.armies[target])
    in_use = dice_against(state, setting, target)
    if kind == moves.ATTACK_ONCE:
        dice = min(in_use.attack, attackers) if amount == moves.MOST_DICE else amount
        return DeclaredAttack(attackers, defenders, dice, 0, in_use, setting)
    if max(attackers, defenders) > MOST_ARMIES:
        raise ValueError(f"A blitz's outcomes are worked out for up to {MOST_ARMIES:,} a side")
    return DeclaredAttack(attackers, defenders, None, amount - 1, in_use, setting)


def chances(declared: DeclaredAttack) -> dict[Outcome, float]:
    attackers, defenders, dice, held_back, in_use, _ = declared
    if dice:
        losses = roll_losses(dice, min(in_use.defense, defenders), in_use).items()
        return {(attackers - lost, defenders - beaten): float(p) for (lost, beaten), p in losses}
    rolled_ends = likely_outcomes if declared.is_huge else battle_outcomes
    ends = _drawn_ends(declared) or rolled_ends(attackers - held_back, defenders, in_use)
    return {(ours + held_back, theirs): chance for (ours, theirs), chance in ends.items()}


def _drawn_ends(declared: DeclaredAttack) -> dict[Outcome, float] | None:
    """Of a balanced blitz that one draw settles. One that may take more counts as rolled."""
    attackers, defenders, _, held_back, in_use, setting = declared
    if not declared.is_balanced:
        return None
    drawn = min(attackers - held_back, MOST_ATTACKERS)
    waiting = attackers - held_back - drawn
    found = balanced_chances(setting.data, (in_use.attack, in_use.defense), drawn, defenders)
    if waiting and found[drawn:].any():
        return None
    order = [(waiting + n, 0) for n in range(drawn, 0, -1)] + [(0, n + 1) for n in range(defenders)]
    return {end: chance for end, chance in zip(order, found.tolist(), strict=True) if chance}


def rolls_to(declared: DeclaredAttack, outcome: object) -> list[int]:
    """Some chance steps after which the attack has ended in `outcome`."""
    if not isinstance(outcome, tuple | list) or len(outcome) != 2:
        raise ValueError(f"outcome must be (attackers left, defenders left), not {shown(outcome)}")
    goal = integer(outcome[0], "attackers left"), integer(outcome[1], "defenders left")
    start = declared.attackers, declared.defenders
    if (declared.is_balanced or declared.is_huge) and goal not in chances(declared):
        raise _impossible(start, goal)
    return (
        _draws(start, goal, declared.held_back) if declared.is_balanced else _rolls(declared, goal)
    )


def _draws(start: Outcome, goal: Outcome, held_back: int) -> list[int]:
    attackers, draws = start[0], []
    while attackers - MOST_ATTACKERS >= max(goal[0], held_back + 1):
        attackers -= MOST_ATTACKERS
        draws.append(outcome_of(MOST_ATTACKERS, 0))
    last = attackers - goal[0], start[1] - goal[1]
    return [*draws, outcome_of(*last)] if any(last) else draws


def _rolls(declared: DeclaredAttack, goal: Outcome) -> list[int]:
    """The search keeps to a straight line where it can, and so tries few positions."""
    start = declared.attackers, declared.defenders
    losses = start[0] - goal[0], start[1] - goal[1]

    def detour(there: Outcome) -> int:
        return abs((there[0] - goal[0]) * losses[1] - (there[1] - goal[1]) * losses[0])

    came_from: dict[Outcome, tuple[Outcome, int]] = {}
    unexplored = [start]
    while unexplored and goal not in came_from:
        here, found = unexplored.pop(), []
        dice = declared.rolls_at(*here)
        ways = _a_roll_for_each_loss(dice, declared.in_use, declared.setting.faces) if dice else {}
        for (lost, beaten), roll in ways.items():
            there = here[0] - lost, here[1] - beaten
            if there not in came_from and there[0] >= goal[0] and there[1] >= goal[1]:
                came_from[there] = here, roll
                found.append(there)
        unexplored += sorted(found, key=detour, reverse=True)
    if goal not in came_from or declared.rolls_at(*goal):
        raise _impossible(start, goal)
    rolls = []
    while goal != start:
        goal, roll = came_from[goal]
        rolls.append(roll)
    return rolls[::-1]


def _impossible(start: Outcome, goal: Outcome) -> ValueError:
    return ValueError(
        f"This attack of {start[0]} against {start[1]} cannot end with {shown(goal)} left. "
        "game.outcomes(action) lists the ways it can"
    )


@lru_cache(maxsize=64)
def _a_roll_for_each_loss(
    numbers: tuple[int, int], in_use: Dice, faces: tuple[Faces, Faces]
) -> dict[tuple[int, int], int]:
    """The lowest and the highest faces are enough to give every loss that can happen."""
    ends = [(die[0], die[-1]) for die in faces]
    throws = (combinations_with_replacement(ends[side], numbers[side]) for side in (0, 1))
    rolls = {}
    for attack, defense in product(*throws):
        won = in_use.pairs_won(attack, defense)
        rolls[won.count(False), won.count(True)] = attack, defense
    return {losses: roll_of(*thrown, faces) for losses, thrown in rolls.items()}
