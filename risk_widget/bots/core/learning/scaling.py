"""Writing features, which all lie between 0 and 1."""

from typing import Any

from ....engine.core.compiler import compiled, native


@compiled
def squashed(number: float, half: float) -> float:
    """From 0 toward 1, and 1/2 at `half`."""
    return number / (number + half)


@native("put")
def put(features: Any, at: int, values: tuple[float, ...]) -> int:
    """Returns the place after them."""
    features[at : at + len(values)] = values
    return at + len(values)
