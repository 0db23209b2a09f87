"""Each bot in its own process: what it can know, what it may use, and what its failure costs."""

import contextlib
import gc
import importlib
import os
import re
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

import risk_widget as rw
from risk_widget.arena.running.isolation import launching, pool
from risk_widget.bots import Greedy
from risk_widget.engine.state import GameState

from ..helpers import Attacker, tournament
from ..online.rig import until
from .helpers import script


class Doing(Attacker):
    """It does its deed in seat 0 of the second round, and otherwise plays as Attacker does."""

    def __init__(self, deed):
        self.deed, self.odds = deed, 0.6

    def attack(self, view):
        if (view.round, view.me) == (2, 0):
            self.deed()
        return super().attack(view)


def bots_processes():
    (server,) = launching._servers
    return psutil.Process(server._process.pid).children()


def stubborn():
    while True:
        with contextlib.suppress(BaseException):
            signal.signal(signal.SIGUSR1, signal.SIG_IGN)
            time.sleep(1)


def leaving_a_child():
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], close_fds=False)
    os._exit(3)


DEEDS = [
    (lambda: os._exit(0), "Crash: Its process ended with exit code 0"),
    (lambda: os.kill(os.getpid(), signal.SIGKILL), "Crash: .* signal 'Killed"),
    (leaving_a_child, "exit code 3"),
    (
        lambda: re.match("(a+)+$", "a" * 80 + "b"),
        r"(?s)re\.match.*No answer within the limit of 1 s",
    ),
    (stubborn, "No answer within"),
    (lambda: [time.sleep(0.001) or b"x" * 10**7 for _ in range(900)], "MemoryError: .* 50 MB"),
    (input, "EOFError"),
    (lambda: signal.raise_signal(signal.SIGINT), "KeyboardInterrupt"),
]


@pytest.mark.parametrize(("deed", "cause"), DEEDS)
def test_a_failure_costs_that_bot_that_game_and_nothing_else(deed, cause):
    rivals, options = {"a": Attacker(0.7), "b": Greedy()}, {"seats": 3, "on_error": "forfeit"}
    results = tournament({"bad": Doing(deed), **rivals}, 3, timeout=1, memory=50, **options)
    ((game, bot, traceback),) = results.errors[["game", "bot", "traceback"]].values
    assert bot == "bad" and re.search(cause, traceback) and traceback in results.logs["bad"]
    sound = tournament({"bad": Attacker(), **rivals}, 3, **options)
    assert results.games.drop(game).equals(sound.games.drop(game))
    assert not bots_processes()
    until(lambda: "risk limits" not in [thread.name for thread in threading.enumerate()])


def test_a_game_has_a_limit_of_its_own():
    def slow(view):
        time.sleep(0.02)

    results = tournament([slow, Greedy()], 2, seats=2, game_timeout=0.1, on_error="forfeit")
    assert set(results.errors.error) == {"TimeoutError: It used up the limit of 0.1 s for a game"}
    assert len(results.errors) == 2


def test_a_bot_that_patches_the_package_cripples_only_itself():
    class Patching(Attacker):
        def start(self, view, seed):
            rw.View.attacks = lambda self: []

    def played(bot, **options):
        return tournament({"bot": bot, "rival": Attacker()}, max_rounds=20, **options).games

    assert played(Patching(), isolate=True).equals(played(Attacker(1)))


@pytest.mark.parametrize(
    "rules", [rw.Rules(), rw.Rules(fog=True, teams=2), rw.Rules(goal="missions", blizzards=True)]
)
def test_an_isolated_bot_has_the_same_views_and_no_game_in_its_process(rules, capsys):
    class Telling(rw.Bot):
        kept = []  # noqa: RUF012

        def start(self, view, seed):
            print(seed, view.position_key(), [len(each.history) for each in self.kept])

        def act(self, view):
            if view.phase == "fortify":
                print(view.position_key(), view.hand, view.mission, len(view.history))
            self.kept[:] = [view]  # whose history is first read in the next game
            return Greedy().act(view)

        def defend(self, view):
            return rw.Defend(1)

    class Peeking(rw.Bot):
        def fortify(self, view):
            if view.round == 1 and (found := sum(type(x) is GameState for x in gc.get_objects())):
                print(found)

    def play(*bots, **options):
        return tournament([*bots, Greedy()], 4, rules=rules, max_rounds=5, **options)

    apart = play(Telling(), isolate=True)
    assert capsys.readouterr().out == ""
    assert play(Telling()).games.equals(apart.games)
    assert re.sub("--- Game . ---\n", "", apart.logs["Telling"]) == capsys.readouterr().out != ""
    assert play(Peeking(), isolate=True).logs["Peeking"] == ""


def test_prints_go_to_the_bots_own_log_which_has_a_limit(capfd):
    def chatty(view):
        os.write(2, b"low level\n")
        print("é" * 1000)

    results = tournament([chatty, Attacker()], 40, seats=2, max_rounds=3, isolate=True)
    assert capfd.readouterr() == ("", "")
    log = results.logs["chatty"]
    assert log.startswith("--- Game 0 ---\nlow level\néé") and log.endswith("[The log is full.]\n")
    assert len(log) < 201_000 and results.logs["Attacker"] == ""


def test_processes_that_are_no_forks_and_too_few_for_the_field_play_the_same_games(monkeypatch):
    bots = {"bad": Doing(lambda: os._exit(7)), "a": Attacker(), "b": Attacker(0.7)}
    options = {"games": 6, "seats": 2, "max_rounds": 3, "timeout": 30, "on_error": "forfeit"}
    forked = tournament(bots, **options)
    monkeypatch.setattr(pool, "_MOST_PROCESSES", 2)
    assert tournament(bots, **options).games.equals(forked.games)
    monkeypatch.setattr(launching, "CAN_FORK", False)
    spawned = tournament({"bad": bots["bad"]}, **{**options, "games": 1})
    assert list(spawned.errors.error) == ["Crash: Its process ended with exit code 7"]


def test_a_bots_module_travels_as_it_stands_and_is_not_run_again(tmp_path, monkeypatch):
    (tmp_path / "own_module.py").write_text("print('run')\nODDS = 0.6\n" + script("ODDS"))
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("own_module")
    module.ODDS = 1
    results = tournament([module.Hasty(), Greedy()], max_rounds=9, isolate=True)
    assert results.logs == {"Hasty": ""}
    assert results.games.equals(tournament([module.Hasty(), Greedy()], max_rounds=9).games)


ENDLESS = """
import os, re, risk_widget as rw
from risk_widget.arena.running.isolation import launching
launching.CAN_FORK = %s
def stuck(view):
    open(f"{os.getpid()}.stuck", "w").close()
    re.match("(a+)+$", "a" * 80 + "b")
results = rw.tournament([stuck], 100, n_jobs=%d, timeout=600, progress=False)
print("interrupted" * results.interrupted)
"""


@pytest.mark.parametrize(
    ("forks", "n_jobs", "stop"),
    [(True, 1, signal.SIGINT), (True, 2, signal.SIGKILL), (False, 1, signal.SIGKILL)],
)
def test_no_process_outlives_a_run_that_is_interrupted_or_killed(forks, n_jobs, stop, tmp_path):
    command = [sys.executable, "-c", ENDLESS % (forks, n_jobs)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        try:
            until(lambda: len(list(tmp_path.glob("*.stuck"))) == n_jobs, 300)
            family = psutil.Process(run.pid).children(recursive=True)
            run.send_signal(stop)
            assert run.communicate(timeout=60)[0].strip() == b"interrupted" * (
                stop == signal.SIGINT
            )
        finally:
            run.kill()

    def is_alive(process):
        with contextlib.suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    until(lambda: not any(map(is_alive, family)))
