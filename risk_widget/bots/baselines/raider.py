"""The baseline that only attacks."""

from ...engine.actions import Action, Blitz, EndPhase, Place
from .common import Baseline


class Raider(Baseline):
    """Piles everything on its largest stack, and attacks whatever is clearly weaker."""

    def _place(self) -> Action:
        return Place(max(self._front(), key=self._armies.__getitem__), self._view.reserve)

    def _attack(self) -> Action:
        armies = self._armies
        attacks = [
            Blitz(source, target)
            for source in self._mine
            for target in self._foes(source)
            if armies[source] > armies[target] + 1
        ]
        return max(
            attacks, key=lambda a: armies[a.source] - 2 * armies[a.target], default=EndPhase()
        )
