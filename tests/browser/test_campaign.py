"""The Axis & Allies table in JupyterLab, and on a guest's phone."""

import re

from playwright.sync_api import expect

from .players import PHONE, button, choose, marker, menu

LAPTOP = {"width": 1366, "height": 768}
CELL = "import risk_widget as rw\ntable = rw.CampaignTable(rw.arms.Campaign(seed=1), {})\ntable"


def acting(table, do):
    """Waits for the position that it leads to."""
    before = table.get_attribute("data-number")
    do()
    expect(table).not_to_have_attribute("data-number", before)


def press(table, name):
    acting(table, button(table, name).filter(visible=True).first.click)


def pick(table, place):
    """By the keyboard, which brings a place into view."""
    marker(table, place).press("Enter")


def send(table, source, target, everything=False, order=None):
    pick(table, source)
    if everything:
        table.press("a")
    if order:
        choose(table, "Order", order)
    expect(marker(table, target)).to_have_attribute("data-ring", "target")
    acting(table, lambda: pick(table, target))


def buy(table, *units):
    expect(table).to_have_attribute("data-phase", "research")
    for unit in units:
        button(table, f"Buy {unit}").click()
    press(table, "Buy for")


def fight_it_out(table):
    """The attacker has it fought at once, and a defender takes the usual losses."""
    onward = button(table, re.compile("Back to the map|To the next battle"))
    steps = re.compile(r"^(Lose \d|Lose these|Stay|Fix the aim|Fight all|Fight to the end)")
    while table.get_attribute("data-phase") == "combat" or onward.is_visible():
        if onward.is_visible():
            onward.click()
            table.press("Shift")  # after which the page has been drawn
        else:
            press(table, steps)


def finish_turn(table):
    press(table, "Begin the combat")
    fight_it_out(table)
    press(table, "Place new units")
    press(table, "Place the rest and end")


def test_a_whole_round_of_five_powers_at_one_screen(notebook):
    lab = notebook(CELL.format("bots=[]"), viewport=LAPTOP)
    table = lab.table()

    buy(table, "Infantry", "Infantry", "Trooper")
    pick(table, "Caucasus")
    pick(table, "Persia")
    expect(table.get_by_role("alert")).to_contain_text("rule G4")
    acting(table, marker(table, "Ukraine").click)
    send(table, "Karelia", "Norway")
    press(table, "Take back Karelia → Norway")
    send(table, "Karelia", "Ukraine", everything=True)
    send(table, "Russia", "Ukraine")
    expect(table.get_by_role("list", name="Battles")).to_contain_text(
        re.compile(r"Ukraine.*% to capture")
    )
    press(table, "Begin the combat")
    press(table, "Open the battle")
    acting(table, lambda: table.press("e"))
    expect(table.locator(".rw-die").first).to_be_visible()
    fight_it_out(table)
    send(table, "Evenki", "Russia")
    press(table, "Place new units")
    acting(table, marker(table, "Karelia").click)
    expect(marker(table, "Karelia")).to_have_attribute(
        "aria-label", re.compile("2 Infantry, 1 Trooper")
    )
    press(table, "End the turn")

    expect(table).to_have_attribute("data-power", "Germany")
    buy(table, "Armor", "Submarine")
    send(table, "Southern Europe", "Egypt")  # by transport, past a submarine
    send(table, "Central Mediterranean", "Eastern Mediterranean")
    send(table, "Libya", "Egypt")
    expect(table.get_by_role("list", name="Battles")).to_contain_text("After the sea battle")
    finish_turn(table)

    expect(table).to_have_attribute("data-power", "UK")
    buy(table, "Fighter")
    pick(table, "United Kingdom")
    button(table, "None").click()
    button(table, re.compile("Fighter.*one more")).click()
    pick(table, "Southern Europe")
    expect(table.get_by_role("alert")).to_contain_text("nowhere to land")
    button(table, "None").click()
    button(table, re.compile("Bomber.*one more")).click()
    choose(table, "Order", "Raid a complex")
    expect(marker(table, "Germany")).to_have_attribute("data-ring", "target")
    acting(table, lambda: pick(table, "Germany"))
    finish_turn(table)

    lab.saved()
    lab.page.reload()
    expect(table).to_have_attribute("data-power", "Japan")
    buy(table, "Transport")
    send(table, "Caroline Waters", "Hawaiian Waters", everything=True)
    send(table, "Solomon Waters", "Hawaiian Waters")
    finish_turn(table)

    expect(table).to_have_attribute("data-power", "USA")
    buy(table, "Cavalry")
    table.press("n")
    expect(table.locator("[data-territory]:focus")).to_have_count(1)
    for phase in "noncombat_move", "placement", "research":
        table.press("e")
        expect(table).to_have_attribute("data-phase", phase)
    expect(table).to_contain_text("Round 2")
    fought = lab.python(
        "print(*[e.place for e in table.campaign.log if e.kind == 'battle'], sep=',')"
    )
    assert {"Ukraine", "Eastern Mediterranean", "Egypt", "Hawaiian Waters"} == {
        *fought.strip().split(",")
    }


def test_a_guest_on_a_phone_takes_a_power_and_defends_by_standing_orders(notebook, guest):
    table = notebook(CELL.format("bots=['Axis']"), viewport=LAPTOP).table()
    button(table, "Invite players").click()
    phone = guest(table.get_by_label("Invite link").input_value(), **PHONE)
    phone.get_by_label("Your name").fill("<b>Bo</b>")
    button(phone, "Play: Germany").tap()
    expect(table.get_by_role("dialog")).to_contain_text("<b>Bo</b>")
    for each in phone, table:
        button(each, "Done").click()
    menu(phone, "Standing orders…")
    button(phone, "Use these orders").tap()
    expect(phone.get_by_role("dialog")).to_have_count(0)

    buy(table, "Infantry")
    send(table, "Caucasus", "Ukraine")
    expect(phone.get_by_role("list", name="Battles")).to_contain_text("to capture")
    finish_turn(table)
    phone.page.reload()
    buy(phone, "Armor")
    expect(table).to_contain_text("<b>Bo</b> (Germany) is planning its attacks")
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
