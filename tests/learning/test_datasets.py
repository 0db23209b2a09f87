"""A game's decisions, and a tournament's as arrays and as a table of events."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import risk_widget as rw
from risk_widget.bots import Greedy, Random, Search
from risk_widget.rl import datasets

from ..helpers import SMALL, Attacker, fingerprint, of_type, tournament


class Defender(Attacker):
    def defend(self, view):
        return rw.Defend(1)


def fails(view):
    return 1 / 0 if view.round > 2 else None


@pytest.fixture(scope="module")
def results():
    bots = {"=mine": Defender(), "greedy": Greedy(), "medium": Search("medium"), "r": Random()}
    return tournament(bots, 12, seats=3, max_rounds=10)


def test_a_game_gives_its_actions_and_the_views_that_they_answered():
    rules = rw.Rules(fog=True, setup="manual")
    game = rw.play([Defender(), Greedy(), Random()], rules, seed=1, max_rounds=4)
    again, decisions = rw.Game(3, rules, seed=1, choose_defense=[0]), list(game.decisions())
    assert tuple(action for _, action in decisions) == game.actions
    for view, action in decisions:
        assert view == again.view(again.to_move)
        assert again.legal_actions() == view.legal_actions()
        again.play(action)
    assert fingerprint(again) == fingerprint(game)
    assert (rw.Game().actions, list(rw.Game().decisions())) == ((), [])


@pytest.mark.parametrize("rules", [None, rw.Rules(fog=True, teams=2, goal="capitals")])
def test_a_dataset_has_each_decision_as_the_encoding_gives_it(rules, results):
    results = tournament([Greedy(), Random()], 2, rules=rules, max_rounds=6) if rules else results
    data, encoding, row = rw.rl.dataset(results), rw.rl.Encoding(modes=bool(rules)), 0
    for number in results.games.index:
        game = results.game(number)
        for step, (view, action) in enumerate(game.decisions()):
            if view.phase == "defend":
                continue
            seen, loss = encoding.observe(view), -1 if rules else -0.5
            outcome = 0 if game.winner is None else 1 if view.me in game.winners else loss
            expected = *seen.values(), encoding.number(action, view), outcome, number, step, view.me
            assert all(
                np.all(got[row] == each) for got, each in zip(data.values(), expected, strict=True)
            )
            row += 1
    assert {len(array) for array in data.values()} == {row}
    assert data["masks"][np.arange(row), data["actions"]].all()


def test_it_keeps_the_chosen_bots_and_nothing_after_a_forfeit():
    results = tournament([fails, Greedy()], 3, seats=3, on_error="forfeit")
    data, seats = rw.rl.dataset(results, " FAILS"), results.seats.set_index(["game", "seat"])
    assert {*seats.bot[list(zip(data["games"], data["seats"], strict=True))]} == {"fails"}
    assert (data["steps"] < results.errors.set_index("game").step[data["games"]]).all()
    with pytest.raises(ValueError, match="no bot called"):
        rw.rl.dataset(results, ["Gredy"])


@pytest.mark.parametrize(("encoding", "n_jobs"), [("flat", 1), ("graph", 2)])
def test_the_files_hold_the_same_arrays(results, encoding, n_jobs, monkeypatch):
    monkeypatch.setattr(datasets, "_BYTES_A_FILE", 1_000_000)
    files = rw.rl.save_dataset(results, "a/b", encoding=encoding, n_jobs=n_jobs, progress=False)
    assert files == sorted(Path("a/b").absolute().iterdir())
    assert len(files) > 3
    parts = [dict(np.load(file)) for file in files]
    for name, array in rw.rl.dataset(results, encoding=encoding).items():
        stored = parts[-1][name] if name == "edges" else np.concatenate([p[name] for p in parts])
        assert (stored.dtype, (stored == array).all()) == (array.dtype, True)
    with pytest.raises(ValueError, match="new or empty"):
        rw.rl.save_dataset(results, "a/b")


def test_an_export_that_fails_leaves_nothing(results, monkeypatch):
    def interrupted(*_):
        yield [b"a part"]
        raise KeyboardInterrupt

    monkeypatch.setattr(datasets, "in_parts", interrupted)
    with pytest.raises(KeyboardInterrupt):
        rw.rl.save_dataset(results, "parts")
    assert not list(Path().iterdir())


@pytest.mark.parametrize("free", [10_000, 10_000_000])
def test_a_dataset_that_would_fill_the_memory_is_refused(results, free, monkeypatch):
    monkeypatch.setattr(datasets.psutil, "virtual_memory", lambda: SimpleNamespace(available=free))
    with pytest.raises(ValueError, match="save_dataset"):
        rw.rl.dataset(results)


def test_the_events_are_those_of_each_games_history(results):
    events = results.events(progress=False)
    for number, rows in events.groupby("game"):
        game = results.game(number)
        assert rows.event.tolist() == [type(event).__name__ for event in game.history]
        assert (rows.step.max(), rows["round"].max()) <= (len(game.actions) - 1, game.round)
        assert rows.bot.tolist() == [results.games.lineup[number][seat] for seat in rows.seat]
        rolls, conquests = rows[rows.event == "Rolled"], rows[rows.event == "Conquered"]
        assert conquests.rival.tolist() == [e.loser for e in of_type(game.history, rw.Conquered)]
        last_rolls = rows.loc[conquests.index - 1, ["seat", "rival", "target"]]
        assert last_rolls.to_numpy().tolist() == conquests[last_rolls.columns].to_numpy().tolist()
        placed = rows[rows.event.isin(["Placed", "BonusPlaced"])].armies.sum()
        fallen = rolls.lost.sum() + rolls.destroyed.sum()
        assert 3 * 35 + placed - fallen == sum(game.armies.values())


@pytest.mark.parametrize(("name", "n_jobs"), [("events.csv", 1), ("EVENTS.CSV.GZ", 2)])
def test_the_events_file_reads_back_and_its_names_stay_text(name, n_jobs):
    rules = rw.Rules(setup="claim", goal="fortress", balanced_blitz=True)
    bots = {"=é": Greedy(), 'a "b", c': Random()}
    results = tournament(bots, 300, rules=rules, board=SMALL, max_rounds=12)
    results.save_events(name, n_jobs, progress=False)
    events = results.events(progress=False)
    events["bot"] = events.bot.cat.rename_categories({"=é": "'=é"})
    stored = pd.read_csv(name, dtype={"attack": str, "defense": str})
    assert stored.astype(events.dtypes).equals(events)
    with pytest.raises(ValueError, match=r"\.csv\.gz"):
        results.save_events("events.parquet")
