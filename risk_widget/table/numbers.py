"""The numbers of positions, by which an action that comes too late is refused."""

from collections.abc import Hashable

_SPACING = 16  # more than a game has seats, so that no seat's numbers are another's
_ROUNDED_TO = 100_000


class Numbers:
    """It counts changes. `moved_at` is the number that the last move led to."""

    def __init__(self, number: int, step: int = 1) -> None:
        self.number = self.moved_at = number
        self._step = step

    def advance(self, has_moved: bool) -> None:
        self.number += self._step
        if has_moved:
            self.moved_at = self.number

    def is_current(self, at: int) -> bool:
        return self.moved_at <= at <= self.number and not (self.number - at) % self._step


class SeenNumbers(Numbers):
    """One seat's, in a game with hidden moves. Counting those would give them away."""

    def __init__(self, start: int, seat: int | None, seen: Hashable) -> None:
        super().__init__(start * _SPACING + (0 if seat is None else seat + 1), _SPACING)
        self._seen = seen

    def follow(self, seen: Hashable, has_moved: bool) -> bool:
        """Returns whether the seat can tell that anything has changed."""
        is_news, self._seen = seen != self._seen, seen
        if is_news:
            self.advance(has_moved)
        return is_news


def first_number(all_changes: int, has_hidden_moves: bool) -> int:
    """Where a referee's count goes on, as after a restart. Rounding hides how many there were."""
    return -(-all_changes // _ROUNDED_TO) * _ROUNDED_TO if has_hidden_moves else all_changes
