"""Calling an entry point of the core that fills in a list of sets of territories."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .core.compiler import is_jitted
from .core.layout import Layout


def listed_sets(fill: Callable[..., None], layout: Layout, size: int, *arguments: Any) -> list[int]:
    if not is_jitted(fill):  # plain Python cannot store a wide set in an array
        fill(*arguments, sets := [0] * size)
        return [int(each) for each in sets]
    fill(*arguments, found := np.empty(size, layout.set_dtype))
    return layout.sets_in(found)
