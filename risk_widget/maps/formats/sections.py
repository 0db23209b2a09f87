"""The text that Domination's and Conquest's files share: lines under headers in brackets."""

import re
from typing import NamedTuple

from ...drawing.artwork import Point
from ...inputs import shown
from .sources import File

MAX_TEXT_BYTES = 2**20
PREAMBLE, COMMENTS = "", ";"  # filed as sections, though they have no header


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> ValueError:
        return ValueError(f"line {self.number}: {cause}")

    def fields(self) -> list[str]:
        """Only spaces and tabs part them, so a name may hold a no-break space."""
        return re.split(r"[ \t]+", self.text)

    def integer(self, field: str, what: str) -> int:
        if not re.fullmatch(r"[-+]?\d{1,9}", field):
            raise self.error(f"{what} must be a whole number, not {shown(field)}")
        return int(field)

    def point(self, x: str, y: str) -> Point:
        for field in x, y:
            if not re.fullmatch(r"[-+]?\d{1,9}(\.\d*)?", field):
                raise self.error(f"a coordinate must be a number, not {shown(field)}")
        return float(x), float(y)


Sections = dict[str, list[Line]]


def read_sections(file: File) -> Sections:
    """The trimmed lines of each section, by its name in lower case."""
    sections: Sections = {PREAMBLE: [], COMMENTS: []}
    lines = sections[PREAMBLE]
    for number, raw in enumerate(re.split(r"\r\n?|\n", file.text(MAX_TEXT_BYTES)), 1):
        text = raw.strip("\x1a\0\ufeff").strip()  # DOS ends a file with the first
        if text.startswith(";"):
            sections[COMMENTS].append(Line(number, text.lstrip("; \t")))
        elif header := re.fullmatch(r"\[([\w .-]+)\][\s,]*(;.*)?", text):
            lines = sections.setdefault(header[1].strip().lower(), [])
        elif text:
            lines.append(Line(number, text))
    return sections


def settings(lines: list[Line], separator: str | None) -> dict[str, str]:
    """Each line's value, by its key in lower case."""
    pairs = ([*line.text.split(separator, 1), ""] for line in lines)
    return {key.strip().lower(): value.strip() for key, value, *_ in pairs}
