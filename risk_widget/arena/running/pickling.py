"""Sending bots to other processes."""

import io
import linecache
import marshal
import random
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

from ...files import PACKAGE
from .decorators import reduced

_LIBRARIES = "stdlib", "purelib", "platlib"


def _shared_generators() -> list[object]:
    methods: list[Any] = [random.getstate, np.random.get_state]
    return [method.__self__ for method in methods]


def _shared_generator(which: int) -> object:
    return _shared_generators()[which]


def _code(marshaled: bytes, lines: list[str]) -> CodeType:
    """Code with its source, so that a worker's traceback can quote a cell."""
    code: CodeType = marshal.loads(marshaled)
    linecache.cache[code.co_filename] = (sum(map(len, lines)), None, lines, code.co_filename)
    return code


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, CodeType):  # cloudpickle would drop the file's name
            return _code, (marshal.dumps(value), linecache.getlines(value.co_filename))
        # After `from random import choice`, a worker must use its own generator, not a copy.
        for which, generator in enumerate(_shared_generators()):
            if value is generator:
                return _shared_generator, (which,)
        return reduced(value) or super().reducer_override(value)


def _is_users(module: ModuleType) -> bool:
    file = Path(getattr(module, "__file__", None) or PACKAGE)
    is_installed = any(file.is_relative_to(sysconfig.get_path(each)) for each in _LIBRARIES)
    return not is_installed and not file.is_relative_to(PACKAGE)


@contextmanager
def modules_by_value(bot: Any) -> Iterator[None]:
    """A bot's own module travels as it now stands, so it is not run again, tests and all."""
    names = {getattr(each, "__module__", "") for each in (bot, *type(bot).__mro__)}
    names &= sys.modules.keys() - cloudpickle.list_registry_pickle_by_value()
    with ExitStack() as stack:
        for module in filter(_is_users, map(sys.modules.__getitem__, names)):
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def shipped(value: object, what: str) -> bytes:
    """By value, so that bots defined in cells travel too."""
    file = io.BytesIO()
    try:
        _Pickler(file).dump(value)
    except Exception as error:
        raise ValueError(
            f"{what} cannot be sent to other processes: {error}. Open files, locks and the "
            "like belong in start()"
        ) from error
    return file.getvalue()
