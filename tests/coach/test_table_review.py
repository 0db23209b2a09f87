"""Reviewing and retrying a finished game at its table."""

import risk_widget as rw
from risk_widget.kernel import coach, reviewer

from ..table.helpers import Page, eventually
from .positions import PASS, kill_in_reach


def reviewed(ask, seat=0):
    return eventually(
        lambda: (shown := ask("AskReview", seat=seat)["result"]).get("dice") and shown
    )


def resigned_after_a_blunder():
    table = rw.RiskTable(level="easy", game=kill_in_reach(), always_defend_most=True)
    page = Page(table)
    assert "once it is over" in page.ask("AskOutline")["error"]
    for action in rw.Place("Peru", 3), *PASS:
        table.play(action)
    table.wait()
    table.resign()
    return table, page


def test_a_review_names_the_mistake_and_goes_into_the_career():
    _, page = resigned_after_a_blunder()
    outline = page.ask("AskOutline")["result"]
    assert outline["names"] == ["You", "Beaver", "Falcon"]
    (mistake,) = reviewed(page.ask)["mistakes"]
    assert "Falcon with four cards and one territory" in mistake["reason"]
    assert page.ask("AskStep", step=1)["result"]["position"]["armies"]["Peru"] == 28
    assert "must be" in page.ask("AskStep", step=outline["last_step"] + 1)["error"]
    assert "must be" in page.ask("AskStep", step=0, eyes=5)["error"]
    assert "must be" in page.ask("AskReview", seat=5)["error"]
    assert rw.career()["mistakes"].tolist() == [1]


def test_a_review_marks_the_turns_that_a_stand_in_played():
    table, page = resigned_after_a_blunder()
    table.wait()
    own, other = (
        [moment["has_stand_in"] for moment in reviewed(page.ask, seat)["moments"]]
        for seat in (0, 1)
    )
    assert own == sorted(own) and (own[:2], own[-1]) == ([False, False], True)
    assert not any(other)


def test_a_review_that_fails_says_so_and_can_be_asked_for_again(monkeypatch):
    _, page = resigned_after_a_blunder()
    with monkeypatch.context() as patch:
        patch.setattr(reviewer, "review", lambda *_: 1 / 0)
        failure = eventually(lambda: page.ask("AskReview", seat=0)["result"].get("error"))
    assert "ZeroDivisionError" in failure
    assert reviewed(page.ask)["mistakes"]


def test_a_reviews_mistakes_become_puzzles_that_take_the_tables_place():
    table, page = resigned_after_a_blunder()
    assert "has none yet" in page.ask("ShowPuzzles", seat=0)["error"]
    reviewed(page.ask)
    eventually(lambda: page.ask("ShowPuzzles", seat=0)["result"])
    own = table._puzzles
    assert (own.count, own.view().armies) == (1, kill_in_reach().armies)
    assert page.ask("ShowPuzzles")["result"] and table._puzzles is own  # as from a second page
    page.ask("HidePuzzles")
    assert table._puzzles is None
    assert page.ask("ShowPuzzles")["result"] and (built_in := table._puzzles).count >= 100
    page.ask("HidePuzzles")
    assert page.ask("ShowPuzzles", seat=0)["result"] and table._puzzles is own
    table.close()
    assert own.comm is built_in.comm is None


def test_puzzles_make_way_for_a_new_game():
    table = rw.RiskTable(level="easy")
    assert Page(table).ask("ShowPuzzles")["result"]
    table.new_game()
    eventually(lambda: table._puzzles is None)


def test_puzzles_that_could_not_be_made_can_be_asked_for_again(monkeypatch):
    _, page = resigned_after_a_blunder()
    reviewed(page.ask)
    with monkeypatch.context() as patch:
        patch.setattr(coach, "own_puzzles", lambda *_: 1 / 0)
        assert eventually(lambda: page.ask("ShowPuzzles", seat=0).get("error"))
    assert eventually(lambda: page.ask("ShowPuzzles", seat=0)["result"])


def test_the_dice_of_a_stand_in_are_not_the_players():
    table, _ = resigned_after_a_blunder()
    table.wait()
    at_resignation = rw.Game.load(rw.career()["file"][0])
    assert len(table.game.history) > len(at_resignation.history)
    assert rw.review(table.game).dice == rw.review(at_resignation).dice


def test_two_pages_may_review_different_seats():
    _, page = resigned_after_a_blunder()
    assert eventually(
        lambda: all(["dice" in page.ask("AskReview", seat=seat)["result"] for seat in (0, 1)])  # noqa: C419
    )


def test_a_position_is_retried_in_any_seat_and_the_review_stays_at_hand():
    table, page = resigned_after_a_blunder()
    outline = page.ask("AskOutline")["result"]
    assert "error" not in page.ask("Retry", step=0, seat=0)
    assert table.view().armies == kill_in_reach().armies
    assert (table.game.names, page.update["can_review"]) == (tuple(outline["names"]), True)
    assert page.ask("AskOutline")["result"] == outline
    assert "error" not in page.ask("Retry", step=outline["turn_steps"][1], seat=1)
    assert (table.view().me, table.view().to_move, table.game.names[1]) == (1, 1, "You")
    table.play(rw.bots.Greedy().act(table.view()))
    table.save("retried.json")
    table.load("retried.json")
    assert table.view().me == 1
    table.resign()
    assert rw.career()["rated"].tolist() == [False, False]
