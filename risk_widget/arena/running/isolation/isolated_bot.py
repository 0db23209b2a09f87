"""What stands for an isolated bot in the game's process."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ....bots.base import PHASE_METHODS, Bot, overrides
from ..pickling import shipped

_METHODS = ["start", "act", "_default_move", *(m for each in PHASE_METHODS.values() for m in each)]


class IsolatedBot(Bot):
    """It never plays, but it overrides what the real bot does, and so is asked in the same phases.

    load: called in the bot's process. It returns the bot, and any plain facts about it.
    origin: what a checkpoint takes the signature of.
    """

    def __init__(
        self,
        load: Callable[[], tuple[Bot, Any]],
        overridden: Iterable[str] = (),
        origin: object = None,
        what: str = "The bot",
    ) -> None:
        self.recipe, self.origin = shipped(load, what), origin
        vars(self).update(dict.fromkeys(overridden))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "origin": None}


def overridden_methods(bot: Bot) -> list[str]:
    return [method for method in _METHODS if overrides(bot, method)]


def _as_it_is(bot: Bot) -> tuple[Bot, None]:
    return bot, None


def isolated(bot: Bot, what: str = "The bot") -> IsolatedBot:
    if isinstance(bot, IsolatedBot):
        return bot
    return IsolatedBot(partial(_as_it_is, bot), overridden_methods(bot), bot, what)
