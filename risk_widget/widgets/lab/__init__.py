"""The dice lab."""

from .widget import DiceLab

__all__ = ["DiceLab"]
