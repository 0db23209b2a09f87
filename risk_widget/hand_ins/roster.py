"""A class list, as a spreadsheet or a learning platform saves it."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..inputs import one_line
from .text import key_of, text_of, words_of

MAX_STUDENTS = 10_000
_LINES_FOR_A_HEADER = 20
_SHORTEST_ID_IN_A_NAME = 4  # "bot 2" is not the student with id 2
_HEADINGS = {
    "name": ["name", "fullname", "student", "studentname"],
    "first": ["firstname", "first", "givenname", "forename"],
    "last": ["lastname", "last", "surname", "familyname"],
    "alias": ["alias", "nickname"],
}
_WORDS_OF_IDS = {"id", "identifier", "number", "no", "login", "username", "email", "mail"}
_PLATFORMS_HEADINGS = ("id", "identifier")  # of Canvas's and Moodle's own numbers
_NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent"}  # rows of Canvas's grade book


class Student(NamedTuple):
    line: int
    name: str
    ids: dict[str, str]  # by the heading of their column
    alias: str

    @property
    def id_keys(self) -> set[str]:
        """Moodle writes "Participant 1234", and a login is often the start of an address."""
        short = (each.partition("@")[0].removeprefix("Participant ") for each in self.ids.values())
        return set(map(key_of, [*self.ids.values(), *short])) - {""}

    @property
    def name_keys(self) -> set[str]:
        """With the family name first or last."""
        words = words_of(self.name)
        return {key_of("".join(words[n:] + words[:n])) for n in range(len(words))}


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = list(students)
        self._by_id, self._by_name = defaultdict(list), defaultdict(list)
        self._by_platform_id = defaultdict(list)
        for student in self.students:
            for heading, id in student.ids.items():
                if key_of(heading) in _PLATFORMS_HEADINGS:
                    self._by_platform_id[key_of(id.removeprefix("Participant "))].append(student)
            for key in student.id_keys:
                self._by_id[key].append(student)
            for key in student.name_keys:
                self._by_name[key].append(student)

    def with_id(self, id: str) -> list[Student]:
        return self._by_id.get(key_of(id), [])

    def matches(self, name: str, id: str = "") -> list[Student]:
        """The students whose hand-in a file's name and a platform's id may mean."""
        if named := self._by_name.get(key_of(name)):
            return [each for each in named if each in self.with_id(id)] or named
        if found := self._by_platform_id.get(key_of(id)) or self.with_id(name):
            return found
        words = words_of(name)  # such as "hw1 Ann Smith (2)"
        ids = (self.with_id(word) for word in words if len(word) >= _SHORTEST_ID_IN_A_NAME)
        runs = ("".join(words[n : n + size]) for size in (2, 3, 4) for n in range(len(words) - 1))
        names = (self._by_name.get(key_of(run), []) for run in runs)
        return list({each.line: each for group in (*ids, *names) for each in group}.values())


def read_roster(path: Path) -> Roster:
    try:
        return Roster(_students(text_of(path).split("\n")))
    except (ValueError, csv.Error) as error:
        raise ValueError(f"Cannot use {path} as a roster. {error}") from None


def _role(heading: str) -> str | None:
    key, words = key_of(heading), words_of(heading)
    is_id = len(words) <= 3 and (
        _WORDS_OF_IDS & set(words) or key.endswith(("userid", "studentid"))
    )
    return next((role for role, keys in _HEADINGS.items() if key in keys), "id" if is_id else None)


def _header(lines: list[str]) -> tuple[int, str]:
    """Its index and separator. Titles may come first, so it is the line with the most headings."""

    def headings(place: tuple[int, str]) -> int:
        cells = next(csv.reader([lines[place[0]]], delimiter=place[1], skipinitialspace=True), [])
        return sum(_role(cell) is not None for cell in cells)

    first = range(min(len(lines), _LINES_FOR_A_HEADER))
    best = max(((index, mark) for index in first for mark in ",;\t|"), key=headings)
    if not headings(best):
        raise ValueError("Save it as CSV, with a column headed Name or ID")
    return best


def _students(lines: list[str]) -> Iterator[Student]:
    start, separator = _header(lines)
    rest = (f"{line}\n" for line in lines[start:])
    rows = csv.reader(rest, delimiter=separator, skipinitialspace=True)
    headings = [one_line(cell) for cell in next(rows)]
    roles = list(map(_role, headings))
    if {"name", "first", "last", "id"}.isdisjoint(roles):
        raise ValueError("It needs a column headed Name or ID")
    filled = (row for row in rows if "".join(row).strip())
    for row in islice(filled, MAX_STUDENTS):
        cells = list(zip(roles, headings, map(_unguarded, row), strict=False))
        parts = {role: cell for role, _, cell in reversed(cells) if cell}
        ids = {heading: cell for role, heading, cell in cells if role == "id" and cell}
        both = f"{parts.get('first', '')} {parts.get('last', '')}".strip()
        name = both if "last" in parts else parts.get("name") or both or parts.get("id", "")
        if "last" in parts and "first" not in parts and "name" in parts:
            name = f"{parts['name']} {both}"
        if name and key_of(name) not in _NOT_STUDENTS:
            yield Student(start + rows.line_num, name, ids, parts.get("alias", ""))
    if next(filled, None):
        raise ValueError(f"It has more than the limit of {MAX_STUDENTS:,} students")


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    text = one_line(cell)
    return text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text
