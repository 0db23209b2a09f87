"""A brief visit to each of the other hosts: Notebook 7, Voilà, marimo, and a guest's Firefox."""

import os
import re
import secrets

import pytest
from marionette_driver import By
from playwright.sync_api import expect

import risk_widget as rw
from risk_widget.online.room import Timeouts

from ..online.rig import Server, until
from ..online.test_rooms import play_until
from . import hosts
from .lab import Notebook
from .players import button, cell_at, expect_armies, marker

CELL = cell_at('{"Peru": 1, "Egypt": 1}', "level='easy', speed='instant'")
TOKEN = secrets.token_hex(16)
TRANSPARENT = "rgba(0, 0, 0, 0)"
# As a busy computer does: the widgets' state arrives, and is not read for two seconds.
STALL = """
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", { set(handle) {
  set.call(this, (event) => {
    const text = typeof event.data === "string" ? event.data : new TextDecoder().decode(event.data);
    if (text.includes('"update_states"')) for (const end = Date.now() + 2100; Date.now() < end; );
    handle(event);
  });
}});
"""


@pytest.fixture
def page(browser, compiled):
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 1100}) as context:
        context.route(re.compile("^https://"), lambda route: route.abort())  # Voilà's icon font
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        yield page
    assert [error for error in errors if "risk-widget/" in error] == []


def place_an_army(page):
    table = page.locator(".rw-root")
    expect(table).to_have_attribute("data-asks", "reinforce")
    marker(table, "Peru").click()
    expect_armies(table, "Peru", "You", 2)
    return table


def finish_the_turn_by_keyboard(table):
    """The next turn comes only if the host passes on what the bots' thread sends."""
    keyboard = table.page.keyboard
    keyboard.press("n")
    expect(marker(table, "Egypt")).to_be_focused()
    keyboard.press("b")  # which adds a cell, if it reaches a notebook
    keyboard.press("Shift+Enter")
    expect_armies(table, "Egypt", "You", 3)
    expect(table).to_have_attribute("data-asks", "attack")
    keyboard.press("e")
    expect(table).to_contain_text("Round 2")


def test_notebook_7(page, tmp_path):
    with hosts.notebook_7(tmp_path, CELL, TOKEN) as url:
        page.goto(url)
        notebook = Notebook(page, tmp_path / "game.ipynb")
        notebook.wait_for_kernel()
        notebook.run_cell()
        table = place_an_army(page)
        expect(page.locator(".jp-RenderedImage img")).to_be_hidden()
        finish_the_turn_by_keyboard(table)
        expect(page.locator(".jp-Cell")).to_have_count(1)
        page.keyboard.press("Control+s")
        until(lambda: "image/png" in notebook.path.read_text(encoding="utf-8"))


def test_each_load_of_voila_has_a_table_of_its_own(page, tmp_path):
    with hosts.voila(tmp_path, CELL, TOKEN) as url:
        page.goto(url)
        place_an_army(page)
        page.add_init_script(STALL)
        page.reload()
        table = place_an_army(page)
        expect(page.locator(".jp-RenderedImage img")).to_be_hidden()
        finish_the_turn_by_keyboard(table)


def test_marimo_which_renders_in_a_shadow_root(page, tmp_path):
    with hosts.marimo(tmp_path, CELL, TOKEN, "dark") as url:
        page.goto(url)
        table = place_an_army(page)
        expect(table).to_have_css("color-scheme", "dark")
        expect(table.get_by_label("Actions")).to_be_in_viewport(ratio=0.9)
        button(table, "Menu").press("Enter")
        expect(table.get_by_role("menuitem").first).to_be_focused()
        page.keyboard.press("ArrowDown")
        expect(table.get_by_role("menuitem").nth(1)).to_be_focused()
        page.keyboard.press("Escape")
        marker(table, "Peru").focus()
        finish_the_turn_by_keyboard(table)


@pytest.fixture
def firefox(tmp_path):
    if not hosts.find_firefox():
        reason = "Firefox is not on PATH. Install it, or set FIREFOX to its program."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with hosts.firefox(tmp_path) as browser:
        yield browser


@pytest.fixture
def server(tmp_path):
    yield (server := Server(tmp_path / "rooms.db", Timeouts()))
    server.close()


def test_a_guest_in_firefox_takes_a_seat_and_plays(firefox, server):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    host, link = server.host(1, seed=1)
    firefox.navigate(link)
    until(find(".rw-you input").is_displayed)
    find(".rw-you input").send_keys("Åsa")
    find("[aria-label=purple]").click()
    until(lambda: server.room.roster.seats[1].color == "purple")
    host.start()
    play_until([host], lambda: host.view().to_move == 1)
    source = find("[data-asks=reinforce] [data-territory][data-ring=source]")
    territory = source.get_attribute("data-territory")
    source.click()
    until(lambda: host.view().history[-1] == rw.Placed(1, territory, 1))
    until(lambda: "Åsa (you)" in find("[aria-label=Players]").text)
    assert find(".rw-root").value_of_css_property("background-color") != TRANSPARENT
