"""A clock for compiled code, which Numba lacks."""

import ctypes
import time

from llvmlite.binding import add_symbol
from numba import types
from numba.extending import overload

_SYMBOL = "risk_widget_clock"
# Called by name, since code that holds an address cannot be cached.
_callback = ctypes.CFUNCTYPE(ctypes.c_double)(time.perf_counter)
add_symbol(_SYMBOL, ctypes.cast(_callback, ctypes.c_void_p).value)
_external = types.ExternalFunction(_SYMBOL, types.float64())


def now() -> float:
    return time.perf_counter()


overload(now)(lambda: lambda: _external())
