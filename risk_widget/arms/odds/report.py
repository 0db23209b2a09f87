"""The odds of a battle, as people ask about them."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ...drawing.charts import RED, Chart
from ...drawing.report import DataFrame, Facts, Report, data_frame, percent
from ...inputs import count
from ...odds import Distribution
from ...odds.battles import states_chart
from ..combat.fire import Force, cost_of, minus, units_of
from ..combat.stages import Position, captures, result_of
from ..combat.terms import Terms
from ..units import Units, in_words
from .forecast import forecast


class Outcome(NamedTuple):
    """The units that are left in the territory, or retreat from it."""

    attacker: Units
    defender: Units
    chance: float


def headline(terms: Terms) -> str:
    guns = f" and {count(n, 'gun', 'guns')} next door" if (n := sum(terms.remote)) else ""
    attackers = count(sum(terms.all_entering), "attacker", "attackers")
    return f"{attackers}{guns} against {count(sum(terms.defender), 'defender', 'defenders')}"


class Odds(Report):
    """`attacker_wins`, `defender_wins`, `both_destroyed` and `stalemate` add up to 1.

    `attacker_captures` is the part of the first in which a land unit survives. A cost is that of
    the units destroyed, with sunk transports, from the start of the battle.
    """

    def __init__(self, terms: Terms, at: Position) -> None:
        rules, self._terms = terms.rules, terms
        self._ends, withdrawn, self.expected_transports_sunk = forecast(terms, at)
        self.attacker_wins, self.defender_wins, self.both_destroyed, self.stalemate = (
            self._chance(lambda *end, name=name: result_of(*end) == name)
            for name in ("attacker_wins", "defender_wins", "both_destroyed", "stalemate")
        )
        self.attacker_captures = self._chance(lambda *end: captures(terms, *end))
        self.expected_attackers_left = self._mean(lambda ours, _: sum(ours))
        self.expected_defenders_left = self._mean(lambda _, theirs: sum(theirs))
        self.expected_cavalry_withdrawn = float(withdrawn.sum())
        ours, theirs = (
            cost_of(rules, minus(terms.all_entering, at.evaded)),
            cost_of(rules, terms.defender),
        )
        ships = self.expected_transports_sunk * rules.units["transport"].cost
        lost = self._mean(lambda left, _: ours - cost_of(rules, left))
        self.expected_attacker_cost = ships + lost
        gone = self._mean(lambda _, left: theirs - cost_of(rules, left))
        self.expected_defender_cost = max(gone - cost_of(rules, withdrawn.tolist()), 0.0)

    def _mean(self, value: Callable[[Force, Force], float]) -> float:
        return math.fsum(chance * value(*end) for end, chance in self._ends.items())

    def _chance(self, happens: Callable[..., bool]) -> float:
        return self._mean(happens) / math.fsum(self._ends.values())

    @property
    def outcomes(self) -> list[Outcome]:
        """Every end, the attacker's best first."""
        rules = self._terms.rules
        ends = sorted(self._ends.items(), key=lambda end: (sum(end[0][1]), -sum(end[0][0])))
        return [Outcome(units_of(rules, a), units_of(rules, d), chance) for (a, d), chance in ends]

    @property
    def attackers_left(self) -> Distribution:
        return Distribution("Attackers left", [(sum(a), p) for (a, _), p in self._ends.items()])

    @property
    def defenders_left(self) -> Distribution:
        weights = [(sum(theirs), chance) for (_, theirs), chance in self._ends.items()]
        return Distribution("Defenders left", weights, color=RED)

    def frame(self) -> DataFrame:
        rows = [
            (in_words(ours), in_words(theirs), sum(ours.values()), sum(theirs.values()), chance)
            for ours, theirs, chance in self.outcomes
        ]
        return data_frame(
            rows, "attacker", "defender", "attackers_left", "defenders_left", "chance"
        )

    def _title(self) -> str:
        return headline(self._terms)

    def _facts(self) -> Facts:
        facts = [
            ("Attacker wins", percent(self.attacker_wins)),
            ("… and captures", percent(self.attacker_captures)),
            ("Defender wins", percent(self.defender_wins)),
            ("Both destroyed", percent(self.both_destroyed)),
            *[("Both remain", percent(self.stalemate))] * bool(self.stalemate),
            ("Attacker's mean cost", f"{self.expected_attacker_cost:.1f} IPC"),
            ("Defender's mean cost", f"{self.expected_defender_cost:.1f} IPC"),
        ]
        if self.expected_cavalry_withdrawn:
            facts.append(("Mean cavalry withdrawn", f"{self.expected_cavalry_withdrawn:.2f}"))
        return facts

    def _chart(self) -> Chart:
        by_size: defaultdict[tuple[int, int], float] = defaultdict(float)
        for ours, theirs, chance in self.outcomes:
            by_size[sum(ours.values()), sum(theirs.values())] += chance
        return states_chart(by_size)
