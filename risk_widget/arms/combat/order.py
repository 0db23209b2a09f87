"""The order of a battle. Played battles and their odds both go through it."""

from typing import Literal

Fire = Literal["bombard", "coastal", "flak", "strike", "attack", "defend"]
Stage = Literal[Fire, "evade", "withdraw", "retreat", "over"]
Part = tuple[Stage, ...]  # happens at once, so defenders that are hit in it still fire in it

OPENING: tuple[Stage, ...] = ("bombard", "coastal", "flak")  # before the first round (30)
ROUND: tuple[Part, ...] = (
    ("strike",),  # attacking submarines fire first (G14)
    ("attack", "defend"),  # B1
    ("evade",),  # attacking submarines may withdraw (G17)
    ("withdraw",),  # the defender's cavalry or submarines may (C6)
    ("retreat",),
)
CHOICES: tuple[Stage, ...] = ("evade", "withdraw", "retreat")
DEFENDERS: tuple[Stage, ...] = ("coastal", "flak", "defend", "withdraw")  # the rest are attackers'


def stages_of_round() -> list[Stage]:
    return [stage for part in ROUND for stage in part]


def stages_after(stage: Stage) -> list[Stage]:
    stages = stages_of_round()
    return stages[stages.index(stage) + 1 :]


def rest_of_round(stage: Stage) -> list[Part]:
    """From this stage on, so that the first part may be cut short."""
    index = next(number for number, part in enumerate(ROUND) if stage in part)
    return [ROUND[index][ROUND[index].index(stage) :], *ROUND[index + 1 :]]


def marks(stage: Stage) -> bool:
    """Whether the defenders that are hit at this stage still fire (B1, B6)."""
    return stage == "bombard" or "defend" in rest_of_round(stage)[0]
