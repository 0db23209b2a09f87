"""The probability course's exercises, which check themselves, and its homework, which is marked."""

from .checking import Feedback, check
from .homework.sheet import Homework

__all__ = ["Feedback", "Homework", "check"]
