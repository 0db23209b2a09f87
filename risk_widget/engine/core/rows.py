"""The arithmetic of a neural network, on the rows of tables of float32.

Compiled, a block is one vector, which the processor adds and multiplies whole. Sums are taken in
the same order here and there, so that a seeded game is the same on every computer.
"""

from typing import Any

import numpy as np

from .compiler import native

BLOCK = 16  # columns that are pooled together

Block = Any


@native("set_row")
def set_row(table: Any, row: int, values: tuple[Any, ...]) -> None:
    """Fill the first columns from numbers, or from tuples of numbers."""
    numbers = np.hstack(values)
    table[row, : len(numbers)] = numbers


@native("apply_layer")
def apply_layer(weights: Any, inputs: Any, rows: int, outputs: Any) -> None:
    """A dense layer and a ReLU, on the first so many rows. The last row of weights is the bias.

    Compiled code may overwrite the next few rows of `outputs` too.
    """
    totals = weights[-1]
    for signals, weight in zip(inputs[:rows].T, weights[:-1], strict=True):
        totals = totals + signals[:, None] * weight
    outputs[:rows, : weights.shape[1]] = np.maximum(totals, 0)


@native("zero_block")
def zero_block() -> Block:
    return np.zeros(BLOCK, np.float32)


@native("block_at")
def block_at(table: Any, row: int, column: int) -> Block:
    return table[row, column : column + BLOCK]


@native("set_block")
def set_block(table: Any, row: int, column: int, block: Block) -> None:
    table[row, column : column + BLOCK] = block


@native("add_scaled")
def add_scaled(total: Block, block: Block, weight: float) -> Block:
    return total + np.float32(weight) * block
