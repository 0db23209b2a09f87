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
    reach = ask(board, "Reach", source="Flank")["result"]
    assert set(reach["infantry"]["entering"]) == {"Home", "Fort", "Isle"}
    turn.move("armor", "Home", "Fort")
    assert board._shown["page"]["arrows"] == [["Home", "Fort", False]]
    board.battle = battle("aa_gun")
    assert (board.scenario, board._shown["view"]) == (None, "setup")


def test_each_tab_keeps_its_game_until_it_is_started_again():
    board = rw.BattleBoard(battle("aa_gun"), seed=1)
    fight = board.start()
    board.scenario = "Karelia"
    command(board, "suggest")
    with pytest.raises(ValueError, match=r"board\.turn\.start"):
        board.start()
    board.scenario = None
    assert board.fight is fight
    board.scenario = "Karelia"
    assert list(board.turn.battles()) == ["Karelia"]
    board.battle = battle("aa_gun")  # the same as before
    assert (board.scenario, board.fight) == (None, None)
    board.scenario = "Karelia"
    board.bot = "attacker"
    assert board.turn.log and not board._shown["is_automatic"]
    board.restart()
    assert board._shown["is_automatic"]
    assert board._shown["page"]["briefing"] == "Hold Karelia against Germany."


def test_picked_losses_are_weighed_before_they_are_taken():
    board = rw.BattleBoard(arms.Battle({"infantry": 1, "armor": 1}, "infantry"), bot="nobody")
    fight = board.start()
    fight.roll([6, 6])
    fight.roll([1])
    fight_on = {unit: ask(board, "Preview", losing={unit: 1})["result"] for unit in fight.attacker}
    assert fight_on["armor"]["captures"] == pytest.approx(1 / 4)
    assert fight_on["infantry"]["captures"] == pytest.approx(1 / 2)
    assert fight.step == "losses"


def test_a_policy_that_fails_is_shown_in_place_of_the_odds():
    faulty = arms.Battle({"armor": 2}, {"infantry": 2}, retreat_when=lambda now: now.turn)
    assert "AttributeError" in rw.BattleBoard(faulty)._shown["page"]["odds"]["trouble"]


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ([1, 6], "Germany takes Gap, Town. The attacker lost 0 IPC, and the defender 3."),
        ([6, 1], "USSR holds Town, and Germany takes Gap. The attacker lost 5 IPC, and the"),
    ],
)
def test_a_blitz_is_drawn_step_by_step_and_ends_with_a_verdict(dice, verdict):
    board = rw.BattleBoard(arms.Scenario("Raid", THEATER, "Germany", "Town", "Take Town."))
    board.turn.move("armor", "Home", "Town")
    assert board._shown["page"]["arrows"] == [["Home", "Gap", False], ["Gap", "Town", False]]
    board.turn.start("Town", dice=dice).finish()
    command(board, "leave")
    assert board._shown["page"]["briefing"].startswith(verdict)
