"""A paper's marks and feedback."""

from typing import NamedTuple

from ..answers import NEARLY, matches
from ..exercises import Exercise
from .questions import SHEETS, numbers_for, wording_for
from .reading import Paper
from .solutions import SOLUTIONS

FULL, PART = 2, 1  # marks for a question


class Marked(NamedTuple):
    marks: dict[str, int]  # by question, such as "1a"
    feedback: str


def marked(paper: Paper) -> Marked:
    sheet, marks, parts = SHEETS[paper.sheet], {}, []
    for letter in sheet.questions:
        name, whose = f"{paper.sheet}{letter}", (paper.code, paper.student, paper.sheet, letter)
        solution, given = SOLUTIONS[name](**numbers_for(*whose)), paper.answers.get(letter)
        if given is not None:
            marks[name], remark = judged(given, solution)
            remark = f"You answered {given:.6g}. {remark}"
        elif letter in paper.unread:
            marks[name], remark = 0, f"Your answer {paper.unread[letter]}."
        else:
            marks[name], remark = 0, "You gave no answer."
        if marks[name] < FULL:
            remark += f"\nThe answer is {float(solution.answer):.6g}. {solution.hint}"
        parts.append(f"{name}. {wording_for(*whose)}\n{marks[name]} of {FULL}. {remark}")
    total = f"{sum(marks.values())} of {FULL * len(marks)}"
    heading = f"Homework {paper.sheet}: {sheet.title}. Id {paper.student}. Marks: {total}."
    return Marked(marks, "\n\n".join([heading, *parts]))


def judged(given: float, solution: Exercise) -> tuple[int, str]:
    if _is_same(given, solution.answer):
        return FULL, "That is right."
    for mistake, remark in solution.mistakes.items():
        if _is_same(given, mistake):
            return PART, remark
    if solution.is_chance and given > 1 and matches(given / 100, solution.answer):
        return PART, "That is right as a percentage, but a chance is a number from 0 to 1."
    if matches(given, solution.answer, NEARLY):
        return PART, "That is close. If you rounded, keep three significant digits."
    return 0, "That is not right."


def _is_same(given: float, answer: object) -> bool:
    return bool(answer) and matches(given, answer)  # type: ignore[arg-type]
