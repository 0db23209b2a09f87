"""A club game's letters: sent through SMTP where it is set up, and otherwise drafts."""

from .addresses import invitees
from .letters import Letter, cancellation, letter
from .smtp import SENDER, SENT, SMTP, post, sender

__all__ = [
    "SENDER",
    "SENT",
    "SMTP",
    "Letter",
    "cancellation",
    "invitees",
    "letter",
    "post",
    "sender",
]
