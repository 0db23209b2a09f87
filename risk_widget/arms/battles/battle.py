"""A battle that has been set up."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...inputs import named
from ..combat.setup import Setup
from ..combat.stages import first_position
from ..combat.terms import Terms
from ..odds.aiming import Aim, best_aim
from ..odds.report import Odds
from .fight import Fight


class Battle(Setup):
    """The two sides and how they mean to fight. It never changes: `replace` makes another.

    `attacker` has the units that come by land or air. `transports` has a cargo for each ship, and
    `remote_artillery` the guns that fire from next door.
    docs/combined-arms-guide.md has every keyword.
    """

    def replace(self, **changes: Any) -> "Battle":
        return replace(self, **{named(key, vars(self), "keyword"): v for key, v in changes.items()})

    def odds(self) -> Odds:
        terms = Terms(self)
        return Odds(terms, first_position(terms))

    def start(self, seed: int | None = None, *, dice: Iterable[int] | None = None) -> Fight:
        """Begin to play it, with seeded dice or with the faces given."""
        return Fight(self, seed, dice)

    def fight(self, seed: int | None = None, *, dice: Iterable[int] | None = None) -> Fight:
        """Play it to the end by its loss orders and policies."""
        return self.start(seed, dice=dice).finish()

    def best_aim(self, goal: str = "attacker_captures") -> Aim:
        """The transports that the defending guns should fire at, to make `goal` least likely."""
        return best_aim(Terms(self), goal)
