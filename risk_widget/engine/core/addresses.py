"""Calling one entry point from another by its address, so that it is not compiled in again."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core import cgutils
from numba.extending import intrinsic, is_jitted, overload

from .moves import Move

_MOVE = numba.types.UniTuple(numba.types.int64, 5)


def address_of(function: Any, arguments: tuple[Any, ...]) -> int:
    """Of an entry point's code for such arguments. It is compiled or loaded first."""
    if not is_jitted(function):
        return 0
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


_call = intrinsic(_typed_call)


def by_address(function: Callable[..., Move]) -> Callable[[int, tuple[Any, ...]], Move]:
    """A stand-in for an entry point that returns a move. It takes what `address_of` gave."""

    def call(address: int, arguments: tuple[Any, ...]) -> Move:
        return function(*arguments)

    overload(call, strict=False)(
        lambda address, arguments: lambda address, arguments: _call(address, arguments)
    )
    return call
