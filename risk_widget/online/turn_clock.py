"""Following a room's game from turn to turn, and ending a turn whose time has run out."""

from collections.abc import Callable

from ..engine.actions import MissTurn
from ..engine.public_state import BEFORE_PLAY
from ..table.referee import Referee
from ..table.risk.game import RiskGame
from ..table.risk.overtime import overtime_action
from .roster import Roster
from .timers import Turn


class TurnClock:
    """It keeps the present `Turn` in the roster, where it is stored."""

    def __init__(self, roster: Roster, now: Callable[[], float]) -> None:
        self._roster, self._now = roster, now
        self.to_remind: set[int] = set()  # the seats whose turn has come

    def follow(self, referee: Referee[RiskGame]) -> None:
        """Only a person's turn has a deadline."""
        roster, game, seat = self._roster, referee.game, referee.game.state.turn
        if referee.is_over:
            roster.turn = None
            return
        if not roster.turn or roster.turn.key != game.turn_key:
            roster.turn = Turn(game.turn_key, seat, game.round)
            self.to_remind = {seat} if referee.is_person(seat) else set()
            if roster.settings.timer:  # going back into set-up would start the clock again
                referee.forbid_undo()
        if referee.is_person(seat):
            roster.turn.start_clock(roster.settings.timer, self._now())
            if game.state.phase in BEFORE_PLAY and roster.seats[seat].has_timed_out:
                roster.turn.shorten(self._now())  # or an absentee could stall set-up for weeks
        else:
            roster.turn.deadline = None
        roster.turn.pause(game.default_action() is not None, self._now())

    def note_move(self, seat: int | None) -> None:
        if (turn := self._roster.turn) and turn.seat == seat:
            turn.begin(self._roster.settings.timer, self._now())
            self._roster.seats[turn.seat].has_timed_out = False

    @property
    def has_expired(self) -> bool:
        return self._roster.turn is not None and self._roster.turn.has_expired(self._now())

    def end_turn(self, referee: Referee[RiskGame]) -> None:
        roster, turn, game = self._roster, self._roster.turn, referee.game
        assert turn
        seat = roster.seats[turn.seat]
        seat.has_timed_out = not turn.is_begun
        if roster.is_correspondence and not turn.is_begun and game.state.phase not in BEFORE_PLAY:
            referee.play_for_mover(MissTurn())
        else:
            roster.say(f"{seat.name} ran out of time.", turn.seat)
        while not referee.is_over and game.turn_key == turn.key:
            referee.play_for_mover(overtime_action(game.observe(turn.seat).view))

    @property
    def due_at(self) -> float | None:
        """When a correspondence game has to be attended to, with nobody in the room."""
        if not self._roster.is_correspondence or not self._roster.turn:
            return None
        return self._roster.turn.deadline or 0  # a bot's turn is due at once
