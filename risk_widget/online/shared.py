"""A table at which several people sit."""

from typing import NamedTuple

import msgspec

from ..engine.actions import Action
from ..engine.events import Event
from ..engine.game import Game
from ..table.referee import Table
from ..table.risk.positions import Json
from ..table.risk.prompts import prompt_for
from .roster import HOST, Roster


class Change(NamedTuple):
    public: Json
    mover: int | None  # None for a bot's move


class SharedTable(Table):
    """Keeps each change's public part until the room has told its visitors."""

    def __init__(self, game: Game, roster: Roster, number: int = 0, seconds: float = 0) -> None:
        super().__init__(game, [seat.name for seat in roster.seats], number, seconds)
        self._seats, self._mover = roster.seats, game.to_move
        self.handovers = roster.handovers  # which is stored
        self.changes: list[Change] = []
        self._narrate(self._take_forced_steps())

    def _is_human(self, seat: int) -> bool:
        sitter = self._seats[seat]
        return sitter.key is not None and not sitter.is_away and not sitter.has_resigned

    def _defends_most(self, seat: int) -> bool:
        return not self._is_human(seat)

    def _make(self, action: Action) -> list[Event]:
        self.game._reseed(None)  # so that past rolls and stored state predict nothing
        return self.game.play(action)

    def play(self, action: Action) -> list[Event]:
        self._mover = self.game.to_move
        return super().play(action)

    def seat_changed(self, seat: int) -> None:
        """It has passed between a person and a bot."""
        self.note_handover(seat, to_bot=not self._is_human(seat))
        if not self._is_human(self.game.to_move):
            self._checkpoint = None
        if action := self._forced_step():
            self.play_bot(action)

    def _tell(self, move: Json | None, first_line: int, by_human: bool) -> None:
        self.changes.append(Change(self._seen(move, first_line), self._mover if by_human else None))

    def _seen(self, move: Json | None, first_line: int) -> Json:
        encoded = msgspec.Raw(msgspec.json.encode(self._position()))  # once for all the viewers
        return {**self._public_frame(move, first_line), "position": encoded}

    def frame(self, seat: int | None, change: Change | None = None) -> Json:
        """A change, or else the whole present position, for a seat or a spectator."""
        public, mover = change or (self._seen(None, 0), None)
        return {
            **public,
            "me": HOST if seat is None else seat,
            "by_human": change is None or (mover is not None and mover == seat),
            "is_live": mover is not None,
            "hand": () if seat is None else self.game.view(seat).hand,
            "resigned": seat is not None and self._seats[seat].has_resigned,
            "watched": seat is None,
        }

    def prompt(self, seat: int | None) -> Json:
        if seat is None or not self._is_human(seat) or self.is_stalemate:
            return {"asks": None, "sets": [], "can_undo": False}
        can_undo = self._checkpoint is not None and seat == self.game.to_move
        return prompt_for(self.game.view(seat), can_undo)
