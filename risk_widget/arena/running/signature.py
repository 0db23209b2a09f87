"""A hash of a bot's code and settings that is the same in every kernel, as a pickle is not."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from types import CodeType, FunctionType, MethodType, ModuleType

import numpy as np

from ...bots.weights import built_in_hash
from .decorators import Cached, is_dispatcher

_PACKAGE = __name__.partition(".")[0]


def signature(bot: object) -> str:
    digest, unread = hashlib.sha256(built_in_hash()), [bot]
    seen: dict[int, object] = {}  # holds each value, so that its id is not used again
    while unread:
        value = unread.pop()
        if isinstance(value, bytes):
            digest.update(value)
        elif isinstance(value, str | int | float | np.generic | ModuleType | None):
            digest.update(repr(value).encode())
        elif id(value) not in seen:
            seen[id(value)] = value
            unread += _parts(value)
    return digest.hexdigest()[:16]


def _parts(value: object) -> Iterator[object]:
    match value:
        case Mapping():
            yield from value.items()
        case list() | tuple():
            yield from value
        case set() | frozenset():
            yield from sorted(map(repr, value))
        case np.ndarray():
            yield value.tobytes()
        case CodeType():
            yield from (value.co_code, value.co_consts, value.co_names)
        case Cached():
            yield value.__wrapped__
        case FunctionType() if is_dispatcher(value):  # without its cache, which use fills
            yield vars(value)["registry"]
        case FunctionType() if not (value.__module__ or "").startswith(_PACKAGE):
            yield from (value.__code__, value.__defaults__, value.__kwdefaults__)
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # a variable that has no value yet
                    yield cell.cell_contents
            yield [value.__globals__.get(name) for name in names_in(value.__code__)]
        case MethodType():
            yield from (value.__func__, value.__self__)
        case partial():
            yield from (value.func, value.args, value.keywords)
        case staticmethod() | classmethod():
            yield value.__func__
        case property():
            yield from (value.fget, value.fset)
        case cached_property():
            yield value.func
        case type():
            yield value.__qualname__
            for base in value.__mro__:
                parts = vars(base).items()  # Python adds some "__" entries as it goes
                yield [part for name, part in parts if _is_code(part) or name[:2] != "__"]
        case _:
            yield from (type(value), getattr(value, "__dict__", None))
            yield [getattr(value, slot, None) for slot in getattr(type(value), "__slots__", ())]


def _is_code(value: object) -> bool:
    return isinstance(value, FunctionType | Cached)


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
