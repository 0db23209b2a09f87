"""Records with sets of more than 64 territories, as Python sees them. NumPy has no such integer."""

from typing import Any

import numpy as np

WIDE_BITS = 256
WIDE_SET = np.dtype((np.void, WIDE_BITS // 8))


def _stored(territories: int) -> np.void:
    return np.void(int(territories).to_bytes(WIDE_SET.itemsize, "little"))


class _WideSets:
    def __init__(self, array: Any) -> None:
        self._array = array

    def __getitem__(self, index: int) -> int:
        return int.from_bytes(self._array[index].tobytes(), "little")

    def __setitem__(self, index: int, territories: int) -> None:
        self._array[index] = _stored(territories)


class WideRecord(np.record):  # type: ignore[misc]
    """Its sets are read and written as Python's own integers, so the core runs on it uncompiled."""

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        if not isinstance(value, np.void | np.ndarray) or value.dtype != WIDE_SET:
            return value
        return _WideSets(value) if value.ndim else int.from_bytes(value.tobytes(), "little")

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, _stored(value) if self.dtype[name] == WIDE_SET else value)
