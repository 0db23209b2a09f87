"""The weights that `python -m training` has written."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..engine.core.compiler.sources import SOURCE_HASH
from .core.policy_weights import POLICY_DTYPE
from .core.value import NETWORK_DTYPE

WEIGHTS = files(__package__).joinpath("weights.json")


class Weights(NamedTuple):
    policies: NDArray[Any]  # the tuned row, then the rivals that it was tuned against
    networks: NDArray[Any]


def _records(columns: dict[str, Any], dtype: np.dtype[Any], shape: Any) -> NDArray[Any]:
    records = np.zeros(shape, dtype)
    for name, column in columns.items():
        records[name] = column
    return records


@cache
def trained() -> Weights:
    stored = msgspec.json.decode(WEIGHTS.read_bytes())
    policies, networks = stored["policies"], stored["networks"]
    return Weights(
        _records(policies, POLICY_DTYPE, np.shape(policies["cost"])),
        _records(networks, NETWORK_DTYPE, len(networks["last"])),
    )


def built_in_hash() -> bytes:
    """Changes whenever the built-in bots may play differently."""
    return hashlib.sha256(SOURCE_HASH.encode() + WEIGHTS.read_bytes()).digest()
