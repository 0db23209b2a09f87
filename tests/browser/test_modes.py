"""The modes as a player meets them: in the dialog, on the map, at one screen and online."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from ..online.rig import until
from .players import (
    PHONE,
    Mouse,
    button,
    cell_at,
    choose,
    introduce,
    marker,
    markers,
    menu,
    move,
    step,
)

TABLE = "import risk_widget as rw\n(table := rw.RiskTable({}, level='easy', speed='instant'))"


def play_until(table, asks):
    """Plain moves, until the table asks for that."""
    for _ in range(40):
        expect(table).to_have_attribute("data-asks", re.compile("."))
        now, number = table.get_attribute("data-asks"), table.get_attribute("data-number")
        if now == asks:
            return
        move(table, Mouse(table), now)
        expect(table).not_to_have_attribute("data-number", number)
    raise AssertionError(f"The table never asked for {asks}")


def test_a_game_is_put_together_in_the_dialog_and_set_up_by_hand(notebook):
    nb = notebook(TABLE.format("seed=1, board='australasia'"), animations=False)
    table = nb.table()
    table.locator(".rw-marker[data-seat]").first.wait_for()
    menu(table, "New game")
    choose(table, "Game", "Missions")
    table.get_by_text("More options").click()
    table.get_by_role("combobox", name="Teams").select_option("2 teams")
    expect(table.get_by_role("dialog")).to_contain_text("Missions cannot be played in teams")
    choose(table, "Game", "Boxed game")
    table.get_by_role("combobox", name="Goal").select_option("Capitals")
    table.get_by_label("Round limit").select_option("5 rounds")
    button(table, "Start game").dblclick()
    expect(table).to_have_attribute("data-asks", "claim")
    play_until(table, "reinforce")
    expect(table.locator("[data-capital]")).to_have_count(4)
    expect(table.get_by_role("group", name="Goal")).to_contain_text("5 rounds left")
    nb.python("assert table.rules == rw.Rules.hasbro(goal='capitals', round_limit=5)")
    menu(table, "How to play")
    expect(table.get_by_role("dialog")).to_contain_text("After round 5 the most territories win")


def test_a_mission_is_won_in_the_fog_which_then_lifts(notebook):
    rules = "rules=rw.Rules(goal='missions', fog=True), phase='attack'"
    mission = "missions={0: rw.Mission(('South America',))}"
    land = '{"Peru": 30, "Brazil": 1, "Venezuela": 1}'
    table = notebook(cell_at(f"{land}, {rules}, {mission}"), animations=False).table()
    expect(table.get_by_role("group", name="Goal")).to_contain_text("South America3/4")
    expect(marker(table, "Japan")).to_have_attribute("data-blank", "fog")
    move(table, Mouse(table), "attack")
    expect(table.get_by_role("dialog", name="Victory")).to_contain_text("South America")
    expect(table.locator("[data-blank]")).to_have_count(0)


def test_a_shared_screen_is_covered_between_turns_and_after_a_reload(notebook):
    people = "players=['Ann', 'Bo', 'Cy'], rules=rw.Rules(goal='missions', fog=True), seed=1"
    nb = notebook(TABLE.format(people), animations=False)
    table, goal = nb.table(), nb.table().get_by_role("group", name="Goal")
    ready = button(table, "I am")
    first = ready.inner_text()
    expect(table.locator('.rw-marker[data-blank="fog"]')).to_have_count(42)
    ready.dblclick()
    expect(goal).to_contain_text("Secret mission")
    Mouse(table).pick(markers(table, "source")[0][1], all=True)
    button(table, "End attack").click()
    button(table, "End turn").dblclick()
    expect(ready).to_be_visible()
    expect(table.locator(".rw-spoken")).to_contain_text("screen")
    expect(table.locator(".rw-spoken")).not_to_contain_text("placed")
    nb.saved()
    nb.page.reload()
    expect(ready).to_be_visible()
    expect(ready).not_to_have_text(first)
    expect(table.locator('.rw-marker[data-blank="fog"]')).to_have_count(42)
    expect(goal).not_to_contain_text(re.compile("Hold|Eliminate"))


def test_a_correspondence_game_shows_in_the_tab_and_in_the_list(notebook, guest):
    nb = notebook(TABLE.format("bots=1"), animations=False)
    host, link = nb.table(), nb.python("print(table.invite('Ann'))")
    bo = guest(link)
    bo.get_by_label("Your name").fill("Bo")
    button(bo, "green").click()
    button(host, "Change game").click()
    choose(host, "Game", "Fog of war")
    host.get_by_label("Timer").select_option("Correspondence: 24 hours a turn")
    button(host, "Play this").click()
    expect(bo).to_contain_text("See only your own land")
    button(host, "Start game").click()
    expect(bo.locator(".rw-clock")).to_contain_text("23")
    nb.python("while (view := table.view()).to_move == 0: table.play(rw.bots.Greedy().act(view))")
    expect(bo.page).to_have_title("Your move · Risk")
    menu(bo, "Your games")
    bo.get_by_role("link", name=re.compile("With Ann.*Your turn")).click()
    expect(bo).to_have_attribute("data-asks", "reinforce")


def test_a_spectator_sees_only_fog_until_the_end_and_again_in_the_rematch(notebook, guest):
    nb = notebook(TABLE.format("bots=1, rules=rw.Rules(fog=True, round_limit=1)"), animations=False)
    host, link = nb.table(), nb.python("print(table.invite('Ann'))")
    bo = guest(link, **PHONE)
    introduce(bo, "Bo", "green")
    button(host, "Start game").click()
    expect(bo.get_by_role("group", name="Goal")).to_be_visible()
    spectator = guest(link, color_scheme="dark")
    spectator.get_by_label("Name to watch under").fill("Cy")
    spectator.page.keyboard.press("Enter")
    fog = spectator.locator('.rw-marker[data-blank="fog"]')
    expect(fog).to_have_count(42)

    def has_ended():
        for table in host, bo:
            step(table)
        return button(bo, "Rematch").count()

    until(has_ended, 60)
    expect(fog).to_have_count(0)
    for table in host, bo:
        button(table.get_by_role("dialog"), "Rematch").click()
    expect(fog).to_have_count(42)
    expect(bo.get_by_role("group", name="Goal")).to_contain_text("Last round")


def test_a_club_game_is_played_for_capitals(notebook, guest):
    nb = notebook(TABLE.format("bots=2"), animations=False)
    tomorrow = f"{date.today() + timedelta(days=1)} 19:00"
    nb.python(f"letters = table.schedule('{tomorrow}', 'bo@example.org, cy@example.org', 'Ann')")
    host, links = nb.table(), nb.python("print(*[each.link for each in letters])").split()
    button(host, "Change game").click()
    choose(host, "Game", "Capitals")
    button(host, "Play this").click()
    tables = [host, guest(links[0], **PHONE), guest(links[1], color_scheme="dark")]
    button(tables[1], "red").click()
    button(tables[2], "green").click()

    def has_begun():
        for table in tables:
            if table.get_attribute("data-asks") == "capital":
                number = table.get_attribute("data-number")
                move(table, Mouse(table), "capital")
                expect(table).not_to_have_attribute("data-number", number)
        return any(table.get_attribute("data-asks") == "reinforce" for table in tables)

    until(has_begun, 60)
    for table in tables:
        expect(table.locator("[data-capital]")).to_have_count(3)
