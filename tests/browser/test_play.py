"""Playing through the page, in real JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from .players import (
    Keys,
    Mouse,
    button,
    cell_at,
    choose,
    expect_armies,
    marker,
    menu,
    play_to_the_end,
)


@pytest.mark.parametrize(("hands", "seed"), [(Mouse, 7), (Keys, 15)])  # short, with every phase
def test_a_new_game_played_to_its_end(notebook, hands, seed):
    nb = notebook(
        "import risk_widget as rw\nbots = [rw.bots.Search('easy') for _ in range(3)]\n"
        f"(table := rw.RiskTable(bots, seed={seed}, speed='instant'))",
        animations=False,
    )
    table = nb.table()
    table.locator(".rw-marker[data-seat]").first.wait_for()
    menu(table, "New game")
    choose(table, "Bots", "2")
    choose(table, "Level", "Easy")
    choose(table, "Level", "Custom")  # the seeds are short for bots without a style
    table.get_by_text("More options").click()
    table.get_by_label("Placement").select_option("Manual")
    button(table, "Start game").click()
    expect(table).to_have_attribute("data-asks", "setup")
    played = play_to_the_end(table, hands(table))
    assert played == {"setup", "reinforce", "attack", "defend", "occupy", "fortify"}
    expect(table.locator(".rw-log li").last).to_be_in_viewport()
    winner = nb.python("table.wait(); print(table.game.winner)")
    expect(
        table.get_by_role("dialog", name="Victory" if winner == "0" else "Defeat")
    ).to_be_visible()


def test_a_game_won_by_keyboard_alone_with_no_key_reaching_the_notebook(notebook):
    nb = notebook(
        """import risk_widget as rw
owner = {name: 0 for name in rw.WORLD.territories} | {"Peru": 1, "Argentina": 1, "Japan": 2}
armies = dict.fromkeys(owner, 1) | {"Brazil": 30, "Kamchatka": 20, "Peru": 3}
game = rw.Game.from_position(owner, armies, hands={0: 5}, seed=1, choose_defense=[0])
table = rw.RiskTable(game=game)
table""",
        "untouched = True",
    )
    table, keyboard = nb.table(), nb.page.keyboard
    expect(table).to_have_attribute("data-asks", "reinforce")
    table.focus()
    assert {"reinforce", "attack", "occupy"} <= play_to_the_end(table, Keys(table))
    expect(table.get_by_role("dialog", name="Victory")).to_be_focused()
    expect(table.get_by_role("log")).to_contain_text("You won the game")
    for key in ["Escape", "a", "b", "d", "d", "x", "m", "1", "Shift+Enter", "0", "0", "ArrowDown"]:
        keyboard.press(key)
    cells = json.loads(nb.saved())["cells"]
    assert [(cell["cell_type"], cell["execution_count"]) for cell in cells] == [
        ("code", 1),
        ("code", None),
    ]


def test_a_first_shift_click_takes_the_focus_on_a_laptop_with_all_of_the_table_on_screen(notebook):
    nb = notebook(cell_at('{"Peru": 1}'), "x = 1", viewport={"width": 1440, "height": 900})
    table = nb.table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    expect(table).to_be_in_viewport(ratio=0.99)
    nb.page.evaluate("void (jupyterapp.shell.currentWidget.content.activeCellIndex = 1)")
    marker(table, "Peru").click(modifiers=["Shift"])
    expect(marker(table, "Peru")).to_be_focused()
    expect_armies(table, "Peru", "You", 4)


def test_tab_enter_and_arrows(notebook):
    nb = notebook(cell_at('{"Alaska": 9, "Alberta": 1}'))
    table, keyboard = nb.table(), nb.page.keyboard
    expect(table).to_have_attribute("data-asks", "reinforce")
    button(table, "Menu").focus()
    keyboard.press("Tab")
    expect(marker(table, "Alaska")).to_be_focused()
    expect(table.locator(".rw-tip")).to_contain_text("North America")
    for _ in range(3):  # faster than the kernel answers
        keyboard.press("Enter")
    expect_armies(table, "Alaska", "You", 12)
    for key in ("Enter", "ArrowRight", "Enter"):
        keyboard.press(key)
    expect(button(table, "Roll")).to_be_focused()
    keyboard.press("b")
    expect(table.get_by_role("slider")).to_be_focused()
    for key in ("Home", "ArrowRight", "Enter"):
        keyboard.press(key)
    expect_armies(table, "Northwest Territory", "You", 4)
    expect(marker(table, "Northwest Territory")).to_be_focused()
    keyboard.press("e")
    expect(table).to_have_attribute("data-asks", "fortify")
    for key in ("Enter", "ArrowDown", "Enter"):
        keyboard.press(key)
    expect(table.get_by_role("slider")).to_be_focused()
    keyboard.press("Enter")
    expect(table.locator(".rw-log")).to_contain_text("moved 3 from Northwest Territory to Alberta")


def test_a_turn_with_every_control(notebook):
    hand = '[CARD[name] for name in ("Alaska", "Iceland", "China", "Brazil")] + [CARD[None]]'
    mine = '{"Alaska": 1, "China": 1, "Peru": 20, "Argentina": 1}'
    nb = notebook(cell_at(f'{mine}, {{"Brazil": 40}}, hands={{0: {hand}}}'))
    table = nb.table()
    expect(table.locator(".rw-say")).to_have_text("You hold 5 cards: trade a set.")
    button(table, "Card: Iceland").click()
    expect(button(table, "Trade set")).to_be_disabled()
    button(table, "Card: Wild").click()
    table.get_by_role("combobox").select_option("China")
    button(table, "Trade set for 4").click()
    expect_armies(table, "China", "You", 3)
    expect(table.locator(".rw-info")).to_have_text("4 territories +3 · Cards +4")

    table.get_by_role("radio", name="All").check()
    marker(table, "Argentina").click()
    expect(table).to_have_attribute("data-asks", "attack")
    button(table, "Undo").click()
    expect_armies(table, "Argentina", "You", 1)
    marker(table, "Peru").click(modifiers=["Shift"])
    expect(table).to_have_attribute("data-asks", "attack")

    marker(table, "Brazil").click()
    expect(table.locator(".rw-tag")).to_have_text(["FROM", "TO · 14%", ">99%"])
    table.get_by_role("radio", name="1").check()
    button(table, "Roll").click()
    expect(table.locator('.rw-die[data-fate="lost"]')).to_have_count(1)
    table.get_by_role("spinbutton", name="blitz keeps").fill("22")
    expect(table.locator(".rw-odds-button")).to_have_text("<1% to win")
    button(table, "Blitz").click()
    expect_armies(table, "Peru", "You", 22)
    expect(button(table, "Blitz")).to_be_disabled()  # the kept armies are safe from a second press

    button(table, "End attack").dblclick(delay=100)
    expect(table).to_have_attribute("data-asks", "fortify")
    marker(table, "Peru").click()
    marker(table, "Argentina").click()
    table.get_by_role("spinbutton").fill("12")
    button(table, "Move 12 armies").click()
    expect(table.locator(".rw-turn")).to_have_attribute("data-tone", "theirs")
    expect(table.locator(".rw-log")).to_contain_text("You moved 12 from Peru to Argentina")


def test_defeat_waits_for_the_player_and_then_the_bots_play_on(notebook):
    armies = '{"Peru": 1}, {"Brazil": 50, "Japan": 70}'  # Japan outlasts the turn
    table = notebook(cell_at(f"{armies}, to_move=1, hands={{0: 4}}")).table()
    expect(table.get_by_role("dialog", name="Defeat")).to_contain_text(
        "Beaver took your last territory"
    )
    expect(table.locator("[data-out]")).to_contain_text(["You"])
    button(table, "Watch on").click()
    table.press("s")
    expect(table.get_by_role("dialog", name="Game over")).to_contain_text("outlasted")


def test_resigning_asks_first(notebook):
    table = notebook(cell_at('{"Peru": 1}')).table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    menu(table, "Resign")
    button(table, "Resign").click()
    expect(table.get_by_role("dialog", name="Defeat")).to_contain_text("You resigned")


def test_touch_on_a_narrow_screen(notebook):
    nb = notebook(
        cell_at('{"Peru": 1, "Siam": 1}'),
        viewport={"width": 480, "height": 1400},
        animations=False,
        context={"has_touch": True},
    )
    table = nb.table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    assert table.evaluate("root => root.scrollWidth <= root.clientWidth")
    assert table.locator(".rw-frame").evaluate("map => map.scrollWidth > 2 * map.clientWidth")
    marker(table, "Siam").tap()
    expect_armies(table, "Siam", "You", 2)
    assert (
        nb.page.evaluate("document.querySelector('.rw-root').getAnimations({subtree: true}).length")
        == 0
    )

    box, touch = marker(table, "Siam").bounding_box(), nb.page.context.new_cdp_session(nb.page)
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(table.locator(".rw-tip")).to_be_visible()
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    marker(table, "Peru").tap()
    expect_armies(table, "Peru", "You", 2)
    expect_armies(table, "Siam", "You", 2)
