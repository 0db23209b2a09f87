"""The weights that `python -m training` has written."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from .core.policy_weights import STYLE_DTYPE
from .core.value import NETWORK_DTYPE

WEIGHTS = files(__package__).joinpath("weights.json")


class Weights(NamedTuple):
    styles: NDArray[Any]  # the quick player's tuned row, then rivals that it was tuned against
    networks: NDArray[Any]


def _records(columns: dict[str, Any], dtype: np.dtype[Any], shape: Any) -> NDArray[Any]:
    records = np.zeros(shape, dtype)
    for name, column in columns.items():
        records[name] = column
    return records


@cache
def trained() -> Weights:
    stored = msgspec.json.decode(WEIGHTS.read_bytes())
    styles, networks = stored["styles"], stored["networks"]
    return Weights(
        _records(styles, STYLE_DTYPE, np.shape(styles["toll"])),
        _records(networks, NETWORK_DTYPE, len(networks["last"])),
    )
