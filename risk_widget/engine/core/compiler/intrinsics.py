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
_MOVE = numba.types.UniTuple(numba.types.int64, 5)


def address_of(function: Any, arguments: tuple[Any, ...]) -> int:
    signature = tuple(map(numba.typeof, arguments))
    function.compile(signature)
    result = function.overloads[signature]
    assert result.signature.return_type == _MOVE
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _typed_call(_typing: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        convention, kinds = context.call_conv, tuple(arguments)
        pointer = convention.get_function_type(_MOVE, kinds).as_pointer()
        callee, given = (
            builder.inttoptr(values[0], pointer),
            cgutils.unpack_tuple(builder, values[1]),
        )
        status, move = convention.call_function(builder, callee, _MOVE, kinds, given)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return move

    return _MOVE(address, arguments), generate


def _as_stack_floats(function: Callable[..., Any]) -> None:
    """An overload would not do: it is a function of its own, whose stack ends with it."""
    number = numba.types.float64
    signature = numba.types.CPointer(number)(numba.types.int64)
    type_callable(function)(lambda _context: lambda length: signature)
    lower_builtin(function, numba.types.Any)(
        lambda context, builder, _, values: builder.alloca(context.get_value_type(number), *values)
    )


_call = intrinsic(_typed_call)
# Numba's `overload` takes a function of the arguments' types that returns the implementation.
_IMPLEMENTATIONS = {
    "clock": lambda: lambda: _clock(),
    "call_by_address": lambda address, given: lambda address, given: _call(address, given),
}


def replace(function: Callable[..., Any], name: str) -> None:
    if name == "stack_floats":
        _as_stack_floats(function)
    else:
        overload(function, strict=False)(_IMPLEMENTATIONS[name])
