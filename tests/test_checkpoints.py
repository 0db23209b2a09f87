"""Stopping a tournament, and going on from its checkpoint."""

import _thread
import copy
import os
import shutil
import sqlite3
import threading
import types
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock, call

import pytest

import risk_widget as rw
from risk_widget.arena.running.signature import signature
from risk_widget.arena.storage.checkpoint import Checkpoint
from risk_widget.bots import Greedy

from .helpers import SMALL, Attacker, Through, tournament
from .test_tournaments import DECORATED, FIELD, decorated_bot


@contextmanager
def full_disk(size):
    """No file can grow past `size` bytes."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_checkpoint_notices_a_changed_module_and_other_terms_for_its_forfeits():
    helpers = types.ModuleType("helpers")
    helpers.odds = 0.6

    def mine(view):
        return Attacker(helpers.odds).act(view)

    tournament([mine], checkpoint="run.db")
    helpers.odds = 0.9
    with pytest.warns(UserWarning, match="do not repeat"):
        tournament([mine], checkpoint="run.db")
    tournament([Attacker(None)], checkpoint="forfeits.db", on_error="forfeit")
    with pytest.raises(ValueError, match="with forfeits"):
        tournament([Attacker(None)], checkpoint="forfeits.db")


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_an_interrupt_keeps_whole_deals_and_a_checkpoint_goes_on_from_them(n_jobs, monkeypatch):
    add, batches = Checkpoint.add, []

    def add_and_interrupt(file, played):
        add(file, played)
        batches.append(played)
        if len(batches) == 2:
            threading.Timer(0.02, _thread.interrupt_main).start()

    monkeypatch.setattr(Checkpoint, "add", add_and_interrupt)
    options = {"n_jobs": n_jobs, "checkpoint": "run.db", "max_rounds": 20}
    with pytest.warns(UserWarning, match="Interrupted"):
        part = tournament(FIELD, 10**6, **options)
    assert part.interrupted
    assert set(part.games.value_counts("deal")) == {4}
    kept, batches[:] = len(rw.Results.load("run.db")), [None] * 3
    games = int(part.games.index.max()) + 41
    resumed = tournament(FIELD, games, **{**options, "seed": None})
    assert 8 <= kept == games - sum(len(played.rows) for played in batches[3:])
    assert resumed.games.equals(tournament(FIELD, games, max_rounds=20).games)
    assert resumed.games.loc[part.games.index].seed.equals(part.games.seed)
    first = part.games.index[0]
    assert rw.Results.load("run.db").game(first).history == part.game(first).history


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, "seed=1, not 2"),
        ({"seats": 3}, "seats=4, not 3"),
        ({"rules": rw.Rules.club()}, "rules="),
        ({"board": SMALL}, "board="),
        ({"bots": {**FIELD, "random": Greedy()}}, "other bots"),
        ({"bots": {**FIELD, "attacker": Attacker(0.8)}}, "'attacker' that played differently"),
    ],
)
def test_a_checkpoint_of_another_tournament_is_refused_and_kept(change, cause):
    tournament(FIELD, checkpoint="run.db")
    before = Path("run.db").read_bytes()
    with pytest.raises(ValueError, match=cause):
        tournament(**{"bots": FIELD, "checkpoint": "run.db", **change})
    assert Path("run.db").read_bytes() == before


def test_a_checkpoint_accepts_a_rewritten_bot_that_plays_the_same():
    tournament(FIELD, checkpoint="a 100% run?.db")
    bots = {**FIELD, "attacker": Through(Attacker())}
    assert len(tournament(bots, 12, checkpoint="a 100% run?.db")) == 12


def test_a_file_that_is_no_checkpoint_is_left_alone():
    Path("notes.txt").write_text("my notes")
    sqlite3.connect("other.db").executescript("CREATE TABLE marks (mark)").connection.close()
    for path in map(Path, ["notes.txt", "other.db"]):
        before = path.read_bytes()
        with pytest.raises(rw.BadRecord, match=path.name):
            tournament(FIELD, checkpoint=path)
        assert path.read_bytes() == before
    with pytest.raises(rw.BadRecord, match="missing"):
        rw.Results.load("missing.db")
    assert not Path("missing.db").exists()


def test_the_first_checkpoint_format_opens():
    shutil.copy(Path(__file__).parent / "data/checkpoint-1.db", "old.db")
    results = rw.Results.load("old.db")
    assert (len(results), results.rules, len(results.errors)) == (6, rw.Rules.club(), 6)
    for row in results.games.itertuples():
        game = results.game(row.Index)
        assert game.round == row.rounds
        assert game.view(0).territories(row.winner_seat)


def test_a_signature_sees_through_decorators_and_not_into_their_caches():
    before = signature(bot := decorated_bot())
    assert copy.copy(bot).odds == 0.6
    assert signature(bot) == signature(decorated_bot()) == before
    for figure in [*(f"{n}.0" for n in range(1, 8)), "/ 100"]:
        assert signature(decorated_bot(DECORATED.replace(figure, f"{figure}1"))) != before, figure


def test_sqlite_is_given_a_path_since_its_uris_cannot_name_a_windows_share(monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", connect := Mock(wraps=sqlite3.connect))
    tournament(FIELD, checkpoint=":memory:" if os.name == "posix" else "run.db")
    (path,) = Path.cwd().iterdir()
    assert len(rw.Results.load(path.name)) == 8
    assert connect.call_args_list == [call(path)] * 2


def test_results_are_saved_whole_or_not_at_all_and_a_retry_works(monkeypatch):
    monkeypatch.setattr("risk_widget.arena.storage.checkpoint._GAMES_A_ROW", 4)
    results = tournament(FIELD, 100)
    results.save("whole.db")
    with full_disk(Path("whole.db").stat().st_size // 2), pytest.raises(rw.BadRecord, match="kept"):
        results.save("kept.db")
    with pytest.raises(rw.BadRecord, match="holds no tournament"):
        rw.Results.load("kept.db")
    results.save("kept.db")
    assert rw.Results.load("kept.db").games.equals(results.games)


def test_a_checkpoint_on_a_full_disk_gives_up_its_games_and_goes_on_later():
    tournament(FIELD, checkpoint="run.db")
    with full_disk(Path("run.db").stat().st_size), pytest.raises(rw.BadRecord) as caught:
        tournament(FIELD, 100, checkpoint="run.db")
    assert len(caught.value.results) > len(rw.Results.load("run.db")) >= 8
    assert tournament(FIELD, 100, checkpoint="run.db").games.equals(tournament(FIELD, 100).games)
