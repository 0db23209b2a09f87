"""Lobbies, play, stand-ins and secrets, through a real broker."""

import json
import threading
import time
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

import msgspec
import pytest

import risk_widget as rw
from risk_widget.bots import Greedy
from risk_widget.engine.game import game_of
from risk_widget.online import client, seating
from risk_widget.online import room as rooms
from risk_widget.online.access import new_secret
from risk_widget.server import sockets, store

from ..helpers import of_type
from ..table.helpers import Page
from .rig import HOST_KEY, LOOP, Wire, bad_line, until


def play_until(tables, is_done):
    while not is_done():
        for table in tables:
            table.wait(60)
            view = table.view()
            if view.to_move == view.me and view.winner is None and not is_done():
                table.play(Greedy().act(view))


def test_friends_take_seats_in_turn_and_latecomers_watch(server):
    host, link = server.host(3)
    assert (host.invite(), host.view(), host.game) == (link, None, None)
    ann, bob = server.join(link, " Ann\r\n"), server.join(f"<{link[:30]}\r\n{link[30:]}> ", "ANN")
    with pytest.raises(ValueError, match="Only the host"):
        ann.start()
    host.start()
    assert [table.view().me for table in (host, ann)] == [0, 1]
    assert bob.view().me == 1  # the same name from the same notebook
    with pytest.warns(UserWarning, match="only watching"):
        late = server.join(f"({link}).", "Cy", Greedy())
    assert (late.view(), host.game) == (None, None)
    with pytest.raises(rw.IllegalAction, match="no seat"):
        late.play(rw.EndPhase())
    assert server.room.referee.names == ("Host", "Ann", "Falcon", "Boar")


def test_of_two_who_pick_a_color_or_a_name_the_second_is_asked_again(server):
    _, link = server.host()
    ann, bob = Wire(link), Wire(link)
    assert "error" not in ann.ask("Introduce", name="Ann", color="Green ")
    assert "Ann has taken green" in bob.ask("Introduce", name="Bob", color="green")["error"]
    assert "is taken" in bob.ask("Introduce", name=" aNN")["error"]
    bob.ask("Introduce", name="B\u202eob\n", color="red")
    seats = ann.update["room"]["seats"]
    assert [(s["name"], s["color"]) for s in seats[1:]] == [("Ann", "green"), ("Bob", "red")]
    bob.socket.close()
    until(lambda: not ann.update["room"]["seats"][2]["is_present"])
    assert Wire(link, bob.key).greeting["room"]["me"] == 2


def test_the_host_can_open_a_seat_again_and_call_the_game_off(server):
    host, link = server.host(1)
    ann, page = Wire(link), Wire(host._connection.invitation()["own_link"])
    assert "Only the host" in ann.ask("Cancel")["error"]
    page.ask("Unseat", seat=1)
    assert (ann.update["room"]["me"], Wire(link).greeting["room"]["me"]) == (None, 1)
    page.ask("Cancel")
    assert ann.read("closed")["for_good"]
    with pytest.raises(ValueError, match="no game at this link"):
        rw.join(link)


def test_a_player_acts_only_in_turn_and_can_take_a_placement_back(server):
    host, link = server.host(1)
    guest = server.join(link)
    host.start()
    mover, other = sorted((host, guest), key=lambda t: t.view().me != t.view().to_move)
    before = mover.view()
    with pytest.raises(rw.IllegalAction, match="'s move"):
        other.play(rw.Place(before.territories()[0]))
    assert mover.play(rw.Place(before.territories()[0].upper())) == [
        rw.Placed(before.me, before.territories()[0], 1)
    ]
    with pytest.raises(rw.IllegalAction, match="'s move"):
        other.undo()
    mover.undo()
    assert mover.view() == before


def test_a_game_tells_nobody_another_hand(server):
    host, link = server.host([Greedy(), Greedy()], rules=rw.Rules(setup="manual"))
    host.send = lambda content: to_hosts_page.append(json.loads(json.dumps(content)))
    to_hosts_page, player = [], Wire(link, wants_views=True)
    hands = {}  # by position number
    save = server.broker.store.write

    def note_hands(room, *arguments):
        if room.referee:
            hands[room.referee.number] = msgspec.json.decode(
                msgspec.json.encode(room.referee.game.state.hands)
            )
        save(room, *arguments)

    server.broker.store.write = note_hands
    guest = server.join(f"{link}.{player.key}")
    host.start()
    spectator = Wire(link, wants_views=True, bot_key=new_secret())
    assert "once it is over" in spectator.ask("Download")["error"]

    def has_gone_far():
        at, _, (view, _) = guest._connection._own_seat()
        referee = server.room.referee
        number, true = LOOP.call(lambda: (referee.number, referee.game.observe(1)[0]))
        if at == number:
            assert (view.history, view.hand, view.phase) == (true.history, true.hand, true.phase)
            assert view.legal_actions() == true.legal_actions()
        for wire in (player, spectator):
            wire.ask("Ping")
        return view.round > 7 or view.winner is not None

    play_until([host, guest], has_gone_far)

    def cards_in(data):
        """All but those that were traded, which everyone sees."""
        if isinstance(data, list) and data[:1] != ["Traded"]:
            return [card for part in data for card in cards_in(part)]
        if not isinstance(data, dict) or data.get("kind") == "trade":
            return []
        if "symbol" in data:
            return [data]
        return cards_in([part for name, part in data.items() if name != "discards"])

    for seat, received in (1, player.messages), (0, to_hosts_page), (None, spectator.messages):
        own = [] if seat is None else [card for each in hands.values() for card in each[seat]]
        told = cards_in(received)
        assert all(card in own for card in told)
        assert bool(told) == bool(own)
        for frame in (frame for each in received for frame in each.get("frames", ())):
            assert frame["hand"] == ([] if seat is None else hands[frame["number"]][seat])
    assert not any(word in "".join(spectator.texts) for word in ("seed", "stream", "generator"))
    assert {each["type"] for each in to_hosts_page} == {"update"}


def test_students_bots_meet_and_the_game_is_kept_through_a_rematch(server, tmp_path):
    host, link = server.host(2)
    wire = Wire(link)
    student = server.join(link, bot=lambda view: Greedy().act(view))
    host.start()
    host.resign()
    wire.ask("Resign")
    student.wait(60, for_turn=True)
    game = student.game
    assert game.winner is not None
    assert game.names[:2] == ("Host", "Guest 1")
    host.rematch()
    wire.ask("Rematch")
    until(lambda: wire.update["room"]["games"] == 2)
    assert not wire.update["room"]["seats"][1]["has_resigned"]
    (tmp_path / "game.json").write_text(wire.ask("Download")["result"])
    assert rw.Game.load(tmp_path / "game.json").history == game.history


def test_past_rolls_and_the_stored_state_predict_no_dice(server):
    host, _ = server.host(1)
    host.start()
    host.wait(60)
    play_until([host], lambda: host.view().phase == "attack")
    blitz, streams = host.view().attacks()[0].blitz(), set()
    for _ in range(3):
        game = server.room.referee.game.copy()
        game.apply(blitz)
        streams |= {bytes(game.state.core[0].dice_stream), bytes(game.state.core[0].deck_stream)}
    assert len(streams) == 6


class Stuck(rw.Bot):
    def __init__(self):
        self.is_free, self.moves = threading.Event(), 0

    def act(self, view):
        self.is_free.wait()
        self.moves += 1
        return Greedy().act(view)


def test_the_broker_plays_for_a_host_that_owes_a_move_until_it_is_back(serve):
    server, bot = serve(host=0.5), Stuck()
    host, _ = server.host([bot])
    host.start()
    play_until([host], lambda: host.view().round > 1)
    assert (server.room.host_is_silent, bot.moves) == (True, 0)
    server.room.timeouts = rooms.Timeouts()
    host.wait(60)
    before = host.view()
    bot.is_free.set()
    until(lambda: not server.room.host_is_silent)
    assert host.view() == before  # its late move was not made
    play_until([host], lambda: bot.moves > 1)


def test_a_failing_bot_is_reported_and_its_turn_is_finished(server):
    host, _ = server.host([lambda view: rw.Occupy(99)])
    host.start()
    play_until([host], lambda: host.view().round > 1)
    assert "a built-in bot finished its turn" in host._connection.failures.shown["title"]


def test_a_player_who_stalls_can_be_replaced_and_gets_the_seat_back(server):
    host, link = server.host(1)
    ann = Wire(link, name="Ann")
    page = Wire(host._connection.invitation()["own_link"])
    host.start()
    play_until([host], lambda: host.view().to_move == 1)
    assert "keeps the others waiting" in page.ask("Replace", seat=1)["error"]
    server.room.timeouts = rooms.Timeouts(player=0)
    until(lambda: page.update["room"]["overdue"] == 1)
    assert "no seat" in Wire(link).ask("Replace", seat=1)["error"]
    page.ask("Replace", seat=1)
    host.wait(60)
    assert host.view().to_move == 0
    assert not any(each["type"] == "view" for each in page.messages)
    assert not Wire(link, ann.key).greeting["room"]["seats"][1]["is_away"]
    play_until([host], lambda: host.view().to_move == 1)
    assert ann.update["prompt"]["asks"] == "reinforce"


def test_running_a_cell_again_stops_its_earlier_bot(server):
    host, link = server.host(1)
    old, new = Stuck(), Stuck()
    for bot in old, new:
        bot.is_free.set()
        server.join(link, "Ann", bot)
    host.start()
    play_until([host], lambda: host.view().round > 1)
    assert (old.moves, new.moves > 0) == (0, True)


def test_placing_and_taking_back_buys_no_time(server):
    host, _ = server.host(1)
    host.start()
    host.wait(60)
    place = rw.Place(host.view().territories()[0])
    host.play(place)
    since = server.room._owed_since
    host.undo()
    host.play(place)
    assert server.room._owed_since == since


def test_a_host_returns_from_a_new_kernel(server):
    host, link = server.host()
    host.start()
    host.wait(60)
    before = host.view()
    host.close()
    again = server.table()
    assert len(Page(again).hello["tickets"]) == 1
    assert again.rejoin() == link
    assert again.view() == before
    play_until([again], lambda: again.view().round > 1)
    again.new_game()
    assert again.game.round == 1


def test_without_a_server_the_kernel_has_one_and_opens_the_network_only_when_asked():
    host = rw.RiskTable(2)
    link = host.invite()
    hosting = host._connection
    assert hosting.invitation()["reach"] == "The link works only on this computer."
    shared = host.invite(network=True)
    assert (shared != link, shared.split("#")[1]) == (True, link.split("#")[1])
    assert Wire(shared).greeting["room"]["me"] == 1
    other = rw.RiskTable(2)
    private = f"{shared.split('#')[0]}#{other.invite().split('#')[1]}"
    assert "not opened" in Wire(private).greeting["reason"]
    hosting.share(False)
    with pytest.raises(ConnectionError, match="Cannot reach"):
        rw.join(shared)
    assert link.split("#")[1] not in repr(host) + json.dumps(host.get_state())
    host.close()
    other.close()


def test_every_client_ends_on_the_servers_position_over_a_bad_line(server, monkeypatch):
    for name, seconds in {"ANSWER_TIME": 0.4, "SILENCE": 0.6, "RETRY_TIME": 0.01}.items():
        monkeypatch.setattr(client, name, seconds)
    harm = Counter()
    with bad_line(server.url, 1, harm) as url:
        host = server.table([Greedy()] * 2)
        link = host.invite(server=url, host_key=HOST_KEY)
        guest = server.join(link, bot=Greedy())
        host.start()
        ticket = host._connection.ticket
        tables = [
            host,
            guest,
            server.join(link),
            server.join(
                f"{link}.{ticket.key}",
                bot=Greedy(),
            ),
        ]
        until(
            lambda: (
                server.room.referee.game.state.winner is not None
                or server.room.referee.number > 1000
            ),
            240,
        )
        for table in host, guest:
            with suppress(rw.IllegalAction):  # Greedy can stall a game, and the stand-ins end it
                table.resign()
        until(lambda: server.room.referee.game.state.winner is not None, 240)
        game = game_of(server.room.referee.game.state)
        for table in tables:
            until(lambda table=table: table.position.get("winner") is not None)
            assert (table.position["owner"], table.position["armies"]) == (game.owner, game.armies)
        assert [host.view().history, guest.view().history] == [game.view(s).history for s in (0, 1)]
    assert min(harm["dropped"], harm["repeated"], harm["delayed"]) > 0


def test_only_a_host_makes_rooms(server):
    with pytest.raises(ValueError, match="not this server's host key"):
        server.table().invite(server=server.url, host_key="guess")
    assert "no game at this link" in Wire(f"{server.url}#{new_secret()}").greeting["reason"]
    host, link = server.host()
    guest = Wire(link)
    assert "host key" in guest.ask("Share", host_key="guess", network=True)["error"]
    host.start()
    assert "host's kernel" in guest.ask("BotPlay", at=0, action={"type": "EndPhase"})["error"]


@pytest.mark.parametrize("link", ["", None, "ftp://a/#" + 22 * "x", "http://127.0.0.1:1/#short"])
def test_a_bad_link_is_explained_and_not_repeated(link):
    with pytest.raises(ValueError, match="invite link") as caught:
        rw.join(link)
    assert "short" not in str(caught.value)


def test_messages_sockets_and_rooms_have_limits(server, monkeypatch):
    _, link = server.host()
    wire = first = Wire(link)
    assert "not understood" in wire.ask("Chat", text="x" * 501)["error"]
    assert "not understood" in wire.ask("Eval", code="1")["error"]
    wire.socket.send("[" * 30_000)
    assert "not understood" in wire.read("closed")["reason"]
    wire = Wire(link)
    wire.socket.send("x" * (sockets.MOST_BYTES + 1))
    assert wire.socket.recv_frame().data[2:] == b"message too big"
    monkeypatch.setattr(sockets, "CREDITS_A_SECOND", 0)
    wire = Wire(link)
    answers = [wire.ask("Chat", text="hi") for _ in range(40)]
    assert [each["type"] for each in answers] == ["answer"] * 39 + ["closed"]
    wire = Wire(link)
    chart = {"source": "Peru", "target": "Brazil", "keep": 1, "in_full": True}
    answers = [wire.ask("Odds", **chart) for _ in range(8)]
    assert [each["type"] for each in answers] == ["answer"] * 7 + ["closed"]
    monkeypatch.setattr(store, "MOST_ROOMS", 1)
    with pytest.raises(ValueError, match="limit of 1 rooms"):
        server.host()
    monkeypatch.setattr(seating, "MOST_SPECTATORS", 0)
    assert "room is full" in Wire(link).greeting["reason"]
    assert Wire(link, first.key).greeting["room"]["me"] == 1
    monkeypatch.setattr(sockets, "MOST_SOCKETS", 1)
    assert "limit of 1 connections" in Wire(link).greeting["reason"]


def test_idle_rooms_expire_but_a_scheduled_one_not_before_its_time(server, monkeypatch):
    (host, idle), club, now = server.host(), server.table(), time.time()
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(now + 40 * store.DAY))
    letter, _ = club.schedule(when, "a@example.org, b@example.org", **server.hosting)
    host.close()
    club.close()
    until(lambda: not any(found.sockets for found in server.broker._rooms.values()))
    monkeypatch.setattr(store, "time", SimpleNamespace(time=lambda: now + 39 * store.DAY))
    LOOP.call(server.broker.sweep)
    assert "expired" in Wire(idle).greeting["reason"]
    assert Wire(letter.link).greeting["room"]["me"] == 1


def test_defenders_roll_the_most_dice_unasked(server):
    host, _ = server.host([Greedy()])
    host.start()
    play_until([host], lambda: host.view().round > 3 or host.view().phase in ("defend", "over"))
    assert host.view().phase != "defend"
    assert of_type(host.view().history, rw.Rolled)
