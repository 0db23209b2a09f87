"""The core's records as uncompiled code sees them: with attributes, and sets as integers."""

from typing import Any

import numpy as np

WIDE_BITS = 256
WIDE_SET = np.dtype((np.void, WIDE_BITS // 8))  # NumPy has no integer so wide


def _stored(territories: int) -> np.void:
    return np.void(int(territories).to_bytes(WIDE_SET.itemsize, "little"))


class _WideSets:
    def __init__(self, array: Any) -> None:
        self._array = array

    def __getitem__(self, index: int) -> int:
        return int.from_bytes(self._array[index].tobytes(), "little")

    def __setitem__(self, index: int, territories: int) -> None:
        self._array[index] = _stored(territories)


class Record(np.void):  # type: ignore[misc]
    """Like `np.record`, which is slower and would give a wide set as bytes."""

    def __getattr__(self, name: str) -> Any:
        fields: Any = self.dtype.fields
        if name not in fields:
            raise AttributeError(name)
        value = self[name]
        if fields[name][0].base is not WIDE_SET:
            return value
        return _WideSets(value) if value.ndim else int.from_bytes(value.tobytes(), "little")

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = _stored(value) if self.dtype[name] is WIDE_SET else value
