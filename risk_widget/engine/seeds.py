"""Seeds. Each use of chance gets its own, by a one-way hash, so that none reveals another."""

import hashlib
import secrets
import struct

from .core.layout import Ints
from .inputs import integer


def checked_seed(seed: object) -> int:
    """The seed that was asked for or, for None, one from the system's entropy."""
    return secrets.randbits(128) if seed is None else integer(seed, "seed")


def _digest(seed: int, purpose: str) -> bytes:
    return hashlib.blake2b(f"{seed:x}:{purpose}".encode(), digest_size=16).digest()


def derived_seed(seed: int, purpose: str, bits: int = 128) -> int:
    return int.from_bytes(_digest(seed, purpose)) >> 128 - bits


def seed_stream(stream: Ints, seed: int, purpose: str) -> None:
    for index, word in enumerate(struct.unpack("<4I", _digest(seed, purpose))):
        stream[index] = word
