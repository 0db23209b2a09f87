"""All that one viewer is sent of a game of Risk, made from that viewer's own views."""

from collections.abc import Sequence
from typing import Any

from ...engine.events import Drew, Eliminated, Event
from ...engine.observation import SPECTATOR, Observation
from ...engine.telling import without_cards
from ...engine.view import observation_of
from ..messages import Query
from ..playable import Presenter
from .goals import goal_display, revealed_missions
from .hints import chances_for, hint_for
from .messages import AskChances, BoardDisplay, Drawn, Odds, Prompt
from .positions import board_display
from .prompts import asked_odds, prompt_for
from .story import Story, continued
from .views import Observed


def _without_cards(events: list[Event]) -> list[Event]:
    return [without_cards(e) if type(e) in (Drew, Eliminated) else e for e in events]


class RiskPresenter(Presenter):
    def __init__(self, beginning: Story) -> None:
        self._story = self._beginning = beginning

    def follow(self, observation: Observed, names: Sequence[str]) -> None:
        self._view, is_stalemate = observation
        seen, story, has_fog = observation_of(self._view), self._story, self._view.rules.fog
        if has_fog and self._view.phase == "over":  # which reveals what the log had left out
            story = self._beginning
        first = story.log.told if seen.length >= story.log.told else story.log.settled_events
        public = Observation(
            seen.setting, seen.public, b"", seen.seat if has_fog else SPECTATOR, (), [], 0
        )
        happened = _without_cards(seen.events(first))
        self._story = continued(public, first, happened, names, is_stalemate, story)

    def drawn(self, is_whole: bool) -> Drawn:
        story, view = self._story, self._view
        assert story.position
        drawn: Drawn = {
            "position": story.position,
            "move": None if is_whole else story.move,
            "log": story.log.part(0 if is_whole else story.first_line),
            "hand": view.hand,
            "luck": story.luck.readings,
        }
        if goal := goal_display(view, story.log.names):
            drawn["goal"] = goal
        if missions := revealed_missions(view, story.log.names):
            drawn["missions"] = missions
        if view.rules.teams:
            hands = [(seat, view.hands[seat]) for seat in view.allies if seat in view.standing]
            drawn["allies"] = [{"seat": s, "cards": hand} for s, hand in hands if hand is not None]
        return drawn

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
