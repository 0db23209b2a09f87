"""Scheduled games: their mail, their start, and their dice."""

import email
import socket
from datetime import UTC, datetime, timedelta
from email import policy

import icalendar
import pytest
from aiosmtpd.controller import Controller

import risk_widget as rw
from risk_widget.online import mail
from risk_widget.online.overdue import attend
from risk_widget.online.room import Timeouts

from ..helpers import of_type
from ..table.helpers import Page
from .rig import LOOP, Wire, until
from .test_rooms import play_until

WHEN = (datetime.now(UTC) + timedelta(days=3)).replace(microsecond=0)
TWO = ['"Lee, Åsa" <asa@example.org>', "bo@example.org"]


@pytest.fixture
def inbox(monkeypatch):
    class Inbox(list):
        async def handle_DATA(self, _server, _session, envelope):
            if "full@example.org" in envelope.rcpt_tos:
                return "552 Mailbox full"
            self.append(envelope)
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    controller = Controller(received := Inbox(), "127.0.0.1", port, ready_timeout=60)
    controller.start()
    monkeypatch.setenv(mail.SMTP, f"smtp://127.0.0.1:{port}")
    monkeypatch.setenv(mail.SENDER, "Club <club@example.org>")
    yield received
    controller.stop()


def test_each_player_is_mailed_their_own_seat_and_a_calendar_invitation(server, inbox):
    addresses = [*TWO, "full@example.org"]
    letters = server.table().schedule(WHEN, addresses, "Zed\r\nBcc: x@y.org", **server.hosting)
    assert [each.sent for each in letters] == [True, True, False]
    assert "Mailbox full" in letters[2].problem
    assert [each.rcpt_tos for each in inbox] == [["asa@example.org"], ["bo@example.org"]]
    for seat, envelope in enumerate(inbox, 1):
        message = email.message_from_bytes(envelope.content, policy=policy.default)
        assert (message["Bcc"], message["X-Unsent"]) == (None, None)
        link = message.get_body().get_content().split()[-1]
        (event,) = icalendar.Calendar.from_ical(
            next(message.iter_attachments()).get_content()
        ).events
        assert (event.start, event["url"]) == (WHEN, link)
        assert Wire(link).greeting["room"]["me"] == seat
        assert link.split(".")[-1] not in repr(letters)
    assert server.room.roster.seats[1].name == "Lee, Åsa"


def test_without_smtp_there_are_drafts_and_the_game_starts_when_all_have_come(server):
    host = server.table()
    first, second = host.schedule(WHEN, "\r\n".join(TWO) + ";\r\n", **server.hosting)
    assert (first.sent, first.problem, first.message["X-Unsent"]) == (False, None, "1")
    asa, bo = server.join(first.link), Wire(second.link)
    assert Wire(host.invite()).greeting["room"]["me"] is None
    assert asa.view() is None
    bo.ask("Introduce", color="white")
    assert until(asa.view).rules == rw.Rules.club()


def test_a_defender_chooses_dice_or_in_time_rolls_the_most(server):
    host = server.table()
    tables = [host, *(server.join(e.link) for e in host.schedule(WHEN, TWO, **server.hosting))]
    until(host.view)

    def last_defense():
        return len(of_type(host.view().history, rw.Rolled)[-1].defense)

    play_until(tables, lambda: host.view().phase == "defend")
    tables[host.view().to_move].play(rw.Defend(1))
    assert last_defense() == 1
    play_until(tables, lambda: host.view().phase == "defend")
    told = len(host.view().history)
    server.room.timeouts = Timeouts(defender=0)
    until(lambda: len(host.view().history) > told)
    assert len(host.view().history[told].defense) == 2


def test_the_host_can_start_early_and_a_bot_keeps_a_latecomers_seat(server):
    host = server.table()
    late, _ = host.schedule(WHEN, TWO, **server.hosting)
    host.start()
    host.wait(60)
    assert host.view().to_move == 0
    assert server.join(late.link).view().me == 1
    assert [seat.is_away for seat in server.room.roster.seats] == [False, False, True]


@pytest.mark.parametrize(
    ("when", "addresses", "problem"),
    [
        ("tonight", TWO, "when is a datetime"),
        (WHEN.date(), TWO, "needs a time of day"),
        ("2001-01-01 10:00", TWO, "between now and a year"),
        (WHEN, TWO[:1], "2 to 7 addresses"),
        (WHEN, [*TWO, "BO@example.org "], "twice"),
        (WHEN, [*TWO, "ann"], "'ann' is not an address"),
        (WHEN, [*TWO, "a@b.org c@d.org"], "not an address"),
        (WHEN, [*TWO, "a@b.org\r\nBcc: c@d.org"], "not an address"),
        (WHEN, None, "list of email addresses"),
    ],
)
def test_a_bad_schedule_is_explained_and_makes_no_room(server, when, addresses, problem):
    with pytest.raises(ValueError, match=problem):
        server.table().schedule(when, addresses, **server.hosting)
    assert not server.broker._rooms


def test_a_host_whose_pages_have_closed_has_not_arrived(server):
    host = server.table()
    page = Page(host)
    with pytest.warns(UserWarning, match="only on this computer"):
        letters = host.schedule(WHEN, TWO, **server.hosting)
    host._handle_custom_msg({"type": "Goodbye", "id": "bye", "view": str(id(page))}, [])
    until(lambda: not server.room.visitors.is_present(0))
    guest, _ = (server.join(each.link) for each in letters)
    assert not LOOP.call(lambda: attend(server.room))
    host._handle_custom_msg({"type": "Hello", "id": "back", "view": "new"}, [])
    assert until(guest.view).me == 1


def test_a_mistake_in_the_smtp_setting_does_not_show_the_password(server, monkeypatch):
    monkeypatch.setenv(mail.SMTP, "smtp://me:hunter/2@127.0.0.1:25")
    monkeypatch.setenv(mail.SENDER, "me@example.org")
    with pytest.raises(ValueError, match="percent-encoded") as caught:
        server.table().schedule(WHEN, TWO, **server.hosting)
    assert "hunter" not in str(caught.value)
