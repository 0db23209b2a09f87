"""Addresses, letters and calendar entries, and their way through an SMTP server."""

import email
import socket
import ssl
from contextlib import ExitStack
from datetime import UTC, datetime
from email import policy
from urllib.parse import quote

import icalendar
import msgspec
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from hypothesis import given
from hypothesis import strategies as st

from risk_widget.online import mail
from risk_widget.online.tickets import Invitee, Ticket

START = datetime(2031, 7, 4, 23, 30, tzinfo=UTC)
LINK = "https://example.org/risk/#invite.key"


def ticket(zone=None):
    return Ticket(None, [], START.timestamp(), zone=zone)


def invitation(entry="bo@example.org", zone=None):
    return mail.letter(ticket(zone), *mail.invitees(entry), "Ann", LINK).message


def received(message):
    return email.message_from_bytes(message.as_bytes(), policy=policy.default)


def calendar_of(message):
    (attachment,) = received(message).iter_attachments()
    calendar = icalendar.Calendar.from_ical(attachment.get_content())
    assert attachment.get_param("method") == calendar["method"]
    return calendar["method"], *calendar.walk("vevent")


@pytest.mark.parametrize(
    ("entry", "name", "address"),
    [
        ("Bo J. Lund <bo@example.org>", "Bo J. Lund", "bo@example.org"),
        ("bo@example.org <bo@example.org>", "bo", "bo@example.org"),
        ("'Bo@example.org' <bo@example.org>", "bo", "bo@example.org"),
        (r'"Bo \"Red, Jr.\" Lund" <bo@example.org>', 'Bo "Red, Jr." Lund', "bo@example.org"),
        ('Bo "Red" J. Lund <bo@example.org>', 'Bo "Red" J. Lund', "bo@example.org"),
        ("Bo [club]<bo@example.org>", "Bo [club]", "bo@example.org"),
        ("=?utf-8?q?=C3=85sa?= <asa@example.org>", "Åsa", "asa@example.org"),
        ("\ufeffÅsa\u00a0Lee\t<asa@example.org>\u200e", "Åsa Lee", "asa@example.org"),
        ("Ann 👩\u200d🚀 <ann@example.org>", "Ann 👩\u200d🚀", "ann@example.org"),
        ("mailto:o'neil+risk@example.org", "o'neil+risk", "o'neil+risk@example.org"),
        ("bo@example.org (Bo)", "bo", "bo@example.org"),
        ("bo@bücher.example", "bo", "bo@xn--bcher-kva.example"),
        ("bo@straße.example", "bo", "bo@xn--strae-oqa.example"),
        ("bo@localhost", "bo", "bo@localhost"),
        ("bo@school.local", "bo", "bo@school.local"),
    ],
)
def test_an_address_is_read_as_people_write_it(entry, name, address):
    first, guest, last = mail.invitees(f'"Lee, Cy" <cy@example.org>, {entry}; di@example.org')
    assert (first.name, guest.name, last.name) == ("Lee, Cy", name, "di")
    (to,) = received(invitation(entry))["To"].addresses
    assert (to.display_name, to.addr_spec) == (name, address)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Lund, Bo <bo@example.org>", "A name with a comma goes in quotes"),
        ("ann@example.org Bo <bo@example.org>", "not an address"),
        ("Ann <ann@example.org> Bo <bo@example.org>", "not an address"),
        ("Bo J. bo@example.org", "not an address"),
        ("bo@-example.org", "hyphen"),
        ("åsa@example.org", "not an address"),
        ("bo@bücher.example, BO@xn--bcher-kva.example", "twice"),
    ],
)
def test_a_bad_address_is_explained(text, problem):
    with pytest.raises(ValueError, match=problem):
        mail.invitees(text)


PIECES = [
    *'"\\<>()[]@.,:; \r\nüb',
    "bo@example.org",
    " <bo@example.org>",
    "=?utf-8?q?",
    "=0A",
    "?=",
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_name_is_refused_or_gives_a_letter_to_its_address_alone(name):
    try:
        *_, guest = mail.invitees(f"{name} <cy@example.org>")
    except ValueError as error:
        assert "not an address" in str(error) or "twice" in str(error)
    else:
        message = received(mail.letter(ticket(), guest, "Ann", LINK).message)
        assert [each.addr_spec for each in message["To"].addresses] == ["cy@example.org"]


def test_names_stay_text_in_headers_and_calendars():
    guest = Invitee("=?utf-8?q?x=0D=0ABcc:_cy@example.org?=", "bo@example.org")
    message = mail.letter(ticket(), guest, "Åsa; Lee: Jr., 2", LINK).message
    assert (received(message)["To"], received(message)["Bcc"]) == ("bo@example.org", None)
    assert calendar_of(message)[1]["organizer"].params == {"CN": "Åsa; Lee: Jr., 2"}
    assert message.as_bytes().isascii()


@pytest.mark.parametrize(
    ("zone", "when"),
    [
        ("Europe/Stockholm", "Saturday 5 July 2031 at 01:30 CEST"),
        ("America/Sao_Paulo", "Friday 4 July 2031 at 20:30 UTC-03:00"),
        ("+05:30", "Saturday 5 July 2031 at 05:00 UTC+05:30"),
    ],
)
def test_the_time_is_written_in_the_hosts_zone(zone, when):
    message = invitation(zone=zone)
    assert message["Subject"] == f"Risk on {when}"
    assert when in message.get_body().get_content()
    assert calendar_of(message)[1]["dtstart"].dt == START


@pytest.mark.parametrize("zone", [None, "", "Mars/Olympus", "Europe", "../x", "+99:00", "\0"])
def test_an_unknown_zone_is_the_kernels(zone):
    assert f"{START.astimezone():%Y at %H:%M}" in invitation(zone=zone)["Subject"]


def test_a_ticket_from_before_zones_gives_a_letter():
    guest = '{"name": "Bo", "address": "bo@old_host.example.org", "key": "k", "outcome": "sent"}'
    stored = (
        f'{{"server": null, "bots": [], "starts_at": 1e9, "invitees": [{guest}], "version": 1}}'
    )
    old = msgspec.json.decode(stored, type=Ticket)
    letter = mail.letter(old, *old.invitees, "Ann", LINK)
    assert (old.zone, letter.sent) == (None, True)
    assert letter.message["To"] == "Bo <bo@old_host.example.org>"


@pytest.mark.parametrize(
    ("sender", "method", "organizer"),
    [
        ("", "PUBLISH", "mailto:host@risk-widget.invalid"),
        ("Ann B. Lee <ann@bücher.example>", "REQUEST", "mailto:ann@xn--bcher-kva.example"),
    ],
)
def test_a_cancellation_withdraws_the_organizers_entry(monkeypatch, sender, method, organizer):
    monkeypatch.setenv(mail.SENDER, sender)
    game, guest = ticket("UTC"), Invitee("Bo", "bo@example.org")
    asked, first = calendar_of(mail.letter(game, guest, "Ann", LINK).message)
    withdrawn, second = calendar_of(message := mail.cancellation(game, guest, "Ann"))
    assert (asked, withdrawn, second["status"]) == (method, "CANCEL", "CANCELLED")
    assert first["organizer"] == second["organizer"] == organizer
    assert ("attendee" in first) == (method == "REQUEST")
    assert first["uid"] == second["uid"]
    assert first["sequence"] < second["sequence"]
    text = message.get_body().get_content()
    assert "Ann has called off the game of Risk on Friday 4 July 2031 at 23:30 UTC" in text


class Inbox(list):
    """Whether each letter came over TLS, and whether after a login."""

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        assert b"X-Unsent" not in envelope.content
        is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.append((is_encrypted, bool(session.authenticated)))
        return "250 OK"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def smtp_server(monkeypatch, tmp_path):
    """Starts a server that knows ann by `password`, and names it in the settings with `login`."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv(mail.SENDER, "ann@example.org")

    def start(tls=None, login="", password="secret", certified="127.0.0.1", **options):
        def check(_server, _session, _envelope, _mechanism, given):
            return AuthResult(success=given == (b"ann", password.encode()), handled=False)

        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(certified).configure_cert(context)
        options |= {"starttls": {"tls_context": context}, "smtps": {"ssl_context": context}}.get(
            tls, {}
        )
        options |= {"authenticator": check, "auth_require_tls": tls == "starttls"}
        server = Controller(Inbox(), "127.0.0.1", free_port(), ready_timeout=60, **options)
        server.start()
        running.callback(server.stop)
        scheme = "smtps" if tls == "smtps" else "smtp"
        monkeypatch.setenv(mail.SMTP, f"{scheme}://{login}127.0.0.1:{server.port}")
        return server.handler

    with ExitStack() as running:
        yield start


@pytest.fixture
def far_away(monkeypatch):
    monkeypatch.setattr(mail.smtp, "_is_loopback", lambda _server: False)


@pytest.mark.parametrize("tls", ["starttls", "smtps"])
@pytest.mark.parametrize("missing", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize(
    ("password", "typed"), [("a/b:c@%", quote("a/b:c@%", safe="")), ("Lösen\uff20ord", None)]
)
def test_a_login_goes_over_tls_in_any_alphabet(smtp_server, tls, missing, password, typed):
    inbox = smtp_server(
        tls, f"ann:{typed or password}@", password, auth_exclude_mechanism=[missing]
    )
    assert mail.post(invitation("bo@bücher.example")) == mail.SENT
    assert inbox == [(True, True)]


def test_a_letter_to_another_computer_goes_over_tls_without_a_login(smtp_server, far_away):
    inbox = smtp_server("starttls")
    assert mail.post(invitation()) == mail.SENT
    assert inbox == [(True, False)]


def test_a_relay_on_this_computer_needs_no_certificate(smtp_server):
    inbox = smtp_server("starttls", certified="other.example.org")
    assert mail.post(invitation()) == mail.SENT
    assert inbox == [(False, False)]


def test_a_password_needs_tls_even_on_this_computer(smtp_server):
    inbox = smtp_server(login="ann:secret@")
    assert "offers no TLS" in mail.post(invitation())
    assert not inbox


@pytest.mark.parametrize(
    ("server", "to", "problem"),
    [
        ({}, "bo", "offers no TLS, and seat links and passwords are not sent in the clear"),
        ({"tls": "starttls", "certified": "other.example.org"}, "bo", "certificate is not trusted"),
        ({"tls": "smtps", "certified": "other.example.org"}, "bo", "certificate is not trusted"),
        ({"tls": "starttls", "login": "ann:wrong@"}, "bo", "refused the user name or the password"),
        ({"tls": "starttls", "login": "ann:wröng@"}, "bo", "refused the user name or the password"),
        ({"tls": "starttls", "auth_required": True}, "bo", "530 5.7.0 Authentication required"),
        ({"tls": "starttls"}, "nobody", "the address nobody@example.org (550 No such user)"),
    ],
)
def test_a_failure_is_told_in_plain_words(smtp_server, far_away, server, to, problem):
    inbox, message = smtp_server(**server), invitation(f"{to}@example.org")
    outcome = mail.post(message)
    assert problem in outcome
    assert not any(raw in outcome for raw in ("b'", "_ssl", "wrong", "wröng"))
    assert (inbox, message["X-Unsent"]) == ([], "1")


def test_a_server_that_is_not_there_is_told_in_plain_words(monkeypatch):
    monkeypatch.setenv(mail.SENDER, "ann@example.org")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(mail.SMTP, f"smtp://127.0.0.1:{closed.getsockname()[1]}")
        assert "could not be reached" in mail.post(invitation())


@pytest.mark.parametrize(
    ("url", "sender", "problem"),
    [
        ("smtp://127.0.0.1:99999", "ann@example.org", "RISK_WIDGET_SMTP must be like"),
        ("smtp://127.0.0.1", "", "RISK_WIDGET_MAIL_FROM must be set"),
        ("", "ann", "RISK_WIDGET_MAIL_FROM: 'ann' is not an address"),
    ],
)
def test_a_mistake_in_the_settings_names_the_setting(monkeypatch, url, sender, problem):
    monkeypatch.setenv(mail.SMTP, url)
    monkeypatch.setenv(mail.SENDER, sender)
    with pytest.raises(ValueError, match=problem):
        mail.sender()
