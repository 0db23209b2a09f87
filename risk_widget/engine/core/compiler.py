"""The two decorators of compiled code."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import is_jitted, register_jitable

from .cache import Cache
from .progress import HELPERS, Progress

try:
    from .linking import register_helper
except (ImportError, AttributeError):  # a Numba with other insides compiles the plain, slower way
    register_helper = register_jitable(_nrt=False, no_cfunc_wrapper=True)

Function = TypeVar("Function", bound=Callable[..., Any])

_OBJECTS_A_COLLECTION = 100_000


def compiled(function: Function) -> Function:
    """Compile a function into the entry points that call it. From Python it runs as written."""
    HELPERS.add(function)
    register_helper(function)
    return function


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """The compiler makes millions of objects, and searching them for garbage finds little."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def entry_point(function: Function) -> Function:
    """Compile a function for Python to call, on first use, and keep the result on disk."""
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True)(function)
    if not is_jitted(dispatcher):  # NUMBA_DISABLE_JIT=1
        return function
    cache, load_or_compile = Cache(function), dispatcher.compile
    progress = Progress(function, lambda: cache.path(".progress"))

    def compile_once(signature: Any) -> Any:
        with (
            cache.locked(signature),
            global_compiler_lock,
            progress.followed(),
            _fewer_collections(),
        ):
            return load_or_compile(signature)

    dispatcher._cache, dispatcher.compile, dispatcher.progress = cache, compile_once, progress
    return cast(Function, dispatcher)


def is_cached(function: Any) -> bool:
    """Whether an entry point can be called without a wait for the compiler."""
    return not is_jitted(function) or bool(function.signatures) or function._cache.is_filled


def share_compiled(function: Any) -> float:
    return 1.0 if is_cached(function) else float(function.progress.share)
