"""The rule options."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from ..inputs import flag, named, whole
from .core import layout

MAX_SEATS, NEUTRAL = layout.MAX_SEATS, layout.NEUTRAL
_MOST_FREE_ARMIES = 1000


@dataclass(frozen=True, slots=True)
class Rules:
    """The classic game by default. Each option can be changed on its own."""

    cards: Literal["incremental", "fixed"] = "incremental"
    setup: Literal["random", "manual"] = "random"
    fortify: Literal["connected", "adjacent"] = "connected"
    trade_on_elimination: bool = False
    min_reinforcements: int = 3
    territory_bonus: int = 2

    def __post_init__(self) -> None:
        checked = {
            "cards": named(self.cards, ("incremental", "fixed"), "cards rule"),
            "setup": named(self.setup, ("random", "manual"), "setup rule"),
            "fortify": named(self.fortify, ("connected", "adjacent"), "fortify rule"),
            "trade_on_elimination": flag(self.trade_on_elimination, "trade_on_elimination"),
            "min_reinforcements": whole(
                self.min_reinforcements, "min_reinforcements", most=_MOST_FREE_ARMIES
            ),
            "territory_bonus": whole(
                self.territory_bonus, "territory_bonus", most=_MOST_FREE_ARMIES
            ),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @classmethod
    def club(cls, **changes: Any) -> Self:
        """The club game, with any of its options changed."""
        club = cls(
            fortify="adjacent", trade_on_elimination=True, min_reinforcements=0, territory_bonus=0
        )
        return replace(club, **changes)


RULESETS = {"classic": Rules(), "club": Rules.club()}
