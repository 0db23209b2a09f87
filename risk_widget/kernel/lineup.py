"""The bots at a table: their names, and how they are stored with a game."""

from collections.abc import Sequence

import msgspec

from ..bots.base import Bot, name_of
from ..bots.kinds import BUILT_IN_KINDS, built_in_bot, built_in_kind
from ..bots.search import LEVELS, STAND_IN_LEVEL, Search
from ..engine.handovers import YOU


class Stored(msgspec.Struct):
    """The "table" part of a saved game."""

    bots: list[str]  # a level, "greedy", "random", or "class " and the name of a user's class
    seconds: float
    resigned: bool
    summary: str
    title: str = ""  # what tells its autosave from others


def kind_of(bot: Bot) -> str:
    return built_in_kind(bot) or f"class {name_of(bot)}"


def seat_names(bots: Sequence[Bot], seats: int) -> list[str]:
    """The human, if the bots leave a seat, and the bots. A user's bot goes by its class."""
    kinds = [kind_of(bot) for bot in bots]
    names = [YOU] * (seats - len(bots))
    for seat, (bot, kind) in enumerate(zip(bots, kinds, strict=True), len(names)):
        name = "Bot" if kind in LEVELS else name_of(bot)
        is_unique = kinds.count(kind) == 1 and name not in ("Bot", YOU)
        names.append(name if is_unique else f"{name} {seat}")
    return names


def restored(kinds: Sequence[str], own: Sequence[Bot]) -> tuple[list[Bot], list[str]]:
    """The bots of a saved game, and the classes for which Search had to sit in."""
    bots: list[Bot] = []
    missing: list[str] = []
    unseated = list(own)
    for kind in kinds:
        matching = [bot for bot in unseated if kind_of(bot) == kind]
        if kind in BUILT_IN_KINDS:
            bots.append(built_in_bot(kind))
        elif matching:
            bots.append(matching[0])
            unseated.remove(matching[0])
        else:
            bots.append(Search(STAND_IN_LEVEL))
            missing.append(kind.removeprefix("class "))
    return bots, missing
