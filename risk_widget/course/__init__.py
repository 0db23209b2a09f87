"""Checks the answers to the exercises of the probability course."""

from ._checking import Feedback, check

__all__ = ["Feedback", "check"]
