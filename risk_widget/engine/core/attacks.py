"""A seat's possible attacks. Python bots ask at every step, so this reads a view's own bytes."""

import numpy as np

from .bitsets import BIT, lowest
from .compiler import entry_point
from .layout import WORD, BoardData, Boxed

_ARMIES, _HELD = WORD["armies"], WORD["held"]


@entry_point
def list_attacks(
    public: bytes, boards: Boxed[BoardData], seat: int
) -> list[tuple[int, int, int, int]]:
    """Each one's source, target, attackers and defenders."""
    words, found = np.frombuffer(public, np.int64), []
    sources = held = words[_HELD + seat]
    while sources:
        source = lowest(sources)
        sources ^= BIT[source]
        attackers = int(words[_ARMIES + source]) - 1
        targets = boards[0].near[source] & ~held if attackers > 0 else 0
        while targets:
            target = lowest(targets)
            targets ^= BIT[target]
            found.append((source, target, attackers, int(words[_ARMIES + target])))
    return found
