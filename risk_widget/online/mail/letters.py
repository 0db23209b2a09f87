"""The invitation and the cancellation, each with its calendar entry."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import icalendar

from ..tickets import Invitee, Ticket
from .addresses import recipient
from .smtp import DRAFT, SENT, sender

_LENGTH = timedelta(hours=2)
_NOWHERE = "risk-widget.invalid"
_POLICY = policy.SMTP.clone(cte_type="7bit")  # which every server takes


@dataclass(frozen=True)
class Letter:
    """One player's invitation. `problem` says why SMTP failed, if it was tried and did."""

    address: str
    sent: bool
    problem: str | None
    link: str = field(repr=False)
    message: EmailMessage = field(repr=False)


def _zone(name: str) -> tzinfo | None:
    """None stands for the kernel's zone."""
    with suppress(ValueError, OSError, ZoneInfoNotFoundError):
        return datetime.strptime(name, "%z").tzinfo if name[:1] in "+-" else ZoneInfo(name)
    return None


def _when(ticket: Ticket) -> str:
    start = datetime.fromtimestamp(ticket.starts_at or 0, UTC).astimezone(_zone(ticket.zone or ""))
    if f"{start:%Z}".startswith(("+", "-")):  # a zone without letters is called "-03"
        start = start.astimezone(timezone(start.utcoffset() or timedelta()))
    return f"{start:%A} {start.day} {start:%B %Y at %H:%M %Z}"


def _calendar(ticket: Ticket, guest: Invitee, host: str, method: str, **details: object) -> str:
    start = datetime.fromtimestamp(round(ticket.starts_at or 0), UTC)
    event, calendar, origin = icalendar.Event(), icalendar.Calendar(), sender()
    for name, value in {
        "uid": f"{ticket.id}@risk-widget",
        "dtstamp": datetime.now(UTC),  # so that a letter sent again replaces the first
        "dtstart": start,
        "dtend": start + _LENGTH,
        "summary": "Risk",
        **details,
    }.items():
        event.add(name, value)
    # RFC 5546 requires an organizer with every method, and forbids attendees with PUBLISH.
    organizer = origin.addr_spec if origin else f"host@{_NOWHERE}"
    event.add("organizer", f"mailto:{organizer}", parameters={"cn": host})
    if method != "PUBLISH":
        event.add("attendee", f"mailto:{recipient(guest).addr_spec}")
    calendar.add("prodid", "-//risk-widget//EN")
    calendar.add("version", "2.0")
    calendar.add("method", method)
    calendar.add_component(event)
    return bytes(calendar.to_ical()).decode()


def new_message(to: Address, subject: str) -> EmailMessage:
    message = EmailMessage(_POLICY)
    if origin := sender():
        message["From"] = origin
    message["To"], message["Subject"] = to, subject
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=_NOWHERE)
    return message


def _draft(guest: Invitee, subject: str, text: str, method: str, calendar: str) -> EmailMessage:
    message = new_message(recipient(guest), subject)
    message[DRAFT] = "1"
    message.set_content(f"Hello {guest.name},\n\n{text}\n")
    message.add_attachment(
        calendar, subtype="calendar", filename="risk.ics", params={"method": method}
    )
    return message


def letter(ticket: Ticket, guest: Invitee, host: str, link: str) -> Letter:
    when, method = _when(ticket), "REQUEST" if sender() else "PUBLISH"
    text = (
        f"{host} invites you to a game of Risk on {when}.\n\n"
        f"Open this link then, in any browser. It is your own seat, so keep it to yourself:\n\n"
        f"{link}"
    )
    calendar = _calendar(
        ticket, guest, host, method, sequence=0, description=f"Your seat: {link}", url=link
    )
    message = _draft(guest, f"Risk on {when}", text, method, calendar)
    if is_sent := guest.outcome == SENT:
        del message[DRAFT]
    return Letter(guest.address, is_sent, None if is_sent else guest.outcome, link, message)


def cancellation(ticket: Ticket, guest: Invitee, host: str) -> EmailMessage:
    """Its calendar entry withdraws the invitation's."""
    when = _when(ticket)
    text = f"{host} has called off the game of Risk on {when}."
    calendar = _calendar(ticket, guest, host, "CANCEL", sequence=1, status="CANCELLED")
    return _draft(guest, f"Called off: Risk on {when}", text, "CANCEL", calendar)
