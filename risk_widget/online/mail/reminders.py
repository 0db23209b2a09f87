"""The letter that tells a player that it is their turn."""

from datetime import UTC, datetime
from email.message import EmailMessage

from ..roster import Roster
from .addresses import mailbox
from .letters import new_message

STOP = "stop-mail"  # in a link's query. js/guest.js acts on it.
_LONGEST_LINE = 998  # in mail. Under the usual 78, the link in a header would be encoded.


def reminder(roster: Roster, seat: int, page: str) -> EmailMessage:
    """`page` is the address of the guests' page, which the broker knows and no visitor chooses."""
    own, turn = roster.seats[seat], roster.turn
    assert own.subscription
    assert turn
    secrets, others = own.subscription.secrets, [s.name for s in roster.seats if s is not own]
    stop, deadline = f"{page}?{STOP}#{secrets}", ""
    if turn.deadline:
        moment = datetime.fromtimestamp(turn.deadline, UTC)
        deadline = f" It runs out on {moment:%A} {moment.day} {moment:%B at %H:%M} UTC."
    message = new_message(
        mailbox(own.subscription.address), f"Your turn in Risk, round {turn.round}"
    )
    message.policy = message.policy.clone(max_line_length=_LONGEST_LINE)
    message["List-Unsubscribe"], message["Auto-Submitted"] = f"<{stop}>", "auto-generated"
    message.set_content(
        f"Hello {own.name},\n\n"
        f"It is your turn in your game with {', '.join(others)}.{deadline}\n\n"
        f"This link is your own seat, so keep it to yourself:\n\n{page}#{secrets}\n\n"
        f"To stop these emails for this game, open:\n\n{stop}\n"
    )
    return message
