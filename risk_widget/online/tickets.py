"""What a host needs to return to a room after its kernel has stopped. It is kept privately."""

import time
from pathlib import Path

import msgspec

from .access import new_secret, write_private
from .roster import DAY, IDLE_DAYS, digest

_SUFFIX = ".ticket"
_DAYS_FOR_A_REMATCH = 1


class Invitee(msgspec.Struct):
    name: str
    address: str
    key: str = msgspec.field(default_factory=new_secret)
    outcome: str | None = None  # "sent", or why it could not be
    was_sent: bool = False  # by any attempt


class Ticket(msgspec.Struct):
    server: str | None  # None for the broker on this computer
    bots: list[str]  # as a saved game names them
    starts_at: float | None = None
    invitees: list[Invitee] = []
    invite: str = msgspec.field(default_factory=new_secret)
    key: str = msgspec.field(default_factory=new_secret)
    bot_key: str = msgspec.field(default_factory=new_secret)
    made_at: float = msgspec.field(default_factory=time.time)
    version: int = 1
    zone: str | None = None  # the host's: an IANA name, or an offset such as "+02:00"
    owner: str | None = None  # as in kernel/saves.py
    is_finished: bool = False  # so that only a rematch is left to return for
    is_dismissed: bool = False

    @property
    def id(self) -> str:
        return digest(self.invite)[:12]


class Tickets:
    """One notebook's or, where notebooks have no names, one folder's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, ticket: Ticket) -> Path:
        return self.folder / f"{ticket.id}{_SUFFIX}"

    def keep(self, ticket: Ticket) -> None:
        write_private(self._path(ticket), msgspec.json.encode(ticket))

    def forget(self, ticket: Ticket) -> None:
        self._path(ticket).unlink(missing_ok=True)

    def newest_first(self) -> list[Ticket]:
        """With those of finished games last."""
        found = []
        for path in self.folder.glob(f"*{_SUFFIX}"):
            try:
                ticket, used_at = msgspec.json.decode(path.read_bytes(), type=Ticket), path.stat()
            except (OSError, msgspec.MsgspecError):  # another kernel is writing or forgetting it
                continue
            days = _DAYS_FOR_A_REMATCH if ticket.is_finished else IDLE_DAYS
            if max(used_at.st_mtime, ticket.starts_at or 0) + days * DAY > time.time():
                found.append(ticket)
        return sorted(found, key=lambda ticket: (ticket.is_finished, -ticket.made_at))
