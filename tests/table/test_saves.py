"""A table saves, autosaves and resumes its games, on a full disk and among strangers too."""

import json
import os
from pathlib import Path

import pytest

import risk_widget as rw
from risk_widget.kernel import saves

from ..helpers import SMALL, fingerprint, position
from .helpers import GREEDY, Held, Page, eventually, play_until, table_at


def test_saving_and_loading_from_the_menu():
    table = rw.RiskTable([rw.bots.Search("easy"), rw.bots.Random()], seed=3)
    page = Page(table)
    assert page.ask("Save", name=" My game ")["result"] == {"name": "My game.json", "saved": True}
    assert page.ask("Save", name="My game.json")["result"]["saved"] is False
    assert "name" in page.ask("Save", name="../escape")["error"]
    sorted_keys = json.dumps(json.loads(Path("My game.json").read_text()), sort_keys=True)
    Path("My game.json").write_text(sorted_keys)
    other = Page(rw.RiskTable(bots=5))
    (saved,) = other.ask("ListSaves")["result"]
    other.ask("Load", key=saved["key"])
    for each in (table, other.table):
        play_until(each, lambda view: view.round > 3 or view.phase == "over")
    assert fingerprint(other.table.game) == fingerprint(table.game)
    cut = Path("My game.json").read_bytes()[:900]
    assert "truncated" in other.ask("Upload", name="cut.json", buffers=[cut])["error"]
    assert fingerprint(other.table.game) == fingerprint(table.game)


def test_a_resigned_game_loads_as_resigned():
    table, other = table_at({"Peru": 9}), rw.RiskTable()
    table.resign()
    table.save("resigned.json")
    other.load("resigned.json")
    assert other.position["seats"][0]["name"] == "Stand-in"


def test_a_game_with_a_users_bot_loads_without_it_and_says_so():
    table_at({"Peru": 1}, bots=[Held(), rw.bots.Greedy()]).save("held.json")
    table = rw.RiskTable()
    table.load("held.json")
    assert "no bot of class Held" in Page(table).hello["failure"]["title"]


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


def test_a_new_table_offers_an_unfinished_game_until_it_is_declined():
    table = table_at({"Peru": 1})
    table.play(rw.Place("Peru"))
    eventually(table._controller.local.autosave.path.exists)
    resumed = Page(rw.RiskTable())
    resumed.ask("Load", key=resumed.hello["offer"]["key"])
    assert fingerprint(resumed.table.game) == fingerprint(table.game)
    assert Page(rw.RiskTable()).hello["offer"] is None  # it is on show
    assert table._controller.local.autosave.path != resumed.table._controller.local.autosave.path
    resumed.table.close()
    declining = Page(rw.RiskTable())
    assert declining.hello["offer"]["summary"] == "2 bots, round 1"
    declining.ask("Dismiss", what="offer")
    assert Page(rw.RiskTable()).hello["offer"] is None


def test_a_dismissed_offer_makes_no_room_for_an_older_game():
    def leave_a_game_unfinished():
        table = table_at({"Peru": 1})
        table.play(rw.Place("Peru"))
        eventually(table._controller.local.autosave.path.exists)
        return table._controller.local.autosave.path

    older, newer = leave_a_game_unfinished(), leave_a_game_unfinished()
    os.utime(older, (1000, 1000))
    os.utime(newer, (2000, 2000))
    Page(rw.RiskTable()).ask("Dismiss", what="offer")
    page = Page(rw.RiskTable())
    assert page.hello["offer"] is None
    assert len(page.ask("ListSaves")["result"]) == 2
    latest = leave_a_game_unfinished()
    assert Page(rw.RiskTable()).hello["offer"]["key"] == f"auto/{latest.name}"


def test_a_game_that_is_replaced_can_be_loaded_again():
    page = Page(table_at({"Peru": 1}))
    page.table.play(rw.Place("Peru"))
    before = fingerprint(page.table.game)
    page.ask("NewGame")
    page.ask("Load", key=page.ask("ListSaves")["result"][0]["key"])
    assert fingerprint(page.table.game) == before


def test_autosaves_can_be_told_apart():
    page = Page(table_at({"Peru": 1, "Siam": 1}))
    for _ in range(2):
        play_until(page.table, lambda view: view.phase == "attack")
        page.ask("NewGame")
    second, first = (each["name"] for each in page.ask("ListSaves")["result"])
    assert first.endswith(": 2 territories against greedy") and first != second


def test_a_failed_autosave_is_reported(tmp_path):
    (tmp_path / "jupyter").write_text("a file where the folder should be")
    page = Page(table_at({"Peru": 1}))
    page.table.play(rw.Place("Peru"))
    assert "autosaved" in eventually(lambda: page.update["failure"])["title"]


@pytest.fixture
def fill_disk(monkeypatch):
    def write(path, content):
        raise OSError(28, "No space left on device")

    return lambda: monkeypatch.setattr(saves, "write_whole", write)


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


def visit(visitor):
    table = rw.RiskTable(GREEDY, game=position({"Peru": 1}))
    return Page(table, visitor=visitor)


def test_where_notebooks_have_no_names_a_browser_sees_only_its_own_games(monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME")
    ann = visit("ann")
    ann.table.play(rw.Place("Peru"))
    eventually(ann.table._controller.local.autosave.path.exists)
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
    eventually(table._controller.local.autosave.path.exists)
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
