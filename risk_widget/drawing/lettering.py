"""How names break into lines, and the room that they take. js/board/lettering.js keeps to it."""

import re
import unicodedata
from itertools import combinations, pairwise

NAME_LETTER, NAME_LEADING = 5.75, 11
TITLE_LETTER, TITLE_LEADING = 10.4, 14
_BREAK = re.compile(r"(?<=\S\S)[ /_-](?=\S\S)|(?<=[a-z]{3})(?=[A-Z][a-z]{2})")
_MOST_BREAKS = 12  # that are tried in one name


def letters(line: str) -> int:
    if line.isascii():
        return len(line)
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in line)


def longest(lines: list[str]) -> int:
    return max(map(letters, lines))


def wrappings(text: str, most_lines: int = 3) -> list[list[str]]:
    """The text on one line, and then evenly on more, for as long as that makes it narrower."""
    breaks = [found.end() for found in _BREAK.finditer(text)]
    found = [[text]]
    for count in range(1, most_lines):
        options = [
            [text[start:end].strip() for start, end in pairwise((0, *cuts, len(text)))]
            for cuts in combinations(breaks[:_MOST_BREAKS], count)
        ]
        if options and longest(best := min(options, key=longest)) < longest(found[-1]) - 1:
            found.append(best)
    return found


def name_size(lines: list[str]) -> tuple[float, float]:
    return NAME_LETTER * longest(lines) + 4, NAME_LEADING * len(lines) + 1
