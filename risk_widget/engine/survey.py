"""The questions that a bot's author asks of a position."""

from operator import attrgetter
from typing import TYPE_CHECKING

import msgspec

from ..odds.cached import win_chance
from .actions import Blitz
from .core import cards, land
from .core.attacks import list_attacks
from .core.bitsets import members
from .core.layout import MAX_SEATS, WORD

if TYPE_CHECKING:
    from .view import View

_ARMIES, _OWNER, _HELD = WORD["armies"], WORD["owner"], WORD["held"]
_CHANCE = attrgetter("chance")


class Prospect(msgspec.Struct, frozen=True, gc=False):
    """A possible attack. `attackers` leaves out the army that stays at home."""

    source: str
    target: str
    attackers: int
    defenders: int
    chance: float  # that a blitz takes the target

    def blitz(self, keep: int = 1) -> Blitz:
        """The action that makes this attack."""
        return Blitz(self.source, self.target, keep)


class Progress(msgspec.Struct, frozen=True):
    """How much of a continent a seat holds."""

    bonus: int
    held: tuple[str, ...]
    missing: tuple[str, ...]

    @property
    def share(self) -> float:
        return len(self.held) / (len(self.held) + len(self.missing))


def named_members(view: "View", territories: int) -> tuple[str, ...]:
    names = view._board.territories
    return tuple([names[territory] for territory in members(territories)])


def held_by(view: "View", seat: int) -> int:
    return view._words[_HELD + seat % (MAX_SEATS + 1)]  # the neutral army's set is the last


def borders(view: "View", seat: int) -> tuple[str, ...]:
    held, names, near = held_by(view, seat), view._board.territories, view._board._near
    return tuple([names[territory] for territory in members(held) if near[territory] & ~held])


def enemy_neighbors(view: "View", territory: int) -> tuple[str, ...]:
    same_side = held_by(view, view._words[_OWNER + territory])
    return named_members(view, view._board._near[territory] & ~same_side)


def prospects(view: "View") -> list[Prospect]:
    names = view._board.territories
    found = [
        Prospect(names[source], names[target], ours, theirs, win_chance(ours, theirs))
        for source, target, ours, theirs in list_attacks(
            view._public, view._board._layout, view._me
        )
    ]
    found.sort(key=_CHANCE, reverse=True)
    return found


def income(view: "View", seat: int) -> int:
    return int(land.income(view._known_state()[0], view._board._layout[0], seat))


def continent_progress(view: "View", seat: int) -> dict[str, Progress]:
    owner = view.owner
    return {
        name: Progress(
            continent.bonus,
            tuple([each for each in continent.territories if owner[each] == seat]),
            tuple([each for each in continent.territories if owner[each] != seat]),
        )
        for name, continent in view._board.continents.items()
    }


def next_set_value(view: "View") -> int:
    fixed = view.rules.cards == "fixed"
    return cards.MIXED_SET if fixed else cards.incremental_value(view.sets_traded)


def fortify_targets(view: "View", source: int) -> tuple[str, ...]:
    if view._words[_ARMIES + source] < 2:
        return ()
    reach = land.fortify_reach(view._known_state()[0], view._board._layout[0], source)
    return named_members(view, reach)
