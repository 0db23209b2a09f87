"""The map editor by mouse and by keyboard."""

import re

from playwright.sync_api import expect

from .players import button, marker, menu, middle

LAPTOP = {"width": 1366, "height": 768}
EDITOR = "import risk_widget as rw\neditor = rw.MapEditor({})\neditor"


def drag(mouse, *points):
    mouse.move(*points[0])
    mouse.down()
    for point in points[1:]:
        mouse.move(*point, steps=4)
    mouse.up()


def test_a_map_is_edited_with_the_mouse_and_played_with_one_click(notebook):
    nb = notebook(EDITOR.format('"australasia"'), viewport=LAPTOP, animations=False)
    editor, mouse = nb.table(), nb.page.mouse
    problems = editor.get_by_role("region", name="Problems")
    expect(problems).to_contain_text("Playable")
    editor.evaluate("node => node.scrollIntoView()")
    expect(editor).to_be_in_viewport(ratio=0.99)
    stage = editor.locator(".rw-stage").bounding_box()

    editor.get_by_role("radio", name="Add").click()
    mouse.dblclick(stage["x"] + 0.9 * stage["width"], stage["y"] + 0.15 * stage["height"])
    expect(problems).to_contain_text("no route joins")
    expect(button(editor, "Play this map")).to_be_disabled()
    editor.get_by_role("textbox", name="Territory").fill("<b>Fiji</b>")
    editor.get_by_role("radio", name="Border").click()  # leaving the name sends it
    fiji = marker(editor, "<b>Fiji</b>")
    drag(mouse, middle(fiji), middle(marker(editor, "North Island")))
    expect(problems).to_contain_text("Playable")
    expect(problems).to_contain_text("19 territories")

    button(editor, "New continent").click()
    drag(mouse, middle(fiji), middle(marker(editor, "North Island")))
    editor.get_by_role("spinbutton", name="Bonus of Continent 6").fill("-3")
    editor.get_by_role("radio", name="Select").click()
    x, y = middle(fiji)
    drag(mouse, (x, y), (x - 50, y + 60))
    expect(button(editor, "Undo: move <b>Fiji</b>")).to_be_visible()
    printed = nb.python("print(editor.board.continents['Continent 6'])")
    assert printed == "Continent(bonus=-3, territories=('North Island', '<b>Fiji</b>'))"

    button(editor, "Test balance").click()
    expect(editor.get_by_role("dialog")).to_contain_text("than on the classic world")
    nb.page.keyboard.press("Escape")
    button(editor, "Play this map").dblclick()
    table = nb.table(1)
    expect(marker(table, "<b>Fiji</b>")).to_have_accessible_name(re.compile(r"\d+ arm"))
    expect(editor).to_be_hidden()
    menu(table, "Puzzles")
    expect(button(nb.page, "Leave the puzzles")).to_be_visible()
    expect(button(nb.page, "Back to the editor")).to_be_hidden()
    button(nb.page, "Leave the puzzles").dblclick()
    expect(table).to_be_visible()
    button(nb.page, "Back to the editor").click()
    expect(nb.page.locator(".rw-root")).to_have_count(1)
    expect(fiji).to_be_visible()


def test_a_map_is_made_from_nothing_with_the_keyboard(notebook):
    nb = notebook(EDITOR.format(""), viewport=LAPTOP, animations=False)
    editor, keyboard = nb.table(), nb.page.keyboard

    def press(keys, done=None):
        for key in keys.split():
            keyboard.press(key)
        if done:
            expect(button(editor, f"Undo: {done}")).to_be_visible()

    button(editor, "Open…").press("Enter")
    button(editor, "Start from an empty sea").press("Enter")
    expect(editor.locator("[data-territory]")).to_have_count(0)
    press("a Enter", "add Territory 1")
    press("ArrowRight " * 5 + "Enter", "add Territory 2")
    press("ArrowRight " * 15 + "Enter", "add Territory 3")
    press("r")
    keyboard.type("Far Isle")
    press("Enter", "rename Territory 3 to Far Isle")
    press("b Enter ArrowLeft Enter", "join Far Isle and Territory 2")
    press("p Enter", "add Continent 1")
    press("ArrowLeft Enter", "put Territory 2 in Continent 1")
    press("m Enter" + " ArrowDown" * 12 + " Enter", "move Far Isle")
    press("Delete", "remove Far Isle")
    press("Control+z", "move Far Isle")
    assert nb.python("print(dict(editor.board.neighbors))") == str(
        {
            "Territory 1": ("Territory 2",),
            "Territory 2": ("Territory 1", "Far Isle"),
            "Far Isle": ("Territory 2",),
        }
    )
    button(editor, "Save…").press("Enter")
    keyboard.type("Isles")
    press("Enter")
    expect(editor).to_contain_text("Saved as Isles.riskmap")
    assert nb.python("print(rw.load_map('Isles.riskmap') == editor.board)") == "True"
    assert nb.page.locator(".jp-Cell").count() == 1  # no key reached the notebook
