"""A host in JupyterLab and guests in plain pages, on a server with a base URL."""

import json
import os
import re
import signal
from contextlib import closing
from functools import partial
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from risk_widget.online import updates
from risk_widget.server import pages

from ..online.rig import LOOP, Server, until
from .players import PHONE, button, introduce, marker, menu, step

CELL = (
    "import risk_widget as rw\ntable = rw.RiskTable(bots=3, level='easy', speed='instant')\ntable"
)
HOSTILE = "<img src=x id=hit>"


def play_to_round(tables, number):
    def has_come():
        for table in tables:
            step(table)
        return (
            int(re.search(r"Round (\d+)", tables[-1].locator(".rw-corner").inner_text())[1])
            >= number
        )

    until(has_come, 150)


def test_the_host_picks_a_map_in_the_lobby_and_a_guest_fetches_it_once(notebook, guest):
    nb = notebook(CELL)
    host, link = nb.table(), nb.python("print(table.invite())")
    ann, fetched = guest(link, **PHONE), []
    expect(ann.get_by_role("group", name="Chosen map")).to_contain_text("World")
    expect(button(ann, "Change map")).to_be_hidden()
    ann.page.on("request", lambda request: "/files/" in request.url and fetched.append(request.url))
    button(host, "Change map").click()
    host.get_by_role("radio", name="Australasia").click()
    button(host, "Use this map").dblclick()
    expect(ann.get_by_role("group", name="Chosen map")).to_contain_text("18 territories")
    button(host, "Start game").click()
    play_to_round([host, ann], 2)
    expect(marker(ann, "Tasmania")).to_be_attached()
    assert len(fetched) == 1


def test_from_invite_to_play_with_reloads_and_a_killed_kernel(notebook, guest, lab):
    nb = notebook(CELL)
    host = nb.table()
    button(host, "Invite players").click()
    expect(host).to_contain_text("The link works only on this computer.")
    link = host.get_by_label("Invite link").input_value()
    ann = guest(link)
    introduce(ann, HOSTILE, "purple")
    expect(host.get_by_label("Seats")).to_contain_text(f"{HOSTILE}Here")
    bob = guest(link, **PHONE)
    introduce(bob, "Bob", "purple")
    expect(bob.get_by_role("alert").first).to_contain_text("has taken purple")
    button(bob, "white").click()
    nb.saved()
    nb.page.reload()
    expect(host.get_by_label("Invite link")).to_have_value(link)
    ann.get_by_label("Message").fill(f"{HOSTILE} hello")
    ann.get_by_label("Message").press("Enter")
    expect(host.get_by_label("Chat", exact=True)).to_contain_text(f"{HOSTILE} hello")
    button(host, "Start game").click()
    for table in host, ann, bob:
        expect(table.get_by_label("Scoreboard")).to_contain_text("Boar")
    play_to_round([host, ann, bob], 2)
    bob.page.reload()
    expect(bob.get_by_label("Players")).to_contain_text("Bob (you)")
    assert bob.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    spectator = guest(link, color_scheme="dark")
    expect(spectator).to_have_css("background-color", "rgb(26, 31, 37)")
    spectator.get_by_label("Name to watch under").fill("Cy")
    spectator.page.keyboard.press("Enter")
    expect(bob.get_by_label("Players")).to_contain_text("1 spectator: Cy")

    nb.python("table.resign()")  # or its own seat would keep the others waiting
    saved = nb.saved()
    os.kill(int(nb.python("import os; print(os.getpid())")), signal.SIGKILL)
    expect(host).to_contain_text("The game goes on without this table")
    play_to_round([ann, bob], 4)
    assert not any(table.locator("#hit").count() for table in (host, ann, bob))
    secret, log = link.split("#")[1], (lab.folder.parent / "server.log").read_text()
    assert secret not in saved + log
    with pytest.raises(HTTPError, match="403"):
        urlopen(link.replace("risk/#", "api/contents?token="))
    assert "token" not in json.dumps([link, ann.page.content()])


def test_a_club_game_is_scheduled_and_its_dice_come_from_the_cup(notebook, guest):
    nb = notebook(CELL)
    host = nb.table()
    menu(host, "Schedule a club game")
    host.get_by_label("Email addresses").fill("ann@example.org\nbob@example.org")
    button(host, "Schedule").click()
    with nb.page.expect_download() as draft:
        button(host, "Save draft for ann@example.org").click()
    assert "X-Unsent" in draft.value.path().read_text()
    letters = "table._connection.letters()"
    links = nb.python(f"print(*[each.link for each in {letters}])").split()
    tables = [host, *map(guest, links)]
    button(tables[1], "red").click()
    button(tables[2], "green").click()

    def asked(what):
        return next((t for t in tables if t.get_attribute("data-asks") == what), None)

    step(attacker := until(lambda: asked("reinforce")))
    seat = tables.index(attacker)
    target = nb.python(
        f"v = table.view(); print(next(t for s in v.territories({seat}) if v.armies[s] > 1"
        " for t in v.enemy_neighbors(s) if v.armies[t] > 1))"
    )
    marker(attacker, target).click()
    attacker.locator("[data-cup]").click()
    defender = until(lambda: asked("defend"))
    expect(attacker.locator(".rw-title")).to_have_text(re.compile(rf"→ {target} \d"))
    expect(marker(attacker, target)).to_have_accessible_name(re.compile("chosen as target"))
    defender.get_by_role("radiogroup", name="Dice to defend with").get_by_label("1").check()
    defender.locator("[data-cup]").click()
    expect(attacker.locator(".rw-dice")).to_have_attribute(
        "aria-label", re.compile(r"against \d\.")
    )
    expect(marker(attacker, target)).to_have_accessible_name(re.compile("chosen as target"))

    waiting = next(table for table in tables[1:] if table is not attacker)
    menu(waiting, "Resign")
    button(waiting, "Resign").click()
    expect(waiting.get_by_role("dialog", name="Defeat")).to_contain_text("You resigned")
    waiting.page.reload()
    expect(waiting.locator(".rw-say")).to_contain_text("You are out of this game")
    expect(waiting.get_by_role("dialog")).to_have_count(0)


def test_a_guests_page_reloads_itself_when_the_broker_is_upgraded(guest, tmp_path, monkeypatch):
    def restart():
        for socket in list(server.broker.sockets):
            LOOP.call(partial(socket.hang_up, "The server is stopping", for_good=False))

    with closing(Server(tmp_path / "rooms.db")) as server:
        table = guest(server.host(1)[1])
        introduce(table, "Ann", "purple")
        until(lambda: server.room.roster.seats[1].color == "purple")
        for module in pages, updates:
            monkeypatch.setattr(module, "build", lambda: "newer")
        restart()
        expect(table.page.locator("meta[name=build]")).to_have_attribute("content", "newer")
        expect(table.get_by_label("Your name")).to_have_value("Ann")
        table.page.close()
