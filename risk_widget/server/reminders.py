"""Sending the emails that players have asked for, away from the event loop."""

import asyncio
from collections import Counter
from collections.abc import Callable
from email.message import EmailMessage

from ..online import mail
from ..online.roster import Subscription
from .stand_ins import LOG

_AT_ONCE = 4  # connections to the mail server
# Nobody confirms an address, so a player must not be able to flood a stranger's.
MOST_AN_HOUR, MOST_AN_HOUR_A_ROOM = 20, 60
_MOST_WAITING = 1000


class Reminders:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._hour = now, 0.0
        self._sent = Counter[str]()  # in that hour, by address and by room
        self._sending: set[asyncio.Task[None]] = set()
        self._connections = asyncio.Semaphore(_AT_ONCE)

    def _may_send(self, address: str, room: str) -> bool:
        if (hour := self._now() // 3600) != self._hour:
            self._hour, self._sent = hour, Counter()
        is_allowed = self._sent[address] < MOST_AN_HOUR and self._sent[room] < MOST_AN_HOUR_A_ROOM
        if is_allowed:
            self._sent.update([address, room])
        return is_allowed and len(self._sending) < _MOST_WAITING

    def send(
        self, message: EmailMessage, to: Subscription, room: str, on_change: Callable[[], None]
    ) -> None:
        """A failure is shown to the player. It is not tried again, or a turn could get two."""
        if not self._may_send(to.address.lower(), room):
            return

        async def post() -> None:
            async with self._connections:
                outcome = await asyncio.to_thread(mail.post, message)
            if has_failed := outcome != mail.SENT:
                LOG.warning("A reminder was not sent. %s", outcome or "SMTP is not set up")
            if has_failed != to.has_failed:
                to.has_failed = has_failed
                on_change()

        task = asyncio.create_task(post())
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)
