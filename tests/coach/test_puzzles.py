"""The built-in puzzles, a player's own, and their widget without a browser."""

from collections import Counter

import pytest

import risk_widget as rw
from risk_widget.bots.puzzles import first_turn, own_puzzles, stored_puzzles, worth
from risk_widget.bots.turns import turns

from ..table.helpers import Page, eventually
from .positions import PASS, kill_in_reach, nearly_won, played


class PuzzlePage(Page):
    def __init__(self, puzzles):
        puzzles.wait = lambda: None
        super().__init__(puzzles)


def play_out(puzzles, actions):
    return [puzzles.play(action) for action in actions][-1]


def pass_turn(puzzles):
    while not (verdict := puzzles.play(passive(puzzles.view()))):
        pass
    return verdict


def passive(view):
    return rw.EndPhase() if view.phase != "reinforce" else rw.bots.Greedy().act(view)


def idle_turn(game, territory):
    game = game.copy()
    while (view := game.view(0)).turn == 0:
        is_placing = view.phase == "reinforce" and not view.sets()
        game.play(rw.Place(territory, view.reserve) if is_placing else passive(view))
    return first_turn(game)


def test_there_are_a_hundred_in_rising_difficulty_and_each_solution_can_be_played():
    stored = stored_puzzles()
    assert len({(tuple(each.owner), tuple(each.armies)) for each in stored}) == len(stored) >= 100
    assert [each.difficulty for each in stored] == sorted(each.difficulty for each in stored)
    themes = Counter(each.theme for each in stored)
    assert min(themes["wipe out"], themes["break"], themes["hold"]) >= 10
    for each in stored:
        end = each.puzzle().solved[-1].after
        assert end.turn != 0 or end.winner == 0
        assert each.gap >= 0.06


@pytest.mark.parametrize("number", [1, 35, 70, 100])
def test_a_solution_solves_its_puzzle_and_greedys_turn_does_not(number):
    puzzles = rw.Puzzles()
    puzzles.number = number
    assert play_out(puzzles, puzzles.solution) == (True, pytest.approx(0, abs=1e-9), "")
    puzzles.number = number
    while not (verdict := puzzles.play(rw.bots.Greedy().act(puzzles.view()))):
        pass
    assert not verdict.is_solved
    assert verdict.reason.startswith("Th")
    with pytest.raises(ValueError, match="The turn is over"):
        puzzles.play(rw.EndPhase())


def test_no_puzzle_of_holding_back_is_solved_by_passing_wherever_the_armies_go():
    for stored in stored_puzzles():
        if stored.theme in ("hold", "restraint"):
            puzzle = stored.puzzle()
            idle = (idle_turn(puzzle.start, name) for name in puzzle.start.view(0).territories())
            solved = [puzzle.best - worth(each) <= puzzle.tolerance for each in idle]
            assert sum(solved) < len(solved) / 2


def test_a_puzzle_refuses_single_rolls():
    puzzles = rw.Puzzles()
    while puzzles.view().phase == "reinforce":
        puzzles.play(rw.bots.Greedy().act(puzzles.view()))
    battle = puzzles.view().attacks()[0]
    with pytest.raises(rw.IllegalAction, match="Use Blitz"):
        puzzles.play(rw.Attack(battle.source, battle.target, 1))


def test_solved_puzzles_are_remembered_unless_their_solution_was_shown():
    puzzles = rw.Puzzles()
    page = PuzzlePage(puzzles)
    play_out(puzzles, puzzles.solution)
    assert page.update["puzzle"]["solved"] == [1]
    page.ask("OpenPuzzle", number=2)
    assert page.ask("AskHint", at=0)["result"]["text"]
    assert play_out(puzzles, puzzles.solution).is_solved
    assert rw.Puzzles().number == 2
    assert "must be" in page.ask("OpenPuzzle", number=0)["error"]
    with pytest.raises(ValueError, match="number must be"):
        puzzles.number = puzzles.count + 1


def test_a_players_own_mistake_becomes_a_puzzle():
    played(kill_in_reach(), rw.Place("Peru", 3), *PASS).save("mine.json")
    puzzles = rw.Puzzles("mine.json", seat=0)
    page = PuzzlePage(puzzles)
    assert (puzzles.count, page.hello["puzzle"]["task"]) == (1, "Wipe out a seat")
    assert "Yellow with four cards and one territory" in pass_turn(puzzles).reason
    assert eventually(lambda: page.update["puzzle"]["verdict"])["is_solved"] is False
    assert page.update["prompt"]["asks"] is None


def test_a_puzzle_weighs_a_mistake_as_its_review_did():
    """Among bots that do not turn on the leader, a lead that is let slip costs far more."""
    game = rw.play([rw.bots.Search("medium")] * 4, seed=7, max_rounds=4)
    while game.round < 6:
        view = game.view(game.to_move)
        game.play(rw.bots.Search("medium").act(view) if view.me else passive(view))
    review = rw.review(game)
    (puzzle,) = own_puzzles(game, review)
    mistake = next(turn for turn in turns(game) if turn[0].number == review.mistakes[0].step)
    assert puzzle.gap == pytest.approx(review.mistakes[0].loss, rel=0.5)
    assert puzzle.gap > 2 * (worth(puzzle.solved) - worth(mistake))  # as among searches
    assert puzzle.judge(mistake, game.names).loss == pytest.approx(puzzle.gap)


def test_a_game_without_mistakes_says_so_and_offers_the_usual_puzzles():
    puzzles = rw.Puzzles(nearly_won())
    assert "no clearly better turn in that game" in PuzzlePage(puzzles).hello["failure"]["title"]
    assert puzzles.count == len(stored_puzzles())
    with pytest.raises(ValueError, match="Puzzles takes a Game"):
        rw.Puzzles(3)
    with pytest.raises(ValueError, match="seat must be"):
        rw.Puzzles(nearly_won(), seat=3)
