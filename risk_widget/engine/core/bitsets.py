"""Sets of territories, as one bit for each. `board.bit[territory]` is the set of just that one.

A set is an int64 or, on a board of more than 64 territories, a wider integer. Both take the
bitwise operators, and 0 is the empty set.
"""

from functools import lru_cache

from .compiler import native


def _unsigned(territories: int) -> int:
    """An int64 that holds territory 63 is negative."""
    return int(territories) % 2**64 if territories < 0 else int(territories)


@native("lowest_bit")
def lowest(territories: int) -> int:
    """The first member of a set that is not empty."""
    bits = int(territories)
    return (bits & -bits).bit_length() - 1


@native("count_bits")
def size(territories: int) -> int:
    return _unsigned(territories).bit_count()


@native("members")
@lru_cache(maxsize=4096)
def members(territories: int) -> tuple[int, ...]:
    """In order. Compiled code can only loop over them."""
    bits, found = _unsigned(territories), []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return tuple(found)
