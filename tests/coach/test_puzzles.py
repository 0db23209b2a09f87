"""The built-in puzzles, a player's own, and their widget without a browser."""

from collections import Counter

import pytest

import risk_widget as rw
from risk_widget.bots.puzzles import stored_puzzles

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


def test_a_game_without_mistakes_says_so_and_offers_the_usual_puzzles():
    puzzles = rw.Puzzles(nearly_won())
    assert "No turn of that game" in PuzzlePage(puzzles).hello["failure"]["title"]
    assert puzzles.count == len(stored_puzzles())
    with pytest.raises(ValueError, match="Puzzles takes a Game"):
        rw.Puzzles(3)
    with pytest.raises(ValueError, match="seat must be"):
        rw.Puzzles(nearly_won(), seat=3)
