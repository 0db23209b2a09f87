"""Sets of territories in compiled code: an integer of 256 bits, and loops over a set's members.

LLVM has integers of any width, so this only tells Numba of one. Numba compiles a function for the
types of its arguments, which is how one source serves both widths.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable
from numba.np import numpy_support

from ..records import WIDE_BITS, WIDE_SET

_WORD, _WIDE = ir.IntType(64), ir.IntType(WIDE_BITS)
_WORDS = ir.ArrayType(_WORD, WIDE_BITS // 64)


class WideSet(types.Type):  # type: ignore[misc]
    """An ordinary integer becomes one where it meets one, so that a set can start as 0."""

    bitwidth = WIDE_BITS

    def __init__(self) -> None:
        super().__init__("wide_set")

    def can_convert_from(self, _context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Integer) else None

    def unify(self, _context: Any, other: Any) -> Any:
        return self if isinstance(other, types.Integer) else None


# Numba has no public way to pair a type with a dtype. It supports no other use of this one.
wide_set = numpy_support.FROM_DTYPE[WIDE_SET] = WideSet()
_as_dtype = numpy_support.as_dtype
numpy_support.as_dtype = lambda kind: WIDE_SET if kind == wide_set else _as_dtype(kind)


def is_wide(signature: Any) -> bool:
    """Whether an entry point's arguments are those of a wide board."""
    return wide_set.name in str(signature)


@register_model(WideSet)
class _WideSetModel(models.PrimitiveModel):  # type: ignore[misc]
    """In memory it is words, since a record does not align it as LLVM would expect."""

    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _WIDE)

    def get_data_type(self) -> Any:
        return _WORDS

    def as_data(self, builder: Any, value: Any) -> Any:
        shifted = (builder.lshr(value, _WIDE(shift)) for shift in range(0, WIDE_BITS, 64))
        return cgutils.pack_array(builder, [builder.trunc(each, _WORD) for each in shifted])

    def from_data(self, builder: Any, words: Any) -> Any:
        value = _WIDE(0)
        for place, word in enumerate(cgutils.unpack_tuple(builder, words)):
            value = builder.or_(value, builder.shl(builder.zext(word, _WIDE), _WIDE(64 * place)))
        return value


def _widen(context: Any, builder: Any, kind: Any, _wide: Any, value: Any) -> Any:
    return builder.sext(context.cast(builder, value, kind, types.int64), _WIDE)


for _kind in types.Integer, types.IntegerLiteral:
    lower_cast(_kind, WideSet)(_widen)


def _is_any(builder: Any, bits: Any) -> Any:
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def _define(operation: Any, operands: int, result: Any, emit: Callable[..., Any]) -> None:
    def typed(*kinds: Any) -> Any:
        is_ours = wide_set in kinds and all(isinstance(k, WideSet | types.Integer) for k in kinds)
        return result(*[wide_set] * operands) if is_ours else None

    typer = (lambda a: typed(a)) if operands == 1 else (lambda a, b: typed(a, b))
    type_callable(operation)(lambda _context: typer)
    lower_builtin(operation, *[WideSet] * operands)(
        lambda _context, builder, _signature, values: emit(builder, *values)
    )


for _operations, _emit in (
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), ir.IRBuilder.xor),
):
    for _operation in _operations:
        _define(_operation, 2, wide_set, _emit)
_define(operator.invert, 1, wide_set, ir.IRBuilder.not_)
_define(operator.eq, 2, types.boolean, lambda builder, a, b: builder.icmp_unsigned("==", a, b))
_define(operator.ne, 2, types.boolean, lambda builder, a, b: builder.icmp_unsigned("!=", a, b))
_define(operator.not_, 1, types.boolean, lambda builder, a: builder.not_(_is_any(builder, a)))
_define(bool, 1, types.boolean, _is_any)


def _as_word(builder: Any, number: Any) -> Any:
    return number if number.type == _WORD else builder.trunc(number, _WORD)


def _lowest(builder: Any, bits: Any) -> Any:
    return _as_word(builder, builder.cttz(bits, cgutils.false_bit))


def _size(builder: Any, bits: Any) -> Any:
    return _as_word(builder, builder.ctpop(bits))


class Members(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        super().__init__(f"members({kind})", types.int64)

    def unify(self, _context: Any, other: Any) -> Any:
        """Inference may see a set as its opening 0 before it sees it widened."""
        return Members(wide_set) if isinstance(other, Members) else None


@register_model(Members)
class _MembersModel(models.PrimitiveModel):  # type: ignore[misc]
    """A pointer to those that are yet to come."""

    def __init__(self, manager: Any, members: Members) -> None:
        super().__init__(manager, members, manager[members.kind].get_value_type().as_pointer())


def _next_member(_context: Any, builder: Any, _signature: Any, values: Any, result: Any) -> None:
    bits = builder.load(values[0])
    result.set_valid(_is_any(builder, bits))
    result.yield_(_lowest(builder, bits))
    builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), values[0])


lower_builtin("iternext", Members)(iternext_impl(RefType.UNTRACKED)(_next_member))

# For each function of a set: its result's type, given the set's, and its code.
FUNCTIONS: dict[str, tuple[Callable[[Any], Any], Callable[..., Any]]] = {
    "lowest_bit": (lambda _kind: types.int64, _lowest),
    "count_bits": (lambda _kind: types.int64, _size),
    "members": (Members, cgutils.alloca_once_value),
}


def replace(function: Callable[..., Any], name: str) -> None:
    result_for, emit = FUNCTIONS[name]

    def typer(territories: Any) -> Any:
        kind = wide_set if territories == wide_set else types.int64
        return result_for(kind)(kind)

    type_callable(function)(lambda _context: typer)
    lower_builtin(function, types.Any)(
        lambda _context, builder, _signature, values: emit(builder, *values)
    )
