"""Says how an answer to a practice exercise stands."""

from dataclasses import dataclass
from html import escape
from typing import ClassVar

from ..inputs import named, shown
from .answers import NEARLY, matches, read_answer
from .exercises import Exercise, exercises


@dataclass(frozen=True, repr=False)
class Feedback:
    is_right: bool
    text: str
    _color: ClassVar[str] = "#d99a00"

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        color = "#2e9e63" if self.is_right else self._color
        style = f"border-left:4px solid {color};padding:4px 10px"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(self.text)}</div>'
        )


def _wanted(exercise: Exercise) -> str:
    if isinstance(exercise.answer, str):
        return '"yes" or "no", in quotes'
    if exercise.is_chance:
        return 'a number from 0 to 1, such as 0.25, or a percentage in quotes, such as "25%"'
    return "a whole number" if isinstance(exercise.answer, int) else "a number"


def _fault(given: float | str | None, typed: object, exercise: Exercise) -> str:
    if given is None or isinstance(given, str) != isinstance(exercise.answer, str):
        return f"{shown(typed)} cannot be the answer. Give {_wanted(exercise)}."
    for mistake, remark in exercise.mistakes.items():
        if matches(given, mistake):
            return f"Not yet. {remark} Hint: {exercise.hint}"
    if matches(given, exercise.answer, NEARLY):
        return f"Close. If you rounded, give three significant digits. If not: {exercise.hint}"
    if exercise.is_chance and not isinstance(given, str):
        if matches(given / 100, exercise.answer):
            return f"That looks like a percentage. Give {_wanted(exercise)}."
        if given > 1:
            return f"Not yet. The answer is {_wanted(exercise)}. Hint: {exercise.hint}"
    return f"Not yet. Hint: {exercise.hint}"


def check(exercise: str, answer: object = ...) -> Feedback:
    """Whether `answer` is right for an exercise such as "1a", with a hint if it is not.

    A number needs three significant digits. "5/12" and "41.7%", in quotes, are read as numbers.
    """
    asked = exercises()[named(exercise, exercises(), "exercise")]
    if answer is ... or answer is None:
        task = "Put your answer in place of the three dots, and run the cell again."
        return Feedback(False, f"{task} Give {_wanted(asked)}.")
    given = read_answer(answer)
    if given is not None and matches(given, asked.answer):
        return Feedback(True, "Right.")
    return Feedback(False, _fault(given, answer, asked))
