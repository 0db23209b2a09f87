"""What Raider, Builder and Hunter share: they trade, move in and fortify alike."""

import itertools
import random
from collections.abc import Sequence

from ...engine.actions import Action, AutoPlace, EndPhase, Fortify, Occupy, Trade
from ...engine.core.cards import FORCED_TRADE
from ...engine.game import View
from ...engine.pieces import Card
from ...engine.rules import NEUTRAL
from ..base import Bot

_UNSEEN_ARMIES = 2


def price(defenders: int) -> float:
    """About how many attackers a territory takes, counting the one left behind."""
    return 0.86 * defenders + 0.6


def _wilds(cards: Sequence[Card]) -> int:
    return sum(card.symbol == "wild" for card in cards)


class Baseline(Bot):
    """It knows the classic game. Land in the fog counts as neutral, and an ally's is left alone."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def start(self, view: View, seed: int) -> None:
        self._random = random.Random(seed)

    def act(self, view: View) -> Action:
        self._look(view)
        if view.me != view.to_move or not self._front():  # such as when its allies shut it in
            return Bot().act(view)
        match view.phase:
            case "setup":
                return AutoPlace()
            case "reinforce":
                return self._reinforce()
            case "attack":
                return self._attack()
            case "occupy":
                return self._occupy()
            case "fortify" if not view.fortifications:
                return self._fortify()
        return Bot().act(view)

    def __getstate__(self) -> dict[str, object]:
        """A board's neighbors cannot be pickled, and the next decision looks them up again."""
        return {name: value for name, value in vars(self).items() if name != "_near"}

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _look(self, view: View) -> None:
        self._view, self._near, self._side = view, view.board.neighbors, {view.me, *view.allies}
        frozen = set(view.frozen)
        owners = ((name, seat) for name, seat in view.owner.items() if name not in frozen)
        self._owner = {name: NEUTRAL if seat is None else seat for name, seat in owners}
        self._armies = {n: _UNSEEN_ARMIES if a is None else a for n, a in view.armies.items()}
        self._mine = [name for name, seat in self._owner.items() if seat == view.me]
        self._hostile = {name for name, seat in self._owner.items() if seat not in self._side}

    def _foes(self, territory: str) -> list[str]:
        return [name for name in self._near[territory] if name in self._hostile]

    def _front(self) -> list[str]:
        return [name for name in self._mine if self._foes(name)]

    def _threat(self, territory: str, but: str | None = None) -> int:
        rivals = (n for n in self._foes(territory) if n != but and self._owner[n] != NEUTRAL)
        return max((self._armies[name] for name in rivals), default=0)

    def _reinforce(self) -> Action:
        hand = self._view.hand
        sets = [
            cards
            for cards in itertools.combinations(hand, 3)
            if _wilds(cards) or len({card.symbol for card in cards}) != 2
        ]
        if sets and (len(hand) >= FORCED_TRADE or self._wants_trade()):
            return Trade(min(sets, key=_wilds))
        return self._place() if self._view.reserve else EndPhase()

    def _wants_trade(self) -> bool:
        return True

    def _place(self) -> Action:
        raise NotImplementedError

    def _attack(self) -> Action:
        raise NotImplementedError

    def _occupy(self) -> Action:
        battle = self._view.battle
        assert battle
        most = self._armies[battle.source] - 1
        return Occupy(max(battle.dice, most - self._garrison(battle.source, battle.target)))

    def _garrison(self, source: str, target: str) -> int:
        return 0 if self._foes(target) or not self._foes(source) else self._armies[source]

    def _fortify(self) -> Action:
        """The largest inland stack goes to where it is needed most, or one step toward there."""
        inland = [name for name in self._mine if self._armies[name] > 1 and not self._foes(name)]
        if not inland:
            return EndPhase()
        source = max(inland, key=self._armies.__getitem__)
        first_step, reached = {source: ""}, [source]
        for here in reached:
            for name in self._near[here]:
                if name not in first_step and self._owner.get(name) == self._view.me:
                    first_step[name] = first_step[here] or name
                    reached.append(name)
        target = max(filter(self._foes, reached), key=self._need, default=None)
        if target is None:
            return EndPhase()
        if self._view.rules.fortify == "adjacent":
            target = first_step[target]
        return Fortify(source, target, self._armies[source] - 1)

    def _need(self, territory: str) -> int:
        return self._armies[territory]
