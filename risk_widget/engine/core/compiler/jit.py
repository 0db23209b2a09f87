"""Handing functions to Numba."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import is_jitted, register_jitable

from .cache import Cache
from .progress import HELPERS, CompileProgress
from .sets import is_wide

try:
    from .linking import register_helper
except (ImportError, AttributeError):  # a Numba with other insides compiles the plain, slower way
    register_helper = register_jitable(_nrt=False, no_cfunc_wrapper=True)

Function = TypeVar("Function", bound=Callable[..., Any])

_OBJECTS_A_COLLECTION = 100_000


def register(function: Callable[..., Any]) -> None:
    HELPERS.add(function)
    register_helper(function)


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """The compiler makes millions of objects, and searching them for garbage finds little."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def dispatcher(function: Function) -> Function:
    jitted = numba.njit(nogil=True, no_cfunc_wrapper=True)(function)
    if not is_jitted(jitted):  # NUMBA_DISABLE_JIT=1
        return function
    cache, load_or_compile = Cache(function), jitted.compile
    progress = {
        wide: CompileProgress(function, wide, partial(cache.path, suffix))
        for wide, suffix in ((False, ".progress"), (True, "-wide.progress"))
    }

    def compile_once(signature: Any) -> Any:
        with (
            cache.locked(signature),
            global_compiler_lock,
            progress[is_wide(signature)].followed(),
            _fewer_collections(),
        ):
            return load_or_compile(signature)

    jitted._cache = jitted.cache = cache
    jitted.compile, jitted.progress = compile_once, progress
    return cast(Function, jitted)
