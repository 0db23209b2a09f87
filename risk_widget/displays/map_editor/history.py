"""Undo and redo."""

from collections import deque
from typing import NamedTuple

from .draft import Draft

STEPS_KEPT = 500


class Step(NamedTuple):
    words: str  # such as "add Ash"
    draft: Draft  # on the far side of the step from the present one


class History:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.done: deque[Step] = deque(maxlen=STEPS_KEPT)
        self.undone: deque[Step] = deque()

    def go_to(self, draft: Draft, words: str) -> None:
        self.done.append(Step(words, self.draft))
        self.undone.clear()
        self.draft = draft

    def undo(self) -> str:
        return self._cross(self.done, self.undone, "undo")

    def redo(self) -> str:
        return self._cross(self.undone, self.done, "redo")

    def _cross(self, ahead: deque[Step], behind: deque[Step], verb: str) -> str:
        if not ahead:
            raise ValueError(f"There is nothing to {verb}")
        words, draft = ahead.pop()
        behind.append(Step(words, self.draft))
        self.draft = draft
        return words
