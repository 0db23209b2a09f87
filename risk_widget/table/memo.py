"""Sharing one result among the viewers of a game, who ask for it one after another."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def remembers_last(function: Function) -> Function:
    """As `lru_cache(1)`, but it compares the arguments, which need no hash."""
    last: tuple[Any, Any] = None, None

    @wraps(function)
    def remembering(*arguments: Any) -> Any:
        nonlocal last
        if (known := last)[0] != arguments:
            known = last = arguments, function(*arguments)
        return known[1]

    return cast(Function, remembering)
