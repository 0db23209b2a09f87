"""The weights that `python -m training` has written: the rollout policy's and the network's."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..engine.core.compiler.sources import SOURCE_HASH
from ..engine.core.layout import record_dtype
from .core.network.tables import Network
from .core.policy_weights import POLICY_DTYPE
from .styles import with_styles

POLICIES, NETWORK = (files(__package__) / name for name in ("policies.json", "network.json"))
NETWORK_DTYPE = record_dtype(Network)


class Weights(NamedTuple):
    policies: NDArray[Any]  # the tuned row, the rivals that it was tuned against, and the styles
    networks: NDArray[Any]  # an array of one


def records(columns: dict[str, Any], dtype: np.dtype[Any], shape: Any = 1) -> NDArray[Any]:
    filled = np.zeros(shape, dtype)
    for name in dtype.names or ():
        filled[name] = columns[name]
    return filled


def tuned_policies() -> NDArray[Any]:
    columns = msgspec.json.decode(POLICIES.read_bytes())
    return records(columns, POLICY_DTYPE, np.shape(columns["cost"]))


@cache
def trained() -> Weights:
    layers = msgspec.json.decode(NETWORK.read_bytes())
    return Weights(with_styles(tuned_policies()), records(layers, NETWORK_DTYPE))


def built_in_hash() -> bytes:
    """Changes whenever the built-in bots may play differently."""
    stored = POLICIES.read_bytes() + NETWORK.read_bytes()
    return hashlib.sha256(SOURCE_HASH.encode() + stored).digest()
