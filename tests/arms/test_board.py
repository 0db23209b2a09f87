"""The battle board's kernel side."""

import re

import pytest

import risk_widget as rw
from risk_widget import arms
from risk_widget.arms.battles.fight import verdict as verdict_of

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
    assert "rule C2" in board._picture()[0]["text/plain"]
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
    assert verdict_of(fight) in board._picture()[0]["text/plain"]
    command(board, "leave")
    assert (board._shown["view"], board._shown["page"]["phase"]) == ("map", "done")
    assert board._shown["page"]["briefing"] in board._picture()[0]["text/plain"]
    ask(board, "Restart")
    assert board.turn.phase == "orders" and not board.turn.log


def test_a_theater_of_ones_own():
    turn = arms.Turn(THEATER, "Germany")
    board = rw.BattleBoard(turn)
    assert board._artwork["shapes"].keys() == THEATER.neighbors.keys()
    reach = ask(board, "Reach", source="Flank")["result"]
    assert set(reach["infantry"]["entering"]) == {"Home", "Fort", "Isle"}
    before = board._picture()[0]["image/png"]
    turn.move("armor", "Home", "Fort")
    assert board._picture()[0]["image/png"] != before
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


def test_each_tab_keeps_who_plays_it():
    board = rw.BattleBoard("Karelia", seed=1)
    command(board, "suggest")
    command(board, "launch")
    board.scenario = "Manchuria"
    board.bot = "attacker"
    board.scenario = "Karelia"
    assert board.bot == "defender" and not board._shown["is_automatic"]
    board.scenario = "Manchuria"
    assert board.bot == "attacker"
    board.set_state({"scenario": "Karelia", "bot": "nobody"})  # two clicks, while a cell ran
    assert board.bot == "nobody"


@pytest.mark.parametrize("withdraws", [False, True])
def test_the_bot_keeps_to_the_set_up(withdraws):
    hopeless = arms.Battle({"armor": 9}, {"infantry": 9, "cavalry": 2}, cavalry_withdraws=withdraws)
    board = rw.BattleBoard(hopeless.replace(attacker={"armor": 20}), seed=1)
    fight = board.start()
    fight.roll([6] * 20)
    command(board, "finish")
    assert bool(fight.withdrawals) == withdraws
    board.battle = hopeless.replace(attacker={"armor": 2, "infantry": 1}, attacker_order=["armor"])
    fight = board.start()
    fight.roll([6] * 3)
    fight.roll([1] + [6] * 10)
    board.bot = "attacker"
    command(board, "advance")
    assert fight.lost["attacker"] == {"armor": 1}
    command(board, "finish")
    assert not fight.retreated


def test_troops_that_are_sent_to_the_ships_are_told_how_to_land():
    board = rw.BattleBoard("Western Europe")
    order = {"units": {"infantry": 4}, "source": "United Kingdom", "next_door": True}
    assert board._shown["page"]["can_land"]
    assert "send them to the coast" in ask(board, "Send", target="North Sea", **order)["error"]
    assert "error" not in ask(board, "Send", target="Western Europe", **order)


def test_a_suggestion_of_nothing_is_explained():
    board = rw.BattleBoard("Manchuria")
    assert "error" not in command(board, "suggest")
    assert "can attack Manchuria" in command(board, "suggest")["error"]


def test_the_page_is_told_what_a_restart_would_lose():
    board = rw.BattleBoard(battle("aa_gun"), seed=1)
    fight = board.start()
    assert not board._shown["at_stake"]
    fight.roll()
    assert "battle so far" in board._shown["at_stake"]
    fight.finish()
    assert not board._shown["at_stake"]
    board.scenario = "Manchuria"
    assert not board._shown["at_stake"]
    command(board, "suggest")
    assert "orders so far" in board._shown["at_stake"]
    command(board, "launch")
    assert "fighting so far" in board._shown["at_stake"]


def test_sunk_transports_are_among_the_losses_which_add_up():
    board = rw.BattleBoard("Western Europe", seed=1)
    board.turn.ship({"infantry": 4}, "United Kingdom", "North Sea", "Western Europe")
    board.turn.start("Western Europe", dice=[1, 6, 1, 6] + [1] * 20).finish()
    assert board._shown["page"]["sides"]["attacker"]["lost"] == {"infantry": 4, "transport": 1}
    command(board, "leave")
    page = board._shown["page"]
    assert "In Western Europe the attacker loses 4 infantry, 1 transport (20 IPC)" in page["log"]
    assert re.findall(r"\((\d+) IPC", str(page["log"])) == re.findall(r"\d+", page["briefing"])


def test_the_results_account_for_withdrawals_and_retreats():
    board = rw.BattleBoard("Manchuria", bot="nobody")
    board.turn.move({"infantry": 3}, "Yakut", "Manchuria")
    fight = board.turn.start("Manchuria", dice=[1, 6, 6, 1] + [6] * 5)
    while fight.step != "withdraw":
        fight.advance()
    fight.withdraw()
    fight.retreat()
    assert board._shown["page"]["retreated"] == {"infantry": 2}
    assert board.turn.log[1:] == [
        "In Manchuria the attacker loses 1 infantry (3 IPC)",
        "In Manchuria the defender loses 1 infantry (3 IPC)",
        "The defender withdraws 1 cavalry to Kwangtung",
        "The attacker retreats to Yakut",
        "The attacker has 2 infantry left",
        "The defender has 2 infantry, 1 trooper, 1 fighter left",
        "Japan holds Manchuria",
    ]
