"""The two decorators of compiled code, and a cache that cannot go stale."""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

PACKAGE = Path(__file__).parents[2]
# All that compiled code is built from, the modules of its constants included.
COMPILED_SOURCES = ("engine/core/*.py", "bots/core/*.py", "odds/_standard.py")


def _fingerprint() -> str:
    paths = sorted(path for pattern in COMPILED_SOURCES for path in PACKAGE.glob(pattern))
    tools = f"{sys.version} {numba.__version__}".encode()
    return hashlib.sha256(tools + b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


FINGERPRINT = _fingerprint()


def compiled(function: Function) -> Function:
    """Compile a function into the entry points that call it. From Python it runs as written."""
    return cast(Function, register_jitable(_nrt=False, no_cfunc_wrapper=True)(function))


def entry_point(function: Function) -> Function:
    """Compile a function for Python to call, on first use, and keep the result on disk."""
    # Numba names cache files by qualified name, and watches only the function's own file.
    function.__qualname__ += f"_{FINGERPRINT}"
    return cast(Function, numba.njit(cache=True, nogil=True, no_cfunc_wrapper=True)(function))


def is_cached(function: Any) -> bool:
    """Whether an entry point can be called without a wait for the compiler."""
    if not hasattr(function, "stats"):  # NUMBA_DISABLE_JIT=1
        return True
    return any(Path(function.stats.cache_path).glob(f"*.{function.__qualname__}-*.nbc"))
