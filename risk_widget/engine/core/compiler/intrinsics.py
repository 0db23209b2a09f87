"""The few things that compiled code does in another way than Python would."""

import ctypes
import time
from collections.abc import Callable
from typing import Any

import numba
from llvmlite.binding import add_symbol
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, overload, type_callable

# Called by name, since code that holds an address cannot be cached.
_CLOCK = "risk_widget_clock"
_callback = ctypes.CFUNCTYPE(ctypes.c_double)(time.perf_counter)
add_symbol(_CLOCK, ctypes.cast(_callback, ctypes.c_void_p).value)
_clock = numba.types.ExternalFunction(_CLOCK, numba.types.float64())
_NUMBER = numba.types.int64
_MOVE = numba.types.UniTuple(_NUMBER, 5)


def address_of(function: Any, arguments: tuple[Any, ...]) -> int:
    signature = tuple(map(numba.typeof, arguments))
    function.compile(signature)
    result = function.overloads[signature]
    assert result.signature.return_type in (_MOVE, _NUMBER)
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _typed_call(result: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        convention, kinds = context.call_conv, tuple(arguments)
        pointer = convention.get_function_type(result, kinds).as_pointer()
        callee, given = (
            builder.inttoptr(values[0], pointer),
            cgutils.unpack_tuple(builder, values[1]),
        )
        status, returned = convention.call_function(builder, callee, result, kinds, given)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return returned

    return result(address, arguments), generate


def _typed_add(_typing: Any, counter: Any, amount: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        entry = context.make_array(counter)(context, builder, values[0]).data
        return builder.atomic_rmw("add", entry, values[1], "seq_cst")

    return _NUMBER(counter, _NUMBER), generate


def _typed_put(_typing: Any, row: Any, at: Any, numbers: Any) -> Any:
    """Numba cannot loop over a tuple whose entries have different types."""

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        entries, place = context.make_array(row)(context, builder, values[0]).data, values[1]
        for number, kind in zip(cgutils.unpack_tuple(builder, values[2]), numbers, strict=True):
            entry = context.cast(builder, number, kind, row.dtype)
            builder.store(entry, builder.gep(entries, [place]))
            place = builder.add(place, place.type(1))
        return place

    return _NUMBER(row, _NUMBER, numbers), generate


def _as_stack_floats(function: Callable[..., Any]) -> None:
    """An overload would not do: it is a function of its own, whose stack ends with it."""
    number = numba.types.float64
    signature = numba.types.CPointer(number)(numba.types.int64)
    type_callable(function)(lambda _context: lambda length: signature)
    lower_builtin(function, numba.types.Any)(
        lambda context, builder, _, values: builder.alloca(context.get_value_type(number), *values)
    )


_for_move = intrinsic(lambda _typing, address, given: _typed_call(_MOVE, address, given))
_for_number = intrinsic(lambda _typing, address, given: _typed_call(_NUMBER, address, given))
_add, _put = intrinsic(_typed_add), intrinsic(_typed_put)
# Numba's `overload` takes a function of the arguments' types that returns the implementation.
_IMPLEMENTATIONS = {
    "clock": lambda: lambda: _clock(),
    "call_for_move": lambda address, given: lambda address, given: _for_move(address, given),
    "call_for_number": lambda address, given: lambda address, given: _for_number(address, given),
    "atomic_add": lambda counter, amount: lambda counter, amount: _add(counter, amount),
    "put": lambda row, at, numbers: lambda row, at, numbers: _put(row, at, numbers),
}


def replace(function: Callable[..., Any], name: str) -> None:
    if name == "stack_floats":
        _as_stack_floats(function)
    else:
        overload(function, strict=False)(_IMPLEMENTATIONS[name])
