"""The arithmetic of a neural network, on one row of a table of float32 at a time.

Compiled, a row is one vector, which the processor adds and multiplies whole. Sums are taken in
the same order here and there, so that a seeded game is the same on every computer.
"""

from typing import Any

import numpy as np

from .compiler import native

BLOCK = 16  # columns that are pooled together


@native("set_row")
def set_row(table: Any, row: int, values: tuple[Any, ...]) -> None:
    """From numbers, or tuples of numbers. Later columns become 0."""
    numbers = np.hstack(values)
    table[row] = 0
    table[row, : len(numbers)] = numbers


@native("apply_layer")
def apply_layer(weights: Any, inputs: Any, row: int, outputs: Any) -> None:
    """A dense layer and a ReLU. The last row of weights is the bias. Later columns become 0."""
    total = weights[-1]
    for signal, weight in zip(inputs[row], weights[:-1], strict=True):
        total = total + signal * weight
    set_row(outputs, row, (np.maximum(total, 0),))


@native("pool")
def pool(totals: Any, row: int, column: int, parts: Any, part: int, weight: float) -> None:
    """Add the first block of a row of `parts`, weighted, to the block that starts at a column."""
    totals[row, column : column + BLOCK] += np.float32(weight) * parts[part, :BLOCK]
