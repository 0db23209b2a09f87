"""Reads an answer as a student types it, and says how it stands."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from html import escape
from numbers import Real
from typing import Any

import numpy as np

from ..inputs import folded, named, shown
from .exercises import Answer, Exercise, exercises

_NEARLY = 0.03
_LONGEST_ANSWER = 100
_WORDS = {"yes": "yes", "true": "yes", "y": "yes", "no": "no", "false": "no", "n": "no"}


@dataclass(frozen=True, repr=False)
class Feedback:
    is_right: bool
    text: str

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        color = "#2e9e63" if self.is_right else "#d99a00"
        style = f"border-left:4px solid {color};padding:4px 10px"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(self.text)}</div>'
        )


def _read(answer: Any) -> float | str | None:
    if isinstance(answer, bool | np.bool_):
        return "yes" if answer else "no"
    text = folded(answer).replace(" ", "").removesuffix(".") if isinstance(answer, str) else ""
    if text in _WORDS:
        return _WORDS[text]
    try:
        if isinstance(answer, Real | Decimal):
            return float(answer)
        if len(text) > _LONGEST_ANSWER:
            return None
        number = text.removesuffix("%")
        return float(Fraction(number) if "/" in number else number) / (1 if number == text else 100)
    except (ValueError, ArithmeticError):
        return None


def _matches(given: float | str, answer: Answer, tolerance: float = 0) -> bool:
    if isinstance(given, str) or isinstance(answer, str | int):
        return given == answer
    third_digit = 10.0 ** (math.floor(math.log10(abs(float(answer)))) - 2)
    return math.isclose(given, answer, rel_tol=tolerance, abs_tol=third_digit)  # rounded or cut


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
        if _matches(given, mistake):
            return f"Not yet. {remark} Hint: {exercise.hint}"
    if _matches(given, exercise.answer, _NEARLY):
        return f"Close. If you rounded, give three significant digits. If not: {exercise.hint}"
    if exercise.is_chance and not isinstance(given, str):
        if _matches(given / 100, exercise.answer):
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
    given = _read(answer)
    if given is not None and _matches(given, asked.answer):
        return Feedback(True, "Right.")
    return Feedback(False, _fault(given, answer, asked))
