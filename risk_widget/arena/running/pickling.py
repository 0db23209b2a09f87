"""Sending bots to other processes."""

import io
import linecache
import marshal
import random
from types import CodeType
from typing import Any

import cloudpickle
import numpy as np

from .decorators import reduced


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
