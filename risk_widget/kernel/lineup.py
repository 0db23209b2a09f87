"""The bots at a table: their names, and how they are stored with a game."""

from collections.abc import Sequence
from itertools import chain, cycle, islice, repeat
from typing import Any, Self

import msgspec

from ..bots.base import Bot, name_of
from ..bots.kinds import (
    BASELINES,
    BUILT_IN_KINDS,
    STYLED_KINDS,
    baseline_kind,
    built_in_bot,
    built_in_kind,
)
from ..bots.search import LEVELS, STAND_IN_LEVEL, Search
from ..bots.styles import STYLES
from ..engine.handovers import YOU
from ..engine.rules import MAX_SEATS
from ..inputs import folded, listed
from ..online.roster import typed_name

Players = tuple[str | None, ...]  # the people's names by seat, with None for a bot between them
ALONE: Players = (YOU,)


class Stored(msgspec.Struct, omit_defaults=True):
    """The "table" part of a saved game."""

    bots: list[str]  # kinds without their styles, or "class " and the name of a user's class
    seconds: float
    resigned: bool
    summary: str
    title: str = ""  # what tells its autosave from others
    players: Players | None = None  # if they have names
    is_practice: bool = False  # whether it began from a given position, and so is not rated
    styles: list[str | None] = []  # of the bots, if any has one

    @classmethod
    def of(cls, bots: Sequence[Bot], *fields: Any, **named: Any) -> Self:
        styles = [style_of(bot) for bot in bots]
        kinds = [kind_of(bot).removesuffix(f" {style_of(bot)}") for bot in bots]
        stored = cls(kinds, *fields, **named)
        stored.styles = styles if any(styles) else []
        return stored

    @property
    def kinds(self) -> list[str]:
        pairs = zip(self.bots, chain(self.styles, repeat(None)), strict=False)
        return [f"{kind} {style}" if style else kind for kind, style in pairs]

    def people(self, seats: int) -> Players:
        return self.players or ALONE[: seats - len(self.bots)]


def kind_of(bot: Bot) -> str:
    return built_in_kind(bot) or baseline_kind(bot) or f"class {name_of(bot)}"


def style_of(bot: Bot) -> str | None:
    return bot.style if isinstance(bot, Search) and built_in_kind(bot) else None


def common_level(bots: Sequence[Bot]) -> str | None:
    """If all of them are the package's own searches, at one level."""
    levels = {kind_of(bot).partition(" ")[0] for bot in bots}
    return next((level for level in LEVELS if levels == {level}), None)


def styled_bots(level: str, count: int) -> list[Bot]:
    return [Search(level, style) for style in islice(cycle(STYLES), count)]


def checked_players(given: object) -> Players:
    entries = listed(given, "players", MAX_SEATS)
    players = tuple(None if name is None else typed_name(name) for name in entries)
    names = [folded(name) for name in players if name]
    if not names:
        raise ValueError("players needs a name. To watch bots, use watch=True")
    for name in filter(None, players):
        if names.count(folded(name)) > 1:
            raise ValueError(f"Two players are called {name}")
        if folded(name) == "neutral" or (folded(name) == "you" and len(names) > 1):
            raise ValueError(f"A player called {name} would be confusing. Choose another name")
    return players


def people_in(players: Players) -> list[int]:
    """Their seats."""
    return [seat for seat, name in enumerate(players) if name]


def bots_by_seat(players: Players, bots: Sequence[Bot]) -> dict[int, Bot]:
    people = people_in(players)
    seats = (seat for seat in range(len(people) + len(bots)) if seat not in people)
    return dict(zip(seats, bots, strict=True))


def seat_names(bots: Sequence[Bot], players: Players) -> list[str]:
    """A bot with a style has one of that style's names, and a user's bot goes by its class."""
    kinds, names = [kind_of(bot) for bot in bots], {s: n for s, n in enumerate(players) if n}
    taken = {folded(name) for name in (*names.values(), "Bot", YOU)}
    for (seat, bot), kind in zip(bots_by_seat(players, bots).items(), kinds, strict=True):
        wanted = ["Bot" if kind in LEVELS else name_of(bot)]
        if style := style_of(bot):
            wanted = list(STYLES[style].names)
        free = [name for name in wanted if folded(name) not in taken]
        is_unique = free and (style or kinds.count(kind) == 1)
        names[seat] = free[0] if is_unique else f"{wanted[0]} {seat}"
        taken.add(folded(names[seat]))
    return [names[seat] for seat in sorted(names)]


def restored(kinds: Sequence[str], own: Sequence[Bot]) -> tuple[list[Bot], list[str]]:
    """The bots of a saved game, and the classes for which Search had to sit in."""
    bots: list[Bot] = []
    missing: list[str] = []
    unseated = list(own)
    for kind in kinds:
        matching = [bot for bot in unseated if kind_of(bot) == kind]
        if kind in (*BUILT_IN_KINDS, *STYLED_KINDS, *BASELINES):
            bots.append(built_in_bot(kind))
        elif matching:
            bots.append(matching[0])
            unseated.remove(matching[0])
        else:
            bots.append(Search(STAND_IN_LEVEL))
            missing.append(kind.removeprefix("class "))
    return bots, missing
