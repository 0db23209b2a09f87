"""rw.tournament: line-ups, repeatability, workers, faults and interrupts."""

import contextlib
import linecache
import os
import pickle
import random
import re
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import BrokenExecutor
from itertools import combinations

import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster

import risk_widget as rw
from risk_widget.arena.planning.schedule import Schedule
from risk_widget.arena.running.pickling import shipped
from risk_widget.arena.storage.played_games import row_dtype
from risk_widget.bots import Greedy, Random, Search

from .helpers import SMALL, Attacker, Through, of_type, tournament

FIELD = {"attacker": Attacker(), "greedy": Greedy(), "random": Random()}
# It plays as Attacker() does. Each of the figures 1.0 to 7.0 is behind another decorator.
DECORATED = """
import math
from functools import cache, cached_property, lru_cache, singledispatch, singledispatchmethod
import risk_widget as rw

comb = cache(math.comb)

@cache
def fibonacci(n):
    return 1.0 if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

@singledispatch
def worth(value):
    return 2.0

@worth.register
def _(value: list):
    return 3.0 + sum(map(worth, value))

class Mine(rw.Bot):
    def __init__(self):
        self.own = lru_cache(self.scaled)

    @lru_cache(maxsize=3, typed=True)
    def scaled(self, n):
        return 4.0 * n

    @staticmethod
    @cache
    def constant():
        return 5.0

    @cached_property
    def once(self):
        return 6.0

    @singledispatchmethod
    def weigh(self, value):
        raise TypeError

    @weigh.register
    def _(self, value: int):
        return 7.0

    @property
    def odds(self):
        total = fibonacci(60) // 10**12 + worth([0]) + self.own(1) + self.constant() + self.once
        assert self.scaled.cache_parameters() == {"maxsize": 3, "typed": True}
        return (total + self.weigh(0) + comb(31, 1)) / 100

    def attack(self, view):
        attacks = view.attacks()
        return attacks[0].blitz() if attacks and attacks[0].chance > self.odds else None
"""


def bot_from_a_cell():
    """Its class can be imported from nowhere, and it draws on the shared generators."""
    cell = {"__name__": "__main__", "rw": rw, "choice": random.choice, "np": np}
    code = """
class Mine(rw.Bot):
    def reinforce(self, view):
        return rw.Place(choice(view.borders()), np.random.randint(view.reserve) + 1)
"""
    exec(code, cell)
    return cell["Mine"]()


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("bots", [2, 3, 5, 30])
def test_every_bot_has_every_seat_equally_often(bots, seats):
    results = tournament([Greedy()] * bots, bots * seats, seats=seats, max_rounds=1)
    taken = results.seats.value_counts(["bot", "seat"])
    assert (len(taken), set(taken)) == (bots * seats, {seats})
    assert set(results.standings.games) == {seats * seats}
    for _, deal in results.games.groupby("deal"):
        first = deal.lineup.iloc[0]
        assert set(deal.lineup) == {first[n:] + first[:n] for n in range(seats)}
        assert (deal.lineup.nunique(), deal.seed.nunique()) == (seats, 1)
        assert len(set(first)) == min(bots, seats)


def test_a_class_of_thirty_meets_evenly_from_the_start():
    schedule, seats, meetings = Schedule(30, 4, seed=1), Counter(), Counter()
    for number in range(750):
        lineup = schedule.deal(number)[1]
        seats.update(lineup)
        meetings.update(combinations(sorted(lineup), 2))
        assert max(seats.values()) - min(seats[bot] for bot in range(30)) <= 1
    assert len(meetings) == 30 * 29 // 2
    assert 8 <= min(meetings.values()) <= max(meetings.values()) <= 13  # 10.3 on average


def test_a_fixed_lineup_is_only_rotated():
    results = tournament({"a": Greedy(), "b": Random()}, 7, lineup=["A ", "b", "b"], max_rounds=2)
    assert set(results.games.lineup) == {tuple("abb"), tuple("bab"), tuple("bba")}
    assert results.standings.games.to_dict() == {"a": 9, "b": 18}


@pytest.mark.parametrize("rules", [rw.Rules(), rw.Rules.club(cards="fixed", setup="manual")])
@pytest.mark.parametrize(("seats", "board"), [(2, rw.WORLD), (4, rw.WORLD), (3, SMALL)])
def test_the_core_plays_built_in_bots_as_their_views_would(rules, seats, board, monkeypatch):
    bots = {"greedy": Greedy(), "random": Random(), "easy": Search("easy"), "hard": Search()}
    options = {"rules": rules, "seats": seats, "board": board, "max_rounds": 15}
    through_views = tournament({name: Through(bot) for name, bot in bots.items()}, **options)
    with monkeypatch.context() as patch:
        patch.setattr(rw.View, "__init__", None)  # no view can be made
        inside = tournament(bots, **options)
    assert inside.games.equals(through_views.games)
    for number in inside.games.index:
        assert inside.game(number).history == through_views.game(number).history


def test_a_row_describes_the_game_that_its_seed_and_lineup_play():
    class Timid(Attacker):
        def defend(self, view):
            return rw.Defend(1)

    bots = {**FIELD, "timid": Timid()}
    results = tournament(bots, 12, seats=3, max_rounds=12)
    assert 0 < results.games.winner.isna().sum() < 12
    for row in results.games.itertuples():
        game = rw.play([bots[name] for name in row.lineup], seed=row.seed, max_rounds=12)
        assert results.game(row.Index).history == game.history
        assert results.game(row.Index).names == row.lineup
        assert row.turns == len(of_type(game.history, rw.TurnBegan)) + (game.winner is not None)
        assert (row.rounds, row.first_seat) == (min(game.round, 12), game.first)
        if game.winner is not None:
            assert row.winner == row.lineup[game.winner]
    assert results.standings.wins.sum() == results.games.winner.count()


def test_each_seat_has_its_own_copy_and_sees_what_it_would_in_a_single_game():
    views, read_early = [], []

    class Watcher(rw.Bot):
        starts = 0

        def start(self, view, seed):
            self.starts += 1

        def act(self, view):
            assert self.starts == 1
            views.append(view)
            if len(views) % 7 == 0:  # a history is worked out when it is first read
                read_early.append(view.history)
            return super().act(view)

    original = Watcher()
    results = tournament([original], 1, seats=3, max_rounds=6)
    in_tournament, early = views.copy(), read_early.copy()
    views.clear()
    rw.play([Watcher() for _ in range(3)], seed=results.games.seed[0], max_rounds=6)
    assert (in_tournament, original.starts) == (views, 0)
    assert early == [view.history for view in views[6::7]] and len(set(map(len, early))) > 5


def test_the_games_are_the_same_for_any_workers_and_a_longer_run_adds_to_them():
    bots = {"mine": bot_from_a_cell(), **FIELD}
    state = random.getstate()
    alone = tournament(bots, 60, max_rounds=20)
    assert random.getstate() == state
    assert tournament(bots, 60, max_rounds=20, n_jobs=2).games.equals(alone.games)
    with joblib.parallel_config("threading", n_jobs=3):
        assert tournament(bots, 60, max_rounds=20).games.equals(alone.games)
    assert tournament(bots, 20, max_rounds=20).games.equals(alone.games[:20])
    assert not set(tournament(bots, seed=2).games.seed) & set(alone.games.seed)


def decorated_bot(source=DECORATED):
    cell = {"__name__": "__main__"}
    exec(source, cell)
    return cell["Mine"]()


def test_a_bot_that_uses_the_decorators_of_functools_plays_on_workers():
    bots = {"mine": decorated_bot(), "greedy": Greedy()}
    expected = tournament({**bots, "mine": Attacker()}).games
    assert tournament(bots, n_jobs=2).games.equals(expected)
    assert tournament(bots).games.equals(expected)
    assert tournament(bots, n_jobs=2).games.equals(expected)  # with the caches filled


def test_a_cached_function_of_a_module_is_sent_by_its_name():
    assert pickle.loads(shipped(row_dtype, "It")) is row_dtype


def test_the_same_call_runs_on_a_dask_cluster():
    bots = {"mine": bot_from_a_cell(), "greedy": Greedy()}
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster,
        Client(cluster) as client,
        joblib.parallel_config("dask"),
    ):
        results = tournament(bots, 400, timeout=60)
        comparison = rw.compare(bots["mine"], Random(), seed=1, progress=False)
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert min(done.values()) > 0
    assert results.games.equals(tournament(bots, 400).games)
    assert repr(comparison) == repr(rw.compare(bots["mine"], Random(), seed=1, progress=False))


class Failing(Attacker):
    def __init__(self, how):
        self.how, self.odds = how, 0.6

    def attack(self, view):
        return self.how(view) if view.round == 2 else super().attack(view)


def test_a_workers_traceback_quotes_a_cell(monkeypatch):
    source, cell = "def mine(view):\n    return 1 / 0\n", {"__name__": "__main__"}
    monkeypatch.setitem(linecache.cache, "cell-7", (0, None, source.splitlines(True), "cell-7"))
    exec(compile(source, "cell-7", "exec"), cell)
    with pytest.raises(rw.BotError, match=r'"cell-7", line 2, in mine\n +return 1 / 0'):
        tournament([cell["mine"]], n_jobs=2)


def spin(view):
    while True:
        pass


FAULTS = [
    (lambda view: view.armies["Atlantis"], "KeyError: 'Atlantis'"),
    (lambda view: rw.Blitz("Peru", "Peru"), "IllegalAction"),
    (lambda view: view.attacks, "Expected an action"),
    (lambda view: sys.exit(), "SystemExit"),
    (spin, "TimeoutError"),
    (lambda view: time.sleep(3), "TimeoutError"),
]


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.parametrize(("how", "cause"), FAULTS)
def test_a_fault_stops_the_run_with_the_seed_the_position_and_the_traceback(how, cause, n_jobs):
    bots = {"bad": Failing(how), "greedy": Greedy()}
    with pytest.raises(rw.BotError, match=cause) as caught:
        tournament(bots, 100, n_jobs=n_jobs, timeout=0.5)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.seed == tournament([Greedy()], 1).games.seed[0]
    assert f"seed {error.seed}" in str(error)
    assert (error.bot, error.lineup[error.view.me]) == ("bad", "bad")
    assert (error.view.round, error.view.phase, error.view.to_move) == (2, "attack", error.view.me)
    assert set(re.findall('File "(.*)"', error.traceback)) <= {__file__}
    assert ("in attack" in error.traceback) == (
        cause not in ("IllegalAction", "Expected an action")
    )


@pytest.mark.parametrize(("how", "cause"), [FAULTS[0], FAULTS[1], FAULTS[4]])
def test_a_fault_can_forfeit_the_game_instead(how, cause):
    bots = {"bad": Failing(how), "a": Greedy(), "b": Attacker()}
    results = tournament(bots, 3, seats=3, on_error="forfeit", timeout=0.5)
    assert results.standings.loc["bad", ["games", "wins", "forfeits"]].tolist() == [3, 0, 3]
    assert set(results.games.winner) <= {"a", "b"}
    assert results.errors.error.str.contains(cause).all()
    assert cause in repr(results)
    assert rw.Replay(results.game(0)).last_step > results.errors.step[0]


def test_the_last_bot_that_has_not_forfeited_wins():
    class Unready(rw.Bot):
        def start(self, view, seed):
            raise OSError("no weights")

    results = tournament([Unready(), Random()], on_error="forfeit", seats=2)
    assert set(results.games.winner) == {"Random"}
    assert set(results.errors.phase) == {"start"}
    assert tournament([Unready()], 1, on_error="forfeit").games.winner.isna().all()


def test_a_forfeit_costs_a_bot_all_its_seats():
    def clumsy(view):
        return 1 / 0 if view.me == 0 else Greedy().act(view)

    results = tournament([clumsy, Random()], 8, on_error="forfeit", max_rounds=20)
    assert len(results.errors) == 4
    assert "clumsy" not in set(results.games.winner[results.errors.game])


def test_an_interrupt_that_a_bot_swallows_still_stops_the_run():
    asked = []

    def swallowing(view):
        asked.append(None)
        with contextlib.suppress(BaseException):
            if len(asked) == 2000:
                signal.raise_signal(signal.SIGINT)

    with pytest.warns(UserWarning, match="Interrupted"):
        assert 0 < len(tournament([swallowing], 1000, max_rounds=5)) < 1000


def test_a_workers_death_keeps_the_finished_games():
    class Fatal(rw.Bot):
        def start(self, view, seed):
            if seed == doomed:
                os._exit(1)

    doomed = rw.Game(seed=tournament([Greedy()], 200).games.seed[199])._state.bot_seed(0)
    with pytest.raises(BrokenExecutor) as caught:
        tournament([Fatal()], 200, n_jobs=2)
    assert 0 < len(caught.value.results) < 200


def test_a_bot_that_cannot_be_copied_is_told_why():
    with pytest.raises(rw.BotError, match=r"cannot be copied.*belong in start"):
        tournament([Attacker(random)])


def test_thinking_time_goes_to_the_bot_that_thinks():
    class Slow(rw.Bot):
        def fortify(self, view):
            time.sleep(0.002)

    thinking = tournament([Slow(), Greedy()], 4, max_rounds=3).standings.ms_per_turn
    assert thinking["Slow"] >= 2
    assert thinking["Greedy"] > 0


def test_the_progress_bar_counts_games(capsys):
    tournament([Greedy()], 12, progress=True)
    assert "/12" in capsys.readouterr().err
    tournament([Greedy()], 12)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bots": {}}, "number of bots"),
        ({"bots": Greedy()}, "bots must be"),
        ({"bots": [Greedy]}, "is a class"),
        ({"bots": {"a\nb": Greedy()}}, "printable"),
        ({"games": 0}, "games must be from 1"),
        ({"games": 10**12}, "games must be from 1"),
        ({"seats": 9}, "seats must be from 2 to 8"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"timeout": -1}, "timeout"),
        ({"on_error": "skip"}, "'raise', 'forfeit'"),
        ({"rules": "club"}, "rules must be"),
        ({"lineup": ["greedy", "random", "atacker"]}, "Did you mean 'attacker'"),
        ({"lineup": ["greedy", "random"]}, "no seat for 'attacker'"),
        ({"bots": [Attacker(threading.Lock())], "n_jobs": 2}, "'Attacker' cannot be sent"),
    ],
)
def test_bad_arguments_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        tournament(**{"bots": FIELD, **options})
