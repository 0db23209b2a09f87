"""The weights that `python -m training` has written."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from .core.style import STYLE_DTYPE
from .core.value import NETWORK_DTYPE

WEIGHTS = files(__package__).joinpath("weights.json")


@cache
def trained() -> tuple[NDArray[Any], NDArray[Any]]:
    """The quick player's styles, and the value network in an array of one.

    The first row of styles is the tuned one, and the rest are rivals that it was tuned against.
    """
    stored = msgspec.json.decode(WEIGHTS.read_bytes())
    styles = np.zeros(np.shape(stored["styles"]["toll"]), STYLE_DTYPE)
    networks = np.zeros(1, NETWORK_DTYPE)
    for name in STYLE_DTYPE.names or ():
        styles[name] = stored["styles"][name]
    for name in NETWORK_DTYPE.names or ():
        networks[name] = stored["network"][name]
    return styles, networks
