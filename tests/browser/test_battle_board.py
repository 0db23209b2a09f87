"""The battle board in JupyterLab."""

import re

from playwright.sync_api import expect

from .players import button


def test_a_battle_is_set_up_and_fought_by_two_people(notebook):
    opened = notebook(
        "import risk_widget as rw\n"
        "board = rw.BattleBoard(rw.arms.Battle('infantry', 'infantry'), bot='nobody')\n"
        "board"
    )
    board = opened.table()
    expect(board).to_contain_text("25.0% to capture")
    board.get_by_role("spinbutton", name="Attacking Infantry").press("ArrowDown")
    expect(board).to_contain_text("rule C2")
    board.get_by_role("spinbutton", name="Transports").press("ArrowUp")
    button(board, "Transports: one more").click()
    board.get_by_label("Cargo of transport 2").select_option("1 armor")
    for unit in "Artillery", "Cavalry":
        board.get_by_role("spinbutton", name=f"Defending {unit}").press("ArrowUp")
    button(board, "Fight this battle").press("Enter")
    expect(board).to_have_attribute("data-step", "aim")
    opened.python("board.fight._given = [1, 1, 6, 6, 6, 6, 1, 6, 6]")
    keys = opened.page.keyboard

    button(board, "transport with 1 Armor").press("Enter")
    button(board, "Fix the aim").press("Enter")
    expect(button(board, "Roll 1 die")).to_be_focused()
    keys.press("Enter")
    expect(board.get_by_role("log")).to_contain_text("A transport sinks with 1 armor")
    keys.press("Enter")
    expect(
        board.get_by_role("group", name="Attacker: Hits on 1", exact=True).get_by_role("img")
    ).to_have_accessible_name("1, 6: 1 hit")
    button(board, "Lose one Artillery").press("Enter")
    expect(button(board, "Lose one Artillery")).to_be_focused()
    chance = opened.python("print(board.fight.odds(losing='artillery').attacker_captures)")
    expect(board).to_contain_text(f"With these losses{float(chance):.1%} to capture")
    button(board, "Lose 1 Artillery").press("Enter")
    button(board, "Roll 3 dice").press("Enter")
    button(board, "Withdraw").press("Enter")
    button(board, "Roll 2 dice").press("Enter")
    button(board, "Roll 1 die").press("Enter")  # after the one loss that leaves no choice
    expect(board).to_contain_text("The territory is captured")
    keys.press("Enter")
    expect(button(board, "Fight this battle")).to_be_focused()


def test_a_scenario_from_orders_to_a_retreat(notebook):
    opened = notebook("import risk_widget as rw\nboard = rw.BattleBoard('Karelia', seed=1)\nboard")
    board = opened.table()

    def place(name):
        return board.locator(f'[data-place="{name}"]')

    place("Germany").press("Enter")
    place("Russia").press("Enter")
    expect(board.get_by_role("alert")).to_contain_text("(rule B10)")
    place("Karelia").press("Enter")
    expect(board).to_contain_text("4 attackers and 2 guns next door against 26 defenders")
    button(board, "From Eastern Europe").press("Enter")
    expect(board.get_by_role("spinbutton").first).to_be_focused()
    button(board, "To Karelia").click()
    for tab in "Manchuria", "Karelia":
        board.get_by_role("radio", name=tab).click()
        expect(board).to_contain_text(f"Take {tab}")
    expect(board).to_contain_text("26 attackers and 4 guns")
    attack = board.get_by_role("button", name="Attack", exact=True)
    held = "node => { node.click(); return node.closest('.rw-root').style.minHeight }"
    held_after_a_resize = """root => {
        root.click();
        dispatchEvent(new Event("resize"));
        return root.style.minHeight;
    }"""
    assert board.evaluate(held_after_a_resize) == ""
    height = board.bounding_box()["height"]  # or a second click would land on the next cell
    assert round(float(attack.evaluate(held).removesuffix("px"))) == round(height)
    button(board, "Roll 30 dice").click()
    expect(board.get_by_role("log")).to_contain_text("Defender loses")
    button(board, re.compile(r"^Lose \d")).click()
    button(board, "Retreat to Eastern Europe").click()
    button(board, "Back to the map").click()
    expect(place("Eastern Europe")).to_have_accessible_name(re.compile("12 Armor, 4 Artillery"))
    expect(board).to_contain_text("USSR holds Karelia. The attacker lost")


def test_a_landing_on_a_laptop_and_on_a_phone(notebook):
    opened = notebook(
        "import risk_widget as rw\nboard = rw.BattleBoard('Western Europe', seed=1)\nboard",
        viewport={"width": 1366, "height": 768},
    )
    board, page = opened.table(), opened.page
    alert, question = board.get_by_role("alert"), board.get_by_role("dialog")
    pane = page.locator(".jp-WindowedPanel-outer").bounding_box()

    board.locator('[data-place="United Kingdom"]').dblclick()
    board.locator('[data-place="North Sea"]').click()
    expect(alert).to_contain_text("To land them")
    expect(board).to_contain_text("USA, from United Kingdom")
    assert board.bounding_box()["height"] <= pane["height"]
    page.keyboard.press("Escape")
    expect(alert).to_be_hidden()

    opened.python("board.turn.move('battleship', 'North Sea', 'Baltic Sea')")
    board.get_by_role("button", name="Attack", exact=True).click()
    expect(question).to_contain_text("no battle")
    page.keyboard.press("Escape")
    button(board, "Undo").click()
    button(board, "Suggest orders").click()
    expect(board).to_contain_text("Every unit has its orders")

    page.set_viewport_size({"width": 390, "height": 500})
    button(board, "Suggest orders").click()
    expect(alert).to_contain_text("nothing to suggest")
    expect(alert).to_be_in_viewport(ratio=1)
    opened.python(
        "board.bot, fight = 'nobody', board.turn.start('Western Europe')\n"
        "while fight.stage != 'defend': fight.advance()"
    )
    expect(board).to_contain_text("The defenders fire")
    expect(alert).to_be_hidden()
    overflows = "nodes => nodes.map((node) => node.scrollWidth > node.clientWidth)"
    assert set(board.locator(".rw-column").evaluate_all(overflows)) == {False}

    page.set_viewport_size({"width": 1366, "height": 768})
    button(board, "Start again").click()
    expect(question).to_contain_text("fighting so far will be lost")
    assert board.bounding_box()["height"] <= pane["height"]
    button(question, "Start again").click()
    expect(board).to_contain_text("To land, pick the troops")

    opened.python("board._player.give_orders = lambda *_: 1 / 0\nboard.bot = 'attacker'")
    expect(board).to_contain_text("The bot could not go on")
