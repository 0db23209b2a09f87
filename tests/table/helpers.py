"""Tables at a chosen position, and a page to talk to them."""

import itertools
import json
import threading
import time

import pytest

import risk_widget as rw

from ..helpers import position

GREEDY = [rw.bots.Greedy(), rw.bots.Greedy()]
IDS = itertools.count()


class Page:
    """Stands where a browser would, and keeps all that it is sent."""

    def __init__(self, table, **hello):
        self.table, self.received = table, []
        table.send = lambda content: self.received.append(json.loads(json.dumps(content)))
        table.wait()
        self.hello = self.ask("Hello", view=str(id(self)), **hello)["result"]

    def ask(self, kind, id=None, buffers=(), **fields):
        id = id or str(next(IDS))
        self.table._handle_custom_msg({"type": kind, "id": id, **fields}, buffers)
        return eventually(lambda: [each for each in self.received if each.get("id") == id])[-1]

    @property
    def update(self):
        return next(message for message in reversed(self.received) if message["type"] == "update")


class Held(rw.bots.Greedy):
    def __init__(self):
        self.go = threading.Event()

    def act(self, view):
        self.go.wait(60)
        return super().act(view)


def table_at(*arguments, bots=GREEDY, **options):
    return rw.RiskTable(bots, game=position(*arguments, **options))


def play_until(table, is_done):
    table.wait()
    while not is_done(view := table.view()):
        table.play(rw.bots.Greedy().act(view))
        table.wait()


def eventually(find):
    for _ in range(600):
        if found := find():
            return found
        time.sleep(0.05)
    pytest.fail("It never happened")
