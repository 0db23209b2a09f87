"""The battle board of the combined-arms expansion."""

from .widget import BattleBoard

__all__ = ["BattleBoard"]
