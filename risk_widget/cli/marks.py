"""The files that `risk-widget mark` writes."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ..course.homework.grade_book import Line
from ..course.homework.marking import FULL
from .spreadsheets import write_tables, write_texts


def _row(line: Line) -> dict[str, object]:
    row: dict[str, object] = {"student": line.name, **(line.student.ids if line.student else {})}
    if line.paper:
        row |= {"typed_id": line.paper.student, "homework": line.paper.sheet}
    if line.marked:
        marks = line.marked.marks
        row |= {"mark": sum(marks.values()), "out_of": FULL * len(marks), **marks}
    return row | {"late": "yes" if line.is_late else "", "notes": ". ".join(line.notes)}


def write_marks(lines: Sequence[Line], path: Path) -> Path:
    """Returns the folder of the feedback, which has none of the notes that name other students."""
    ids = dict.fromkeys(heading for line in lines if line.student for heading in line.student.ids)
    questions = sorted({name for line in lines if line.marked for name in line.marked.marks})
    figures = "typed_id", "homework", "mark", "out_of", *questions
    columns = ["student", *ids, *figures, "late", "notes"]
    write_tables({path: pd.DataFrame(list(map(_row, lines)), columns=columns, dtype=object)})
    feedback: defaultdict[tuple[str, str], str] = defaultdict(str)
    for line in lines:
        if line.marked and line.paper:
            feedback[line.name, line.paper.student] += f"{line.marked.feedback}\n\n"
    folder = path.with_name(f"{path.stem}-feedback")
    write_texts(folder, [(name, text) for (name, _), text in feedback.items()])
    return folder
