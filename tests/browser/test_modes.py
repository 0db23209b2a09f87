"""The modes as a player meets them: in the dialog, on the map, at one screen and online."""

import re

from playwright.sync_api import expect

from .players import Mouse, button, cell_at, choose, marker, markers, menu, move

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
