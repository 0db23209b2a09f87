"""Marking a whole class's hand-ins."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...hand_ins.gathering import HandIn
from ...hand_ins.roster import Roster, Student
from ...hand_ins.text import key_of, natural_order
from ...inputs import some
from .marking import Marked, marked
from .questions import SHEETS, sheet_code
from .reading import Paper, read_paper

OTHER_SECRET = "Its code is not from this secret"


@dataclass
class Line:
    """A line of the grade book. One that could not be marked has the reason among its notes."""

    name: str
    student: Student | None
    is_late: bool = False
    paper: Paper | None = None
    marked: Marked | None = None
    notes: list[str] = field(default_factory=list)


def grade_book(hand_ins: Sequence[HandIn], secret: str, roster: Roster | None) -> list[Line]:
    """A line for each sheet of each hand-in, and one for each student who handed in nothing."""
    codes = {sheet: sheet_code(secret, sheet) for sheet in SHEETS}
    lines = [line for hand_in in hand_ins for line in _lines_of(hand_in)]
    known = {(line.student.line, line.paper.sheet) for line in lines if line.student and line.paper}
    for line in lines:
        if paper := line.paper:
            _identify(line, paper, roster, known)
            if paper.code != codes[paper.sheet]:
                line.notes.append(OTHER_SECRET)
            elif not key_of(paper.student):
                line.notes.append("It has no student id, so it had no questions")
            else:
                line.marked = marked(paper)
    _note_shared_ids(lines)
    present = {line.student.line for line in lines if line.student}
    absent = [each for each in roster.students if each.line not in present] if roster else []
    lines += [Line(each.name, each, notes=["Nothing was handed in"]) for each in absent]
    return sorted(
        lines, key=lambda line: (line.student is None, line.student and line.student.line)
    )


def _lines_of(hand_in: HandIn) -> Iterator[Line]:
    notes, papers = list(hand_in.warnings), defaultdict(list)
    notebooks = [path for path in hand_in.files if path.suffix.lower() == ".ipynb"]
    for path in sorted(notebooks, key=lambda path: natural_order(path.stem)):
        try:
            if paper := read_paper(path):
                papers[paper.sheet, key_of(paper.student)].append((paper, path.name))
        except ValueError as error:
            notes.append(f"{path.name}: {error}")
    if not papers and (notebooks or not hand_in.is_loose or hand_in.student):
        unread = [] if len(notes) > len(hand_in.warnings) else ["It has no homework notebook"]
        yield Line(hand_in.name, hand_in.student, hand_in.is_late, notes=[*notes, *unread])
    for (sheet, id), copies in sorted(papers.items()):
        if not id and any(other and number == sheet for number, other in papers):
            continue  # the blank notebook, beside the one that was filled in
        paper, name = max(reversed(copies), key=lambda copy: len(copy[0].answers))
        own = [f"Of {len(copies)} notebooks for this sheet, the fullest is marked: {name}"] * (
            len(copies) > 1
        )
        own += [f"The answer to {letter} {fault}" for letter, fault in sorted(paper.unread.items())]
        yield Line(hand_in.name, hand_in.student, hand_in.is_late, paper, notes=[*notes, *own])


def _identify(line: Line, paper: Paper, roster: Roster | None, known: set[tuple[int, int]]) -> None:
    """A file's name that fits nobody, such as homework-1.ipynb, leaves the id to go by.

    `known` has the roster's line and the sheet of each paper that has been identified.
    """
    if not roster or not key_of(paper.student):
        return
    owners = roster.with_id(paper.student)
    if not line.student and len(owners) == 1 and (owners[0].line, paper.sheet) not in known:
        known.add((owners[0].line, paper.sheet))
        line.student, line.name = owners[0], owners[0].name
        line.notes = [note for note in line.notes if not note.startswith("It fits ")]
    elif line.student and line.student.ids and line.student not in owners:
        whose = f"that of {owners[0].name}" if owners else "not in the roster"
        line.notes.append(f"Its id, {paper.student}, is {whose}")


def _note_shared_ids(lines: list[Line]) -> None:
    """Students with one id have the same numbers, and so can share answers."""
    by_id = defaultdict(list)
    for line in lines:
        if line.paper and key_of(line.paper.student):
            by_id[line.paper.sheet, key_of(line.paper.student)].append(line)
    for same in (each for each in by_id.values() if len(each) > 1):
        for line in same:
            others = some([each.name for each in same if each is not line])
            line.notes.append(f"The same id is in the notebook of {others}")
