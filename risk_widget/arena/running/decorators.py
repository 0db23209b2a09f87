"""What the decorators of functools make, which cloudpickle cannot send by value."""

import sys
from collections.abc import Callable
from functools import _lru_cache_wrapper, cached_property, lru_cache, reduce, singledispatch
from types import FunctionType
from typing import Any

import cloudpickle

Cached = _lru_cache_wrapper
_DISPATCHER_CODE = singledispatch(repr).__code__  # type: ignore[attr-defined]


def is_dispatcher(value: object) -> bool:
    return isinstance(value, FunctionType) and value.__code__ is _DISPATCHER_CODE


def reduced(value: Any) -> tuple[Any, ...] | None:
    """How pickle can decorate the function again, with an empty cache, or None for other values."""
    if type(value) is cached_property:  # which holds a lock in Python 3.11
        return cached_property, (value.func,), {"attrname": value.attrname}
    if isinstance(value, Cached) and not _is_importable(value):
        return _cached, (value.__wrapped__, value.cache_parameters()), vars(value)
    if is_dispatcher(value) and not _is_importable(value):
        # As state, so that an implementation can call the dispatcher.
        return singledispatch, (value.__wrapped__,), dict(value.registry), None, None, _register
    return None


def _is_importable(function: Any) -> bool:
    module, names = function.__module__, getattr(function, "__qualname__", "").split(".")
    if module in ("__main__", *cloudpickle.list_registry_pickle_by_value()):
        return False
    found = reduce(lambda owner, name: getattr(owner, name, None), names, sys.modules.get(module))
    return found is function


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)


def _register(dispatcher: Any, registry: dict[type, Callable[..., Any]]) -> None:
    for kind, function in registry.items():
        dispatcher.register(kind, function)
