"""Hosts and guests who leave, reload and return, and games that are called off."""

import email
import io
import math
from base64 import b64decode
from email import policy

import pytest
from PIL import Image

import risk_widget as rw
from risk_widget.kernel.remote import hosting
from risk_widget.online import mail
from risk_widget.online.access import Access
from risk_widget.online.messages import Unseat
from risk_widget.online.overdue import attend
from risk_widget.online.room import Timeouts

from ..helpers import fingerprint, position
from ..table.helpers import GREEDY, Page
from ..test_keeping_games import TINY
from ..test_package import run
from .rig import HOST_KEY, LOOP, Wire, loaded, until
from .test_club import TWO, WHEN
from .test_rooms import play_until


def answered(page, kind, **fields):
    """Online, the answer comes from another thread."""
    page.table._handle_custom_msg({"type": kind, "id": kind, **fields}, [])
    return until(lambda: next((each for each in page.received if each.get("id") == kind), None))


def test_leaving_gives_back_the_game_that_was_on_the_table(server):
    host = server.table(GREEDY, game=position({"Peru": 1}))
    host.play(rw.Place("Peru"))
    before, page = fingerprint(host.game), Page(host)
    assert page.hello["has_moved"]
    host.invite(**server.hosting)
    assert "error" not in page.ask("Leave")
    assert fingerprint(host.game) == before
    host.play(rw.Place("Peru"))
    with pytest.raises(ValueError, match="not online"):
        host.leave()


def test_a_room_with_joiners_in_its_names_opens_after_a_restart(server):
    names = ("Ann 👩\u200d🚀", "علی\u200cمحمد")
    host = server.table(1)
    server.join(host.invite(names[0], **server.hosting), names[1])
    host.start()
    (invite,) = server.broker._rooms
    room = LOOP.call(lambda: loaded(server.broker.store, invite))
    assert room.referee.game.names == names


def test_a_stalemate_ends_the_game_and_allows_a_rematch(server):
    host, link = server.host(1, rules=rw.Rules.club(), board=TINY)
    guest = server.join(link)
    host.start()

    def to_the_end():
        while not host.game:
            for table in host, guest:
                if (view := table.view()).to_move == view.me and not table.game:
                    attacks = view.attacks() if view.phase == "attack" else []
                    table.play(attacks[0].blitz() if attacks else view.legal_actions()[0])
        return host.game.winner is None

    def rematch():
        for table in host, guest:
            table.rematch()
        until(lambda: not host.game)

    while not to_the_end():
        rematch()
    assert until(lambda: host.position["stalemate"])
    rematch()


def test_a_host_can_return_for_the_rematch(server):
    host, link = server.host(1)
    host.start()
    host.resign()
    host.wait(120)
    assert host.game.winner is not None
    host.close()
    again = server.table()
    assert [each["is_finished"] for each in Page(again).hello["tickets"]] == [True]
    assert again.rejoin() == link
    again.rematch()
    until(lambda: server.room.roster.games == 2)


def test_a_dismissed_way_back_has_no_banner_but_still_works(server):
    server.host()[0].close()
    page = Page(server.table())
    (ticket,) = page.hello["tickets"]
    page.ask("Dismiss", what=ticket["id"])
    later = Page(server.table())
    assert later.hello["tickets"] == [{**ticket, "has_banner": False}]
    assert "error" not in later.ask("Rejoin", ticket=ticket["id"])


def test_guests_can_start_once_the_host_has_long_left_the_lobby(server):
    host, link = server.host()
    guest = Wire(link)
    host.close()
    until(lambda: not guest.update["room"]["seats"][0]["is_present"])
    assert "Only the host" in guest.ask("Start")["error"]
    server.room.timeouts = Timeouts(player=0)
    until(lambda: guest.update["room"]["guests_may_start"])
    assert "error" not in guest.ask("Start")
    assert guest.update["room"]["seats"][0]["is_away"]


def test_a_removed_guest_is_told_so_and_a_reload_does_not_seat_them(server):
    host, link = server.host()
    guest = Wire(link, name="Bo")
    host._connection.ask(Unseat(1))
    for room in guest.update["room"], Wire(link, guest.key).greeting["room"]:
        assert (room["me"], room["is_removed"], room["my_name"]) == (None, True, "Bo")


def test_spectators_have_names_of_their_own(server):
    host, link = server.host()
    host.start()
    first, second = Wire(link), Wire(link)
    assert second.update["room"]["spectators"] == ["Spectator", "Spectator 2"]
    first.ask("Introduce", name="Cy")
    assert "taken" in second.ask("Introduce", name="cy")["error"]
    assert second.update["room"]["spectators"] == ["Cy", "Spectator 2"]


def test_a_defender_who_reloads_keeps_the_choice_of_dice(server):
    host = server.table()
    tables = [host, *(server.join(e.link) for e in host.schedule(WHEN, TWO, **server.hosting))]
    until(host.view)
    server.room.timeouts = Timeouts(defender=600)
    play_until(tables, lambda: host.view().phase == "defend")
    room, seat = server.room, host.view().to_move
    tables[seat].close()
    until(lambda: not room.visitors.is_present(seat))
    room._owed_since -= 10
    LOOP.call(lambda: attend(room))
    assert room.referee.game.state.phase == "defend"
    number = room.referee.number
    room.visitors.seen_at[seat] -= 600
    until(lambda: room.referee.number > number)


def test_the_saved_picture_has_the_chosen_colors(server):
    host, link = server.host(1)
    server.join(link, color="purple")
    host.start()
    until(host.view)
    picture = Image.open(io.BytesIO(b64decode(host._picture()[0]["image/png"]))).convert("RGB")

    def has(color):
        return any(n > 2000 and math.dist(rgb, color) < 12 for n, rgb in picture.getcolors())

    assert has((0xBB, 0x97, 0xCB)) and not has((0xE8, 0x95, 0x7B))


def test_a_guests_request_counts_as_activity_and_a_ping_does_not(server):
    guest, noted = Wire(server.host()[1]), []
    guest.ask("Ping")
    server.broker.on_activity = lambda: noted.append(True)
    guest.ask("Ping")
    guest.ask("Chat", text="Hello")
    assert noted == [True]


def test_jupyters_idle_timeout_hears_of_that_activity(tmp_path):
    code = """
import asyncio
from jupyter_server.serverapp import ServerApp
async def main():
    app = ServerApp.instance(jpserver_extensions={"risk_widget.server.extension": True})
    app.initialize(argv=[], find_extensions=False, new_httpserver=False)
    await app.extension_manager.start_all_extensions()
    (extension,) = app.extension_manager.extension_apps["risk_widget.server.extension"]
    before = app.web_app.last_activity()
    extension._broker.on_activity()
    print(app.web_app.last_activity() > before)
asyncio.run(main())
"""
    assert run(code, JUPYTER_RUNTIME_DIR=str(tmp_path)).strip() == "True"


@pytest.fixture
def posted(monkeypatch):
    messages = []
    monkeypatch.setenv(mail.SMTP, "smtp://127.0.0.1:1")
    monkeypatch.setenv(mail.SENDER, "club@example.org")
    monkeypatch.setattr(mail, "post", lambda message: messages.append(message) or mail.SENT)
    return messages


def test_links_that_work_only_here_are_held_until_they_are_of_use(posted):
    host = rw.RiskTable()
    Page(host, zone="Asia/Tokyo")
    letters = host.schedule(WHEN, TWO)
    assert (posted, letters[0].sent) == ([], False)
    assert "only on this computer" in letters[0].problem
    host.invite(network=True)
    assert [each.sent for each in host.send_letters()] == [True, True]
    assert [each["Subject"].split()[-1] for each in posted] == ["JST", "JST"]
    host.close()


def test_a_hubs_internal_address_is_never_mailed(server, posted, monkeypatch):
    inside = Access(server.url, HOST_KEY, "http://pod-7:8888/user/ann/risk/")
    monkeypatch.setattr(hosting, "broker_access", lambda *_: inside)
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/ann/")
    host = server.table()
    assert "internal address" in host.schedule(WHEN, TWO)[0].problem and not posted
    monkeypatch.setenv("JUPYTERHUB_PUBLIC_URL", "https://hub.example.org/user/ann/")
    letter, _ = host.send_letters()
    assert letter.sent and letter.link.startswith("https://hub.example.org/user/ann/risk/#")


def test_calling_a_game_off_sends_cancellations_and_leaves_no_way_back(server, posted):
    page = Page(server.table())
    page.table.schedule(WHEN, TWO, **server.hosting)
    letters = answered(page, "Cancel")["result"]
    page.ask("Leave")
    assert [each["sent"] for each in letters] == [True, True]
    draft = email.message_from_string(letters[0]["draft"], policy=policy.default)
    assert "METHOD:CANCEL" in next(draft.iter_attachments()).get_content()
    assert (len(posted), page.update["tickets"]) == (4, [])
