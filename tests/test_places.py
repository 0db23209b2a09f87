"""Finishing places, and who finished ahead of whom."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import risk_widget as rw
from risk_widget.bots import Greedy, Random, Search

from .helpers import SMALL, Attacker, of_type, tournament

BOTS = {"mine": Attacker(), "greedy": Greedy(), "random": Random()}


@pytest.fixture(scope="module")
def results():
    return tournament(BOTS, 120, max_rounds=12)


def test_the_winner_is_first_then_those_with_the_most_land_then_the_last_to_go_out(results):
    assert 0 < results.games.winner.isna().sum() < len(results)
    for number, seats in results.seats.groupby("game"):
        game = results.game(number)
        out = [event.seat for event in of_type(game.history, rw.Eliminated)]
        land = [game.view(seat).territories() for seat in range(4)]
        scores = [
            (len(own), sum(game.armies[t] for t in own)) if own else (0, out.index(seat))
            for seat, own in enumerate(land)
        ]
        assert seats.place.tolist() == [1 + sum(other > own for other in scores) for own in scores]


def test_the_tables_agree_with_the_seats(results):
    seats, places, table = results.seats, results.places, results.head_to_head
    assert places["mean"].to_dict() == pytest.approx(seats.groupby("bot").place.mean().to_dict())
    assert places.loc["greedy", 4] == (seats.place[seats.bot == "greedy"] == 4).mean()
    pairs = seats.merge(seats, on="game").query("bot_x != bot_y")
    pairs["ahead"] = (pairs.place_x < pairs.place_y) + (pairs.place_x == pairs.place_y) / 2
    by_game = pairs.groupby(["bot_x", "bot_y", "game"]).ahead.mean().groupby(["bot_x", "bot_y"])
    assert table.ahead.to_dict() == pytest.approx(by_game.mean().to_dict())
    assert table.games.to_dict() == by_game.size().to_dict()
    assert table.ahead.between(table.low, table.high).all()
    assert table.loc["greedy", "random"].low > 0.5


def test_a_team_shares_its_place_and_a_lone_bot_meets_nobody():
    results = tournament([Greedy(), Random()], 4, rules=rw.Rules(teams=2))
    assert (results.seats.place == 2 - results.seats.won).all()
    assert list(results.places.columns) == [1, 2, "mean"]
    assert tournament([Greedy()], 2).head_to_head.empty


def test_those_that_forfeit_come_last_and_the_first_of_them_last_of_all():
    bots = {f"{n}": lambda view, n=n: 1 / 0 if view.round > n else None for n in (1, 2)}
    results = tournament({**bots, "greedy": Greedy()}, 3, seats=3, on_error="forfeit")
    assert results.places["mean"].to_dict() == {"greedy": 1, "2": 2, "1": 3}


def test_a_checkpoint_keeps_places_and_one_without_them_goes_on():
    whole = tournament(BOTS, 16, board=SMALL)
    tournament(BOTS, 8, board=SMALL, checkpoint="run.db")
    assert rw.Results.load("run.db").seats.place.equals(whole.seats.place[:32])
    with closing(sqlite3.connect("run.db")) as file:
        file.execute("DROP TABLE places")
    tournament(BOTS, 16, board=SMALL, checkpoint="run.db")
    mixed = rw.Results.load("run.db")
    assert mixed.seats.place[:32].isna().all()
    assert mixed.seats.place[32:].equals(whole.seats.place[32:])
    assert set(mixed.head_to_head.games) == {8}


@pytest.mark.parametrize(("name", "has_places"), [("1", False), ("1-places", True)])
def test_a_stored_checkpoint_has_the_places_that_it_was_written_with(name, has_places):
    shutil.copy(Path(__file__).parent / f"data/checkpoint-{name}.db", "old.db")
    results = rw.Results.load("old.db")
    assert results.seats.place.notna().all() == has_places != results.head_to_head.empty
    assert results.places["mean"].notna().all() == has_places


def test_a_game_with_a_search_in_it_is_kept_and_not_searched_again(monkeypatch):
    results = tournament([Search("tricky"), Greedy()], 2, seats=2, board=SMALL)
    monkeypatch.delattr("risk_widget.arena.exporting.replaying.FastGame")
    assert results.game(1).winner == results.games.winner_seat[1]
