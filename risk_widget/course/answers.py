"""Reading an answer as a student types it, and comparing it with another."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from ..drawing.report import Number
from ..inputs import folded

Answer = Number | str

NEARLY = 0.03  # an answer that is off by this share was probably rounded too far
_LONGEST_ANSWER = 100
_WORDS = {"yes": "yes", "true": "yes", "y": "yes", "no": "no", "false": "no", "n": "no"}


def read_answer(answer: Any) -> float | str | None:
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


def matches(given: float | str, answer: Answer, tolerance: float = 0) -> bool:
    if isinstance(given, str) or isinstance(answer, str):
        return given == answer
    if isinstance(answer, int):
        return math.isclose(given, answer)  # as when it was worked out with floats
    third_digit = 10.0 ** (math.floor(math.log10(abs(float(answer)))) - 2)
    return math.isclose(given, answer, rel_tol=tolerance, abs_tol=third_digit)  # rounded or cut
