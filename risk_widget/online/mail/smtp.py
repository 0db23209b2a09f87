"""Sending a letter through the user's mail server, and saying why that failed."""

import copy
import ipaddress
import os
import re
import smtplib
import ssl
from base64 import b64encode
from email.headerregistry import Address
from email.message import EmailMessage
from urllib.parse import unquote

from ...inputs import one_line
from .addresses import mailbox

SMTP, SENDER = "RISK_WIDGET_SMTP", "RISK_WIDGET_MAIL_FROM"
SENT = "sent"
DRAFT = "X-Unsent"  # mail programs open a message with this header as a draft
_SECONDS = 10
_GO_ON, _LOGGED_IN = 334, 235
_URL = re.compile(
    r"smtp(?P<tls>s)?://((?P<user>[^/?#\[\]:]+)(:(?P<password>[^/?#\[\]]*))?@)?"
    r"(?P<host>[\w.-]+|\[[\w:]+\])(:(?P<port>\d{1,5}))?/?",
    re.I,
)


def _setting() -> re.Match[str] | None:
    if not (setting := os.environ.get(SMTP, "").strip()):
        return None
    url = _URL.fullmatch(setting)
    if url and int(url["port"] or 0) < 2**16 and os.environ.get(SENDER, "").strip():
        return url
    raise ValueError(  # without the setting, which may have a password
        f"{SMTP} must be like smtp://user:password@host:587, with any of / ? # [ ] % in the "
        f"password percent-encoded, and {SENDER} must be set too"
    )


def is_set_up() -> bool:
    return bool(os.environ.get(SMTP, "").strip())


def sender() -> Address | None:
    """Checks the settings too, so that a mistake in them shows before a room is made."""
    _setting()
    entry = os.environ.get(SENDER, "").strip()
    try:
        return mailbox(entry) if entry else None
    except ValueError as error:
        raise ValueError(f"{SENDER}: {error}") from None


def _is_loopback(server: smtplib.SMTP) -> bool:
    return (
        server.sock is not None and ipaddress.ip_address(server.sock.getpeername()[0]).is_loopback
    )


def _start_tls(server: smtplib.SMTP, context: ssl.SSLContext) -> None:
    server.ehlo_or_helo_if_needed()
    if not server.has_extn("starttls"):
        raise smtplib.SMTPNotSupportedError(
            "the server offers no TLS, and seat links and passwords are not sent in the clear. "
            f"Try port 587, or smtps:// with port 465, in {SMTP}"
        )
    server.starttls(context=context)


def _log_in(server: smtplib.SMTP, user: str, password: str) -> None:
    server.ehlo_or_helo_if_needed()
    if not server.has_extn("auth"):
        raise smtplib.SMTPNotSupportedError(f"the server takes no login, and {SMTP} has one")
    if (user + password).isascii():
        server.login(user, password)
        return
    # smtplib encodes a login as ASCII, where RFC 4616 has UTF-8.
    has_plain = "PLAIN" in server.esmtp_features["auth"].upper().split()
    code, reply = server.docmd("AUTH", "PLAIN" if has_plain else "LOGIN")
    for answer in [f"\0{user}\0{password}"] if has_plain else [user, password]:
        if code == _GO_ON:
            code, reply = server.docmd(b64encode(answer.encode()).decode())
    if code != _LOGGED_IN:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _send(message: EmailMessage, url: re.Match[str]) -> None:
    host, port = url["host"].strip("[]"), int(url["port"] or 0)
    context = ssl.create_default_context()
    with (
        smtplib.SMTP_SSL(host, port, timeout=_SECONDS, context=context)
        if url["tls"]
        else smtplib.SMTP(host, port, timeout=_SECONDS)
    ) as server:
        # A relay on this computer seldom has a certificate that can be verified.
        if not url["tls"] and (url["user"] or not _is_loopback(server)):
            _start_tls(server, context)
        if url["user"]:
            _log_in(server, unquote(url["user"]), unquote(url["password"] or ""))
        server.send_message(message)


def _refusal(what: str, code: int, reply: bytes | str) -> str:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return f"the server refused {what} ({code} {one_line(text)})"


def _reason(error: OSError | ValueError) -> str:
    match error:
        case smtplib.SMTPRecipientsRefused():
            address, answer = next(iter(error.recipients.items()))
            return _refusal(f"the address {address}", *answer)
        case smtplib.SMTPResponseException():
            refused = {
                smtplib.SMTPAuthenticationError: "the user name or the password",
                smtplib.SMTPSenderRefused: f"the sender in {SENDER}",
                smtplib.SMTPDataError: "the letter",
            }.get(type(error), "the connection")
            return _refusal(refused, error.smtp_code, error.smtp_error)
        case smtplib.SMTPServerDisconnected() | TimeoutError():
            return "the server did not answer. Port 465 takes smtps://, and port 587 smtp://"
        case ssl.SSLCertVerificationError():
            return f"the server's certificate is not trusted ({error.verify_message})"
        case ssl.SSLError():
            return "TLS could not be set up. Port 465 takes smtps://, and port 587 smtp://"
        case OSError(strerror=str(cause)):
            return f"the server in {SMTP} could not be reached ({cause})"
    return str(error)


def post(message: EmailMessage) -> str | None:
    """Returns SENT, why the message was not, or None where SMTP is not set up."""
    message = copy.copy(message)  # the caller's stays a draft
    del message[DRAFT]
    try:
        if not (url := _setting()):
            return None
        _send(message, url)
    except (OSError, ValueError) as error:
        return f"SMTP failed: {_reason(error)}"
    return SENT
