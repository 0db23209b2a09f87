"""The weights that `python -m training` has written: the rollout policy's and the network's."""

import hashlib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..engine.core.compiler.sources import SOURCE_HASH
from ..engine.core.layout import record_dtype
from .core.network.tables import Network
from .core.policy_weights import POLICY_DTYPE
from .styles import with_styles

POLICIES, DISTILLED, NETWORK = (
    files(__package__) / f"{name}.json" for name in ("policies", "distilled", "network")
)
NETWORK_DTYPE = record_dtype(Network)


class Weights(NamedTuple):
    policies: NDArray[Any]  # the tuned row, the rivals that it was tuned against, and the styles
    distilled: NDArray[Any]  # a search's own row, its variants, and the styles
    networks: NDArray[Any]  # an array of one


def records(columns: dict[str, Any], dtype: np.dtype[Any], shape: Any = 1) -> NDArray[Any]:
    filled = np.zeros(shape, dtype)
    for name in dtype.names or ():
        filled[name] = columns[name]
    return filled


def policies_in(file: Traversable) -> NDArray[Any]:
    columns = msgspec.json.decode(file.read_bytes())
    return records(columns, POLICY_DTYPE, np.shape(columns["cost"]))


def trained_networks() -> NDArray[Any]:
    return records(msgspec.json.decode(NETWORK.read_bytes()), NETWORK_DTYPE)


@cache
def trained() -> Weights:
    policies, distilled = (with_styles(policies_in(file)) for file in (POLICIES, DISTILLED))
    return Weights(policies, distilled, trained_networks())


def built_in_hash() -> bytes:
    """Changes whenever the built-in bots may play differently."""
    stored = b"".join(file.read_bytes() for file in (POLICIES, DISTILLED, NETWORK))
    return hashlib.sha256(SOURCE_HASH.encode() + stored).digest()
