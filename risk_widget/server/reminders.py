"""Sending the emails that players have asked for, away from the event loop."""

import asyncio
from collections.abc import Callable
from email.message import EmailMessage

from ..online import mail
from ..online.roster import Subscription
from .stand_ins import LOG

_AT_ONCE = 4  # connections to the mail server


class Reminders:
    def __init__(self) -> None:
        self._sending: set[asyncio.Task[None]] = set()
        self._connections = asyncio.Semaphore(_AT_ONCE)

    def send(self, message: EmailMessage, to: Subscription, on_change: Callable[[], None]) -> None:
        """A failure is shown to the player. It is not tried again, or a turn could get two."""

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
