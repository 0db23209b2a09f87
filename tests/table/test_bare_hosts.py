"""Hosts without threads or compiled libraries, and one that drops what threads send."""

import threading

from ..test_package import run
from .helpers import Page, table_at

AS_IN_A_BROWSER = """
import asyncio, sys, threading
for name in "numba", "llvmlite", "psutil", "tornado", "scipy", "PIL":
    sys.modules[name] = None
def refuse(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
import risk_widget as rw

def refusal(job):
    try:
        job()
    except ValueError as error:
        return str(error)
"""
PLAY = """
for level, board, fog in ("easy", None, False), ("medium", None, False), ("medium", "Asia", True):
    table = rw.RiskTable(2, level, rw.Rules(fog=fog), seed=1, board=board)
    while (view := table.wait() or table.view()).round < 2:
        table.play(rw.bots.Greedy().act(view))
    print(table.game.history)
"""


def test_without_threads_numba_psutil_and_tornado_a_table_plays_the_same_games():
    assert run(AS_IN_A_BROWSER + PLAY) == run("import risk_widget as rw" + PLAY)


def test_without_them_a_campaigns_bots_still_move():
    code = """
table = rw.CampaignTable(rw.arms.Campaign(seed=1), ["USSR"], speed="instant")
table.wait()
print(table.campaign.to_move != "USSR", refusal(table.invite))
"""
    assert run(AS_IN_A_BROWSER + code).startswith("True Online games need threads")


def test_without_them_the_rest_works_or_says_what_it_needs():
    code = """
print(round(rw.odds.battle(3, 2).win, 4))
lab = rw.DiceLab(seed=1)
lab.roll(100)
print(sum(lab.counts.values()), rw.BattleBoard().start().side)
table, sent = rw.RiskTable(2, "easy", seed=1, show_chances=True), []
table.send = sent.append
table.wait()
at = table._connection.present.referee.number
table._handle_custom_msg({"type": "AskHint", "id": "1", "at": at}, [])
print(sent[-1]["error"])
print(refusal(lambda: rw.RiskTable(level="hard")))
print(refusal(lambda: rw.bots.Search("expert")))
print(refusal(lambda: rw.review(table.game)), refusal(table.invite), sep="\\n")
print(rw.Replay(table.game).position["round"], rw.RiskTable().level)
"""
    odds, lab, hint, hard, expert, review, invite, replay = run(AS_IN_A_BROWSER + code).splitlines()
    assert (odds, lab, replay) == ("0.656", "100 attacker", "1 medium")
    assert all("needs Numba" in each for each in (hint, hard, expert, review))
    assert '"hard" level' in hard and 'up to "medium"' in hard
    assert "Online games need" in invite


def test_without_threads_the_bots_move_and_the_game_is_autosaved_on_the_event_loop():
    code = """
async def main():
    table = rw.RiskTable(2, "easy", seed=1)
    while (view := table.view()).round < 2 or not table._controller.local.autosave.path.exists():
        if view.to_move == 0:
            table.play(rw.bots.Greedy().act(view))
        await asyncio.sleep(0.01)
    print(table.position["round"] >= 2)
asyncio.new_event_loop().run_until_complete(asyncio.wait_for(main(), 200))
"""
    assert run(AS_IN_A_BROWSER + code).strip() == "True"


def test_a_page_can_poll_for_every_message_that_a_thread_could_not_send():
    page = Page(table_at({"Peru": 99}, phase="attack"))
    send, main = page.table.send, threading.current_thread()
    page.table.send = lambda message: threading.current_thread() is main and send(message)
    page.ask("Play", at=0, action={"type": "EndPhase"})
    assert page.update["is_busy"]
    serial, number = page.received[-1]["serial"], page.update["frames"][-1]["number"]
    page.table.wait()
    missed = page.ask("Poll", serial=serial + 1)["result"]["missed"]
    numbers = [frame["number"] for message in missed for frame in message["frames"]]
    assert numbers == list(range(number + 1, number + 1 + len(numbers)))
    assert (missed[-1]["prompt"]["asks"], missed[-1]["is_busy"]) == ("reinforce", False)
    assert missed[-1]["frames"][-1]["position"]["armies"] == page.table.position["armies"]
    assert page.ask("Poll", serial=missed[-1]["serial"] + 1)["result"]["missed"] == []


def test_a_page_that_has_missed_too_much_is_told_so():
    page = Page(table_at({"Peru": 1}))
    for _ in range(300):
        page.ask("Ping")
    assert page.ask("Poll", serial=0)["result"]["missed"] is None
