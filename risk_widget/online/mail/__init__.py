"""A club game's letters, which are drafts where SMTP is not set up, and reminders of a turn."""

from .addresses import invitees, mailbox
from .letters import Letter, cancellation, letter
from .reminders import reminder
from .smtp import SENDER, SENT, SMTP, is_set_up, post, sender

__all__ = [
    "SENDER",
    "SENT",
    "SMTP",
    "Letter",
    "cancellation",
    "invitees",
    "is_set_up",
    "letter",
    "mailbox",
    "post",
    "reminder",
    "sender",
]
