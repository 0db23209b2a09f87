"""A club game's invitations: sent through SMTP where it is set up, and otherwise drafts."""

import os
import re
import smtplib
import ssl
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email import policy
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

import icalendar

from ...inputs import shown
from ...table.online.roster import one_line
from .tickets import Invitee, Ticket

SMTP, SENDER = "RISK_WIDGET_SMTP", "RISK_WIDGET_MAIL_FROM"
SENT = "sent"
_LENGTH = timedelta(hours=2)
_MOST_CHARACTERS = 2000
_SMTP_URL = re.compile(r"smtps?://([^/?#\[\]]+@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?/?", re.I)
_ENTRY = re.compile(r'(?:"[^"\r\n]*"|[^,;\r\n])+')


@dataclass(frozen=True)
class Letter:
    """One player's invitation. `problem` says why SMTP failed, if it was tried and did."""

    address: str
    sent: bool
    problem: str | None
    link: str = field(repr=False)
    message: EmailMessage = field(repr=False)


def _mailbox(entry: str) -> Address:
    try:
        header = policy.default.header_factory("to", entry)
        (mailbox,) = header.addresses
        if not header.defects and mailbox.domain and mailbox.addr_spec.isascii():
            return Address(one_line(mailbox.display_name), mailbox.username, mailbox.domain)
    except (ValueError, IndexError, AttributeError, HeaderParseError):  # the parser raises them all
        pass
    raise ValueError(
        f"{shown(entry)} is not an address like ann@example.org or Ann <ann@example.org>. "
        "A name with a comma goes in quotes"
    )


def invitees(addresses: str | Iterable[str]) -> list[Invitee]:
    """From a list, or from text with commas, semicolons or line ends between the addresses."""
    parts = [addresses] if isinstance(addresses, str) else addresses
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        raise ValueError(f"addresses must be a list of email addresses, not {shown(addresses)}")
    if len(text := "\n".join(parts)) > _MOST_CHARACTERS:
        raise ValueError(f"The addresses are longer than {_MOST_CHARACTERS:,} characters")
    found: dict[str, Invitee] = {}
    for mailbox in map(_mailbox, filter(None, map(str.strip, _ENTRY.findall(text)))):
        if (address := mailbox.addr_spec).lower() in found:
            raise ValueError(f"{address} is there twice")
        found[address.lower()] = Invitee(mailbox.display_name or mailbox.username, address)
    return list(found.values())


def _calendar(ticket: Ticket, guest: Invitee, link: str, sender: Address | None) -> bytes:
    start = datetime.fromtimestamp(round(ticket.starts_at or 0), UTC)
    event, calendar = icalendar.Event(), icalendar.Calendar()
    for name, value in {
        "uid": f"{ticket.id}@risk-widget",
        "dtstamp": datetime.fromtimestamp(round(ticket.made_at), UTC),
        "dtstart": start,
        "dtend": start + _LENGTH,
        "summary": "Risk",
        "description": f"Your seat: {link}",
        "url": link,
    }.items():
        event.add(name, value)
    if sender:  # which a request must have
        event.add("organizer", f"mailto:{sender.addr_spec}")
        event.add("attendee", f"mailto:{guest.address}")
    calendar.add("prodid", "-//risk-widget//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "REQUEST" if sender else "PUBLISH")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def sender() -> Address | None:
    """Checks the settings too, so that a mistake in them shows before a room is made."""
    entry, setting = (os.environ.get(name, "").strip() for name in (SENDER, SMTP))
    if setting and not (entry and _SMTP_URL.fullmatch(setting)):  # it may have a password
        raise ValueError(
            f"{SMTP} must be like smtp://user:password@host:587, with any of / ? # [ ] in the "
            f"password percent-encoded, and {SENDER} must be set too"
        )
    return _mailbox(entry) if entry else None


def letter(ticket: Ticket, guest: Invitee, host: str, link: str) -> Letter:
    start = datetime.fromtimestamp(ticket.starts_at or 0, UTC).astimezone()
    when, message = f"{start:%A} {start.day} {start:%B %Y at %H:%M %Z}", EmailMessage(policy.SMTP)
    if origin := sender():
        message["From"] = origin
    message["To"] = Address(guest.name, addr_spec=guest.address)
    message["Subject"] = f"Risk on {when}"
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="risk-widget.invalid")
    if guest.outcome != SENT:
        message["X-Unsent"] = "1"  # mail programs open it as a draft
    message.set_content(
        f"Hello {guest.name},\n\n{host} invites you to a game of Risk on {when}.\n\n"
        f"Open this link then, in any browser. It is your own seat, so keep it to yourself:\n\n"
        f"{link}\n"
    )
    message.add_attachment(
        _calendar(ticket, guest, link, origin).decode(),
        subtype="calendar",
        filename="risk.ics",
        params={"method": "REQUEST" if origin else "PUBLISH"},
    )
    problem = None if guest.outcome == SENT else guest.outcome
    return Letter(guest.address, guest.outcome == SENT, problem, link, message)


def post(message: EmailMessage) -> str | None:
    """Returns SENT, why the message was not, or None where SMTP is not set up."""
    if not (setting := os.environ.get(SMTP, "").strip()):
        return None
    del message["X-Unsent"]
    try:
        url, context = urlsplit(setting), ssl.create_default_context()
        host, is_secure = url.hostname or "", url.scheme == "smtps"
        with (
            smtplib.SMTP_SSL(host, url.port or 0, timeout=10, context=context)
            if is_secure
            else smtplib.SMTP(host, url.port or 0, timeout=10)
        ) as server:
            if url.username:
                if not is_secure:  # a password never goes in the clear
                    server.starttls(context=context)
                server.login(unquote(url.username), unquote(url.password or ""))
            server.send_message(message)
    except (OSError, ValueError) as error:
        return f"SMTP failed: {error}"
    return SENT
