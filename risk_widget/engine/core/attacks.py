"""A seat's possible attacks. Python bots ask at every step, so this reads a view's own bytes."""

import numpy as np

from .bitsets import members
from .compiler import entry_point
from .layout import NEUTRAL, WORD, BoardData, Boxed

_SIDES = WORD["sides"]


@entry_point
def list_attacks(
    public: bytes, boards: Boxed[BoardData], seat: int, owner: int, armies: int
) -> list[tuple[int, int, int, int]]:
    """Each one's source, target, attackers and defenders. `owner` and `armies` are offsets."""
    words, board, found = np.frombuffer(public, np.int64), boards[0], []
    sides = words[_SIDES]
    for source in range(board.territories):
        attackers = int(words[armies + source]) - 1
        if attackers > 0 and words[owner + source] == seat:
            for target in members(board.near[source]):
                defender = words[owner + target]
                if defender == NEUTRAL or (defender >= 0 and (defender - seat) % sides):
                    found.append((source, target, attackers, int(words[armies + target])))
    return found
