"""The dice lab, and the odds and luck at the table."""

import json
import re

from playwright.sync_api import expect

from .players import button, cell_at, marker


def open_page(lab, name):
    lab.get_by_role("radio", name=name, exact=True).press("Space")


def test_a_lesson_by_keyboard(notebook):
    opened = notebook("import risk_widget as rw\nlab = rw.DiceLab(seed=1)\nlab")
    lab = opened.table()
    expect(lab).to_contain_text("Set your prediction")
    expect(lab).not_to_contain_text("37.2%")
    lab.get_by_role("slider", name="Your prediction").press("ArrowLeft")
    button(lab, "Roll 10,000").press("Enter")
    expect(lab).to_contain_text(re.compile("10,000 times.*predicted49%.*Exactly37.2%"))
    button(lab, "Start again").press("Enter")
    question = lab.get_by_role("dialog")
    expect(question).to_contain_text("10,000 rolls will be lost")
    question.press("Shift+Tab")
    opened.page.keyboard.press("Tab")
    expect(button(question, "Cancel")).to_be_focused()
    button(question, "Start again").press("Enter")
    expect(lab).to_contain_text("Set your prediction")
    expect(lab).to_be_focused()

    open_page(lab, "Outcomes")
    expect(lab).to_contain_text("2,890 / 7,776")
    lab.get_by_role("application").press("ArrowRight")
    expect(lab.get_by_role("status")).to_contain_text("1, 1, 2 against 1, 1:Each loses 1")

    open_page(lab, "Battle")
    expect(lab).to_contain_text("72.4% to win")
    lab.get_by_role("application").press("Shift+ArrowUp")
    expect(lab).to_contain_text("10 attackers against 14 defenders")
    opened.python("lab.attackers, lab.defenders, lab.view = 3, 2, 'chain'")
    button(lab, "Next roll").press("Enter")
    expect(lab.get_by_role("status")).to_contain_text("Won37.17%")

    open_page(lab, "Edit dice")
    weight = lab.get_by_label("Attack die, weight 6")
    weight.fill("-1")
    weight.press("Enter")
    expect(lab.get_by_role("alert")).to_contain_text("A weight must be")
    expect(weight).to_have_value("1")
    weight.fill("")
    weight.press("Tab")
    expect(weight).to_have_value("1")
    weight.fill("2.5")
    weight.press("Enter")
    expect(lab.get_by_role("alert")).to_be_hidden()
    assert opened.python("print(lab.attack_die.weights)") == "(2, 2, 2, 2, 2, 5)"

    open_page(lab, "Mystery die")
    button(lab, "Roll 1,000").press("Enter")
    expect(lab).to_contain_text("p-value")
    button(lab, "Loaded").press("Enter")
    expect(lab.get_by_role("status")).to_contain_text("The die is")


def test_the_lab_shows_what_it_computes_and_leaves_a_picture(notebook):
    opened = notebook(
        "import risk_widget as rw\nlab = rw.DiceLab(20, 2, view='battle', hold_back=15)\nlab",
        "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)",
    )
    lab, picture = opened.table(), opened.page.locator(".jp-RenderedImage img")
    lab.get_by_role("slider", name="Attackers").fill("5")
    expect(lab).to_contain_text(re.compile("Hold back15.*5 attackers against 2.*15 attackers are"))

    opened.run_cell(1)
    open_page(lab, "Mystery die")
    expect(lab.get_by_role("alert")).to_contain_text("Waiting for the kernel")
    (opened.path.parent / "go").touch()
    expect(lab.get_by_role("alert")).to_be_hidden()
    button(lab, "Roll 100").click()
    expect(lab).to_contain_text("100 rolls")
    button(lab, "Another die").dblclick()
    button(lab.get_by_role("dialog"), "Cancel").click()
    opened.page.wait_for_function(
        "jupyterapp.shell.currentWidget.model.toString().includes('a mystery die, 100 rolls')"
    )
    expect(picture).to_be_attached()
    expect(picture).to_be_hidden()
    assert "image/png" in json.loads(opened.saved())["cells"][0]["outputs"][1]["data"]

    opened.python("first = lab")
    button(lab, "Roll 100").press("Shift+Enter")
    expect(lab).to_contain_text("20 attackers against 2")  # the cell has run again
    assert opened.python("print(sum(first.mystery_counts.values()))") == "100"


def test_the_table_opens_the_odds_and_keeps_the_luck(notebook):
    table = notebook(cell_at('{"Brazil": 11}, {"North Africa": 8}, phase="attack"')).table()
    expect(table).to_have_attribute("data-asks", "attack")
    marker(table, "North Africa").click()
    table.get_by_role("button", name="72% to win", exact=True).click()
    odds = table.get_by_role("dialog", name="Brazil → North Africa")
    expect(odds).to_contain_text(re.compile("10 attackers against 8 defenders72.4%.*stays at home"))
    odds.press("Escape")
    button(table, "Roll").click()
    button(table, re.compile(r"Luck: [+\u2212]\d\.\d armies")).click()
    expect(table.get_by_role("dialog").get_by_role("row")).to_contain_text(
        ["Rolls", "You1", "Beaver1"]
    )
