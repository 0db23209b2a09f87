"""All that one viewer is sent of a game of Risk, made from that viewer's own views."""

from collections.abc import Sequence
from typing import Any

from ...engine.events import Drew, Eliminated, Event
from ...engine.observation import SPECTATOR, Observation
from ...engine.translate import as_told_to
from ...engine.view import observation_of
from ..messages import Query
from ..playable import Presenter
from .hints import chances_for, hint_for
from .messages import AskChances, BoardDisplay, Drawn, Odds, Prompt
from .positions import board_display
from .prompts import asked_odds, prompt_for
from .story import Story, continued
from .views import Observed


def _without_cards(events: list[Event]) -> list[Event]:
    return [as_told_to(SPECTATOR, e) if type(e) in (Drew, Eliminated) else e for e in events]


class RiskPresenter(Presenter):
    def __init__(self, story: Story) -> None:
        self._story = story

    def follow(self, observation: Observed, names: Sequence[str]) -> None:
        self._view, is_stalemate = observation
        seen, log = observation_of(self._view), self._story.log
        first = log.told if seen.length >= log.told else log.settled_events
        public = Observation(seen.board, seen.rules, seen.public, SPECTATOR, (), [], 0)
        happened = _without_cards(seen.events(first))
        self._story = continued(public, first, happened, names, is_stalemate, self._story)

    def drawn(self, is_whole: bool) -> Drawn:
        story = self._story
        assert story.position
        return {
            "position": story.position,
            "move": None if is_whole else story.move,
            "log": story.log.part(0 if is_whole else story.first_line),
            "hand": self._view.hand,
            "luck": story.luck.readings,
        }

    def prompt(self, is_playing: bool, can_undo: bool) -> Prompt:
        if not is_playing or self._story.is_stalemate:
            return {"asks": None, "sets": [], "can_undo": False}
        return prompt_for(self._view, can_undo)

    def board(self) -> BoardDisplay:
        return board_display(self._view.board)

    def answer(self, query: Query) -> Any:
        if isinstance(query, Odds):
            return asked_odds(self._view, query)
        if isinstance(query, AskChances):
            return chances_for(self._view)
        return hint_for(self._view, self._story.log.names)
