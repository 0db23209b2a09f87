"""How long a turn may take, and where the present one stands. Times are Unix seconds."""

from typing import Literal

import msgspec

from ..inputs import folded, shown

Timer = Literal[60, 90, 120, 180, 300] | Literal["correspondence"] | None
SECONDS = 60, 90, 120, 180, 300
CORRESPONDENCE = "correspondence"
DEFENDER_TIME = 10
_DAY, _ONCE_BEGUN = 24 * 60 * 60, 60 * 60


def checked_timer(timer: object) -> Timer:
    text = folded(timer) if isinstance(timer, str) else timer
    if text in (None, "off"):
        return None
    for choice in *SECONDS, CORRESPONDENCE:
        if text in (choice, str(choice)):
            return choice  # type: ignore[return-value]
    raise ValueError(
        f'timer is {", ".join(map(str, SECONDS))} seconds, "{CORRESPONDENCE}" or None, '
        f"not {shown(timer)}"
    )


class Turn(msgspec.Struct, omit_defaults=True):
    """It is stored with the room, so a deadline outlasts the broker."""

    key: str  # differs from that of the turn before
    seat: int
    round: int
    deadline: float | None = None
    is_begun: bool = False  # whether its player has made a move
    paused_at: float | None = None  # while a defender chooses

    def start_clock(self, timer: Timer, now: float) -> None:
        if timer and self.deadline is None:
            self.deadline = now + (_DAY if timer == "correspondence" else timer)

    def shorten(self, now: float) -> None:
        """To an hour at most, which changes only a turn by correspondence."""
        self.deadline = self.deadline and min(self.deadline, now + _ONCE_BEGUN)

    def begin(self, timer: Timer, now: float) -> None:
        self.shorten(now)
        self.is_begun = bool(timer)

    def pause(self, is_paused: bool, now: float) -> None:
        if is_paused and self.deadline and self.paused_at is None:
            self.paused_at = now
        elif not is_paused and self.paused_at is not None:
            self.deadline = self.deadline and self.deadline + now - self.paused_at
            self.paused_at = None

    def has_expired(self, now: float) -> bool:
        return self.deadline is not None and self.paused_at is None and now >= self.deadline
