"""The referee's side of a game with people at it, whether they share a kernel or a broker."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from ..engine import options
from ..engine.actions import Action, Defend, Place
from ..engine.errors import IllegalAction
from ..engine.events import Event
from ..engine.game import Game
from ..engine.handovers import Handover
from ..engine.stalemate import is_stalemate
from ..odds.standard import MOST_DEFENSE_DICE
from .risk.dice import LuckMeter
from .risk.log import Log
from .risk.positions import Json, move_display, position_display

ROUNDS_WITHOUT_HUMAN = 200  # after which bots that cannot finish are stopped
_LOG_LINES_SENT = 300
_STALEMATE = "Stalemate: nobody has an income or an army to spare"
_ANY_SEAT = 0  # the log and the moves on show are the same from every view


class _Checkpoint(NamedTuple):
    """The table before a run of placements, and those placements."""

    game: Game
    log: Log
    placements: list[Place]


class Table:
    """Makes moves, the steps that leave no choice, and take-backs.

    `number` counts changes, so that an action which answers an older position can be refused.
    """

    def __init__(self, game: Game, names: Sequence[str], number: int, seconds: float) -> None:
        self.game, self.names, self.number = game, list(names), number
        self.handovers: list[Handover] = []
        self.is_stalemate = False
        self._last_human_round = game.round
        self._seconds, self._since = seconds, time.monotonic()
        self._checkpoint: _Checkpoint | None = None
        opening = game._restarted(game._opening)
        self._log = Log(self.names, opening.round, opening.turn)
        self._log.add(game.view(_ANY_SEAT).history)
        self._luck = LuckMeter(game.seats)

    def _is_human(self, seat: int) -> bool:
        raise NotImplementedError

    def _defends_most(self, seat: int) -> bool:
        raise NotImplementedError

    def _tell(self, move: Json | None, first_line: int, by_human: bool) -> None:
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        return self.game.winner is not None or self.is_stalemate

    @property
    def seconds(self) -> float:
        return self._seconds + (0 if self.is_over else time.monotonic() - self._since)

    def recorded_game(self) -> Game:
        """A copy that says which moves bots made in people's places."""
        game = self.game.copy()
        game._handovers = tuple(self.handovers)
        return game

    def note_handover(self, seat: int, to_bot: bool) -> None:
        self.handovers.append(Handover(len(self.game._moves), seat, to_bot))

    @property
    def is_abandoned(self) -> bool:
        """Whether the bots have long played alone: the humans are out, or never have a choice."""
        has_lasted = self.game.round > self._last_human_round + ROUNDS_WITHOUT_HUMAN
        return has_lasted and self.bot_to_move is not None

    @property
    def bot_to_move(self) -> int | None:
        seat = self.game.to_move
        return None if self.is_over or self._is_human(seat) else seat

    def check_number(self, number: int) -> None:
        if number != self.number:
            raise IllegalAction("The game had moved on, so that move was not made")

    def play(self, action: Action) -> list[Event]:
        """The action of the human who is to move."""
        if self.is_stalemate:
            raise IllegalAction("The game has ended in a stalemate")
        before = self._checkpoint
        if isinstance(action, Place) and not before:
            before = _Checkpoint(self.game.copy(), self._log.copy(), [])
        turn = self.game.round, self.game.turn
        happened = self._apply(action, by_human=True)
        self._checkpoint = None
        if isinstance(action, Place) and before and self._can_take_back(before, turn):
            before.placements.append(action)
            self._checkpoint = before
        return happened

    def _can_take_back(self, before: _Checkpoint, turn: tuple[int, int]) -> bool:
        """Not once the turn has passed or chance has spoken, as it can in a forced step."""
        same_turn = turn == (self.game.round, self.game.turn)
        return same_turn and len(self.game._outcomes) == len(before.game._outcomes)

    def play_bot(self, action: Action) -> None:
        self._apply(action, by_human=False)
        self._checkpoint = None

    def undo(self) -> None:
        if not self._checkpoint:
            raise IllegalAction(
                "There is no placement to take back: only those since your last other move can be"
            )
        game, log, placements = self._checkpoint
        placements.pop()
        self.game, self._log = game.copy(), log.copy()
        for placement in placements:
            self._narrate([*self._make(placement), *self._take_forced_steps()])
        if not placements:
            self._checkpoint = None
        self._changed(None, len(log.lines) - 1, by_human=True)

    def _make(self, action: Action) -> list[Event]:
        return self.game.play(action)

    def _apply(self, action: Action, by_human: bool) -> list[Event]:
        before, seconds = self.game.view(_ANY_SEAT), self.seconds
        self._make(action)
        self._take_forced_steps()
        self._seconds, self._since = seconds, time.monotonic()
        happened = self.game._told[_ANY_SEAT][before._told_count :]
        self._changed(move_display(before, happened), self._narrate(happened), by_human)
        return happened

    def _narrate(self, happened: list[Event]) -> int:
        """Returns the index of the first line of the log that changed."""
        first = self._log.add(happened)
        if self.is_stalemate:
            self._log.say(None, _STALEMATE)
        return first

    def _forced_step(self) -> Action | None:
        """The next move, when there is nothing to choose."""
        game = self.game
        if game.phase == "defend" and self._defends_most(game.to_move):
            return Defend(MOST_DEFENSE_DICE)
        if self.is_over or self.bot_to_move is not None:
            return None
        view = game.view(game.to_move)
        if view.phase in ("attack", "fortify") and options.destinations(view):
            return None  # spares listing them all
        actions = view.legal_actions()
        return actions[0] if len(actions) == 1 else None

    def _take_forced_steps(self) -> list[Event]:
        happened: list[Event] = []
        while True:
            self.is_stalemate = is_stalemate(self.game)  # in which every step is forced, for ever
            if not (action := self._forced_step()):
                return happened
            happened += self._make(action)

    def _changed(self, move: Json | None, first_line: int, by_human: bool) -> None:
        self.number += 1
        if by_human:
            self._last_human_round = self.game.round
        self._tell(move, first_line, by_human)

    def _position(self) -> Json:
        return position_display(self.game.view(_ANY_SEAT), self.names, self.is_stalemate)

    def _public_frame(self, move: Json | None, first_line: int) -> Json:
        """What every viewer's frame has besides the position, with the log from `first_line` on."""
        first_line = max(first_line, len(self._log.lines) - _LOG_LINES_SENT)
        return {
            "number": self.number,
            "move": move,
            "log": {"first": first_line, "lines": [list(x) for x in self._log.lines[first_line:]]},
            "seconds": self.seconds,
            "luck": self._luck.read(self.game),
        }
