"""The baseline that plays for other seats' cards."""

import math
from collections.abc import Iterator

from ...engine.actions import Action, Blitz, Occupy, Place
from ...engine.core.cards import FORCED_TRADE
from ...engine.game import View
from ...engine.rules import NEUTRAL
from .builder import Builder
from .common import price

Route = list[str]  # one of our territories, and then those to take from it in order

_USUAL_FIXED_SET = 8
_TRIES = 6  # at covering a seat with routes
_LONGEST_LEG = 4


class Hunter(Builder):
    """A `Builder` that holds its cards, and wipes out a seat whenever the cards repay it."""

    def __init__(self) -> None:
        super().__init__()
        self._routes: list[Route] = []

    def start(self, view: View, seed: int) -> None:
        super().start(view, seed)
        self._routes = []

    def _look(self, view: View) -> None:
        super()._look(view)
        if self._routes and self._owner.get(self._routes[0][0]) != view.me:  # another position
            self._routes = []

    def _set_value(self) -> int:
        return (
            _USUAL_FIXED_SET if self._view.rules.cards == "fixed" else self._view.next_set_value()
        )

    def _rivals(self) -> list[int]:
        return sorted(set(self._owner.values()) - {*self._side, NEUTRAL})

    def _wants_trade(self) -> bool:
        reserve = self._view.reserve
        if self._view.rules.cards == "fixed" or len(self._rivals()) == 1:
            return True
        return bool(self._hunt(reserve + self._set_value())) and not self._hunt(reserve)

    def _price(self, route: Route) -> float:
        return sum(price(self._armies[name]) for name in route[1:])

    def _lack(self, route: Route) -> int:
        needed = math.ceil(self._price(route) + 0.9 * math.sqrt(self._price(route))) + 1
        return max(0, needed - self._armies[route[0]])

    def _hunt(self, reserve: int) -> list[Route]:
        """The routes that would wipe out the most rewarding seat, if any is worth it."""
        rivals, best_profit, best = self._rivals(), 0.0, []
        force = reserve + sum(self._armies[name] - 1 for name in self._front())
        for seat in rivals:
            prey = [name for name, owner in self._owner.items() if owner == seat]
            if sum(price(self._armies[name]) for name in prey) > force:
                continue
            cards = self._view.hand_sizes[seat] * self._set_value() / 3
            prize = cards + 6 + 999 * (len(rivals) == 1)
            for _ in range(_TRIES):
                routes = self._cover(set(prey))
                profit = prize - 0.55 * sum(map(self._price, routes))
                if routes and sum(map(self._lack, routes)) <= reserve and profit > best_profit:
                    best_profit, best = profit, routes
        return best

    def _cover(self, left: set[str]) -> list[Route]:
        """Routes that share no territory, laid greedily with a little chance."""
        taken, routes = set[str](), {source: [source] for source in self._front()}
        while left:
            options = []
            for source, route in routes.items():
                head_start = 0.5 * self._armies[source] + 4 * (len(route) > 1)
                for leg in self._legs(route[-1], left, taken):
                    toll = sum(price(self._armies[name]) for name in leg[:-1])
                    exits = sum(name in left for name in self._near[leg[-1]])
                    score = 2 * toll + exits - head_start + 3 * self._random.random()
                    options.append((score, source, leg))
            if not options:
                return []
            _, source, leg = min(options)
            routes[source] += leg
            taken.update(leg)
            left.difference_update(leg)
        return [route for route in routes.values() if len(route) > 1]

    def _legs(self, start: str, prey: set[str], taken: set[str]) -> Iterator[Route]:
        """The shortest ways to the prey that is near."""
        paths, seen = [[start]], {start}
        for path in paths:
            for name in self._foes(path[-1]):
                if name not in seen and name not in taken:
                    seen.add(name)
                    if name in prey:
                        yield [*path[1:], name]
                    elif len(path) < _LONGEST_LEG:
                        paths.append([*path, name])

    def _reinforce(self) -> Action:
        if not self._view.reserve or len(self._view.hand) >= FORCED_TRADE:
            self._routes = []  # an elimination has broken in
        return self._place() if self._routes else super()._reinforce()

    def _place(self) -> Action:
        reserve = self._view.reserve
        self._routes = self._routes or self._hunt(reserve)
        if not self._routes:
            return super()._place()
        neediest = max(self._routes, key=lambda route: (self._lack(route), len(route)))
        return Place(neediest[0], min(reserve, self._lack(neediest) or reserve))

    def _attack(self) -> Action:
        self._routes = self._routes or self._hunt(0)
        if self._routes:
            source, target = self._routes[0][:2]
            if self._armies[source] > 1 and target in self._foes(source):
                return Blitz(source, target)
            self._routes = []
        return super()._attack()

    def _occupy(self) -> Action:
        battle = self._view.battle
        if not self._routes or not battle:
            return super()._occupy()
        del self._routes[0][0]
        if len(self._routes[0]) == 1:
            del self._routes[0]
        return Occupy(self._armies[battle.source] - 1)
