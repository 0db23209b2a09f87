"""Choosing the territories that freeze before the deal."""

from collections.abc import Sequence

from .core.bitsets import members
from .numbering import Numbering
from .seeds import shuffled

_TERRITORIES_A_BLIZZARD = 14


def frozen_set(numbering: Numbering, seed: int) -> int:
    """Fewer freeze where no more can without harm."""
    size, frozen = len(numbering.names), 0
    for territory in shuffled(range(size), seed, "blizzards"):
        if frozen.bit_count() == size // _TERRITORIES_A_BLIZZARD:
            break
        frozen |= 1 << territory if can_freeze(numbering, frozen, territory) else 0
    return frozen


def can_freeze(numbering: Numbering, frozen: int, territory: int) -> bool:
    """Whether its continent keeps some land, and every route through it has a way round."""
    frozen |= 1 << territory
    if any(not land & ~frozen for land in numbering.lands):
        return False
    onward = numbering.near[territory] & ~frozen
    entrances = members(numbering.behind[territory] & ~frozen)
    return all(_reaches(numbering.near, start, onward, frozen) for start in entrances)


def _reaches(near: Sequence[int], start: int, goal: int, frozen: int) -> bool:
    reached = edge = 1 << start
    while edge and goal & ~reached:
        found = 0
        for territory in members(edge):
            found |= near[territory]
        edge = found & ~frozen & ~reached
        reached |= edge
    return not goal & ~reached
