"""`risk-widget serve`: being killed, old and new files, and a proxy with TLS in front."""

import json
import os
import shutil
import socket
import sqlite3
import ssl
import subprocess
from contextlib import ExitStack, closing
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
import trustme

import risk_widget as rw
from risk_widget.server.store import VERSION, Store

from ..helpers import of_type
from .rig import HOST_KEY, Server, Wire, served, until
from .test_rooms import play_until

DATA = Path(__file__).parents[1] / "data"
NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log access.log;
    client_body_temp_path t; proxy_temp_path t;
    fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server { listen 127.0.0.1:PORT ssl;
        ssl_certificate both.pem; ssl_certificate_key both.pem; LOCATION }
}
"""


def test_after_a_kill_the_same_links_have_every_move_and_a_resent_attack_rolls_once(tmp_path):
    host = rw.RiskTable(1)
    with served(tmp_path, "--port=0") as (_, url):
        link = host.invite(server=url, host_key=(tmp_path / "host-key").read_text())
        wire = Wire(link)
        guest = rw.join(f"{link}.{wire.key}")
        host.start()
        play_until([host, guest], lambda: guest.view().to_move == 1)
        guest.play(rw.Place(guest.view().territories()[0]))
        guest.undo()
        play_until([guest], lambda: guest.view().phase == "attack")
        best, rolls = guest.view().attacks()[0], len(of_type(guest.view().history, rw.Rolled))
        action = {"type": "Attack", "source": best.source, "target": best.target}
        attack = {"id": "once", "at": wire.frame["number"], "action": action}
        assert wire.ask("Play", **attack) == wire.ask("Play", **attack)
        host.chat("still here?")
        before = guest.view()
    with served(tmp_path, f"--port={urlsplit(url).port}"):
        again = Wire(link, wire.key)
        assert "error" not in again.ask("Play", **attack)
        assert guest.view() == before
        assert len(of_type(before.history, rw.Rolled)) == rolls + 1
        assert again.greeting["chat"][-1]["text"] == "still here?"
        play_until([host, guest], lambda: host.view().round > before.round)
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("rooms.db*"))
    assert not any(secret.encode() in stored for secret in (wire.key, link.split("#")[1]))
    host.close()
    guest.close()


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_room_of_every_format_opens_whole(tmp_path, serve, version):
    shutil.copy(DATA / f"rooms-{version}.db", tmp_path / "rooms.db")
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as db, db:
        db.execute("UPDATE rooms SET expires = 1e12")
    expected = json.loads((DATA / f"rooms-{version}.json").read_text())
    server, query = serve(now=lambda: 0), "?modes=1" if version > 3 else ""  # before any deadline
    wire = Wire(f"{server.url}#{expected['invite']}", expected["key"], query)
    frame = wire.greeting["frames"][0]
    assert (frame["hand"], frame["position"]["armies"]) == (expected["hand"], expected["armies"])
    assert wire.greeting["chat"][0]["text"] == "Good luck"


def test_a_ticket_of_format_1_leads_back_to_its_room(tmp_path, serve):
    shutil.copy(DATA / "ticket-1.db", tmp_path / "rooms.db")
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as db, db:
        db.execute("UPDATE rooms SET expires = 1e12")
    server, sample = serve(), (DATA / "ticket-1.json").read_text()
    notebook = [sha256(name.encode()).hexdigest()[:12] for name in (str(tmp_path), "game.ipynb")]
    folder = tmp_path / "jupyter/risk_widget/tickets" / "-".join(notebook)
    folder.mkdir(parents=True)
    (folder / "4d8175d7e9b9.ticket").write_text(
        sample.replace("http://127.0.0.1:8765/", server.url)
    )
    host, ticket = server.table(), json.loads(sample)
    assert host.rejoin() == f"{server.url}#{ticket['invite']}"
    ann, _ = host.send_letters()
    assert ann.link.endswith(ticket["invitees"][0]["key"])
    assert Wire(ann.link).greeting["chat"][0]["text"] == "See you then"
    host.start()
    assert host.view().me == 0


def test_a_newer_format_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(ValueError, match="newer release"):
        Store(tmp_path / "rooms.db")


@pytest.mark.parametrize("step", ["write", "commit"])
def test_a_move_that_cannot_be_stored_is_not_told_until_it_is(server, monkeypatch, step):
    host, link = server.host(1)
    host.start()
    host.wait(60)
    store, failures = server.broker.store, [sqlite3.OperationalError("disk is full")]
    spectator, before, work = Wire(link), host.view(), getattr(store, step)

    def fail_once(*arguments):
        if failures:
            raise failures.pop()
        work(*arguments)

    monkeypatch.setattr(store, step, fail_once)
    host.play(rw.Place(before.territories()[0]))
    assert (failures, host.view().reserve) == ([], before.reserve - 1)
    assert "disk is full" in spectator.read("update", "closed")["reason"]


@pytest.fixture
def nginx(tmp_path):
    """Its address, and a function that starts it with a recipe from the docs."""
    if not (program := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    authority, docs = trustme.CA(), (DATA.parents[1] / "docs/hosting.md").read_text()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path("both.pem")
    authority.cert_pem.write_to_path("authority.pem")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def start(recipe, *urls):
        location = docs.split("```nginx")[recipe].split("```")[0]
        for documented, url in enumerate(urls, 8765):
            location = location.replace(f"http://127.0.0.1:{documented}/", url)
        settings = NGINX.replace("PORT", str(port)).replace("LOCATION", location)
        Path("nginx.conf").write_text(settings)
        command = [program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        until(Path("nginx.pid").exists)

    with ExitStack() as stack:
        yield f"https://127.0.0.1:{port}/", start


def test_the_docs_recipe_works_behind_nginx_with_tls(tmp_path, monkeypatch, nginx):
    address, start = nginx
    with served(tmp_path, "--port=0", f"--public-url={address}risk/") as (_, url):
        start(1, url)
        host = rw.RiskTable(1)
        link = host.invite(server=url, host_key=(tmp_path / "host-key").read_text())
        assert link.startswith(f"{address}risk/")
        with pytest.raises(ConnectionError, match="certificate"):
            rw.join(link)
        monkeypatch.setenv("SSL_CERT_FILE", "authority.pem")
        assert b"guest.js" in urlopen(link, context=ssl.create_default_context()).read()
        guest = rw.join(link)
        host.start()
        play_until([host, guest], lambda: guest.view().round > 1)
        host.close()
        guest.close()
    assert link.split("#")[1] not in Path("access.log").read_text()


def test_the_docs_recipe_puts_two_brokers_behind_one_proxy(tmp_path, monkeypatch, nginx):
    (address, start), brokers = nginx, [Server(tmp_path / f"{name}.db") for name in "ab"]
    monkeypatch.setenv("SSL_CERT_FILE", "authority.pem")
    start(2, *(broker.url for broker in brokers))
    for name, broker in zip("ab", brokers, strict=True):
        host = broker.table(1)
        link = host.invite(server=f"{address}risk/{name}/", host_key=HOST_KEY)
        broker.join(link, f"Guest {name}")
        assert link.startswith(f"{address}risk/{name}/#")
        assert broker.room.roster.seats[1].name == f"Guest {name}"
    for broker in brokers:
        broker.close()


def test_two_brokers_never_share_a_database(tmp_path):
    with served(tmp_path, "--port=0"):
        with pytest.raises(ValueError, match="Another server is using"):
            Store(tmp_path / "rooms.db")
        Store.first_free(tmp_path / "rooms.db").close()
    assert (tmp_path / "rooms.2.db").exists()
