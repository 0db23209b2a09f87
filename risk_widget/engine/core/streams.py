"""Random numbers whose whole state lives in the game, so that a copy has the same future.

The generator is Blackman and Vigna's xoshiro128**. Its 32-bit words are held in int64 and never
overflow, so compiled and interpreted runs agree.
"""

from .bitsets import members, size
from .compiler import compiled
from .layout import NONE, Ints

LOW_32_BITS = 0xFFFFFFFF


@compiled
def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & LOW_32_BITS


@compiled
def next_word(stream: Ints) -> int:
    a, b, c, d = stream[0], stream[1], stream[2], stream[3]
    stream[0] = a ^ b ^ d
    stream[1] = a ^ b ^ c
    stream[2] = (a ^ c ^ b << 9) & LOW_32_BITS
    stream[3] = _rotated(b ^ d, 11)
    return _rotated(b * 5 & LOW_32_BITS, 7) * 9 & LOW_32_BITS


@compiled
def below(stream: Ints, bound: int) -> int:
    """A number from 0 to `bound - 1`, each exactly as likely."""
    while True:
        scaled = next_word(stream) * bound
        remainder = scaled & LOW_32_BITS
        if remainder >= bound or remainder >= (LOW_32_BITS + 1) % bound:
            return scaled >> 32


@compiled
def fraction(stream: Ints) -> float:
    """A number from 0 up to 1."""
    return next_word(stream) / (LOW_32_BITS + 1)


@compiled
def random_member(stream: Ints, choices: int) -> int:
    skipped = below(stream, size(choices))
    for member in members(choices):
        if not skipped:
            return member
        skipped -= 1
    return NONE
