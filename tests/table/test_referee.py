"""The referee, the router and the bot loop know no Risk. Here they run a tiny game with secrets."""

import gc
import json
import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Annotated

import msgspec
import pytest

from risk_widget.scheduling import LoopScheduler, Scheduler
from risk_widget.table.bot_loop import BotLoop
from risk_widget.table.messages import Hello, Play, Resign, Undo
from risk_widget.table.playable import Playable, Presenter
from risk_widget.table.referee import Referee, Viewer
from risk_widget.table.router import Router


class Bids(Playable):
    """Each seat in turn adds to a secret bid, and ends its turn with a 0. The highest wins."""

    action_type = Annotated[int, msgspec.Meta(ge=0)]

    def __init__(self):
        self.names, self.bids, self.turn, self.steps = ("Ann", "Bo", "Cy"), [0, 0, 0], 0, 0

    @property
    def to_move(self):
        return self.turn if self.turn < len(self.bids) else None

    def apply(self, action):
        if self.to_move is None or self.bids[self.turn] + action > 999:
            raise ValueError("That bid is not allowed")
        self.bids[self.turn] += action
        self.turn, self.steps = self.turn + (action == 0), self.steps + 1

    def only_action(self):
        return 0 if self.bids[self.turn] == 999 else None

    def is_reversible(self, action):
        return action > 0

    def observe(self, seat):
        bids = [
            bid if seat == n or self.to_move is None else None for n, bid in enumerate(self.bids)
        ]
        return {"seat": seat, "to_move": self.to_move, "bids": bids}

    def presenter(self):
        return BidsPresenter()

    def encode(self, handovers):
        return json.dumps(self.bids).encode()


class BidsPresenter(Presenter):
    def follow(self, observation, names):
        self.seen = observation

    def drawn(self, is_whole):
        return {"bids": self.seen["bids"]}

    def prompt(self, is_playing, can_undo):
        asks = is_playing and self.seen["seat"] == self.seen["to_move"]
        return {"asks": asks, "can_undo": can_undo}


class Client:
    def __init__(self, referee, *seats):
        self.referee, self.viewer, self.router = referee, Viewer(seats), Router(repr)
        self.sent = 0
        referee.admit(self.viewer)

    def ask(self, kind, id=None, **fields):
        answers, self.sent = [], self.sent + 1
        content = {"type": kind, "id": id or str(self.sent), **fields}
        self.router.receive(content, Hello | Play | Undo | Resign, self.serve, answers.append)
        return answers[0].get("error") or answers[0]["result"]

    def serve(self, request):
        return self.referee.serve(self.viewer, request)

    def bid(self, *amounts):
        return [self.ask("Play", at=self.referee.number, action=each) for each in amounts][-1]

    def shown(self):
        update = self.referee.update(self.viewer)
        return [frame["bids"] for frame in update["frames"]], update["prompt"]


def test_each_viewer_is_sent_only_what_its_seat_observes():
    referee = Referee(Bids(), people=range(3))
    ann, bo, cy, spectator = (Client(referee, *seats) for seats in ([0], [1], [2], []))
    ann.bid(777, 0)
    assert ann.shown()[0] == [[777, None, None]] * 2
    assert bo.shown() == ([[None, 0, None]] * 2, {"asks": True, "can_undo": False})
    for other in bo, cy, spectator:
        snapshot = other.ask("Hello", view="page")["frames"][0]
        assert 777 not in snapshot["bids"]
    bo.bid(0), cy.bid(5, 0)
    assert (spectator.shown()[0][-1], referee.is_over) == ([777, 0, 5], True)


def test_only_the_seat_to_move_acts_and_only_once_on_the_position_that_it_saw():
    referee = Referee(Bids(), people=range(3))
    ann, bo, spectator = Client(referee, 0), Client(referee, 1), Client(referee)
    assert (bo.bid(1), "no seat" in spectator.bid(1)) == ("It is Ann's move", True)
    assert [ann.ask("Play", id="same", at=0, action=3) for _ in range(2)] == [None, None]
    assert "moved on" in ann.ask("Play", at=0, action=3)
    assert ann.bid(-1) == "Expected `int` >= 0 - at `$.action`"
    assert ann.bid(1000) == "That bid is not allowed"
    assert referee.game.bids == [3, 0, 0]


def test_actions_can_be_taken_back_until_the_turn_passes_even_by_a_forced_step():
    referee = Referee(Bids(), people=range(3))
    ann, bo = Client(referee, 0), Client(referee, 1)
    ann.bid(1, 2)
    ann.ask("Undo", at=referee.number)
    assert ann.shown() == ([[n, None, None] for n in (1, 3, 1)], {"asks": True, "can_undo": True})
    ann.bid(998)
    assert (referee.game.to_move, ann.shown()[1]["can_undo"]) == (1, False)
    assert "take back" in bo.ask("Undo", at=referee.number)


def test_a_viewer_with_two_seats_is_shown_the_one_that_is_to_move():
    referee = Referee(Bids(), people=range(3))
    shared, bo = Client(referee, 0, 2), Client(referee, 1)
    shared.bid(7, 0)
    assert (shared.shown()[0][-1], shared.bid(1)) == ([7, None, None], "It is Bo's move")
    bo.bid(0)
    assert shared.shown() == ([[None, None, 0]], {"asks": True, "can_undo": False})
    shared.bid(9, 0)
    assert referee.game.bids == [7, 0, 9]


class Bidder:
    """It bids 10, but at first it bids too much."""

    def __init__(self):
        self.errors = []

    def decide(self, decision):
        own = decision.observation["bids"][decision.seat]
        return 0 if own else 10 if self.errors else 5000

    def recover(self, decision, error):
        self.errors.append(str(error))
        return True


@pytest.mark.parametrize("scheduler", [Scheduler, LoopScheduler])
def test_bots_play_their_own_seats_and_that_of_a_person_who_resigns(scheduler):
    referee, scheduler, bots = Referee(Bids(), people=[1]), scheduler(), Bidder()
    loop = BotLoop(scheduler, bots, referee.decision, lambda d, bid: referee.play_bot(d.at, bid))
    bo = Client(referee, 1)
    for bids in [10, 0, 0], [10, 10, 10]:
        with scheduler.lock:
            loop.wake()
        assert scheduler.wait_for(lambda: not loop.is_running, 60)
        assert referee.game.bids == bids
        bo.ask("Resign")
    assert (bots.errors, referee.handovers) == (["That bid is not allowed"], [(2, 1, True)])


def test_a_result_that_comes_later_is_answered_then_and_remembered():
    router, answers, later = Router(repr), [], Future()
    router.route(Resign(id="1"), lambda _: later, answers.append)
    assert not answers
    later.set_result("done")
    router.route(Resign(id="1"), lambda _: 1 / 0, answers.append)
    router.route(Resign(id="2"), lambda _: 1 / 0, answers.append)
    assert [each.get("result") for each in answers] == ["done", "done", None]
    assert "ZeroDivisionError" in answers[2]["error"]


def garbage_of_moves(moves):
    ann = Client(Referee(Bids(), people=range(3)), 0)
    ann.bid(1)
    gc.collect()
    gc.disable()
    ann.bid(*[1] * moves)
    return gc.collect()


def test_moves_leave_nothing_for_the_garbage_collector_that_a_broker_would_wait_for():
    """In a new process, because the count would take in what other tests leave."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        assert process.submit(garbage_of_moves, 500).result() == 0
