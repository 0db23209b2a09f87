"""What stands for an isolated bot in the game's process."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from ....bots.base import PHASE_METHODS, Bot, FunctionBot, overrides
from ..pickling import modules_by_value, shipped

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
    wrapped = partial(IsolatedBot, partial(_as_it_is, bot), overridden_methods(bot), bot, what)
    with (
        suppress(ValueError),
        modules_by_value(bot.function if isinstance(bot, FunctionBot) else bot),
    ):
        return wrapped()
    return wrapped()  # its module has a global that cannot travel, so its process imports it
