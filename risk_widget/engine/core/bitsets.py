"""Sets of territories, as one bit for each."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

import numpy as np

from .compiler import native
from .layout import MAX_TERRITORIES, Ints

# A table, since `1 << 63` is not an int64 when the core runs uncompiled.
BIT = cast(Ints, np.left_shift(1, np.arange(MAX_TERRITORIES, dtype=np.int64)))
_MEMBERS_BY_BYTE = [
    [tuple(first + bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]
    for first in range(0, MAX_TERRITORIES, 8)
]


@native("lowest_bit")
def lowest(territories: int) -> int:
    """The first member of a set that is not empty."""
    bits = int(territories)
    return (bits & -bits).bit_length() - 1


@native("count_bits")
def size(territories: int) -> int:
    return (int(territories) & (1 << MAX_TERRITORIES) - 1).bit_count()


@lru_cache(maxsize=4096)
def members(territories: int) -> tuple[int, ...]:
    """For Python callers. Compiled code loops with `lowest`, which costs nothing."""
    bits = int(territories)
    found: tuple[int, ...] = ()
    for by_byte in _MEMBERS_BY_BYTE:
        found += by_byte[bits & 255]
        bits >>= 8
    return found


def set_of(territories: Iterable[int]) -> int:
    return sum(int(BIT[t]) for t in set(territories))
