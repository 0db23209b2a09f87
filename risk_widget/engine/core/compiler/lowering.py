"""Shorter code for what the core does most: reading and writing one entry of an array.

Numba's general indexing emits some fifty instructions for each, and LLVM then has to remove them.
"""

from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler_machinery, lowering, typed_passes
from numba.core.registry import cpu_target

from .sets import WideSet

_INDEX = ir.IntType(64)
for _method in "lower_getitem", "lower_setitem", "lower_binop", "_cast_var", "alloca_lltype":
    getattr(lowering.Lower, _method)  # if one is gone, jit.py does without this module


def _is_one_entry(array: Any, index: Any) -> bool:
    indexes = list(index) if isinstance(index, types.BaseTuple) else [index]
    return (
        isinstance(array, types.Array)
        and array.layout == "C"
        and isinstance(array.dtype, types.Number | WideSet)
        and len(indexes) == array.ndim
        and all(isinstance(each, types.Integer) for each in indexes)
    )


@cache
def _typed(operation: Any, operands: Any) -> tuple[Any, Any]:
    kind = cpu_target.typing_context.resolve_value_type(operation)
    return kind, kind.get_call_type(cpu_target.typing_context, operands, {})


class _Lower(lowering.Lower):  # type: ignore[misc]
    def _place_of(self, array: Any, field: str) -> int:
        return int(self.context.data_model_manager[array].get_field_position(field))

    def _entry(self, array: Any, index: Any) -> Any:
        """A pointer. As in Python, a negative index counts from the end."""
        builder, kind, value = self.builder, self.typeof(array.name), self.loadvar(array.name)
        kinds, given = [self.typeof(index.name)], [self.loadvar(index.name)]
        if isinstance(kinds[0], types.BaseTuple):
            kinds, given = list(kinds[0]), cgutils.unpack_tuple(builder, given[0])
        offset = None
        for axis, (each, its_kind) in enumerate(zip(given, kinds, strict=True)):
            number = self.context.cast(builder, each, its_kind, types.int64)
            length = builder.extract_value(value, [self._place_of(kind, "shape"), axis])
            is_negative = builder.icmp_signed("<", number, _INDEX(0))
            number = builder.select(is_negative, builder.add(number, length), number)
            offset = number if offset is None else builder.add(builder.mul(offset, length), number)
        return builder.gep(builder.extract_value(value, self._place_of(kind, "data")), [offset])

    def lower_getitem(self, wanted: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        if not _is_one_entry(self.typeof(array.name), self.typeof(index.name)):
            return super().lower_getitem(wanted, expr, array, index, signature)
        entry = self.context.unpack_value(
            self.builder, signature.return_type, self._entry(array, index)
        )
        return self.context.cast(self.builder, entry, signature.return_type, wanted)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        kind = self.typeof(array.name)
        if not _is_one_entry(kind, self.typeof(index.name)):
            return super().lower_setitem(array, index, value, signature)
        given, given_kind = self.loadvar(value.name), self.typeof(value.name)
        entry = self.context.cast(self.builder, given, given_kind, kind.dtype)
        return self.context.pack_value(self.builder, kind.dtype, entry, self._entry(array, index))

    def lower_expr(self, wanted: Any, expr: Any) -> Any:
        record = self.typeof(expr.value.name) if expr.op == "getattr" else None
        if not isinstance(record, types.Record) or not isinstance(wanted, types.NestedArray):
            return super().lower_expr(wanted, expr)
        # All of an array inside a record is known beforehand, apart from where it is.
        known = {
            "nitems": wanted.nitems,
            "itemsize": wanted.size // wanted.nitems,
            "shape": wanted.shape,
            "strides": wanted.strides,
        }
        model = self.context.data_model_manager[wanted]
        array = model.get_value_type()([known.get(field) for field in model._fields])
        where = self.loadvar(expr.value.name), record.offset(expr.attr)
        data = cgutils.get_record_member(
            self.builder, *where, self.context.get_data_type(wanted.dtype)
        )
        return self.builder.insert_value(array, data, self._place_of(wanted, "data"))

    def lower_binop(self, wanted: Any, expr: Any, operation: Any) -> Any:
        """Numba would work out its signature again, after trying three more for constants."""
        signature = self.fndesc.calltypes[expr]
        operands = list(map(self._cast_var, (expr.lhs, expr.rhs), signature.args))
        generate = self.context.get_function(*_typed(operation, signature.args))
        result = generate(self.builder, operands)
        return self.context.cast(self.builder, result, signature.return_type, wanted)

    def alloca_lltype(self, name: str, kind: Any, datamodel: Any = None) -> Any:
        """Without measuring the variable for a debugger."""
        return cgutils.alloca_once(self.builder, kind, name=name)

    def delvar(self, name: str) -> None:
        """Helpers count no references, so there is nothing to release."""


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class ShortLowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "risk_widget_lowering"
    lowering_class = _Lower
