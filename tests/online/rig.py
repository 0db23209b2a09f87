"""Brokers on loopback, a bare client that keeps every byte, and a line that mistreats messages."""

import asyncio
import itertools
import json
import random
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager, suppress

import websocket
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import WebSocketClosedError, WebSocketHandler, websocket_connect

import risk_widget as rw
from risk_widget.online.access import new_secret
from risk_widget.online.room import Timeouts
from risk_widget.server.broker import Broker
from risk_widget.server.ports import GamePort, LocalNetwork
from risk_widget.server.store import Store

HOST_KEY = "the key of a test's own server"


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def loaded(store, invite):
    """A stored room, all at once."""
    steps = store.load(invite, Timeouts())
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value and end.value.room


class Loop:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def call(self, job):
        async def run():
            return job()

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(60)


LOOP = Loop()


class Server:
    def __init__(self, path, timeouts=None):
        self.tables = []
        self.broker = LOOP.call(lambda: Broker(Store(path), HOST_KEY, LocalNetwork, None, timeouts))
        self.port = LOOP.call(lambda: GamePort(self.broker, "127.0.0.1", 0))
        self.url = self.port.url
        self.hosting = {"server": self.url, "host_key": HOST_KEY}

    def table(self, bots=2, **options):
        self.tables.append(rw.RiskTable(bots, **{"level": "easy", **options}))
        return self.tables[-1]

    def host(self, bots=2, **options):
        table = self.table(bots, **options)
        return table, table.invite(**self.hosting)

    def join(self, *arguments, **options):
        self.tables.append(rw.join(*arguments, **options))
        return self.tables[-1]

    @property
    def room(self):
        (found,) = self.broker._rooms.values()
        return found.room

    def close(self):
        for table in self.tables:
            table.close()
        LOOP.call(self.port.close)
        LOOP.call(self.broker.close)


@contextmanager
def served(folder, *options):
    """`risk-widget serve` as a process, and its address."""
    command = [sys.executable, "-c", "from risk_widget.cli import app; app()", "serve"]
    with subprocess.Popen(
        [*command, "--data", folder, *options], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process, re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.kill()


class Clock:
    """The time of turns' deadlines, which moves only when a test says so."""

    def __init__(self):
        self.now = 1_900_000_000.0

    def __call__(self):
        return self.now


class Wire:
    """Stands where a guest's page would: one of release 3f841b9, unless `query` says more."""

    def __init__(self, link, key=None, query="", type="Join", **fields):
        url, _, secrets = link.partition("#")
        invite, _, own = secrets.partition(".")
        self.key, self.texts, self.messages = key or own or new_secret(), [], []
        self._ids = (f"{prefix}{n}" for prefix in [new_secret()] for n in itertools.count())
        self.socket = websocket.create_connection(f"ws{url[4:]}socket{query}", timeout=60)
        self.send(type=type, id="join", invite=invite, key=self.key, **fields)
        self.greeting = self.read("update", "closed")

    def send(self, **fields):
        self.socket.send(json.dumps(fields))

    def read(self, *kinds):
        while True:
            self.texts.append(self.socket.recv())
            self.messages.append(json.loads(self.texts[-1])[1])
            if self.messages[-1]["type"] in kinds:
                return self.messages[-1]

    def ask(self, kind, id=None, **fields):
        self.send(type=kind, id=id or next(self._ids), **fields)
        return self.read("answer", "closed")

    @property
    def update(self):
        self.ask("Ping")
        return next(each for each in reversed(self.messages) if each["type"] == "update")

    @property
    def frame(self):
        self.ask("Ping")
        return next(each for each in reversed(self.messages) if each.get("frames"))["frames"][-1]


class _Mangler(WebSocketHandler):
    def initialize(self, url, draw, harm):
        self.url, self.draw, self.harm, self.broker = url, draw, harm, Future()

    async def open(self):
        self.broker = await websocket_connect(
            f"ws{self.url[4:]}socket", on_message_callback=lambda text: self.carry(self, text)
        )

    def on_message(self, message):
        self.carry(self.broker, message)

    def on_close(self):
        self.broker.close()

    def carry(self, to, text):
        def deliver():
            with suppress(WebSocketClosedError):
                to.write_message(text).add_done_callback(lambda done: done.exception())

        if text is None:
            self.close()
            return
        (fate,) = self.draw.choices(["fine", "dropped", "repeated", "delayed"], [300, 1, 9, 2])
        self.harm[fate] += 1
        if fate == "delayed":
            asyncio.get_running_loop().call_later(self.draw.random() / 10, deliver)
        for _ in range({"fine": 1, "repeated": 2}.get(fate, 0)):
            deliver()


@contextmanager
def bad_line(url, seed, harm):
    """An address that leads to `url`, with messages dropped, repeated and delayed both ways."""
    sockets = bind_sockets(0, "127.0.0.1")
    options = {"url": url, "draw": random.Random(seed), "harm": harm}
    server = LOOP.call(lambda: HTTPServer(Application([("/socket", _Mangler, options)])))
    LOOP.call(lambda: server.add_sockets(sockets))
    yield f"http://127.0.0.1:{sockets[0].getsockname()[1]}/"
    LOOP.call(server.stop)
