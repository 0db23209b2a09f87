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
from numba.extending import lower_builtin, type_callable

_FLOAT, _INDEX, _LANE = ir.FloatType(), ir.IntType(64), ir.IntType(32)
_BLOCK = 16  # as in rows.py, which imports this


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

    def clear_from(self, row: Any, column: int) -> None:
        if column < self.width:
            self.store(row, _INDEX(column), ir.VectorType(_FLOAT, self.width - column)(None))


def _scaled(builder: Any, vector: Any, factor: Any) -> Any:
    first = builder.insert_element(vector.type(ir.Undefined), factor, _LANE(0))
    everywhere = ir.VectorType(_LANE, vector.type.count)(None)
    return builder.fmul(builder.shuffle_vector(first, first, everywhere), vector)


def _set_row(builder: Any, table: _Table, row: Any, values: list[Any]) -> None:
    assert len(values) <= table.width
    for column, value in enumerate(values):
        builder.store(value, table.entry(row, _INDEX(column)))
    table.clear_from(row, len(values))


def _apply_layer(builder: Any, weights: _Table, inputs: _Table, row: Any, outputs: _Table) -> None:
    assert weights.rows == inputs.width + 1
    first, lanes = _INDEX(0), weights.width
    total = cgutils.alloca_once_value(builder, weights.load(_INDEX(inputs.width), first, lanes))
    with cgutils.for_range(builder, _INDEX(inputs.width)) as loop:
        signal = builder.load(inputs.entry(row, loop.index))
        term = _scaled(builder, weights.load(loop.index, first, lanes), signal)
        builder.store(builder.fadd(builder.load(total), term), total)
    result = builder.load(total)
    zeros = result.type(None)
    outputs.store(
        row, first, builder.select(builder.fcmp_ordered(">", result, zeros), result, zeros)
    )
    outputs.clear_from(row, lanes)


def _pool(
    builder: Any, totals: _Table, row: Any, column: Any, parts: _Table, part: Any, weight: Any
) -> None:
    term = _scaled(builder, parts.load(part, _INDEX(0), _BLOCK), weight)
    totals.store(row, column, builder.fadd(totals.load(row, column, _BLOCK), term))


def _floats(context: Any, builder: Any, kind: Any, value: Any) -> list[Any]:
    if not isinstance(kind, types.BaseTuple):
        return [context.cast(builder, value, kind, types.float32)]
    parts = zip(kind, cgutils.unpack_tuple(builder, value), strict=True)
    return [each for part in parts for each in _floats(context, builder, *part)]


def _argument(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Tables are wrapped, whole numbers are indexes, and other numbers and tuples are float32."""
    if isinstance(kind, types.NestedArray):
        return _Table(context, builder, kind, value)
    if isinstance(kind, types.BaseTuple):
        return _floats(context, builder, kind, value)
    wanted = types.int64 if isinstance(kind, types.Integer) else types.float32
    return context.cast(builder, value, kind, wanted)


FUNCTIONS: dict[str, Callable[..., None]] = {
    "set_row": _set_row,
    "apply_layer": _apply_layer,
    "pool": _pool,
}


def replace(function: Callable[..., Any], name: str) -> None:
    def typed(*kinds: Any) -> Any:
        return types.none(*map(types.unliteral, kinds))

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given = zip(signature.args, values, strict=True)
        FUNCTIONS[name](builder, *(_argument(context, builder, *each) for each in given))
        return context.get_dummy_value()

    type_callable(function)(lambda _context: wraps(function)(typed))
    lower_builtin(function, types.VarArg(types.Any))(generate)
