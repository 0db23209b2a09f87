"""Seeds. Each use of chance gets its own, by a one-way hash, so that none reveals another."""

import hashlib
import os
import random
import secrets
import struct
from collections.abc import Iterable
from typing import TypeVar

from ..inputs import integer

Item = TypeVar("Item")


def checked_seed(seed: object) -> int:
    """The seed that was asked for or, for None, one from the system's entropy."""
    return secrets.randbits(128) if seed is None else integer(seed, "seed")


def short_seed(seed: object) -> int:
    """As `checked_seed`, for a seed that will be shown and typed again."""
    return secrets.randbits(32) if seed is None else integer(seed, "seed")


def _digest(seed: int, purpose: str) -> bytes:
    return hashlib.blake2b(f"{seed:x}:{purpose}".encode(), digest_size=16).digest()


def derived_seed(seed: int, purpose: str, bits: int = 128) -> int:
    return int.from_bytes(_digest(seed, purpose)) >> 128 - bits


def shuffled(items: Iterable[Item], seed: int, purpose: str) -> list[Item]:
    """Python promises the same numbers from `random()` in every version, but not from `shuffle`."""
    draw = random.Random(derived_seed(seed, purpose)).random
    return sorted(items, key=lambda _: draw())


def seed_from_entropy(words: "memoryview[int]", first: int) -> None:
    struct.pack_into("4q", words, 8 * first, *struct.unpack("<4I", os.urandom(16)))


def seed_stream(words: "memoryview[int]", first: int, seed: int, purpose: str) -> None:
    struct.pack_into("4q", words, 8 * first, *struct.unpack("<4I", _digest(seed, purpose)))
