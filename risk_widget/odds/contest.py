"""The terms of a battle, and how large a one is worked out."""

import math
from dataclasses import dataclass

from ..inputs import count, flag, whole
from .counting import all_ways
from .dice import STANDARD, Dice, checked_dice, dice_note

State = tuple[int, int]  # attackers left, defenders left

MOST_ARMIES = 20_000  # a side
MOST_EXACT_ARMIES = 1000
AT_HOME = "The army that stays at home is not counted."
_MOST_EXACT_BITS = 50_000


@dataclass(frozen=True)
class Contest:
    dice: Dice = STANDARD
    stop_at: int = 0
    hold_back: int = 0

    @classmethod
    def checked(cls, dice: object, stop_at: object, hold_back: object) -> "Contest":
        return cls(checked_dice(dice), armies(stop_at, "stop_at"), armies(hold_back, "hold_back"))

    def dice_at(self, attackers: int, defenders: int) -> tuple[int, int] | None:
        """What each side rolls with these armies left, or None if the battle is over."""
        if not defenders or attackers <= self.stop_at or attackers <= self.hold_back:
            return None
        return min(attackers - self.hold_back, self.dice.attack), min(defenders, self.dice.defense)

    def is_over(self, state: State) -> bool:
        return not self.dice_at(*state)

    @property
    def pairs(self) -> int:
        """The armies that fall in a full roll, in which both sides have all their dice."""
        return min(self.dice.attack, self.dice.defense)

    @property
    def fewest_for_full_roll(self) -> int:
        return max(self.stop_at + 1, self.hold_back + self.dice.attack)

    def note(self) -> str:
        stops = f" The attack stops at {self.stop_at:,} or fewer." if self.stop_at else ""
        held = count(self.hold_back, "attacker is", "attackers are")
        holds = f" {held} held back, and counted as left." if self.hold_back else ""
        return f"{AT_HOME}{stops}{holds}{dice_note(self.dice)}"


def armies(value: object, what: str, least: int = 0) -> int:
    return whole(value, what, least, MOST_ARMIES)


def wants_exact(exact: object, attackers: int, defenders: int, dice: Dice) -> bool:
    """Whether fractions are asked for. They are refused where they would take long."""
    if not flag(exact, "exact"):
        return False
    if max(attackers, defenders) > MOST_EXACT_ARMIES:
        raise ValueError(
            f"exact=True takes up to {MOST_EXACT_ARMIES:,} armies a side, not "
            f"{max(attackers, defenders):,}. Floats take up to {MOST_ARMIES:,}"
        )
    ways = all_ways(min(attackers, dice.attack), min(defenders, dice.defense), dice)
    if (attackers + defenders) * math.log2(ways) > _MOST_EXACT_BITS:
        raise ValueError(
            f"With these dice, the fractions for {attackers:,} against {defenders:,} would be too "
            "long. Use fewer armies, or floats"
        )
    return True


def matchup(attackers: int, defenders: int) -> str:
    ours = count(attackers, "attacker", "attackers")
    return f"{ours} against {count(defenders, 'defender', 'defenders')}"
