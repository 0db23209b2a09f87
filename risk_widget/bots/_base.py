"""The interface of a bot."""

import zlib

from ..engine.actions import Action
from ..engine.inputs import shown
from ..engine.view import View


class Bot:
    """A player. Subclass it and write `act`."""

    def start(self, view: View, seed: int) -> None:
        """Called once, before the first `act`. Draw any randomness from `seed`."""

    def act(self, view: View) -> Action:
        """The action for the position in `view`, in which this bot is to move."""
        raise NotImplementedError(f"{type(self).__name__} needs an act(self, view) method")


class BuiltIn(Bot):
    """Keeps nothing between decisions, so that a loaded game goes on as the original would."""

    _seed = 0

    def start(self, view: View, seed: int) -> None:
        self._seed = int(seed)

    def _check_turn(self, view: View) -> None:
        if view.me != view.to_move or view.phase == "over":
            raise ValueError(f"Seat {view.me} has no move to make: {view._summary()}")

    def _decision_seed(self, view: View) -> int:
        self._check_turn(view)
        return self._seed << 32 | zlib.crc32(view._public)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def checked_bots(bots: object) -> list[Bot]:
    if not isinstance(bots, list | tuple):
        raise ValueError(f"bots must be a list of bots, not {shown(bots)}")
    for bot in bots:
        if isinstance(bot, type):
            raise ValueError(f"{bot.__name__} is a class: make a bot with {bot.__name__}()")
        if not isinstance(bot, Bot):
            raise ValueError(f"A bot is an instance of a subclass of Bot, not {shown(bot)}")
    return list(bots)
