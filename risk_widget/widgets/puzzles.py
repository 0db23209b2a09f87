"""Puzzles in a notebook cell."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
import traitlets

from ..bots.puzzles import Puzzle, Verdict, own_puzzles, stored_puzzles
from ..bots.review import review
from ..bots.search import require_numba
from ..engine.actions import Action
from ..engine.game import Game, View
from ..frontend import linked_module
from ..inputs import whole
from ..kernel.connection import Scene
from ..kernel.messages import ToPuzzles
from ..kernel.pages import Pages
from ..kernel.puzzles import progress
from ..kernel.puzzles.session import Session
from ..kernel.shorthand import BLANK_BOARD
from ..scheduling import default_scheduler
from ..table.messages import Json, Request
from .base import BoardWidget
from .replay import played_game

_NONE_FOUND = (
    "A deeper search found no clearly better turn in that game, so here are the usual puzzles."
)


def _itself(puzzle: Puzzle) -> Puzzle:
    return puzzle


class Puzzles(BoardWidget):
    """Positions in which you play one turn, and a search judges it. Battles have no dice.

    With a game or a saved game's file, the puzzles are the mistakes that `seat` made in it, which
    take a few seconds to find. Otherwise it opens at the first built-in one that is not yet solved.
    """

    _esm = linked_module("table.js")
    _requests = ToPuzzles

    speed = traitlets.Unicode("normal", read_only=True).tag(sync=True)
    _preview = traitlets.Dict().tag(sync=True)
    _is_puzzle = traitlets.Bool(True).tag(sync=True)

    def __init__(self, game: Game | str | os.PathLike[str] | None = None, seat: int = 0) -> None:
        require_numba("Judging a puzzle")
        if game is None:
            self._begin(None)
        else:
            game = played_game(game, "Puzzles")
            self._begin(own_puzzles(game, review(game, seat)))

    def _begin(self, own: list[Puzzle] | None) -> None:
        """None asks for the built-in puzzles. An empty list gets them with an explanation."""
        stored, scheduler = [] if own else stored_puzzles(), default_scheduler()
        makers: list[Callable[[], Puzzle]] = [partial(_itself, each) for each in own or ()]
        makers += [each.puzzle for each in stored]
        solved = {index for index, each in enumerate(stored) if progress.is_solved(each)}

        def note_solved(index: int) -> None:
            if stored:
                progress.note_solved(stored[index])

        self._count, self._pages = len(makers), Pages(scheduler, self._tell, self._show_position)
        self._session = Session(makers, solved, note_solved, scheduler, self._pages)
        super().__init__(scheduler, _board=BLANK_BOARD)
        with self._lock:
            self._session.open(self.number)
            if own == []:
                self._session.failures.report(_NONE_FOUND)

    @property
    def count(self) -> int:
        """How many puzzles there are."""
        return self._count

    @property
    def number(self) -> int:
        """That of the puzzle on the table, from 1. Setting it opens that one at its beginning."""
        return self._session.index + 1

    @number.setter
    def number(self, number: int) -> None:
        with self._lock:
            self._session.open(whole(number, "number", 1, self.count))

    @property
    def solution(self) -> tuple[Action, ...]:
        """The moves to `play`. Those that leave no choice are made for you, and are left out."""
        steps = self._session.attempt.puzzle.solved
        return tuple(s.action for s in steps if s.before.view(s.before.turn).legal_actions()[1:])

    def view(self) -> View:
        """What you know of the position now."""
        with self._lock:
            attempt = self._session.attempt
            return attempt.referee.game.observe(attempt.seat).view

    def play(self, action: Action) -> Verdict | None:
        """Make a move, or raise IllegalAction. The turn's last move returns the verdict."""
        with self._lock:
            attempt = self._session.attempt
            if attempt.referee.is_over:
                raise ValueError("The turn is over. Set number to try again, or to go on")
            attempt.referee.play(attempt.viewer, attempt.referee.number, action)
            self._session.tell()
            if attempt.referee.is_over:
                self._scheduler.wait_for(lambda: attempt.verdict or not self._session.is_judging)
            return attempt.verdict

    def _serve(self, request: Request) -> Any:
        return self._session.serve(request)

    def _reply(self, answer: Json) -> None:
        self._pages.answer(answer)

    def _tell(self, message: Json) -> None:
        self.send(msgspec.to_builtins(message))

    def _show_position(self, position: Json) -> None:
        self.set_trait("position", position)
        self._redraw_soon()

    def _may_have_reloaded(self) -> bool:
        return self._pages.greetings > 1

    def _scene(self) -> Scene:
        return Scene(self.view(), self._session.attempt.names)


class _FoundPuzzles(Puzzles):
    def __init__(self, found: list[Puzzle]) -> None:
        self.found = found
        self._begin(found)


class OpenedPuzzles:
    """The widgets that a table has shown, so that each goes on where it was left."""

    def __init__(self) -> None:
        self._built_in: Puzzles | None = None
        self._own: _FoundPuzzles | None = None

    def built_in(self) -> Puzzles:
        self._built_in = self._built_in or Puzzles()
        return self._built_in

    def own(self, found: list[Puzzle]) -> Puzzles:
        """Those of an earlier review make way."""
        if self._own and self._own.found is found:
            return self._own
        if self._own:
            self._own.close()
        self._own = _FoundPuzzles(found)
        return self._own

    def close(self) -> None:
        for widget in filter(None, (self._built_in, self._own)):
            widget.close()
