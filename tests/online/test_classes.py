"""A live class on the broker, with forty students."""

import json

import pytest

import risk_widget as rw
from risk_widget.online import class_messages as messages
from risk_widget.server import classes

from ..helpers import ask
from .rig import LOOP, Wire, until

MODERN = "?files=1&modes=1"


class Phone(Wire):
    def __init__(self, link, name=None, key=None):
        super().__init__(link.replace("#class.", "#"), key, type="JoinClass")
        if name:
            assert "error" not in self.ask("Enroll", name=name)

    def answer(self, kind, **fields):
        return self.ask(kind, question=self.update["question"]["number"], **fields)

    def at_table(self, link):
        invite = until(lambda: self.update["table"])["invite"]
        return Wire(f"{link.partition('#')[0]}#{invite}", self.key, MODERN)


@pytest.fixture
def teacher(server):
    server.tables.append(rw.Classroom("Stats <b>101", **server.hosting))
    return server.tables[-1]


def tables_of(teacher):
    return ask(teacher, "Look", origin="")["result"]["tables"]


def test_forty_students_predict_roll_and_play(teacher, server):
    phones = [Phone(teacher.link, f"Student {n}") for n in range(40)]
    teacher.ask(rw.odds.Dice(2, 2))
    for number, phone in enumerate(phones):
        phone.answer("Predict", percent=number)
    assert "once the class has predicted" in phones[0].answer("RollInClass", times=1)["error"]
    until(lambda: teacher._shown["predicted"] == 40)
    assert teacher._shown["predictions"] == [] and "win" not in teacher._shown["run"]
    assert all(phone.update["pooled"]["exact"] is None for phone in phones)

    teacher.start_rolling()
    assert "closed" in phones[0].answer("Predict", percent=23)["error"]
    question = phones[0].update["question"]["number"]
    for phone in phones:  # all at once, and each request twice, as after a reconnection
        for number in 0, 1, 2, 2, 3, 4, 0:
            phone.send(type="RollInClass", id=f"roll {number}", question=question, times=100)
    until(lambda: teacher._shown["run"]["rolls"] == 20_000)
    until(lambda: phones[-1].update["pooled"]["rolls"] == 20_000)
    students, exact = teacher.students, rw.odds.roll(2, 2)
    assert students.prediction.tolist() == list(range(40)) and set(students.rolls) == {500}
    assert students.wins.sum() == teacher.counts[0, 2] == phones[-1].update["pooled"]["wins"]
    for losses, times in teacher.counts.items():  # 0.025 is over seven standard errors
        assert times / 20_000 == pytest.approx(float(exact[losses]), abs=0.025)
    assert teacher._shown["median"] == 19.5 and teacher._picture()[0]
    saved = json.dumps(teacher.get_state(), default=str)
    assert "Student 7" not in saved and teacher.link.partition("#class.")[2] not in saved
    assert not any("Student 7" in text for text in phones[8].texts)

    teacher.deal(6, board="Australasia")
    seated = [phone.at_table(teacher.link) for phone in phones]
    assert sorted(teacher.students.table.value_counts()) == [5, 5, 6, 6, 6, 6, 6]
    for number, wire in enumerate(seated):
        room = wire.greeting["room"]
        assert room["seats"][room["me"]]["name"] == f"Student {number}"
    movers = [
        wire for wire in seated if wire.greeting["room"]["me"] == wire.frame["position"]["turn"]
    ]
    assert len(movers) == 7
    before = [sum(seat["armies"] for seat in table["seats"]) for table in tables_of(teacher)]
    for wire in movers:
        frame = wire.frame
        own = next(t for t, seat in frame["position"]["owner"].items() if seat == frame["me"])
        action = {"type": "Place", "territory": own, "armies": 1}
        assert "error" not in wire.ask("Play", at=frame["number"], action=action)
    after = [armies + 1 for armies in before]
    until(lambda: [sum(s["armies"] for s in t["seats"]) for t in tables_of(teacher)] == after)
    assert all(seat["is_present"] for table in tables_of(teacher) for seat in table["seats"])


def test_a_latecomer_gets_bots_and_a_fogged_table_shows_the_teacher_nothing(teacher):
    with pytest.raises(ValueError, match="Nobody has joined"):
        teacher.deal()
    early = [Phone(teacher.link, name) for name in ("Ann", "Bo")]
    teacher.deal(3, rules=rw.Rules(fog=True))
    late = Phone(teacher.link, "Cy")
    teacher.deal(3)
    wire = late.at_table(teacher.link)
    until(lambda: wire.frame["position"]["to_move"] == 0)
    fogged, own = tables_of(teacher)
    assert [seat["is_bot"] for seat in own["seats"]] == [False, True, True]
    assert set(fogged["owners"]) == {None} and len(fogged["seats"]) == 2
    assert early[0].update["table"]["number"] == 1
    teacher._class.ask(messages.ClearTables())
    until(lambda: early[0].update["table"] is None)
    assert wire.update["room"]["started"]


def test_a_student_is_only_a_student(teacher, server):
    ann, nameless = Phone(teacher.link, "Ann"), Phone(teacher.link)
    assert "taken" in nameless.ask("Enroll", name=" ANN")["error"]
    assert "name first" in nameless.answer("Predict", percent=1)["error"]
    assert "not understood" in ann.answer("RollInClass", times=10**6)["error"]
    assert "another question" in ann.ask("Predict", question=0, percent=1)["error"]
    for kind in "StartRolling", "EndClass", "Start":
        assert "Only the teacher" in ann.ask(kind)["error"]
    link = teacher.link.replace("#class.", "#")
    assert "host key" in Wire(link, type="JoinClass", host_key="guess").greeting["reason"]
    other = Wire(link, type="JoinClass", host_key=server.hosting["host_key"])
    assert "another teacher" in other.greeting["reason"]
    teacher._class.ask(messages.RemoveStudent(1))
    until(lambda: ann.update["name"] is None)


def test_the_same_title_returns_to_the_class_until_it_ends(teacher, server):
    link, ann = teacher.link, Phone(teacher.link, "Ann")
    ann.answer("Predict", percent=40)
    teacher.close()
    again = Phone(link, key=ann.key).greeting
    assert (again["name"], again["prediction"]) == ("Ann", 40)
    server.tables += [rw.Classroom(title, **server.hosting) for title in ("x", "stats <B>101")]
    *_, other, back = server.tables
    assert back.link == link != other.link and back.students.prediction.to_dict() == {"Ann": 40}
    back.end()
    assert ann.read("closed")["for_good"]
    assert Phone(link).greeting["for_good"] is False  # so that the page waits for the next time


def test_a_class_without_its_teacher_is_put_away(teacher, server, monkeypatch):
    ann = Phone(teacher.link, "Ann")
    monkeypatch.setattr(classes, "_SECONDS_KEPT", 0)
    LOOP.call(server.broker.sweep)
    assert ann.update["name"] == "Ann"
    teacher.close()
    until(lambda: LOOP.call(lambda: server.broker.sweep() or not server.broker.classes._open))
    assert ann.read("closed")["reason"] == "The class has ended"


def test_the_local_network_reaches_a_class_and_its_tables_only_while_it_is_shared():
    teacher = rw.Classroom(network=True)
    link = teacher.link
    assert "local network" in ask(teacher, "Look", origin="")["result"]["reach"]
    phone = Phone(link, "Ann")
    teacher.deal(2)
    table = phone.at_table(link)
    teacher._class.ask(teacher._class.sharing(False))
    assert "not open" in phone.read("closed")["reason"]
    assert "closed this table" in table.read("closed")["reason"]
    with pytest.raises(ConnectionRefusedError):
        Phone(link)
    teacher.end()
    teacher.close()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda room: room.ask(rw.odds.Dice(6, 2)), "up to 5 dice"),
        (lambda room: room.deal(9), "seats must be"),
        (lambda room: room.deal(board="Narnia"), "no built-in map"),
        (lambda room: room.deal(3, rules=rw.Rules(teams=2)), "team"),
        (lambda room: rw.Classroom(" "), "title"),
    ],
)
def test_bad_arguments_name_their_cause(teacher, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(teacher)
