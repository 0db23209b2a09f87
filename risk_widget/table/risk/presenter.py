"""All that one viewer is sent of a game of Risk, made from that viewer's own views."""

from collections.abc import Sequence
from typing import Any

from ...engine.game import View
from ...engine.view import observation_of
from ..messages import Query
from ..playable import Presenter
from .hints import chances_for, hint_for
from .log import Log
from .luck import LuckMeter
from .messages import AskChances, BoardDisplay, Drawn, Odds, Prompt
from .positions import board_display, move_display, position_display
from .prompts import asked_odds, prompt_for

_STALEMATE = "Stalemate: nobody has an income or an army to spare"


class RiskPresenter(Presenter):
    def __init__(self, names: Sequence[str], round: int, turn: int) -> None:
        """The round and the turn are those with which the game's history begins."""
        self._log, self._luck = Log(names, round, turn), LuckMeter(len(names))
        self._before: View | None = None
        self._events_read, self._is_stalemate = 0, False

    def follow(self, observation: tuple[View, bool], names: Sequence[str]) -> None:
        (view, is_stalemate), log = observation, self._log
        seen = observation_of(view)
        happened = seen.events(self._events_read)
        if seen.length < self._events_read:
            self._first_line = log.take_back(seen.events)
        else:
            self._first_line = log.add(happened)
            self._luck.add(happened, view)
        if names != log.names:
            log.rename(names)
        if is_stalemate and not self._is_stalemate:
            log.say(None, _STALEMATE)
        self._move = move_display(self._before, happened) if self._before else None
        self._view = self._before = view
        self._events_read, self._is_stalemate = seen.length, is_stalemate

    def drawn(self, is_whole: bool) -> Drawn:
        return {
            "position": position_display(self._view, self._log.names, self._is_stalemate),
            "move": None if is_whole else self._move,
            "log": self._log.part(0 if is_whole else self._first_line),
            "hand": self._view.hand,
            "luck": self._luck.readings,
        }

    def prompt(self, is_playing: bool, can_undo: bool) -> Prompt:
        if not is_playing or self._is_stalemate:
            return {"asks": None, "sets": [], "can_undo": False}
        return prompt_for(self._view, can_undo)

    def board(self) -> BoardDisplay:
        return board_display(self._view.board)

    def answer(self, query: Query) -> Any:
        if isinstance(query, Odds):
            return asked_odds(self._view, query)
        if isinstance(query, AskChances):
            return chances_for(self._view)
        return hint_for(self._view, self._log.names)
