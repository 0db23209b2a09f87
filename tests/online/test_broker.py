"""What keeps a broker going: its limit on rooms, its workers, and loading a little at a time."""

import asyncio
import json
import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
import websocket

import risk_widget as rw
from risk_widget.bots import Greedy
from risk_widget.frontend import build
from risk_widget.online.access import new_secret
from risk_widget.online.messages import Chat, Join
from risk_widget.online.room import Timeouts
from risk_widget.server import broker, log_flusher, sockets, stand_ins, store

from .rig import LOOP, Wire, served, until
from .test_club import TWO, WHEN
from .test_rooms import play_until


def test_a_finished_game_leaves_its_place_to_a_new_room(server, monkeypatch):
    monkeypatch.setattr(store, "MOST_ROOMS", 1)
    host, link = server.host(1)
    host.start()
    with pytest.raises(ValueError, match="limit of 1 rooms"):
        server.host()
    host.resign()
    host.wait(120)
    server.host()
    assert Wire(link).greeting["frames"][0]["position"]["winner"] == host.game.winner


def test_the_bots_move_on_after_their_worker_is_killed(server):
    host, _ = server.host([Greedy()] * 3)
    host.start()
    host.resign()
    until(lambda: server.room.referee.game.round > 1)
    for worker in stand_ins._workers.values():
        for process in list(worker._processes.values()):
            psutil.Process(process.pid).kill()
    host.wait(120)
    assert host.game.winner is not None


def test_workers_yield_to_the_broker_and_end_with_it(tmp_path):
    host = rw.RiskTable(1, "easy")
    with served(tmp_path, "--port=0") as (process, url):
        host.invite(server=url, host_key=(tmp_path / "host-key").read_text())
        host.start()
        host.resign()
        host.wait(120)
        children = psutil.Process(process.pid).children()
        (worker,) = [each for each in children if each.nice() > psutil.Process().nice()]
    host.close()
    until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


def test_a_room_plays_on_while_another_is_being_loaded(server, monkeypatch):
    stored, link = server.host(1)
    stored.start()
    stored.close()
    until(lambda: not server.room.visitors)
    LOOP.call(server.broker.sweep)
    playing, _ = server.host(1)
    playing.start()
    playing.wait(60)
    before, replay, moved = playing.view(), store.replay, []

    def endless_until_a_move(*arguments):
        moved.append(False)
        while not moved[-1]:
            yield
        yield from replay(*arguments)

    monkeypatch.setattr(store, "replay", endless_until_a_move)
    with ThreadPoolExecutor() as threads:
        joining = threads.submit(Wire, link)
        until(lambda: moved)
        playing.play(rw.Place(before.territories()[0]))
        moved.append(True)
        assert joining.result().greeting["room"]["started"]


def test_a_move_is_on_disk_before_anyone_is_told(server, tmp_path):
    host, _ = server.host(1)
    host.start()
    host.wait(60)
    (found,), stored_when_told = server.broker._rooms.values(), []
    (socket,) = found.sockets.values()
    send = socket.send

    def checked_send(*messages):
        for message in messages:
            if not (isinstance(message, dict) and message.get("frames")):
                continue
            for name in "rooms.db", "rooms.db-wal":  # as a crash would leave them
                (tmp_path / f"copy-{name}").write_bytes((tmp_path / name).read_bytes())
            with closing(sqlite3.connect(tmp_path / "copy-rooms.db")) as db:
                (last,) = db.execute("SELECT max(number) FROM changes").fetchone()
            stored_when_told.append(last == message["frames"][-1]["number"])
        send(*messages)

    socket.send = checked_send
    host.play(rw.Place(host.view().territories()[0]))
    assert stored_when_told == [True]


def test_a_thread_flushes_the_log_after_a_change_and_only_then(server, tmp_path, monkeypatch):
    flushed, fsync = [], os.fsync

    def noted_fsync(file):
        if os.path.samestat(os.fstat(file), (tmp_path / "rooms.db-wal").stat()):
            flushed.append(threading.current_thread())
        fsync(file)

    def flush():
        LOOP.call(server.broker.store.flush_soon)
        until(server.broker.store._flusher._flushing.done)
        return len(flushed)

    guest = Wire(server.host(1)[1])
    monkeypatch.setattr(os, "fsync", noted_fsync)
    guest.ask("Chat", text="Hello")
    assert until(lambda: flushed)[0] is not LOOP.call(threading.current_thread)
    flush()  # one may have been under way as the last change came
    assert flush() == flush()


def test_a_flush_that_fails_is_logged_once_and_tried_again(tmp_path, monkeypatch, caplog):
    outcomes = [OSError("Input/output error")] * 2 + [None]

    def failing_fsync(_file):
        if error := outcomes.pop(0):
            raise error

    (tmp_path / "rooms.db-wal").touch()
    monkeypatch.setattr(log_flusher, "os", SimpleNamespace(fsync=failing_fsync))
    with closing(log_flusher.LogFlusher(tmp_path / "rooms.db")) as flusher:
        for _ in range(4):
            flusher.follow(1)
            flusher._flushing.result()
    assert not outcomes
    assert caplog.messages == ["rooms.db-wal could not be flushed to the disk: Input/output error"]


def test_a_snapshot_names_the_build_of_the_guests_page(server):
    assert Wire(server.host()[1]).greeting["build"] == build()


def test_the_broker_defends_for_those_who_always_want_the_most_dice(server):
    host = server.table(always_defend_most=True)
    guests = [server.join(each.link) for each in host.schedule(WHEN, TWO, **server.hosting)]
    until(host.view)
    server.room.timeouts, asked = Timeouts(defender=600), set()

    def has_been_attacked():
        view = host.view()
        asked.update([view.to_move] if view.phase == "defend" else [])
        return any(isinstance(each, rw.Conquered) and each.loser == 0 for each in view.history)

    play_until([host, *guests], lambda: has_been_attacked() and asked)
    assert 0 not in asked


def test_the_bots_move_on_after_a_worker_could_not_be_started(server, monkeypatch):
    submit, failures = stand_ins.WorkerScheduler._submit, [OSError("Too many open files")]

    def fail_once(scheduler, work):
        if failures:
            raise failures.pop()
        return submit(scheduler, work)

    monkeypatch.setattr(stand_ins.WorkerScheduler, "_submit", fail_once)
    host, _ = server.host(1)
    host.start()
    host.resign()
    until(lambda: server.room.referee.game.round > 1)
    assert not failures


def test_a_socket_that_closed_while_it_waited_to_join_takes_no_seat(server):
    _, link = server.host(2)
    join = Join(link.split("#")[1], new_secret())
    joining = LOOP.call(lambda: asyncio.ensure_future(server.broker.join(object(), join)))
    until(joining.done)
    assert "connection closed" in str(joining.exception())
    assert server.room.roster.seats[1].key is None


def test_a_client_that_reads_late_gets_whole_messages_and_one_that_never_does_is_dropped(server):
    wire = Wire(server.host()[1])
    (found,), large = server.broker._rooms.values(), {"type": "large", "text": "x" * 2**20}
    socket = list(found.sockets.values())[-1]
    LOOP.call(lambda: [socket.send(large) for _ in range(12)])
    assert all(wire.read("large") == large for _ in range(12))
    LOOP.call(lambda: [socket.send(large) for _ in range(40)])
    until(lambda: socket not in server.broker.sockets)


def test_a_quiet_socket_gets_beats_and_one_that_never_joins_is_hung_up_on(server, monkeypatch):
    _, link = server.host()
    monkeypatch.setattr(sockets, "_BEAT", 0.2)
    guest = Wire(link)
    for _ in range(3):
        guest.read("beat")
    assert [json.loads(text)[0] for text in guest.texts] == list(range(len(guest.texts)))
    with closing(websocket.create_connection(f"ws{server.url[4:]}socket", timeout=60)) as idle:
        heard = [json.loads(text)[1] for text in iter(idle.recv, "")]
    assert {each["type"] for each in heard[:-1]} == {"beat"}
    assert "has to join" in heard[-1]["reason"]


def test_the_first_rooms_of_a_backlog_are_told_before_the_last_is_served(server, monkeypatch):
    monkeypatch.setattr(broker, "_ROOMS_A_COMMIT", 2)
    for _ in range(3):
        server.host(1)
    told = []

    def chat_in_each_room():
        for found in list(server.broker._rooms.values()):
            ((visitor, socket),) = found.sockets.items()
            socket.send = lambda *_, room=found: told.append(room)
            server.broker.receive(found, visitor, Chat("Hello", id="chat"))
        return len(set(told))

    assert LOOP.call(chat_in_each_room) == 2
    until(lambda: len(set(told)) == 3)


@pytest.mark.parametrize("piece", [1, 7, 2048, 2**20])
def test_messages_are_read_whole_however_the_network_cuts_or_joins_them(server, piece):
    wire, spaces = Wire(server.host()[1]), [0, 200, 0, 5000, 0]
    texts = [json.dumps({"type": "Ping", "id": str(n)}) + " " * pad for n, pad in enumerate(spaces)]
    stream = b"".join(websocket.ABNF.create_frame(text, 1).format() for text in texts)
    for start in range(0, len(stream), piece):
        wire.socket.sock.sendall(stream[start : start + piece])
    assert [wire.read("answer", "closed")["id"] for _ in texts] == list("01234")
