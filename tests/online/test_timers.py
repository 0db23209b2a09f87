"""Timed turns and games over days, with a clock that the tests move and a real mail server."""

import email
import re
from email import policy

import msgspec
import pytest
import websocket
from aiosmtpd.controller import Controller

import risk_widget as rw
from risk_widget.online import mail
from risk_widget.server.reminders import MOST_AN_HOUR

from ..helpers import INFANTRY, of_type, position
from .rig import LOOP, Clock, Wire, until
from .test_mail import free_port

HOUR, DAY = 3600, 24 * 3600
MODES = "?modes=1"


class Rig:
    """A room whose three seats are people's, with seat 0 to move in a known position."""

    def __init__(self, serve, timer, game=None, bots=0):
        self.serve, self.clock = serve, Clock()
        self.server = serve(now=self.clock)
        host = self.server.table()
        self.link = host.invite(timer=timer, **self.server.hosting)
        self.wires = [Wire(host._connection.invitation()["own_link"], query=MODES)]
        self.wires += [Wire(self.link, query=MODES) for _ in range(2 - bots)]
        host.start()
        host.wait(60)
        host.leave()

        def seat():
            self.server.room.roster.turn = None
            self.server.room.play(game or position({"Peru": 5, "Brazil": 1}), 1000)

        LOOP.call(seat)
        self.wires[0].ask("Chat", text="Go")

    @property
    def game(self):
        return LOOP.call(lambda: self.server.room.referee.game.state.copy())

    def wait(self, seconds):
        self.clock.now += seconds
        LOOP.call(self.server.broker._attend)

    def play(self, action, seat=0):
        wire = self.wires[seat]
        return wire.ask("Play", at=wire.frame["number"], action=msgspec.to_builtins(action))

    def restart(self, seconds_down=0):
        self.server.close()
        self.server.close = lambda: None
        self.clock.now += seconds_down
        self.server = self.serve(now=self.clock)
        self.link = f"{self.server.url}#{self.link.split('#')[1]}"

    def stored_turn(self):
        store = self.server.broker.store
        invite = rw.online.roster.digest(self.link.split("#")[1])
        return LOOP.call(lambda: store.roster_of(invite)[0].turn)


def test_a_timer_covers_the_whole_turn_and_then_trades_places_and_ends_it(serve):
    rig = Rig(serve, 60, position({"Peru": 5, "Brazil": 1}, hands={0: INFANTRY[:5]}))
    at = rig.wires[0].frame["number"]
    rig.wait(59)
    assert rig.game.turn == 0
    rig.clock.now += 1  # and the move comes before the broker has looked at its clock
    late = rig.wires[0].ask("Play", at=at, action={"type": "Place", "territory": "Brazil"})
    assert "move" in late["error"]
    assert [type(action).__name__ for action in rig.game.actions()] == [
        "Trade",
        "Place",
        "EndPhase",
        "EndPhase",
    ]
    update = rig.wires[1].update
    assert (rig.game.turn, update["room"]["deadline"]) == (1, rig.clock.now + 60)


def test_expiry_moves_the_fewest_in_and_keeps_the_card(serve):
    game = position({"Peru": 9}, phase="attack")
    game.play(rw.Blitz("Peru", "Brazil"), (8, 0))
    rig = Rig(serve, 90, game)
    rig.wait(90)
    assert (rig.game.armies["Brazil"], rig.game.hand_sizes[0], rig.game.turn) == (3, 1, 1)


def test_a_timer_pauses_for_a_defender_who_has_ten_seconds(serve):
    rig = Rig(serve, 60, position({"Peru": 9}, {"Brazil": 4}, phase="attack", choose_defense=[1]))
    rig.wait(50)
    rig.play(rw.Attack("Peru", "Brazil"))
    assert 9 < rig.wires[1].update["room"]["seconds_to_defend"] <= 10
    rig.wait(30)
    assert rig.game.phase == "defend"
    LOOP.call(lambda: setattr(rig.server.room, "_owed_since", 0))
    rig.wait(0)
    assert len(of_type(rig.game.history, rw.Rolled)[0].defense) == 2
    assert rig.wires[0].update["room"]["deadline"] == rig.clock.now + 10


def test_a_seat_that_let_its_time_run_out_can_be_handed_to_a_bot(serve):
    rig = Rig(serve, 60)
    assert "keeps the others waiting" in rig.wires[1].ask("Replace", seat=0)["error"]
    for _ in range(3):
        rig.wait(60)
    rig.wait(0)
    assert "error" not in rig.wires[1].ask("Replace", seat=0)


def test_a_turn_by_correspondence_lasts_a_day_or_an_hour_from_its_beginning(serve):
    rig = Rig(serve, "Correspondence")
    rig.wait(DAY - 2 * HOUR)
    rig.play(rw.Place("Peru"))
    rig.wires[0].ask("Undo", at=rig.wires[0].frame["number"])
    rig.wait(HOUR - 1)
    assert rig.game.turn == 0
    rig.wait(1)
    assert (rig.game.turn, rig.game.armies["Peru"], rig.game.misses) == (1, 8, (0, 0, 0))
    rig.wait(DAY - 60)
    rig.play(rw.Place("Alaska"), seat=1)
    rig.wait(60)
    assert rig.game.turn == 2


def test_a_forced_move_does_not_begin_a_turn(serve):
    rig = Rig(serve, "correspondence", position({"Peru": 1}, reserve=1))
    rig.wait(DAY)
    assert rig.game.history[0] == rw.Missed(0, 1)


def test_an_absentee_gets_an_hour_for_each_further_claim(serve):
    rig = Rig(serve, "correspondence", rw.Game(3, rw.Rules.hasbro(), 1))
    for _ in range(3):
        rig.wait(DAY)
    assert rig.stored_turn().deadline == rig.clock.now + HOUR


def test_the_last_placement_of_a_timed_set_up_cannot_be_taken_back(serve):
    land = {name: number % 3 for number, name in enumerate(rw.WORLD.territories)}
    game = rw.Game.from_position(land, dict.fromkeys(land, 1), phase="setup", unplaced=[1, 0, 0])
    rig = Rig(serve, 60, game)
    rig.play(rw.Place("Alaska"))
    assert (rig.game.turn, rig.game.phase) == (0, "reinforce")
    assert "no placement" in rig.wires[0].ask("Undo", at=rig.wires[0].frame["number"])["error"]


def test_a_rematch_by_correspondence_does_not_wait_for_a_seat_that_dropped_out(serve):
    rig = Rig(serve, "correspondence", position({"Peru": 5}, rules=rw.Rules(round_limit=1)))
    for seat, name in enumerate(["Peru", "Alaska"]):
        rig.play(rw.Place(name), seat)
        rig.wait(HOUR)
    rig.wait(DAY)
    for wire in rig.wires[:2]:
        assert rig.game.phase == "over"
        wire.ask("Rematch")
        rig.wait(0)
    assert LOOP.call(lambda: [seat.is_away for seat in rig.server.room.roster.seats]) == [0, 0, 1]


def test_dice_with_many_faces_are_refused_online(server):
    table = server.table(rules=rw.Rules(dice=rw.odds.Dice(attack_die=21)))
    with pytest.raises(ValueError, match="up to 20 faces"):
        table.invite(**server.hosting)


def test_deadlines_survive_a_restart(serve):
    rig = Rig(serve, 120)
    deadline = rig.wires[0].update["room"]["deadline"]
    rig.restart(100)
    assert Wire(rig.link, rig.wires[1].key, MODES).greeting["room"]["deadline"] == deadline
    rig.wait(20)
    assert rig.game.turn == 1


def test_a_game_goes_on_with_nobody_connected_until_the_absent_are_removed(serve):
    owner = {name: number % 3 for number, name in enumerate(rw.WORLD.territories)}
    game = rw.Game.from_position(owner, dict.fromkeys(owner, 50))
    rig = Rig(serve, "correspondence", game, bots=1)
    rig.restart()
    for _ in range(6):
        turn = rig.stored_turn()
        rig.clock.now = turn.deadline
        LOOP.call(rig.server.broker.sweep)
        until(lambda turn=turn: not (now := rig.stored_turn()) or (now != turn and now.deadline))
        LOOP.call(rig.server.broker.sweep)
        assert not rig.server.broker._rooms
    wire = Wire(rig.link, rig.wires[1].key, MODES)
    assert wire.frame["position"]["winner"] == 2
    assert "missed three turns running" in wire.frame["log"]["lines"][-2][1]


class Inbox(list):
    async def handle_DATA(self, _server, _session, envelope):
        assert b"List-Unsubscribe: <http" in envelope.content
        self.append(email.message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def inbox(monkeypatch):
    server = Controller(Inbox(), "127.0.0.1", free_port(), ready_timeout=60)
    server.start()
    monkeypatch.setenv(mail.SMTP, f"smtp://127.0.0.1:{server.port}")
    monkeypatch.setenv(mail.SENDER, "risk@example.org")
    yield server.handler
    server.stop()


def test_a_player_gets_one_email_a_turn_until_they_stop_them(serve, inbox):
    rig = Rig(serve, "correspondence")
    assert "is not an address" in rig.wires[1].ask("Notify", address="bo\nBcc: x")["error"]
    rig.wires[1].ask("Notify", address=" Bo <bo@example.org> ")
    assert rig.wires[1].update["room"]["email"] == "bo@example.org"
    assert "example.org" not in "".join(rig.wires[0].texts) + str(rig.wires[0].update)
    rig.wait(DAY)
    (letter,) = until(lambda: inbox)
    assert (letter["To"], letter["Subject"]) == ("bo@example.org", "Your turn in Risk, round 1")
    seat_link, stop_link = re.findall(r"http\S+", letter.get_content())
    assert (Wire(seat_link, query=MODES).frame["me"], letter["List-Unsubscribe"]) == (
        1,
        f"<{stop_link}>",
    )
    rig.play(rw.Place("Alaska"), seat=1)
    rig.restart()
    again = Wire(rig.link, rig.wires[1].key, MODES)
    for _ in range(3):
        rig.wait(DAY)
    until(lambda: len(inbox) == 2)
    again.ask("Notify", address=None)
    for _ in range(3):
        rig.wait(DAY)
    assert (rig.game.turn, len(inbox), rig.server.broker._reminders._sending) == (1, 2, set())


def test_an_address_gets_only_so_many_emails_an_hour(serve, inbox):
    rig = Rig(serve, None)
    for wire in rig.wires:
        wire.ask("Notify", address="Stranger@example.org")

    def pass_turn():
        room = rig.server.room
        room.clock.end_turn(room.referee)
        room.restart_clock()
        rig.server.broker._remind(next(iter(rig.server.broker._rooms.values())))

    for seconds in *[0] * (MOST_AN_HOUR + 5), HOUR:
        rig.clock.now += seconds
        LOOP.call(pass_turn)
    until(lambda: not rig.server.broker._reminders._sending)
    assert len(inbox) == MOST_AN_HOUR + 1


def test_mail_that_cannot_be_sent_is_refused_or_reported(serve, monkeypatch):
    rig = Rig(serve, None)
    assert "sends no email" in rig.wires[1].ask("Notify", address="bo@example.org")["error"]
    monkeypatch.setenv(mail.SMTP, f"smtp://127.0.0.1:{free_port()}")
    monkeypatch.setenv(mail.SENDER, "risk@example.org")
    rig.wires[1].ask("Notify", address="bo@example.org")
    for action in rw.Place("Peru", 3), rw.EndPhase(), rw.EndPhase():
        rig.play(action)
    until(lambda: rig.wires[1].update["room"]["has_mail_failed"])


def test_a_browser_lists_its_games_with_those_that_wait_for_it_first(serve):
    rig = Rig(serve, "correspondence")
    _, lobby = rig.server.host()
    invites = [link.split("#")[1] for link in (lobby, rig.link, f"#{'x' * 22}")]

    def listed(seat):
        socket = websocket.create_connection(f"ws{rig.server.url[4:]}socket", timeout=60)
        games = [[invite, rig.wires[seat].key] for invite in invites]
        socket.send(msgspec.json.encode({"type": "ListGames", "games": games}).decode())
        return msgspec.json.decode(socket.recv())[1]["games"]

    first, second = listed(0)
    assert (first["invite"], first["is_waiting"], first["deadline"]) == (
        invites[1],
        True,
        rig.clock.now + DAY,
    )
    assert (second["stage"], second["me"]) == ("lobby", None)
    assert (listed(1)[0]["is_waiting"], listed(1)[0]["to_move"]) == (False, "Host")


def test_a_timer_is_one_of_the_ruled_lengths(server):
    with pytest.raises(ValueError, match="60, 90, 120, 180, 300 seconds"):
        server.table().invite(timer=45, **server.hosting)
