"""A table that is not ready yet, cannot start, or meets a fault on its way online."""

import threading

import pytest

import risk_widget as rw
from risk_widget.bots.compiling import RULES
from risk_widget.kernel.options import GameOptions
from risk_widget.kernel.remote.hosting import HostConnection
from risk_widget.online.tickets import Tickets

from .helpers import GREEDY, Page, eventually, table_at


@pytest.fixture
def compiled(monkeypatch):
    """The rules count as being compiled until this event is set."""
    done = threading.Event()
    compiler = threading.Thread(target=done.wait, args=[10])
    compiler.start()
    monkeypatch.setattr(RULES, "_thread", compiler)
    monkeypatch.setattr(RULES, "_has_started", True)
    yield done
    done.set()


def answer(table, kind, **fields):
    sent = []
    table.send = sent.append
    table._handle_custom_msg({"type": kind, "id": kind, **fields}, [])
    return sent[-1]


def fail(*_):
    raise OSError("No space left on device")


def test_a_page_is_not_kept_waiting_for_the_compiler(compiled):
    assert "still getting ready" in answer(rw.RiskTable(GREEDY), "NewGame").get("error", "")


def test_a_table_that_is_closed_while_the_rules_compile_never_plays(compiled):
    table = rw.RiskTable(GREEDY, seed=1, watch=True)
    table.close()
    compiled.set()
    table.wait()
    assert table.game.history == ()


def test_a_table_that_could_not_start_goes_on_saying_why(compiled, monkeypatch):
    monkeypatch.setattr(GameOptions, "deal", fail)
    table = rw.RiskTable(GREEDY)
    compiled.set()
    with pytest.raises(RuntimeError, match="could not start"):
        table.view()
    assert "error" in answer(table, "Dismiss", what="failure")  # or cells would wait for ever
    with pytest.raises(RuntimeError, match="could not start"):
        table.view()


def test_a_host_whose_ticket_cannot_be_kept_is_not_left_connected(monkeypatch):
    monkeypatch.setattr(Tickets, "keep", fail)
    table, earlier = table_at({"Peru": 1}), set(threading.enumerate())
    with pytest.raises(OSError, match="No space"):
        table.invite()
    eventually(lambda: "risk client" not in {t.name for t in {*threading.enumerate()} - earlier})


def test_a_page_is_answered_whatever_goes_wrong_online(monkeypatch):
    page = Page(table := table_at({"Peru": 1}))
    table.invite()
    monkeypatch.setattr(HostConnection, "_result_for_page", lambda *_: 1 / 0)
    table._handle_custom_msg({"type": "Ping", "id": "ping"}, [])
    (told,) = eventually(lambda: [each for each in page.received if each.get("id") == "ping"])
    assert told["error"] == "Something went wrong."
    table.close()
