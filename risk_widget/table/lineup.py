"""The bots at a table: their names, and how they are stored with a game."""

from collections.abc import Sequence

import msgspec

from ..bots import Greedy, Random, Search
from ..bots._base import Bot
from ..bots._search import LEVELS
from ..engine.inputs import MAX_NAME_LENGTH

_SIMPLE: dict[str, type[Bot]] = {"greedy": Greedy, "random": Random}


class Stored(msgspec.Struct):
    """The "table" part of a saved game."""

    bots: list[str]  # a level, "greedy", "random", or "class " and the name of a user's class
    seconds: float
    resigned: bool
    summary: str


def kind_of(bot: Bot) -> str:
    if type(bot) is Search:
        return bot.level
    kinds = [kind for kind, simple in _SIMPLE.items() if type(bot) is simple]
    return kinds[0] if kinds else f"class {type(bot).__name__}"


def seat_names(bots: Sequence[Bot]) -> list[str]:
    """The human and the bots. A user's bot goes by its class."""
    kinds = [kind_of(bot) for bot in bots]
    names = ["You"]
    for seat, (bot, kind) in enumerate(zip(bots, kinds, strict=True), 1):
        name = "Bot" if kind in LEVELS else type(bot).__name__[:MAX_NAME_LENGTH]
        is_unique = kinds.count(kind) == 1 and name not in ("Bot", "You")
        names.append(name if is_unique else f"{name} {seat}")
    return names


def opponents(count: int, level: str, own: Sequence[Bot]) -> list[Bot]:
    if level == "custom":
        return [*own[:count], *(Search() for _ in range(count - len(own)))]
    return [Search(level) for _ in range(count)]


def restored(kinds: Sequence[str], own: Sequence[Bot]) -> tuple[list[Bot], list[str]]:
    """The bots of a saved game, and the classes for which Search had to sit in."""
    bots: list[Bot] = []
    missing: list[str] = []
    unseated = list(own)
    for kind in kinds:
        matching = [bot for bot in unseated if kind_of(bot) == kind]
        if kind in LEVELS:
            bots.append(Search(kind))
        elif kind in _SIMPLE:
            bots.append(_SIMPLE[kind]())
        elif matching:
            bots.append(matching[0])
            unseated.remove(matching[0])
        else:
            bots.append(Search())
            missing.append(kind.removeprefix("class "))
    return bots, missing
