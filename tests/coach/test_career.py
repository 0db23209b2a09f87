"""Finished games, and the rating that follows from them."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

import risk_widget as rw
from risk_widget.bots.search import LEVELS
from risk_widget.kernel.career import games, rating

from ..table.helpers import Page, eventually, play_until
from .positions import nearly_won

SAMPLE = Path(__file__).parent.parent / "data" / "career-1.result"


def finish(table):
    play_until(table, lambda view: view.phase == "over" or view.me not in view.standing)
    return table


def test_an_empty_career_has_its_columns():
    assert rw.career().empty
    assert {"level", "map", "mode", "won", "luck", "rating", "mistakes"} <= set(rw.career())
    shown = Page(rw.RiskTable(2, "easy")).ask("AskCareer")["result"]
    assert (shown["games"], shown["suggested"]) == (0, "easy")


def test_each_finished_game_is_kept_once_and_can_be_opened():
    table = finish(rw.RiskTable(2, "easy", rw.Rules.club(), seed=3, board="europe"))
    table.wait()
    table.save("over.json")
    table.load("over.json")
    rw.RiskTable(2, "easy", watch=True).wait()
    (row,) = rw.career().itertuples()
    assert (row.level, row.map, row.mode, row.seats, row.rated) == (
        "easy",
        "Europe",
        "Club",
        3,
        True,
    )
    game = rw.Game.load(row.file)
    assert row.won == (game.winner == 0)
    assert row.luck == pytest.approx(rw.odds.luck(game).armies, abs=0.05)
    assert (row.rating > rating.FIRST_RATING.points) == row.won


def test_a_resignation_is_a_loss_and_a_given_position_is_not_rated():
    finish(rw.RiskTable(level="easy", game=nearly_won()))
    table = rw.RiskTable(1, "medium", seed=1)
    table.wait()
    table.resign()
    career = rw.career()
    assert career[["won", "resigned", "rated"]].to_numpy().tolist() == [
        [True, False, False],
        [False, True, True],
    ]
    assert career["rating"][0] == rating.FIRST_RATING.points > career["rating"][1]


def test_practice_stays_practice_through_a_save():
    rw.RiskTable(level="easy", game=nearly_won()).save("given.json")
    table = rw.RiskTable(2, "easy")
    table.load("given.json")
    finish(table)
    assert rw.career()["rated"].tolist() == [False]


def test_only_the_first_result_of_a_deal_is_rated():
    table = rw.RiskTable(1, "medium", seed=1, always_defend_most=True)
    table.wait()
    table.save("begun.json")
    table.resign()
    table.load("begun.json")
    table.play(rw.bots.Greedy().act(table.view()))
    table.resign()
    assert rw.career()["rated"].tolist() == [True, False]


def test_a_game_whose_file_is_gone_does_not_stop_the_reviews():
    for seed in 1, 2:
        finish(rw.RiskTable(1, "easy", rw.Rules(round_limit=1), seed=seed))
    Path(rw.career()["file"][0]).unlink()
    with pytest.warns(UserWarning, match="could not be reviewed"):
        assert rw.career(review=True)["mistakes"].notna().tolist() == [False, True]


def test_the_table_and_a_cell_review_the_games_that_are_left():
    table = rw.RiskTable(1, "easy", rw.Rules(round_limit=2), seed=2)
    page = Page(finish(table))
    assert rw.career()["mistakes"].isna().all()
    shown = eventually(lambda: (r := page.ask("AskCareer")["result"]) and not r["is_busy"] and r)
    assert shown["trend"] == rw.career()["loss_per_turn"].tolist()
    assert shown["wins"]["level"] == [
        {"name": "easy", "games": 1, "wins": rw.career()["won"].sum()}
    ]
    table.new_game()
    finish(table)
    assert rw.career(review=True)["mistakes"].notna().tolist() == [True, True]


def test_strangers_at_one_kernel_see_only_their_own_games(monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME")
    tables = [rw.RiskTable(1, "easy") for _ in range(2)]
    pages = [Page(table, visitor=f"browser {n}") for n, table in enumerate(tables)]
    tables[0].resign()
    assert [page.ask("AskCareer")["result"]["games"] for page in pages] == [1, 0]
    tables[1].resign()
    assert rw.career()["rating"].nunique() == 1 < len(rw.career())


def test_the_first_format_opens_and_a_damaged_file_is_only_left_out():
    games.career_folder().mkdir(parents=True)
    shutil.copy(SAMPLE, games.career_folder())
    (games.career_folder() / "cut.result").write_bytes(SAMPLE.read_bytes()[:40])
    with pytest.warns(UserWarning, match="cut.result is left out"):
        career = rw.career()
    assert career[["level", "won", "mistakes"]].to_numpy().tolist() == [["hard", True, 2]]


def test_a_career_that_cannot_be_written_is_reported_and_the_game_goes_on():
    games.career_folder().parent.mkdir(parents=True)
    games.career_folder().touch()
    page = Page(rw.RiskTable(1, "easy"))
    assert "error" not in page.ask("Resign")
    assert "could not be added to your career" in page.update["failure"]["title"]


def test_the_ratings_margin_holds_the_truth_and_the_suggestion_follows_it():
    assert list(rating.LEVEL_RATINGS) == list(LEVELS)
    draw, sample, held = np.random.default_rng(1), games._read(SAMPLE), 0
    for truth in draw.normal(rating.FIRST_RATING.points, 250, 200):
        chance = 1 / (1 + 3 * 10 ** ((rating.LEVEL_RATINGS["medium"] - truth) / 400))
        results = [replace(sample, level="medium", won=draw.random() < chance) for _ in range(20)]
        *_, last = rating.ratings(results)
        held += abs(last.points - truth) < last.margin
    assert 180 <= held < 200
    even = [replace(sample, level="tricky", won=number % 4 == 0) for number in range(200)]
    assert [*rating.ratings(even)][-1].fitting_level == "tricky"


def test_expert_is_suggested_only_to_a_player_above_hard():
    hard = rating.LEVEL_RATINGS["hard"]
    levels = [rating.Rating(hard + more, 50).fitting_level for more in (-10, 10)]
    assert levels == ["hard", "expert"]
