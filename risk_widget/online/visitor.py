"""The people and programs that are connected to a room."""

import time

from ..engine.rules import MAX_SEATS
from ..table.referee import Viewer
from . import messages
from .roster import digest


class Visitor(Viewer):
    """One socket's place in a room, and what it has been told so far."""

    def __init__(self, join: messages.Join, seat: int | None, name: str, plays_bots: bool) -> None:
        super().__init__(() if seat is None else [seat])
        self.key, self.client, self.seat, self.name = digest(join.key), join.id, seat, name
        self.wants_views, self.is_program = join.wants_views, join.is_program
        self.plays_bots, self.secrets = plays_bots, f"{join.invite}.{join.key}"
        self.room_told: object = None
        self.knows_modes = False
        self.fetches_files = False  # a client of release 3f841b9 needs the drawing in each snapshot
        self.is_idle = False  # a kernel whose pages have all closed
        self.needs_snapshot, self.chat_told = True, 0
        self.events_told: dict[int, int] = {}  # by seat

    def takes_over_from(self, earlier: "Visitor") -> bool:
        """When a cell is run again, the bots of its first run must stop."""
        has_own_moves = self.wants_views and not self.plays_bots
        is_rival = earlier.plays_bots if self.plays_bots else earlier.is_program and has_own_moves
        return self.key == earlier.key and is_rival


class Visitors(set[Visitor]):
    """All who are connected to one room."""

    def __init__(self) -> None:
        self.seen_at = [time.monotonic()] * MAX_SEATS  # when each seat last had a visitor

    def note_seen(self, visitor: Visitor) -> None:
        if visitor.seat is not None and not visitor.is_idle:
            self.seen_at[visitor.seat] = time.monotonic()

    def gone_for(self, seat: int) -> float:
        return 0 if self.is_present(seat) else time.monotonic() - self.seen_at[seat]

    def is_present(self, seat: int) -> bool:
        return any(visitor.seat == seat and not visitor.is_idle for visitor in self)

    def is_program(self, seat: int) -> bool:
        return any(visitor.seat == seat and visitor.is_program for visitor in self)

    @property
    def spectators(self) -> dict[str, str]:
        """Their names, by key."""
        return {each.key: each.name for each in self if each.seat is None}
