"""Compiling the core with Numba. Where Numba is missing, the core runs as plain Python."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Any, Literal, TypeVar

try:
    import numba  # noqa: F401
except ImportError:
    HAS_NUMBA = False
else:
    from . import cache, intrinsics, jit, sets, vectors

    HAS_NUMBA = True

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile a function into the entry points that call it. From Python it runs as written."""
    if HAS_NUMBA:
        jit.register(function)
    return function


def entry_point(function: Function) -> Function:
    """Compile a function for Python to call, on first use, and keep the result on disk."""
    return jit.dispatcher(function) if HAS_NUMBA else function


def native(name: str) -> Callable[[Function], Function]:
    """In compiled code, use the one of this name in sets.py, vectors.py or intrinsics.py."""

    def replace(function: Function) -> Function:
        if HAS_NUMBA:
            home = next((each for each in (sets, vectors) if name in each.FUNCTIONS), intrinsics)
            home.replace(function, name)
        return function

    return replace


def is_jitted(function: object) -> bool:
    return hasattr(function, "py_func")


def is_cached(function: Any, is_wide: bool = False) -> bool:
    """Whether an entry point can be called on such a board without a wait for the compiler."""
    if not is_jitted(function):
        return True
    return is_wide in map(sets.is_wide, chain(function.signatures, function.cache.signatures()))


def share_compiled(function: Any, is_wide: bool = False) -> float:
    return 1.0 if is_cached(function, is_wide) else float(function.progress[is_wide].share)


def address_of(function: Any, arguments: tuple[Any, ...]) -> int:
    """Of an entry point's code for such arguments. It is compiled or loaded first."""
    return intrinsics.address_of(function, arguments) if is_jitted(function) else 0


def by_address(
    function: Callable[..., Any], returns: Literal["move", "number"] = "move"
) -> Callable[[int, tuple[Any, ...]], Any]:
    """Calls an entry point from another one, without compiling it in again."""
    return native(f"call_for_{returns}")(lambda address, arguments: function(*arguments))


def cache_folders() -> tuple[Path, Path] | None:
    """The cache that all users share and the one that this user can write to, if there is one."""
    own = cache.writable_folder() if HAS_NUMBA else None
    return (cache.SHARED_FOLDER, own) if own else None
