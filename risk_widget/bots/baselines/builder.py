"""The baseline that plays for continents."""

import math
from collections import Counter

from ...engine.actions import Action, Blitz, EndPhase, Place
from ...engine.pieces import Continent
from ...engine.rules import NEUTRAL
from .common import Baseline, price

_FOR_A_CONTINENT = 100  # more than any other territory's need


class Builder(Baseline):
    """Takes the cheapest continent, guards its borders, breaks others' and earns a card a turn."""

    def _land(self, continent: Continent) -> list[str]:
        return [name for name in continent.territories if name in self._owner]

    def _holder(self, continent: Continent) -> int | None:
        owners = {self._owner[name] for name in self._land(continent)}
        return owners.pop() if len(owners) == 1 else None

    def _cost(self, continent: Continent) -> float:
        land, me = self._land(continent), self._view.me
        entrances = sum(any(near not in land for near in self._near[name]) for name in land)
        theirs = sum(price(self._armies[name]) for name in land if self._owner[name] != me)
        ours = sum(self._armies[name] - 1 for name in land if self._owner[name] == me)
        return (theirs - 0.8 * ours + 3 * entrances + 6) / math.sqrt(max(0, continent.bonus) + 1)

    def _goal(self) -> set[str]:
        """The territories of the cheapest continent within reach or, failing that, any target."""
        targets = {target for source in self._mine for target in self._foes(source)}
        continents = self._view.board.continents.values()
        near = [each for each in continents if targets.intersection(each.territories)]
        return set(min(near, key=self._cost).territories) if near else targets

    def _guarded(self) -> set[str]:
        continents = self._view.board.continents.values()
        held = (each for each in continents if self._holder(each) == self._view.me)
        return {name for continent in held for name in self._land(continent)}

    def _need(self, territory: str) -> int:
        if territory in self._guarded():
            return _FOR_A_CONTINENT + self._threat(territory) - self._armies[territory]
        return self._armies[territory]

    def _place(self) -> Action:
        reserve = self._view.reserve
        for name in sorted(self._guarded()):
            if 0 < (short := self._threat(name) - self._armies[name]) <= reserve:
                return Place(name, short)
        goal = self._goal()
        sources = [name for name in self._mine if goal.intersection(self._foes(name))]
        return Place(
            max(sources, key=lambda name: self._armies[name] + 2 * (name in goal)), reserve
        )

    def _garrison(self, source: str, target: str) -> int:
        if source in self._guarded() and self._foes(target):
            return min(self._threat(source), self._armies[source] // 2)
        return super()._garrison(source, target)

    def _is_dominant(self) -> bool:
        totals = Counter[int]()
        for name, seat in self._owner.items():
            totals[seat] += self._armies[name]
        rivals = [armies for seat, armies in totals.items() if seat not in (*self._side, NEUTRAL)]
        return totals[self._view.me] > 0.8 * sum(rivals) or len(rivals) == 1

    def _attack(self) -> Action:
        goal, guarded, is_dominant = self._goal(), self._guarded(), self._is_dominant()
        needs_card = not self._view.conquered
        bonus_denied = {
            name: continent.bonus
            for continent in self._view.board.continents.values()
            if self._holder(continent) not in (None, self._view.me, NEUTRAL)
            for name in continent.territories
        }
        best_score, best = 0.0, None
        for source in self._mine:
            for target in self._foes(source):
                spare, defenders = self._armies[source] - 1, self._armies[target]
                spare -= self._threat(source, but=target) // 2 if source in guarded else 0
                if spare < 2 or spare < 1.15 * defenders + 0.5:
                    continue
                gain = 4 * (target in goal) + 1.5 * bonus_denied.get(target, 0) + 6 * needs_card
                if is_dominant and self._owner[target] != NEUTRAL:
                    gain += 2 + defenders
                score = gain - 0.6 * defenders - 0.1 * len(self._foes(target))
                if needs_card and spare > 3 * defenders:
                    score = max(score, 0.1 / defenders)
                if score > best_score:
                    best_score, best = score, Blitz(source, target)
        return best or EndPhase()
