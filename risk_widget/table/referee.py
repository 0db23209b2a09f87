"""Who may act in a game, and what each viewer is told of it."""

import time
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from ..engine.errors import IllegalAction
from ..engine.handovers import STAND_IN, YOU, Handover
from .messages import Frame, Hello, Json, Play, Query, Request, Resign, TakeDefaults, Uncover, Undo
from .numbers import Numbers, SeenNumbers, first_number
from .playable import Playable, Presenter

ROUNDS_WITHOUT_PEOPLE = 200  # after which bots that cannot finish are stopped

Game = TypeVar("Game", bound=Playable)


class Viewer:
    """One screen or program. With several seats it is shown the one that was last to move.

    If the game has secrets, it is shown a spectator's view until that seat's player uncovers it.
    """

    def __init__(self, seats: Iterable[int] = ()) -> None:
        self.seats = tuple(seats)
        self.takes_defaults = False
        self.presenters: dict[int | None, Presenter] = {}
        self.shown: int | None = None
        self.frames: list[Frame] = []  # that it has yet to be sent


class Decision(NamedTuple):
    """A move that a bot owes."""

    at: int
    seat: int
    observation: Any


class _Checkpoint(NamedTuple):
    """The game before a run of actions that can be taken back, and those actions."""

    game: Any
    actions: list[Any]


@cache
def _holder_of(action_type: Any) -> Any:
    """msgspec studies a struct's types once, and a bare union's for every move."""
    return msgspec.defstruct("Holder", [("action", action_type)])


class Referee(Generic[Game]):
    """`number` counts changes, so that an action which answers an older position can be refused.

    `people` has the seats that began as people's. `stand_ins` has those that bots play for now.
    """

    def __init__(
        self,
        game: Game,
        people: Iterable[int],
        number: int = 0,
        seconds: float = 0,
        resigned: Iterable[int] = (),
        away: Iterable[int] = (),
        handovers: Iterable[Handover] = (),
    ) -> None:
        self.game, self.handovers = game, list(handovers)
        self.people, self.resigned = set(people), set(resigned)
        self.stand_ins = {*self.resigned, *away}
        self.names = self._present_names()
        self._viewers: list[Viewer] = []
        self._last_round_of_people = game.round
        self._seconds, self._since = seconds, time.monotonic()
        self._checkpoint: _Checkpoint | None = None
        self._take_forced_steps()
        self._all = Numbers(first_number(number, game.has_hidden_moves))
        seats = [None, *range(len(self.names))] if game.has_hidden_moves else []
        self._seen = {seat: SeenNumbers(self.number, seat, self._seen_by(seat)) for seat in seats}

    @property
    def number(self) -> int:
        return self._all.number

    def _seen_by(self, seat: int | None) -> Hashable:
        return self.game.seen_by(seat), self.names

    def numbers_of(self, seats: Sequence[int]) -> Numbers:
        """For a viewer or a bot with these seats. People at one screen see each other move."""
        if not self._seen or len(seats) > 1:
            return self._all
        return self._seen[seats[0] if seats else None]

    @property
    def is_over(self) -> bool:
        return self.game.to_move is None

    @property
    def seconds(self) -> float:
        return self._seconds + (0 if self.is_over else time.monotonic() - self._since)

    def is_person(self, seat: int | None) -> bool:
        return seat in self.people and seat not in self.stand_ins

    @property
    def is_abandoned(self) -> bool:
        """Whether the bots have long played alone: the people are out, or never have a choice."""
        has_lasted = self.game.round > self._last_round_of_people + ROUNDS_WITHOUT_PEOPLE
        return has_lasted and not self.is_over and not self.is_person(self.game.to_move)

    @property
    def bot_to_move(self) -> int | None:
        seat = self.game.to_move
        return None if self.is_person(seat) or self.is_abandoned else seat

    def decision(self) -> Decision | None:
        seat = self.bot_to_move
        if seat is None:
            return None
        return Decision(self.numbers_of([seat]).number, seat, self.game.observe(seat))

    def admit(self, viewer: Viewer) -> None:
        seats = viewer.seats if len(viewer.seats) == 1 else [*viewer.seats, None]
        viewer.presenters = {seat: self.game.presenter() for seat in seats}
        viewer.shown, viewer.frames = seats[-1] if self.game.has_secrets else seats[0], []
        self._viewers.append(viewer)
        self._follow(viewer, viewer.presenters)
        self._apply_standing_orders()

    def dismiss(self, viewer: Viewer) -> None:
        self._viewers.remove(viewer)

    def serve(self, viewer: Viewer, request: Request) -> Any:
        match request:
            case Play(at=at, action=action):
                held = msgspec.convert({"action": action}, _holder_of(self.game.action_type))
                self.play(viewer, at, held.action)
            case Undo(at=at):
                self._undo(self._own_move(viewer, at))
            case Resign():
                self._resign(viewer)
            case Uncover(seat=seat):
                self.uncover(viewer, seat)
            case TakeDefaults(always=always):
                viewer.takes_defaults = always
                self._apply_standing_orders()
            case Query():
                return viewer.presenters[viewer.shown].answer(request)
            case Hello():
                return self.snapshot(viewer)
        return None

    def is_current(self, at: int, viewer: Viewer | None = None) -> bool:
        """Whether no move has been made since a viewer's position, or else the mover's."""
        mover = [] if self.game.to_move is None else [self.game.to_move]
        return self.numbers_of(viewer.seats if viewer else mover).is_current(at)

    def check_number(self, at: int, viewer: Viewer | None = None) -> None:
        if not self.is_current(at, viewer):
            raise IllegalAction("The game had moved on, so that move was not made")

    def is_own_move(self, viewer: Viewer, at: int) -> bool:
        seat = self.game.to_move
        return self.is_current(at, viewer) and seat == viewer.shown and self.is_person(seat)

    def _own_move(self, viewer: Viewer, at: int) -> int:
        seat = self.game.to_move
        if not viewer.seats:
            raise IllegalAction("You are watching this game, and have no seat")
        if viewer.shown is None:
            raise IllegalAction("The screen is covered between turns")
        if viewer.shown in self.resigned:
            raise IllegalAction("You have resigned from this game")
        if self.is_abandoned:
            raise IllegalAction("The bots could not finish this game, so it has been stopped")
        if seat is not None and seat not in viewer.seats:
            raise IllegalAction(f"It is {self.names[seat]}'s move")
        self.check_number(at, viewer)
        return viewer.shown

    def play(self, viewer: Viewer, at: int, action: Any) -> None:
        seat, game, before = self._own_move(viewer, at), self.game, None
        if game.is_reversible(action):
            before = self._checkpoint or _Checkpoint(game.copy(), [])
        self._apply(action)
        if before and before.game.undo_key() == game.undo_key():
            before.actions.append(action)
            self._checkpoint = before
        self._changed(seat)

    def play_bot(self, at: int, action: Any) -> None:
        self.check_number(at)
        self.play_for_mover(action)

    def play_for_mover(self, action: Any) -> None:
        self._apply(action)
        self._changed(None)

    def next_player(self, viewer: Viewer) -> int | None:
        """The seat for which a screen waits to be uncovered."""
        seat = self.game.to_move
        return (
            seat if viewer.shown is None and seat in viewer.seats and self.is_person(seat) else None
        )

    def uncover(self, viewer: Viewer, seat: int) -> None:
        if seat == viewer.shown:
            return
        if seat != self.next_player(viewer):
            raise IllegalAction("It is not that player's move")
        viewer.shown = seat
        self._all.advance(has_moved=False)
        viewer.frames.append(self._frame(viewer, True, True, False))

    def _apply(self, action: Any) -> None:
        seconds = self.seconds
        self.game.apply(action)
        self._take_forced_steps()
        self._seconds, self._since = seconds, time.monotonic()
        self._checkpoint = None

    def _undo(self, seat: int) -> None:
        if not (checkpoint := self._checkpoint):
            raise IllegalAction(
                "There is no placement to take back: only those since your last other move can be"
            )
        checkpoint.actions.pop()
        self.game = checkpoint.game.copy()
        for action in checkpoint.actions:
            self._apply(action)
        self._checkpoint = checkpoint if checkpoint.actions else None
        self._changed(seat)

    def forbid_undo(self) -> None:
        """Of the moves that have been made so far."""
        self._checkpoint = None

    def _forced_step(self) -> Any:
        """The next action, if the person to move has nothing to choose or has left the choice."""
        seat = self.game.to_move
        if seat not in self.people:
            return None
        if (default := self.game.default_action()) is None:
            return None if seat in self.stand_ins else self.game.only_action()
        orders = (each.takes_defaults and seat in each.seats for each in self._viewers)
        return default if seat in self.stand_ins or any(orders) else None

    def _take_forced_steps(self) -> None:
        while (action := self._forced_step()) is not None:
            self.game.apply(action)

    def _apply_standing_orders(self) -> None:
        if (action := self._forced_step()) is not None:
            self.play_for_mover(action)

    def _resign(self, viewer: Viewer) -> None:
        if (waiting := self.next_player(viewer)) is not None:
            self.uncover(viewer, waiting)
        seat = viewer.shown
        if seat is None or self.is_over or seat in self.resigned or not self.game.is_standing(seat):
            raise IllegalAction("You are not playing in this game, so you cannot resign")
        self.resigned.add(seat)
        self.hand_over(seat, to_bot=True)

    def hand_over(self, seat: int, to_bot: bool) -> None:
        """Pass a person's seat to a bot, or back."""
        (self.stand_ins.add if to_bot else self.stand_ins.discard)(seat)
        self.handovers.append(Handover(self.game.steps, seat, to_bot))
        if not self.is_person(self.game.to_move):
            self._checkpoint = None
        is_shared = any(len(viewer.seats) > 1 for viewer in self._viewers)
        if (names := self._present_names()) != self.names or is_shared:
            self.names = names
            self._changed(seat, has_moved=False)
        self._apply_standing_orders()

    def _present_names(self) -> tuple[str, ...]:
        names = enumerate(self.game.names)
        return tuple(STAND_IN if name == YOU and n in self.resigned else name for n, name in names)

    def _changed(self, mover: int | None, has_moved: bool = True) -> None:
        self._all.advance(has_moved)
        if mover is not None:
            self._last_round_of_people = self.game.round
        blind = {
            s for s, seen in self._seen.items() if not seen.follow(self._seen_by(s), has_moved)
        }
        for viewer in self._viewers:
            shown_before = viewer.shown
            self._follow(viewer, viewer.presenters.keys() - blind)
            is_whole, is_own = viewer.shown != shown_before, mover in viewer.seats
            if is_whole or viewer.shown not in blind:
                viewer.frames.append(self._frame(viewer, is_whole, is_own, mover is not None))

    def _follow(self, viewer: Viewer, seats: Iterable[int | None]) -> None:
        for seat in seats:
            viewer.presenters[seat].follow(self.game.observe(seat), self.names)
        if len(viewer.seats) > 1:
            viewer.shown = self._seat_to_show(viewer)

    def _seat_to_show(self, viewer: Viewer) -> int | None:
        game, seat = self.game, self.game.to_move
        left = [each for each in viewer.seats if self.is_person(each) and game.is_standing(each)]
        if not game.has_secrets:
            return seat if seat in left else viewer.shown
        if seat is not None and left == [viewer.shown]:
            return viewer.shown
        return seat if seat == viewer.shown and seat in left else None

    def _frame(self, viewer: Viewer, is_whole: bool, is_own: bool, is_live: bool) -> Frame:
        frame: Frame = {
            "number": self.numbers_of(viewer.seats).number,
            "seconds": self.seconds,
            "me": viewer.shown or 0,
            "watched": viewer.shown is None,
            "resigned": viewer.shown in self.resigned,
            "by_human": is_own,
            "is_live": is_live,
        }
        frame.update(viewer.presenters[viewer.shown].drawn(is_whole))
        return frame

    def update(self, viewer: Viewer) -> Json:
        """The changes since the viewer's last update."""
        frames, viewer.frames = viewer.frames, []
        return self._update(viewer, frames)

    def whole_position(self, viewer: Viewer) -> Json:
        """A snapshot without the board."""
        return self._update(viewer, [self._frame(viewer, True, True, False)])

    def snapshot(self, viewer: Viewer) -> Json:
        return {**self.whole_position(viewer), "board": viewer.presenters[viewer.shown].board()}

    def _update(self, viewer: Viewer, frames: list[Frame]) -> Json:
        seat = viewer.shown
        can_undo = self._checkpoint is not None and seat == self.game.to_move
        prompt = viewer.presenters[seat].prompt(self.is_person(seat), can_undo)
        update = {"type": "update", "frames": frames, "prompt": prompt}
        if len(viewer.seats) > 1:
            update["screen"] = {"players": viewer.seats, "next": self.next_player(viewer)}
        return {**update, "abandoned": self.is_abandoned}
