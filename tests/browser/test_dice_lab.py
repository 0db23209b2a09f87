"""The dice lab, and the odds and luck at the table."""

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
    weight.fill("2.5")
    weight.press("Enter")
    expect(lab.get_by_role("alert")).to_be_hidden()
    assert opened.python("print(lab.attack_die.weights)") == "(2, 2, 2, 2, 2, 5)"

    open_page(lab, "Mystery die")
    button(lab, "Roll 1,000").press("Enter")
    expect(lab).to_contain_text("p-value")
    button(lab, "Loaded").press("Enter")
    expect(lab.get_by_role("status")).to_contain_text("The die is")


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
        ["Rolls", "You1", "Bot 11"]
    )
