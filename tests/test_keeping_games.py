"""No game is lost or left hanging: odd names, threads, full disks, stalemates and strangers."""

import json
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import risk_widget as rw
from risk_widget.engine import record
from risk_widget.engine.core import referee

from .helpers import INFANTRY, SMALL, fingerprint, position
from .test_table import GREEDY, Page, eventually, play_until, table_at

TINY = rw.Board({"Ash": ["Elm"], "Elm": ["Ash", "Oak"], "Oak": ["Elm"]})


def stuck(board=TINY, armies=None, **options):
    owner = {name: number % 3 for number, name in enumerate(board.territories)}
    armies = dict.fromkeys(owner, 1) | (armies or {})
    return rw.Game.from_position(owner, armies, board=board, rules=rw.Rules.club(), **options)


def reloaded(game):
    return record.decode(record.encode(game), "it").game


@pytest.mark.parametrize(
    "name", ["Ann 👩\u200d🚀", "علی\u200cمحمد", "🏴\U000e0067\U000e007f", "\U0001faff"]
)
def test_names_with_joiners_and_new_emoji_are_kept(name):
    bots = {name: rw.bots.Greedy(), "other": rw.bots.Random()}
    game = rw.tournament(bots, 2, seats=2, seed=1, progress=False).game(0)
    assert name in reloaded(game).names


@given(st.text(st.characters(), max_size=70))
def test_a_game_reads_back_whatever_its_bots_are_called(name):
    def bot(view):
        return None

    with suppress(UnicodeEncodeError):
        bot.__name__ = name
    game = rw.play([bot, rw.bots.Greedy()], seed=1, max_rounds=1, board=SMALL)
    assert reloaded(game).names == game.names


def test_a_file_with_a_name_that_could_not_be_typed_still_opens():
    game = rw.Game(2, seed=1)
    game._names = ("", "a\nb")
    assert reloaded(game).names == ("Bot", "a b")


def test_a_name_that_could_be_typed_is_not_tidied():
    game = rw.Game(2, seed=1)
    game._names = ("a  b", "e\u0301")
    assert reloaded(game).names == game.names


@pytest.mark.parametrize("bot", [rw.Bot(), rw.bots.Greedy(), rw.bots.Random(), rw.bots.Search()])
def test_no_bot_is_asked_to_move_in_a_finished_game(bot):
    game = rw.play([rw.bots.Greedy()] * 3, seed=1)
    for method in ("act", "setup", "trade", "reinforce", "attack", "defend", "occupy", "fortify"):
        for seat in range(3):
            with pytest.raises(ValueError, match="no move to make"):
                getattr(bot, method)(game.view(seat))


def test_threads_can_play_and_save_one_game():
    game, saves = rw.Game(seed=1), []

    def play():
        for step in range(1500):
            with suppress(ValueError):  # the other thread was first
                game.play(rw.bots.Random().act(game.view(game.to_move)))
            if step % 300 == 0:
                saves.append(record.encode(game))

    threads, interval = [threading.Thread(target=play) for _ in range(2)], sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert all(record.decode(content, "it").game.history for content in saves[2:])
    assert fingerprint(reloaded(game)) == fingerprint(game)


def test_an_interrupt_in_the_middle_of_a_blitz_takes_it_back(monkeypatch):
    game, advance = position({"Peru": 200}, {"Brazil": 200}, phase="attack"), referee.advance
    game.play(rw.Attack("Peru", "Brazil"))
    before, calls = fingerprint(game)[:2], iter([advance, advance, None])

    def interrupted(*arguments):
        if (call := next(calls, advance)) is None:
            raise KeyboardInterrupt
        call(*arguments)

    monkeypatch.setattr(referee, "advance", interrupted)
    with pytest.raises(KeyboardInterrupt):
        game.play(rw.Blitz("Peru", "Brazil"))
    assert fingerprint(game)[:2] == fingerprint(reloaded(game))[:2] == before


def test_a_table_calls_a_stalemate():
    page = Page(rw.RiskTable(GREEDY, game=stuck()))
    frame = page.hello["frames"][-1]
    assert (frame["position"]["stalemate"], page.hello["prompt"]["asks"]) == (True, None)
    assert "Stalemate" in frame["log"]["lines"][-1][1]
    with pytest.raises(rw.IllegalAction, match="stalemate"):
        page.table.play(rw.EndPhase())
    assert rw.Replay(page.table.game).position["stalemate"]


@pytest.mark.parametrize("hope", [{"armies": {"Ash": 2}}, {"hands": {0: 5}}])
def test_a_spare_army_or_a_set_is_no_stalemate(hope):
    assert not rw.RiskTable(GREEDY, game=stuck(**hope)).position["stalemate"]


@pytest.fixture
def fill_disk(monkeypatch):
    def write(path, content):
        raise OSError(28, "No space left on device")

    return lambda: monkeypatch.setattr(record, "write", write)


def test_on_a_full_disk_a_game_with_unsaved_moves_stays(fill_disk):
    table = table_at({"Peru": 1})
    table.save("earlier.json")
    fill_disk()
    table.play(rw.Place("Peru"))
    before = fingerprint(table.game)
    for replace in table.new_game, lambda: table.load("earlier.json"):
        with pytest.raises(OSError, match="No space left"):
            replace()
    assert "Start anyway" in Page(table).ask("NewGame")["error"]
    assert fingerprint(table.game) == before
    table.play(rw.Place("Peru"))
    table.new_game(discard=True)
    assert len(table.view().territories()) > 1


def test_on_a_full_disk_a_game_that_is_saved_can_be_replaced(fill_disk):
    table = table_at({"Peru": 1})
    table.play(rw.Place("Peru"))
    table.save("safe.json")
    fill_disk()
    table.new_game()
    assert len(table.view().territories()) > 1


def test_autosaves_can_be_told_apart():
    page = Page(table_at({"Peru": 1, "Siam": 1}))
    for _ in range(2):
        play_until(page.table, lambda view: view.phase == "attack")
        page.ask("NewGame")
    second, first = (each["name"] for each in page.ask("ListSaves")["result"])
    assert first.endswith(": 2 territories against greedy") and first != second


def visit(visitor):
    table = rw.RiskTable(GREEDY, game=position({"Peru": 1}))
    return Page(table, visitor=visitor)


def test_where_notebooks_have_no_names_a_browser_sees_only_its_own_games(monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME")
    ann = visit("ann")
    ann.table.play(rw.Place("Peru"))
    eventually(ann.table._host.autosave_path.exists)
    ann.ask("Invite")
    ann.table.close()
    back = visit("ann")
    (ticket,), key = back.hello["tickets"], back.hello["offer"]["key"]
    back.table.close()
    for stranger in visit("bo"), visit(None):
        assert (stranger.hello["offer"], stranger.hello["tickets"]) == (None, [])
        assert stranger.ask("ListSaves")["result"] == []
        assert "another visitor's" in stranger.ask("Load", key=key)["error"]
        assert "no online game" in stranger.ask("Rejoin", ticket=ticket["id"])["error"]
        with pytest.raises(ValueError, match="no online game"):
            stranger.table.rejoin()


def test_what_cells_did_before_any_page_belongs_to_the_first_visitor(monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME")
    table = rw.RiskTable(GREEDY, game=position({"Peru": 1}))
    table.play(rw.Place("Peru"))
    eventually(table._host.autosave_path.exists)
    table.invite()
    table._handle_custom_msg({"type": "Hello", "id": "1", "view": "1", "visitor": "ann"}, [])
    table.close()
    back = visit("ann")
    assert back.hello["offer"] and len(back.hello["tickets"]) == 1


def test_an_older_table_that_a_reload_brings_back_offers_the_newest_online_game():
    def hosted():
        table = rw.RiskTable(GREEDY)
        table.invite()
        table.close()

    hosted()
    older = Page(rw.RiskTable(GREEDY)).table
    hosted()
    assert [each["has_banner"] for each in Page(older).hello["tickets"]] == [True, True]


def test_the_next_game_is_like_the_one_that_was_loaded():
    rules = rw.Rules.club(cards="fixed", setup="manual")
    rw.RiskTable(2, "easy", rules, board=SMALL).save("club.json")
    rw.RiskTable(GREEDY, rules=rw.Rules(territory_bonus=5)).save("custom.json")
    table = rw.RiskTable()
    table.load("club.json")
    assert (table.opponents, table.level, table.ruleset) == (2, "easy", "club")
    table.new_game()
    assert (table.game.rules, table.game.board) == (rules, SMALL)
    table.load("custom.json")
    table.new_game()
    assert (table.game.rules.territory_bonus, table.game.names[1]) == (5, "Greedy 1")


def test_a_dismissed_failure_stays_away():
    class Broken(rw.Bot):
        def fortify(self, view):
            raise ValueError("again" * view.round)

    page = Page(table_at({"Peru": 99}, to_move=1, bots=[Broken(), rw.bots.Greedy()]))
    assert "again" in page.hello["trouble"]["title"]
    page.ask("Dismiss", what="trouble")
    for action in rw.Place("Peru", 3), rw.EndPhase():
        page.table.play(action)
    page.table.wait()
    assert (page.table.view().round, page.update["trouble"]) == (3, None)


def test_every_target_has_its_odds_for_the_armies_that_are_kept():
    page = Page(table_at({"Peru": 4}, {"Brazil": 2, "Argentina": 3}, phase="attack"))
    odds = page.ask("Odds", source="Peru", target="Brazil", keep=2)["result"]["targets"]
    assert odds == {
        name: pytest.approx(rw.odds.battle(2, defenders).win)
        for name, defenders in {"Brazil": 2, "Argentina": 3, "Venezuela": 1}.items()
    }


def test_a_replay_names_you_and_a_review_leaves_out_the_stand_ins_turns(monkeypatch):
    table = table_at({"Peru": 60}, hands={0: INFANTRY[:2]})
    play_until(table, lambda view: view.round == 2)
    table.resign()
    table.wait()
    table.save("resigned.json")
    replay = rw.Replay("resigned.json")
    assert replay.position["seats"][0]["name"] == "You"
    replay.step = replay.last_step
    assert replay.position["seats"][0]["name"] == "Stand-in"
    assert "Seat" not in json.dumps(replay._moment) + Path("resigned.json").read_text()
    judged = []
    monkeypatch.setattr("risk_widget.bots._review.analyze", lambda view, plans: judged.append(view))
    rw.review(table.game)
    assert [view.round for view in judged] == [1]
