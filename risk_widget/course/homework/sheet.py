"""The student's side of a homework. It asks and it records, and it never says what is right."""

import math
from numbers import Integral

from ...hand_ins.text import key_of
from ...inputs import instance, named, one_line, shown, whole
from ..answers import read_answer
from ..checking import Feedback
from .questions import SHEETS, wording_for

# Marking finds these in a notebook's saved outputs.
HEADING = "Homework {sheet} for the student with the id {student}"
RECORD = "Your answer to {question} is {answer}"
NO_NUMBER = "cannot be the answer"

_NO_ID = 'Put your student id between the quotes of student="" above, and run every cell again.'


class Homework:
    """One sheet, with the numbers of one student. `code` comes with the notebook."""

    def __init__(self, sheet: int, student: str | int, code: str) -> None:
        self._sheet = whole(sheet, "sheet", 1, len(SHEETS))
        typed = str(student) if isinstance(student, Integral) else student
        self._student = one_line(instance(typed, str, "student must be your id, in quotes"))
        self._code = instance(code, str, "code must be the text that came with the notebook")

    def _letter(self, question: object) -> str:
        return named(question, SHEETS[self._sheet].questions, "question")

    def question(self, question: str) -> Feedback:
        """The question, such as "a", with this student's numbers."""
        letter = self._letter(question)
        if not key_of(self._student):
            return Feedback(False, _NO_ID)
        wording = wording_for(self._code, self._student, self._sheet, letter)
        return _Note(False, f"{self._sheet}{letter}. {wording}")

    def answer(self, question: str, answer: object = ..., *more: object) -> Feedback:
        """Shows the answer as it will be marked, once the notebook is saved."""
        name = f"{self._sheet}{self._letter(question)}"
        if more:
            return Feedback(False, "Write the number without a comma, as in 0.25 or 12000.")
        if answer is ... or answer is None:
            return Feedback(False, "Put your answer in place of the three dots, and run the cell.")
        if not isinstance(given := read_answer(answer), float) or not math.isfinite(given):
            wanted = 'Give a number, such as 0.25 or 1 / 4, or a percentage such as "25%".'
            return Feedback(False, f"{shown(answer)} {NO_NUMBER}. {wanted}")
        return _Note(False, RECORD.format(question=name, answer=f"{given:.10g}"))

    def __repr__(self) -> str:
        has_id = key_of(self._student)
        return HEADING.format(sheet=self._sheet, student=self._student) if has_id else _NO_ID


class _Note(Feedback):
    """In a color that means neither right nor wrong."""

    _color = "#3f83d9"
