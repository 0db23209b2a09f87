"""Any moment of a game that has been played."""

from collections.abc import Iterator
from itertools import islice

from .events import Event
from .state import GameState

_STEPS_A_CHECKPOINT = 64


class Timeline:
    """Step 0 is the starting position, and step n the position after n actions."""

    def __init__(self, game: GameState) -> None:
        self._game = game.copy()
        self.last_step = len(game.moves)
        self._checkpoints: list[tuple[bytes, int]] = []  # memory, outcomes used

    def walk(self) -> Iterator[tuple[GameState, list[Event]]]:
        """Every step in turn, on one game that changes, with the events that led to it."""
        source = self._game
        game, outcomes = source.restarted(), iter(source.outcomes)
        events: list[Event] = []
        for step in range(self.last_step + 1):
            if step == len(self._checkpoints) * _STEPS_A_CHECKPOINT:
                self._checkpoints.append((bytes(game.memory), len(game.outcomes)))
            yield game, events
            if step < self.last_step:
                events = game.make(source.moves[step], outcomes)

    def at(self, step: int) -> tuple[GameState, list[Event]]:
        """One step. The timeline must have been walked once."""
        source, checkpoint = self._game, max(step - 1, 0) // _STEPS_A_CHECKPOINT
        memory, used = self._checkpoints[checkpoint]
        game, outcomes = source.restarted(memory), islice(source.outcomes, used, None)
        events: list[Event] = []
        for move in source.moves[checkpoint * _STEPS_A_CHECKPOINT : step]:
            events = game.make(move, outcomes)
        return game, events
