"""Any moment of a game that has been played."""

from collections.abc import Iterator
from itertools import islice

from .events import Event
from .game import Game

_STEPS_A_CHECKPOINT = 64


class Timeline:
    """Step 0 is the starting position, and step n the position after n actions."""

    def __init__(self, game: Game) -> None:
        self._game = game.copy()
        self.last_step = len(game._moves)
        self._checkpoints: list[tuple[bytes, int]] = []  # memory, outcomes used

    def walk(self) -> Iterator[tuple[Game, list[Event]]]:
        """Every step in turn, on one game that changes, with the events that led to it."""
        source = self._game
        game, outcomes = source._restarted(source._opening), iter(source._outcomes)
        events: list[Event] = []
        for step in range(self.last_step + 1):
            if step == len(self._checkpoints) * _STEPS_A_CHECKPOINT:
                self._checkpoints.append((bytes(game._memory), len(game._outcomes)))
            yield game, events
            if step < self.last_step:
                events = game._make(source._moves[step], outcomes)

    def at(self, step: int) -> tuple[Game, list[Event]]:
        """One step. The timeline must have been walked once."""
        source, checkpoint = self._game, max(step - 1, 0) // _STEPS_A_CHECKPOINT
        memory, used = self._checkpoints[checkpoint]
        game, outcomes = source._restarted(memory), islice(source._outcomes, used, None)
        events: list[Event] = []
        for move in source._moves[checkpoint * _STEPS_A_CHECKPOINT : step]:
            events = game._make(move, outcomes)
        return game, events
