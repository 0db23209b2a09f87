"""A table's way to its referee, which is in this kernel or in a broker."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..bots.base import Bot
from ..engine.actions import Action
from ..engine.board import Board
from ..engine.events import Event
from ..engine.game import Game, View
from ..engine.record import Saved
from ..engine.rules import Rules
from ..online.timers import Timer
from ..table.messages import Json, Request
from .career.games import Finished
from .failures import Failures
from .pages import Pages

NOT_ONLINE = "This table is not online. Begin with invite()"
NOT_FINISHED = "A game can be reviewed once it is over"


class Scene(NamedTuple):
    """What the saved picture shows."""

    view: View
    names: Sequence[str]
    colors: Sequence[str] = ()  # by seat, if they were chosen


class Connection(ABC):
    """`RiskTable` describes the methods that have its names. Updates go to `pages`."""

    def __init__(self, pages: Pages) -> None:
        self._pages, self.failures = pages, Failures(pages.post)
        self.lobby_board: Board | None = None  # the map that this table has put in its lobby
        self.on_finished: Callable[[Finished], None] = lambda _: None  # once for each game

    def _report_finished(self, finished: Finished) -> None:
        try:
            self.on_finished(finished)
        except (OSError, ValueError) as error:
            self.failures.report("The game could not be added to your career.", error)

    def choose_map(self, board: Board) -> Any:
        """For a page, as `serve` is."""
        raise ValueError("Only the host of an online game can change its map")

    def choose_mode(self, rules: Rules, bots: Sequence[Bot], timer: Timer) -> Any:
        """For a page, as `serve` is."""
        raise ValueError("Only the host of an online game can change its rules")

    @abstractmethod
    def open(self) -> None:
        """Take over the table's pages."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def status(self, update: Json) -> Mapping[str, Any]:
        """What the kernel adds to an update."""

    @abstractmethod
    def serve(self, request: Request) -> Any:
        """For a page, which must not be kept waiting: the result, or a Future of it."""

    @abstractmethod
    def ask(self, request: Request) -> Any:
        """For a cell, which waits for the result."""

    @abstractmethod
    def take_defaults(self, always: bool) -> None:
        """Give or withdraw the standing order to defend with the most dice."""

    @abstractmethod
    def scene(self) -> Scene | None: ...

    @abstractmethod
    def game(self) -> Game | None: ...

    @abstractmethod
    def finished_game(self, afresh: bool) -> Finished | None:
        """The one to review, or None while it is being fetched. With none, it raises ValueError.

        Bots may still be playing it on. Unless `afresh`, it stays as it was last given.
        """

    @abstractmethod
    def view(self) -> View | None: ...

    @abstractmethod
    def play(self, action: Action) -> list[Event]: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def wait(self, timeout: float | None, for_turn: bool) -> None: ...

    @abstractmethod
    def save(self, path: str | os.PathLike[str]) -> None: ...

    @abstractmethod
    def load(self, saved: Saved) -> None: ...
