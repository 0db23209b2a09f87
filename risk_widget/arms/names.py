"""Names as people type them, in read-only dicts and in lists."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from ..inputs import folded, listed, named

Value = TypeVar("Value")


def one_or_more(names: Any, what: str, most: int) -> list[Any]:
    return [names] if isinstance(names, str) else listed(names, what, most, least=0)


class ByName(dict[str, Value]):
    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {folded(name): name for name in self}

    def _key(self, typed: str) -> str:
        return self._spellings.get(folded(typed), typed)

    def __missing__(self, typed: str) -> Value:
        try:
            return self[named(typed, self, "entry")]
        except ValueError as error:
            raise KeyError(str(error)) from None

    def __contains__(self, typed: object) -> bool:
        has = super().__contains__
        return has(typed) or (isinstance(typed, str) and has(self._key(typed)))

    def get(self, typed: str, default: Any = None, /) -> Any:
        return self[typed] if typed in self else default  # noqa: SIM401

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *_args: Any, **_keywords: Any) -> NoReturn:
        raise TypeError("This dict is read-only. Change a copy: dict(it)")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class Army(ByName[int]):
    """The types that have any units. Another type counts 0, and any other name is refused."""

    def __init__(self, counts: Mapping[str, int], type_named: Callable[[str], str]) -> None:
        super().__init__((name, number) for name, number in counts.items() if number)
        self._type_named = type_named

    def _key(self, typed: str) -> str:
        return self._type_named(typed)

    def __missing__(self, typed: str) -> int:
        return dict.get(self, self._key(typed), 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self), self._type_named)
