"""The names that learning platforms give to the files of a download."""

import re
from typing import NamedTuple

_PATTERNS = [
    # Moodle: Ann Smith_1234_assignsubmission_file_bot.py, or a folder without the last part
    r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)",
    # Canvas: smithann_LATE_1234_56789_bot-1.py, where -1 marks a second attempt
    r"(?P<student>[^\W_][^_]*)_(?P<late>LATE_)?(?P<id>\d{3,})_\d{3,}_(?P<file>.+?)(?:-\d+)?(?P<end>\.\w+)",
]


class PlatformName(NamedTuple):
    student: str
    id: str  # the platform's own number for the student
    file: str  # as the student named it
    is_late: bool


def platform_name(name: str) -> PlatformName | None:
    for pattern in _PATTERNS:
        if match := re.fullmatch(pattern, name, re.IGNORECASE):
            parts = match.groupdict("")
            file = parts["file"] + parts.get("end", "")
            return PlatformName(parts["student"], parts["id"], file, bool(parts.get("late")))
    return None
