"""Telling built-in bots from users' own, and how much of a bot the core can play alone."""

import copy
from typing import Self

from ..engine.public_state import PHASES
from .base import PHASE_METHODS, Bot, overrides
from .baselines import Builder, Hunter, Raider, Turtle
from .core import seating
from .search import LEVELS, Search, effort_of
from .simple import Greedy, Random
from .styles import STYLES

_POLICIES: dict[type, int] = {
    Greedy: seating.GREEDY,
    Random: seating.RANDOM,
    Search: seating.SEARCH,
}
_SIMPLE = {"greedy": Greedy, "random": Random}
BUILT_IN_KINDS = (*_SIMPLE, *LEVELS)
STYLED_KINDS = tuple(f"{level} {style}" for level in LEVELS for style in STYLES)
BASELINES = {"raider": Raider, "builder": Builder, "hunter": Hunter, "turtle": Turtle}
_EVERY_PHASE = (1 << len(PHASES)) - 1


def is_built_in(bot: Bot) -> bool:
    return type(bot) in _POLICIES and not _phases_of_its_own(bot)


def built_in_kind(bot: Bot) -> str | None:
    if not is_built_in(bot):
        return None
    if isinstance(bot, Search):
        return f"{bot.level} {bot.style}" if bot.style else bot.level
    return type(bot).__name__.lower()


def built_in_bot(kind: str) -> Bot:
    """Of a built-in kind, a styled one or a baseline."""
    simple: dict[str, type[Bot]] = {**_SIMPLE, **BASELINES}
    return simple[kind]() if kind in simple else Search(*kind.split())


def baseline_kind(bot: Bot) -> str | None:
    """Of one that `built_in_bot` could make again."""
    kind = type(bot).__name__.lower()
    is_baseline = BASELINES.get(kind) is type(bot)
    return kind if is_baseline and repr(bot).endswith("()") else None


def chooses_defense(bot: Bot) -> bool:
    """Whether a bot has a `defend` method that would be called."""
    return overrides(bot, "defend") and not overrides(bot, "act")


def _phases_of_its_own(bot: Bot) -> int:
    """The phases, one bit each, that the core cannot play for a bot."""
    own = sum(
        1 << PHASES.index(phase)
        for phase, methods in PHASE_METHODS.items()
        if any(overrides(bot, method) for method in methods)
    )
    is_altered = own or type(bot) not in _POLICIES
    # The core plays a part of a bot only as Greedy would.
    if overrides(bot, "act") or (is_altered and overrides(bot, "_default_move")):
        return _EVERY_PHASE
    return own


class Entrant:
    def __init__(self, bot: Bot, through_python: bool = False) -> None:
        self.bot, self.is_built_in = bot, is_built_in(bot) and not through_python
        self.asked_in = _EVERY_PHASE if through_python else _phases_of_its_own(bot)
        self.policy = _POLICIES[type(bot)] if self.is_built_in else seating.GREEDY
        self.effort = effort_of(bot) if self.is_built_in and isinstance(bot, Search) else None
        self.is_slow = not self.is_built_in or bool(self.effort and self.effort.work)

    @classmethod
    def without_views(cls) -> Self:
        """For a seat that is played with an encoding's numbers, which have no defense."""
        entrant = cls(Bot(), through_python=True)
        entrant.asked_in ^= 1 << PHASES.index("defend")
        return entrant

    def copied(self) -> Bot:
        try:
            return copy.deepcopy(self.bot)
        except Exception as error:
            raise TypeError(
                f"The bot cannot be copied for its seat: {error}. Open files, locks and modules "
                "belong in start(), not in __init__()"
            ) from None
