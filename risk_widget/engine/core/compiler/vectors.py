"""The functions of rows.py in compiled code, on LLVM's vectors.

Numba's own loops would keep every sum in memory, since it cannot tell that the tables are apart.
The tables must be fields of records, whose shapes are known when they are compiled.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

_FLOAT, _INDEX, _LANE = ir.FloatType(), ir.IntType(64), ir.IntType(32)
_BLOCK = ir.VectorType(_FLOAT, 16)  # as in rows.py, which imports this
_ROWS_AT_ONCE = 4  # which share each load of weights, and whose sums do not wait for each other


class _BlockType(types.Type):  # type: ignore[misc]
    pass


@register_model(_BlockType)
class _BlockModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _BLOCK)


class _Table:
    def __init__(self, context: Any, builder: Any, kind: Any, array: Any) -> None:
        self.rows, self.width = kind.shape
        self._builder = builder
        self._data = context.make_array(kind)(context, builder, array).data

    def entry(self, row: Any, column: Any) -> Any:
        builder = self._builder
        return builder.gep(self._data, [builder.add(builder.mul(row, _INDEX(self.width)), column)])

    def load(self, row: Any, column: Any, lanes: int) -> Any:
        kind = ir.VectorType(_FLOAT, lanes).as_pointer()
        return self._builder.load(self._builder.bitcast(self.entry(row, column), kind), align=4)

    def store(self, row: Any, column: Any, vector: Any) -> None:
        pointer = self._builder.bitcast(self.entry(row, column), vector.type.as_pointer())
        self._builder.store(vector, pointer, align=4)


def _add_scaled(builder: Any, total: Any, vector: Any, factor: Any) -> Any:
    first = builder.insert_element(vector.type(ir.Undefined), factor, _LANE(0))
    factors = builder.shuffle_vector(first, first, ir.VectorType(_LANE, vector.type.count)(None))
    return builder.fadd(total, builder.fmul(factors, vector))


def _set_row(builder: Any, table: _Table, row: Any, values: list[Any]) -> None:
    assert len(values) <= table.width
    for column, value in enumerate(values):
        builder.store(value, table.entry(row, _INDEX(column)))


def _apply_layer(builder: Any, weights: _Table, inputs: _Table, rows: Any, outputs: _Table) -> None:
    assert weights.rows == inputs.width + 1
    assert inputs.rows <= outputs.rows and not inputs.rows % _ROWS_AT_ONCE
    first, lanes = _INDEX(0), weights.width
    bias = weights.load(_INDEX(inputs.width), first, lanes)
    with cgutils.for_range_slice(builder, first, rows, _INDEX(_ROWS_AT_ONCE)) as (start, _):
        sums = [
            (builder.add(start, _INDEX(offset)), cgutils.alloca_once_value(builder, bias))
            for offset in range(_ROWS_AT_ONCE)
        ]
        with cgutils.for_range(builder, _INDEX(inputs.width)) as loop:
            weight = weights.load(loop.index, first, lanes)
            for row, total in sums:
                signal = builder.load(inputs.entry(row, loop.index))
                builder.store(_add_scaled(builder, builder.load(total), weight, signal), total)
        for row, total in sums:
            outputs.store(row, first, _relu(builder, builder.load(total)))


def _relu(builder: Any, vector: Any) -> Any:
    zeros = vector.type(None)
    return builder.select(builder.fcmp_ordered(">", vector, zeros), vector, zeros)


def _floats(context: Any, builder: Any, kind: Any, value: Any) -> list[Any]:
    if not isinstance(kind, types.BaseTuple):
        return [context.cast(builder, value, kind, types.float32)]
    parts = zip(kind, cgutils.unpack_tuple(builder, value), strict=True)
    return [each for part in parts for each in _floats(context, builder, *part)]


def _argument(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Tables are wrapped, whole numbers are indexes, and other numbers and tuples are float32."""
    if isinstance(kind, _BlockType):
        return value
    if isinstance(kind, types.NestedArray):
        return _Table(context, builder, kind, value)
    if isinstance(kind, types.BaseTuple):
        return _floats(context, builder, kind, value)
    wanted = types.int64 if isinstance(kind, types.Integer) else types.float32
    return context.cast(builder, value, kind, wanted)


_RETURN_NOTHING: dict[str, Callable[..., None]] = {
    "set_row": _set_row,
    "apply_layer": _apply_layer,
    "set_block": lambda builder, table, row, column, block: table.store(row, column, block),
}
_RETURN_A_BLOCK: dict[str, Callable[..., Any]] = {
    "zero_block": lambda builder: _BLOCK(None),
    "block_at": lambda builder, table, row, column: table.load(row, column, _BLOCK.count),
    "add_scaled": _add_scaled,
}
FUNCTIONS = _RETURN_NOTHING | _RETURN_A_BLOCK


def replace(function: Callable[..., Any], name: str) -> None:
    returns = _BlockType("block") if name in _RETURN_A_BLOCK else types.none

    def typed(*kinds: Any) -> Any:
        return returns(*map(types.unliteral, kinds))

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given = zip(signature.args, values, strict=True)
        block = FUNCTIONS[name](builder, *(_argument(context, builder, *each) for each in given))
        return context.get_dummy_value() if block is None else block

    type_callable(function)(lambda _context: wraps(function)(typed))
    lower_builtin(function, types.VarArg(types.Any))(generate)
