"""What a table tells its pages, and how it answers their requests."""

import json
from typing import get_args

import msgspec
import pytest

import risk_widget as rw
from risk_widget.bots.compiling import SEARCH
from risk_widget.kernel.messages import TableUpdate
from risk_widget.table.risk.log import Log
from scripts import page_types

from ..helpers import CARD, CAVALRY, INFANTRY, position
from .helpers import GREEDY, Held, Page, eventually, play_until, table_at


def test_the_first_page_is_shown_the_moves_of_bots_that_began():
    table = table_at({"Peru": 99}, to_move=1)
    first, later = (Page(table).hello["frames"] for _ in range(2))
    assert [frame["number"] for frame in first] == list(range(later[0]["number"] + 1))
    assert len(first) > len(later) == 1


def test_a_repeat_applies_once_and_a_stale_or_malformed_request_is_refused():
    table = table_at({"Peru": 1})
    page, place = Page(table), {"type": "Place", "territory": "Peru"}
    assert "error" not in page.ask("Play", id="same", at=0, action=place)
    assert "error" not in page.ask("Play", id="same", at=0, action=place)
    assert "moved on" in page.ask("Play", at=0, action=place)["error"]
    assert "armies" in page.ask("Play", at=1, action={**place, "armies": True})["error"]
    assert "error" in page.ask("Nonsense")
    assert table.view().armies["Peru"] == 2


def test_the_prompt_has_the_odds_the_best_set_and_the_income():
    mine = dict.fromkeys(rw.WORLD.continents["South America"].territories, 1) | {"Brazil": 4}
    hand = [*INFANTRY[:3], rw.Card(None, "wild")]
    page = Page(table_at(mine, {"North Africa": 2}, hands={0: hand}))
    best = page.hello["prompt"]["sets"][0]
    assert [card["symbol"] for card in best["cards"]] == ["infantry"] * 3
    page.table.play(rw.Trade(INFANTRY[:3], None))
    assert page.update["prompt"]["income"] == [
        ["4 territories", 3],
        ["South America", 2],
        ["Cards", 4],
    ]
    page.table.play(rw.Place("Argentina", 9))
    assert page.update["prompt"]["sources"]["Brazil"]["targets"] == {
        "North Africa": pytest.approx(0.6559539998)
    }
    odds = page.ask("Odds", source="Brazil", target="North Africa", keep=2)["result"]
    assert odds["chance"] == pytest.approx(235 / 648)
    asked = {"source": "Brazil", "target": "North Africa", "keep": 2, "dice": 1, "in_full": True}
    odds = page.ask("Odds", **asked)["result"]
    assert odds["battle"]["win"] == pytest.approx(235 / 648)
    assert odds["roll"]["title"] == "One roll of 1 die against 2"


def test_every_target_has_its_odds_for_the_armies_that_are_kept():
    page = Page(table_at({"Peru": 4}, {"Brazil": 2, "Argentina": 3}, phase="attack"))
    odds = page.ask("Odds", source="Peru", target="Brazil", keep=2)["result"]["targets"]
    assert odds == {
        name: pytest.approx(rw.odds.battle(2, defenders).win)
        for name, defenders in {"Brazil": 2, "Argentina": 3, "Venezuela": 1}.items()
    }


def test_nothing_sent_or_synced_depends_on_a_rivals_cards():
    def everything(hand):
        page = Page(table_at({"Peru": 9}, hands={0: [CARD["Siam"]], 1: hand}))
        page.table.play(rw.Place("Peru", 3))
        assert "symbol" not in json.dumps(page.table.position)
        frames = [
            {**f, "seconds": 0} for m in page.received for f in m.get("result", m).get("frames", [])
        ]
        return frames, page.update["prompt"], page.table.position, page.table._picture()

    assert everything(INFANTRY[:2]) == everything(INFANTRY[2:4])


def test_a_dismissed_failure_stays_away():
    class Broken(rw.Bot):
        def fortify(self, view):
            raise ValueError("again" * view.round)

    page = Page(table_at({"Peru": 99}, to_move=1, bots=[Broken(), rw.bots.Greedy()]))
    assert "again" in page.hello["failure"]["title"]
    page.ask("Dismiss", what="failure")
    for action in rw.Place("Peru", 3), rw.EndPhase():
        page.table.play(action)
    page.table.wait()
    assert (page.table.view().round, page.update["failure"]) == (3, None)


def test_a_watcher_is_sent_nothing_that_depends_on_any_hand():
    def everything(hand):
        bot, game = Held(), position({"Peru": 9}, hands={0: hand}, to_move=1)
        table, sent = rw.RiskTable([bot] * 3, game=game, watch=True, show_chances=True), []
        table.send = sent.append
        table._handle_custom_msg({"type": "Hello", "id": "1", "view": "page"}, [])
        hello, picture = sent[-1]["result"], table._picture()
        table.close()
        bot.go.set()
        return {**hello["frames"][0], "seconds": 0}, hello["prompt"], hello["chances"], picture

    SEARCH.wait()
    with_set = everything(INFANTRY[:3])
    assert with_set == everything([*INFANTRY[:2], CAVALRY[0]])
    assert sum(with_set[2]) == pytest.approx(1)


def test_the_pages_types_are_those_of_the_messages():
    written = page_types.PATH.read_text("utf-8")
    assert written == page_types.source(), "Run python -m scripts.page_types"


def test_no_two_requests_share_a_name():
    widgets = rw.RiskTable, rw.DiceLab, rw.BattleBoard
    kinds = {kind for widget in widgets for kind in get_args(widget._requests)}
    assert len({kind.__name__ for kind in kinds}) == len(kinds)


def test_every_update_is_just_what_its_type_says():
    page = Page(rw.RiskTable(2, "easy", rw.Rules(setup="manual"), seed=1))
    play_until(page.table, lambda view: view.round == 5 or view.phase == "over")
    page.table.invite()
    page.table.start()
    page.table.chat("Hello")
    # Chat is sent once, and a bot's move may follow it.
    eventually(lambda: any(each.get("chat") for each in page.received))
    page.table.close()
    for update in page.hello, *(each for each in page.received if each["type"] == "update"):
        update.pop("serial", None)
        assert json.loads(msgspec.json.encode(msgspec.convert(update, TableUpdate))) == update


def test_the_luck_and_the_log_that_grow_move_by_move_are_those_of_the_whole_game():
    page = Page(rw.RiskTable(GREEDY, seed=3))
    play_until(page.table, lambda view: view.round == 12 or view.phase == "over")
    updates = [page.hello, *(each for each in page.received if each["type"] == "update")]
    frames, lines = [frame for update in updates for frame in update["frames"]], []
    for frame in frames:
        lines[frame["log"]["first"] :] = frame["log"]["lines"]
    (whole,) = Page(rw.RiskTable(GREEDY, game=page.table.game)).hello["frames"]
    assert lines[whole["log"]["first"] :] == json.loads(json.dumps(whole["log"]["lines"]))
    for seat, reading in enumerate(frames[-1]["luck"]):
        luck = rw.odds.luck(page.table.game, seat)
        assert reading["rolls"] == luck.rolls > 50
        assert reading["armies"] == pytest.approx(luck.armies, abs=0.005)
        assert reading["percentile"] == pytest.approx(luck.percentile, abs=0.0005)


def test_a_log_is_indexed_like_a_list():
    log = Log(["Ann", "Bob"], round=1, turn=0, rules=rw.Rules())
    log.say(0, "Ann resigns")
    assert [log[-2], log[-1]] == list(log) == [(None, "Round 1"), (0, "Ann resigns")]
