"""The battle board's kernel side."""

import pytest

import risk_widget as rw
from risk_widget import arms

from ..helpers import ask
from .examples import battle
from .test_theaters import THEATER


def command(board, name):
    return ask(board, "Command", at=board._shown["number"], name=name)


def test_a_draft_that_is_no_battle_is_explained_and_the_last_battle_kept():
    board = rw.BattleBoard(battle("everything"))
    draft = board._shown["page"]["draft"]
    ask(board, "SetUp", battle=draft)
    assert board.battle.odds().outcomes == battle("everything").odds().outcomes
    ask(board, "SetUp", battle=draft | {"attacker": {}, "transports": [], "coastal_targets": None})
    assert "rule C2" in board._shown["page"]["odds"]["trouble"]
    ask(board, "Begin", at=board._shown["number"])
    assert board.fight is None and board.battle.transports


def test_a_step_is_taken_once_and_cells_move_the_board():
    board = rw.BattleBoard(battle("worked_example_1"), seed=1, bot="nobody")
    fight, number = board.start(), board._shown["number"]
    fight.roll()
    assert board._shown["page"]["step"] == "losses"
    assert "error" not in ask(board, "Command", at=number, name="roll")
    assert "rule B2" in ask(board, "Lose", at=board._shown["number"], units={})["error"]
    assert len(fight.volleys) == 1


@pytest.mark.parametrize("bot", ["attacker", "defender"])
@pytest.mark.parametrize("name", arms.SCENARIOS)
def test_a_scenario_against_the_bot(name, bot):
    board = rw.BattleBoard(name.lower(), seed=2, bot=bot)
    for step in ["advance"] if bot == "attacker" else ["suggest", "launch"]:
        command(board, step)
    fight = board.turn.start(arms.scenario(name).objective)
    while fight.step != "over":
        assert board._shown["is_automatic"] or fight.side != bot
        command(board, "advance") if board._shown["is_automatic"] else fight.advance()
    command(board, "leave")
    assert (board._shown["view"], board._shown["page"]["phase"]) == ("map", "done")
    ask(board, "Restart")
    assert board.turn.phase == "orders" and not board.turn.log


def test_a_theater_of_ones_own():
    turn = arms.Turn(THEATER, "Germany")
    board = rw.BattleBoard(turn)
    assert board._artwork["shapes"].keys() == THEATER.neighbors.keys()
    assert set(board._shown["page"]["sources"]["Flank"]["infantry"]["reach"]) == {
        "Home",
        "Fort",
        "Isle",
    }
    turn.move("armor", "Home", "Fort")
    assert board._shown["page"]["arrows"] == [["Home", "Fort", False]]
    board.battle = battle("aa_gun")
    assert (board.scenario, board._shown["view"]) == (None, "setup")
