"""The widgets on a slow computer, a small laptop and a phone, and under an impatient hand."""

import json
import re

import pytest
from playwright.sync_api import expect

from .players import POSITION, button, cell_at, expect_armies, marker, menu

# anywidget's module, and each of ours, then arrives later than anywidget will wait.
SLOW_MODULES = """
const create = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  if (blob.type !== "text/javascript") return create(blob);
  const pause = "await new Promise((done) => setTimeout(done, 2500));";
  return create(new Blob([blob.size > 50_000 ? pause : "", blob], { type: blob.type }));
};
return () => void (URL.createObjectURL = create);
"""
ALL_FOUR = f"""{POSITION}import ipywidgets
table, lab = rw.RiskTable(game=position({{"Peru": 1}})), rw.DiceLab()
replay = rw.Replay(rw.play([rw.bots.Greedy()] * 2, seed=1, max_rounds=1))
ipywidgets.VBox([ipywidgets.HBox([each]) for each in (table, lab, replay, rw.BattleBoard())])"""
# The state that such a page asks for again then arrives after its view is drawn.
SLOW_STATE = """import time, anywidget
send_state = anywidget.AnyWidget.send_state
def send_whole_state_slowly(widget, key=None):
    time.sleep(1.5 if key is None else 0)
    send_state(widget, key)
anywidget.AnyWidget.send_state = send_whole_state_slowly
"""
AS_IN_COLAB = """import threading, risk_widget as rw
send, lost = rw.RiskTable.send, []
def send_unless_from_a_thread(table, message):
    is_ours = threading.current_thread().name.startswith("risk")
    lost.append(message) if is_ours else send(table, message)
rw.RiskTable.send = send_unless_from_a_thread
"""
CUT_OFF = """root =>
    [...root.querySelectorAll(".rw-who span, .rw-losses b, .rw-dialog-title, .rw-hint")]
    .filter((node) => node.checkVisibility() && (
        node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 2 ||
        node.getBoundingClientRect().right > root.getBoundingClientRect().right))
    .map((node) => node.textContent)"""


def test_every_widget_works_in_a_box_however_late_its_scripts_load(notebook, request):
    nb = notebook(SLOW_STATE + ALL_FOUR, run=False)
    restore = nb.page.evaluate_handle(f"() => {{ {SLOW_MODULES} }}")
    request.addfinalizer(lambda: restore.evaluate("(restore) => restore()"))
    nb.run_cell()
    table, dice_lab, replay, board = (nb.table(index) for index in range(4))
    expect(table).to_have_attribute("data-asks", "reinforce")
    marker(table, "Peru").click()
    expect_armies(table, "Peru", "You", 2)
    button(replay, "Step forward").click()
    expect(replay).to_contain_text("Step 1 of")
    nb.python("lab.view, lab.attackers = 'battle', 17")
    expect(dice_lab).to_contain_text("17 attackers")
    for widget in table, dice_lab, replay, board:
        assert widget.bounding_box()["width"] > 800
        nb.page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty = true")
        widget.press("Control+s")
        nb.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


@pytest.mark.parametrize(
    ("height", "has_file_browser", "layout"),
    [(768, False, "beside"), (768, True, "stacked"), (650, True, "beside")],  # 650: under toolbars
)
def test_six_seats_and_a_hint_fit_a_small_laptop(notebook, height, has_file_browser, layout):
    nb = notebook(
        "import risk_widget as rw\nrw.RiskTable(5, 'easy', seed=1, speed='instant', "
        "always_defend_most=True)",
        viewport={"width": 1366, "height": height},
    )
    table = nb.table()
    if has_file_browser:
        nb.page.evaluate("jupyterapp.shell.expandLeft()")
    expect(table).to_have_attribute("data-layout", layout)
    button(table, "Hint").click()
    expect(table.locator(".rw-hint")).to_contain_text("Chance to win")
    table.scroll_into_view_if_needed()
    expect(table).to_be_in_viewport(ratio=0.995)
    assert table.evaluate(CUT_OFF) == []
    planned = table.locator('.rw-plan-label[data-kind="place"]')
    name, armies = re.search(r"(\d+) on ([A-Z]\w+(?: [A-Z]\w+)*)", table.inner_text()).group(2, 1)
    marker(table, name).click()
    expect(planned.first).to_have_text(f"+{int(armies) - 1}")
    button(table, "Undo").click()
    expect(planned.first).to_have_text(f"+{armies}")


def test_the_buttons_and_a_hint_fit_a_phone(notebook):
    cell = cell_at('{"Siam": 60}, phase="attack"')
    table = notebook(cell, viewport={"width": 390, "height": 844}).table()
    button(table, "Hint").click()
    expect(table.locator(".rw-hint")).to_contain_text("Chance to win the game")
    table.evaluate("node => node.scrollIntoView()")
    for part in button(table, "Menu"), marker(table, "Siam"), button(table, "End attack"):
        expect(part).to_be_in_viewport(ratio=0.995)


def test_double_clicks_kept_armies_dialogs_and_a_phone(notebook):
    mine = '{"Peru": 4, "Siam": 1}, {"Brazil": 2, "Argentina": 3}, hands={0: 8}, reserve=1'
    nb = notebook(cell_at(mine, "bots=[type('A' * 40, (rw.Bot,), {})(), rw.bots.Greedy()]"))
    table, keyboard = nb.table(), nb.page.keyboard
    button(table, "Trade set").dblclick(delay=300)
    assert nb.python("print(table.game.sets_traded)") == "1"
    button(table, "Trade set").click()
    expect(table.locator(".rw-say")).to_contain_text("place 11 armies")
    marker(table, "Siam").click(modifiers=["Shift"])
    expect(table).to_have_attribute("data-asks", "attack")

    menu(table, "Invite players")
    dialog = table.get_by_role("dialog", name="Invite players to a new game?")
    for key in ["Tab"] * 5 + ["Shift+Tab"] * 5:
        keyboard.press(key)
        expect(dialog.locator(":focus")).to_have_count(1)
    button(dialog, "Open a lobby").click()
    button(table, "Leave").click()
    expect(table).to_have_attribute("data-asks", "attack")
    banner, markers = table.locator(".rw-notices").bounding_box(), table.locator(".rw-stage")
    assert banner["y"] + banner["height"] <= markers.bounding_box()["y"]

    marker(table, "Brazil").click()
    table.get_by_role("spinbutton", name="blitz keeps").fill("2")
    odds = json.loads(nb.python("print(rw.odds.battle(table.view().armies['Peru'] - 2, 3).win)"))
    expect(marker(table, "Argentina")).to_have_accessible_name(re.compile(f"{odds:.0%} to win"))
    button(table, "Roll").click()
    expect(table.locator(".rw-losses")).to_be_visible()
    nb.page.set_viewport_size({"width": 390, "height": 844})
    table.locator(".rw-luck").click()
    assert set(table.evaluate(CUT_OFF)) <= {"A" * 40}
    expect(table.locator(".rw-losses b").last).to_have_text(re.compile(r"\d"))


def test_the_bots_move_where_messages_from_threads_are_lost(notebook):
    nb = notebook(
        AS_IN_COLAB
        + cell_at(
            '{"Peru": 99, "Brazil": 99}, phase="fortify"', "level='easy', always_defend_most=True"
        )
    )
    table = nb.table()
    button(table, "End turn").click()
    expect(table).to_contain_text("Round 2")
    expect(table).to_have_attribute("data-asks", "reinforce")
    assert nb.python("print(bool(lost))") == "True"
