"""Checks on the numbers and names that users type."""

import difflib
import os
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeVar

Name = TypeVar("Name", bound=str)
Value = TypeVar("Value")

MAX_ARMIES = 1_000_000
MAX_NAME_LENGTH = 60
_JOINERS = "\u200c\u200d"

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80


def shown(value: object) -> str:
    """A value as an error message quotes it: never longer than a line."""
    if isinstance(value, int) and abs(value) >= 10**30:
        return "a huge number"
    text = _brief.repr(value)
    return f"a {type(value).__name__}" if "\n" in text else text


def count(number: int, singular: str = "army", plural: str = "armies") -> str:
    return f"{number:,} {singular if number == 1 else plural}"


def some(examples: Sequence[str], most: int = 3) -> str:
    more = f" and {len(examples) - most:,} more" if len(examples) > most else ""
    return ", ".join(examples[:most]) + more


def instance(value: object, kind: type[Value], requirement: str) -> Value:
    if not isinstance(value, kind):
        raise ValueError(f"{requirement}, not {shown(value)}")
    return value


AnyPath = str | os.PathLike[str]


def file_path(given: object, what: str) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise ValueError(f"{what} must be the path of a file, not {shown(given)}")
    return Path(given).expanduser()


def integer(value: object, what: str) -> int:
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{what} must be a whole number, not {shown(value)}")
    return int(value)


def whole(value: object, what: str, least: int = 0, most: int = MAX_ARMIES) -> int:
    number = integer(value, what)
    if not least <= number <= most:
        raise ValueError(f"{what} must be from {least:,} to {most:,}, not {shown(number)}")
    return number


def positive(value: object, what: str, below: float = float("inf")) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < below:
        limit = f" and below {below:g}" if below < float("inf") else ""
        raise ValueError(f"{what} must be a number above 0{limit}, not {shown(value)}")
    return float(value)


def flag(value: object, what: str) -> bool:
    if isinstance(value, float) or value not in (True, False):
        raise ValueError(f"{what} must be True or False, not {shown(value)}")
    return bool(value)


def _is_printable(character: str) -> bool:
    """Also the joiners and tags of emoji and scripts, and characters newer than this Python."""
    return (
        character.isprintable()
        or character in _JOINERS
        or "\U000e0020" <= character <= "\U000e007f"
        or unicodedata.category(character) == "Cn"
    )


def one_line(text: str) -> str:
    """Without stray spaces, or the characters that hide text or turn it around."""
    words = unicodedata.normalize("NFC", text).split()
    kept = ("".join(filter(_is_printable, word)) for word in words)
    return " ".join(word for word in kept if word.strip(_JOINERS))


def printable_name(name: object, what: str) -> str:
    if (
        isinstance(name, str)
        and len(name) <= MAX_NAME_LENGTH
        and all(map(_is_printable, name))
        and name.strip(f" {_JOINERS}")
    ):
        return str(name)
    raise ValueError(
        f"A {what} name is 1 to {MAX_NAME_LENGTH} printable characters, not {shown(name)}"
    )


def folded(name: str) -> str:
    """A name without its letter case and stray spaces."""
    return " ".join(name.split()).casefold()


def named(value: object, names: Iterable[Name], what: str) -> Name:
    """The one of `names` that `value` means, or an error that suggests the nearest."""
    known = {folded(name): name for name in names}
    if not isinstance(value, str):
        raise ValueError(f"The {what} is given by its name, not as {shown(value)}")
    typed = folded(value)
    if typed in known:
        return known[typed]
    problem = f"There is no {what} called {shown(value)}."
    if 0 < len(known) <= 12:
        problem += f" The choices are {', '.join(map(repr, known.values()))}."
    if nearest := difflib.get_close_matches(typed[: 2 * MAX_NAME_LENGTH], known, n=1):
        problem += f" Did you mean {known[nearest[0]]!r}?"
    raise ValueError(problem)


def listed(values: Any, what: str, most: int, least: int = 1) -> list[Any]:
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise ValueError(f"{what} must be a list, not {shown(values)}")
    items = list(islice(values, most + 1))
    if not least <= len(items) <= most:
        length = f"{most:,}" if least == most else f"from {least} to {most:,}"
        raise ValueError(f"{what} must have {length} entries")
    return items
