"""Which transports the coastal guns should aim at."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement, product
from typing import Any

from ...drawing.charts import RED, Bar, Chart
from ...drawing.report import DataFrame, Facts, Report, data_frame, percent
from ...inputs import named
from ..combat.fire import units_of
from ..combat.stages import Position, after_landing, first_position
from ..combat.terms import Terms
from ..units import IllegalOrder, in_words
from .forecast import forecast_effort, next_positions, sinkings
from .report import Odds
from .rounds import MOST_EFFORT, TooLarge

GOALS = {"attacker_captures": "captures", "attacker_wins": "wins"}
MOST_AIMS = 5000
MOST_LANDINGS = 150  # different sets of cargo that can get ashore


class Aim(Report):
    """`ranking` has each distinct aim, the best first, with the attacker's chance against it."""

    def __init__(self, terms: Terms, goal: str, ranking: dict[tuple[int, ...], float]) -> None:
        self._terms, self._goal, self.ranking = terms, goal, ranking
        self.targets, self.chance = next(iter(ranking.items()))

    def _in_words(self, targets: tuple[int, ...]) -> str:
        cargo = [in_words(units_of(self._terms.rules, each)) for each in self._terms.cargoes]
        return "; ".join(f"{n} at #{ship} ({cargo[ship]})" for ship, n in Counter(targets).items())

    def frame(self) -> DataFrame:
        rows = [(aim, self._in_words(aim), p) for aim, p in self.ranking.items()]
        return data_frame(rows, "targets", "aim", self._goal)

    def _title(self) -> str:
        return f"The best aims, by the chance that the attacker {GOALS[self._goal]}"

    def _facts(self) -> Facts:
        return [(self._in_words(aim), percent(p)) for aim, p in list(self.ranking.items())[:5]]

    def _chart(self) -> Chart:
        best = list(self.ranking.items())[:12]
        return Chart([Bar(",".join(map(str, aim)), p, RED) for aim, p in best], "Targets")


def _aims(terms: Terms) -> list[tuple[int, ...]]:
    """One of each kind: transports with the same cargo are interchangeable."""
    ships, guns, cargoes = len(terms.cargoes), terms.coastal_guns, terms.cargoes
    landings = product(*(range(n + 1) for n in Counter(cargoes).values()))
    aims = math.comb(ships + guns - 1, guns)
    if aims > MOST_AIMS or sum(sum(n) <= guns for n in landings) > MOST_LANDINGS:
        raise TooLarge(
            f"{guns} guns and {ships} transports are too many to compare: the limits are "
            f"{MOST_AIMS:,} aims, and {MOST_LANDINGS} different landings"
        )
    kinds: dict[Any, tuple[int, ...]] = {}
    for aim in combinations_with_replacement(range(ships), guns):
        kinds.setdefault(tuple(sorted((cargoes[s], n) for s, n in Counter(aim).items())), aim)
    return list(kinds.values())


def ranked_aims(
    terms: Terms, start: Position, worth: Callable[[Odds], float]
) -> dict[tuple[int, ...], float]:
    """By their worth to the attacker, the least first. Each possible landing is worked out once."""
    aims = {aim: list(sinkings(aim)) for aim in _aims(terms)}
    shelled = list(next_positions(terms, start)) if start.stage == "bombard" else [(start, 1.0)]
    landings = {
        sunk: [(after_landing(terms, at, sunk), chance) for at, chance in shelled]
        for sunk in {sunk for results in aims.values() for sunk, _ in results}
    }
    positions = {at for results in landings.values() for at, _ in results}
    if len(positions) * forecast_effort(terms, landings[()][0][0]) > MOST_EFFORT:
        raise TooLarge(
            f"The opening fire can lead to {len(positions):,} battles, too many to compare at this "
            "size. Use fewer units or ships, or no withdrawals"
        )
    worths = {at: worth(Odds(terms, at)) for at in positions}
    landed = {sunk: sum(p * worths[at] for at, p in results) for sunk, results in landings.items()}
    values = {aim: sum(p * landed[sunk] for sunk, p in results) for aim, results in aims.items()}
    return dict(sorted(values.items(), key=lambda item: item[1]))


def best_aim(terms: Terms, goal: str) -> Aim:
    goal = named(goal, GOALS, "goal")
    if not terms.cargoes or not terms.coastal_guns:
        raise IllegalOrder("21", "There is nothing to aim without a landing and a defending gun")
    ranking = ranked_aims(terms, first_position(terms), lambda odds: getattr(odds, goal))
    return Aim(terms, goal, ranking)
