"""The odds of a sea battle, and of a landing that depends on one."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ...drawing.charts import Bar, Chart
from ...drawing.report import DataFrame, Facts, Report, data_frame, percent
from ..combat.setup import Setup
from ..combat.stages import first_position
from ..combat.terms import Terms
from ..units import LOADED
from .report import Odds

Case = tuple[Setup | None, int, float]  # the battle ashore if any, its transports, and its chance


class LandingOdds(Report):
    """The battle ashore, over every way in which the fighting at sea can end.

    If nobody is left to attack, the defender wins. The costs are of units lost ashore or to guns.
    """

    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = [(_odds_of(setup), ships, chance) for setup, ships, chance in cases]
        self.attacker_wins = self._mean("attacker_wins")
        self.attacker_captures = self._mean("attacker_captures")
        self.defender_wins = self._mean("defender_wins", without_battle=1)
        self.both_destroyed = self._mean("both_destroyed")
        self.stalemate = self._mean("stalemate")
        self.expected_attacker_cost = self._mean("expected_attacker_cost")
        self.expected_defender_cost = self._mean("expected_defender_cost")

    def _mean(self, figure: str, without_battle: float = 0) -> float:
        return math.fsum(
            chance * (getattr(odds, figure) if odds else without_battle)
            for odds, _, chance in self._cases
        )

    def frame(self) -> DataFrame:
        """A row for each number of transports that get through."""
        rows = [(n, p, odds.attacker_captures if odds else 0.0) for odds, n, p in self._cases]
        return data_frame(rows, "transports", "chance", "attacker_captures")

    def _title(self) -> str:
        return "The landing, after the sea battle"

    def _facts(self) -> Facts:
        return [
            ("Attacker wins", percent(self.attacker_wins)),
            ("… and captures", percent(self.attacker_captures)),
            ("Defender wins", percent(self.defender_wins)),
            ("Both destroyed", percent(self.both_destroyed)),
        ]

    def _chart(self) -> Chart:
        return Chart([Bar(str(n), p) for _, n, p in self._cases], "Transports that get through")


def _odds_of(setup: Setup | None) -> Odds | None:
    return None if setup is None else Odds(terms := Terms(setup), first_position(terms))


class SeaOdds(Odds):
    """The attacker wins if it is left alone in the zone, by sinking or by withdrawals.

    `landing` has the odds of the landing that follows, if there is one. Costs leave out cargo.
    """

    landing: LandingOdds | None = None

    def transports_through(self) -> dict[int, float]:
        """The chance of each number of loaded transports that are left in a cleared zone (G20)."""
        chances: defaultdict[int, float] = defaultdict(float)
        for ours, theirs, chance in self.outcomes:
            chances[0 if theirs else ours[LOADED]] += chance
        return dict(sorted(chances.items()))

    def _facts(self) -> Facts:
        facts = [
            (name.replace("cavalry", "submarines"), value)
            for name, value in super()._facts()
            if "captures" not in name
        ]
        if self.landing:
            facts.append(("The landing captures", percent(self.landing.attacker_captures)))
        return facts
