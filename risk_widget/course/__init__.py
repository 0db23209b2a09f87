"""Checks the answers to the exercises of the probability course."""

from .checking import Feedback, check

__all__ = ["Feedback", "check"]
