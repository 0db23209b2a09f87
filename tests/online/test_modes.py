"""The modes through a broker: what the lobby offers, what kernels see, and what stays secret."""

import random

import msgspec
import pytest

import risk_widget as rw
from risk_widget import Rules
from risk_widget.bots import Greedy

from ..modes.helpers import random_table
from ..modes.secrets import is_about_to_pass_unseen, timeless, twins, unseen_turn
from ..table.helpers import Page
from .rig import LOOP, Wire, until

MODES = "?modes=1"


@pytest.mark.parametrize("seed", range(500, 508))
def test_a_kernels_view_is_the_brokers_in_any_mode(server, seed):
    seats, rules, board = random_table(seed, **({"fog": True} if seed % 2 else {}))
    host, link = server.host(seats - 1, rules=rules, board=board)
    tables, draw = [host, server.join(link, "Bo")], random.Random(seed)
    host.start()
    for _ in range(45):
        host.wait(60)
        state = server.room.referee.game.state
        for seat, table in enumerate(tables):
            assert table.view() == rw.View(state.observe(seat))
        if state.to_move > 1 or state.winners:
            break
        view = tables[state.to_move].view()
        is_random = draw.random() < 0.2
        tables[view.me].play(draw.choice(view.legal_actions()) if is_random else Greedy().act(view))


def test_a_kernel_gets_the_whole_history_when_the_fog_lifts(server):
    host, link = server.host(3, rules=Rules(fog=True, round_limit=2))
    guest = server.join(link, "Bo", Greedy())
    host.start()
    while host.wait(60, for_turn=True) or not host.view().winners:
        host.play(Greedy().act(host.view()))
    assert guest.view().history == host.view().history == host.game.history


@pytest.mark.parametrize("seed", [1, 2, 3, 5, 6, 7])
def test_the_wire_has_nothing_of_hidden_facts_or_moves(server, seed):
    heard = []
    for is_fussy, game in enumerate(twins(seed, is_about_to_pass_unseen)):
        host, link = server.host(game.seats - 1, rules=game.rules, board=game.board)
        own_link = host._connection.invitation()["own_link"]
        options = {"query": f"{MODES}&files=1", "wants_views": True}
        wires = [Wire(own_link, **options), *(Wire(link, **options) for _ in range(game.seats))]
        host.start()
        host.leave()
        room = list(server.broker._rooms.values())[-1].room
        until(lambda room=room: not any(each.plays_bots for each in room.visitors))
        LOOP.call(lambda room=room, game=game: room.play(game.copy(), 100))
        wires[0].ask("Chat", text="Go")
        for wire in wires[0], wires[-1]:  # the last is a spectator
            wire.ask("Ping")
            last = max(n for n, each in enumerate(wire.messages) if each.get("frames"))
            del wire.messages[:last]
        seat, places = unseen_turn(game, is_fussy)
        wires[0].ask("Play", at=wires[0].frame["number"], action={"type": "EndPhase"})
        for action in places[:1] * is_fussy + [None] * is_fussy + places:
            at, fields = wires[seat].frame["number"], {"action": msgspec.to_builtins(action)}
            answer = (
                wires[seat].ask("Play", at=at, **fields)
                if action
                else wires[seat].ask("Undo", at=at)
            )
            assert "error" not in answer
        for wire in wires[0], wires[-1]:
            wire.ask("Play", at=0, action={"type": "EndPhase"})
            wire.ask("Hello", view="again")
        heard.append(
            [timeless([m for m in wires[n].messages if m["type"] != "beat"]) for n in (0, -1)]
        )
    assert heard[0] == heard[1]


def test_the_host_changes_the_lobbys_game_seats_and_timer(server):
    host, link = server.host(1)
    page, guest, old_page = Page(host), Wire(link, query=MODES), Wire(link)
    mode = {"rules": {"teams": 2, "fog": True}, "seats": 4}
    assert "error" not in page.ask("ChooseMode", mode=mode, timer=90)
    room = guest.update["room"]
    assert (len(room["seats"]), room["rules"]["teams"], room["timer"]) == (4, 2, 90)
    assert "needs a newer" in old_page.read("closed")["reason"]
    assert "Only the host" in guest.ask("SetRules", rules={}, bots=["Bot"], timer=None)["error"]
    third = Wire(link, query=MODES)
    answer = page.ask("ChooseMode", mode={"rules": {}, "seats": 2}, timer=None)
    assert "Guest 2 would have none" in answer["error"]
    host.start()
    host.wait(60)
    assert (host.view().allies, third.frame["me"]) == ((2,), 2)
    assert "needs a newer" in Wire(link).greeting["reason"]


def test_a_guest_joins_the_hosts_team_by_changing_seats(server):
    host = server.table(bots=3, rules=rw.Rules(teams=2))
    link = host.invite(**server.hosting)
    bo, cy = (Wire(link, query="?modes=1") for _ in range(2))
    assert "not open" in bo.ask("Sit", seat=2)["error"]
    cy.ask("Sit", seat=3)
    bo.ask("Sit", seat=2)
    host.start()
    assert until(lambda: bo.update["room"]["started"])
    assert (bo.frame["me"], cy.update["room"]["me"]) == (2, 3)
    assert "only in the lobby" in bo.ask("Sit", seat=1)["error"]
