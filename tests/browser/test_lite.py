"""The JupyterLite site, built by its command and served under a sub-path by a plain file server."""

import os
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import metadata

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect
from typer.testing import CliRunner

import risk_widget as rw
from risk_widget.cli import LESSONS, app, example
from risk_widget.lite.building import CARRIED, FROM_PYODIDE

from . import pyodide
from .players import Mouse, button, choose, menu, move

GAME = "game = rw.play([rw.bots.Greedy(), rw.bots.Greedy()], seed=1)"
SAVES = """import asyncio
table = rw.RiskTable(1, seed=1)
for _ in range(2):
    table.wait()
    table.play(rw.bots.Greedy().act(table.view()))
    table.save("game.json")
    await asyncio.sleep(0.3)
table.new_game()
table.load("game.json")
print("Saved in round", table.game.round)"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    if not pyodide.RUNTIME.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Pyodide is missing. Run: npm ci")
    home = tmp_path_factory.mktemp("lite")
    nbformat.write(nbformat.v4.new_notebook(), own := home / "Week 1.ipynb")
    options = [f"--pyodide={pyodide.assemble(home / 'runtime')}", f"--add={own}"]
    result = CliRunner().invoke(app, ["site", str(home / "www/class/risk"), *options])
    assert result.exit_code == 0, result.output
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=home / "www")) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/class/risk/"
        server.shutdown()


@pytest.fixture
def requested():
    return []


@pytest.fixture
def page(browser, site, requested):
    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(60_000)
        context.on("request", lambda request: requested.append(request.url))
        context.on("weberror", lambda event: errors.append(event.error.stack or ""))
        page = context.new_page()
        page.goto(site)
        yield page
    assert [error for error in errors if "risk-widget/" in error] == []
    origin = site.removesuffix("class/risk/")
    assert [url for url in requested if url.startswith("http") and origin not in url] == []


def run(cell, source=None):
    """Returns its output, once it has run."""
    # A notebook that has no kernel yet ignores the key.
    cell.page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for()
    editor = cell.locator(".cm-content")
    editor.fill(source) if source else editor.click()
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.inner_text()
    editor.press("Control+Enter")
    expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"))
    return cell.locator(".jp-OutputArea")


def code_cell(page, text):
    cells = page.locator(".jp-CodeCell")
    return cells.nth(
        cells.filter(has_text=text).evaluate(
            "cell => [...document.querySelectorAll('.jp-CodeCell')].indexOf(cell)"
        )
    )


def fetched(requested):
    wheels = (re.search(r"/(matplotlib|pandas|scipy)-[^/]*\.whl", url) for url in requested)
    return {wheel[1] for wheel in wheels if wheel}


def play_until_round(table, number):
    """Returns the phases that were played."""
    played, root = [], table.element_handle()
    while True:
        state = table.page.wait_for_function(
            "root => root.dataset.asks && {...root.dataset}", arg=root
        ).json_value()
        if state["asks"] == "reinforce" and f"Round {number}" in table.inner_text():
            return played
        played.append(state["asks"])
        move(table, Mouse(table), state["asks"])
        expect(table).not_to_have_attribute("data-number", state["number"])


def test_the_lab_the_odds_and_a_turn_against_bots_that_outlasts_a_reload(page, requested):
    expect(page.get_by_role("link", name="Week 1")).to_be_visible()
    lab = run(code_cell(page, "DiceLab")).locator(".rw-root")
    button(lab, "Roll 10,000").click()
    expect(lab).to_contain_text(re.compile("10,000 times.*Exactly37.2%"))
    for name, text in [("Outcomes", "2,890 / 7,776"), ("Battle", "72.4% to win")]:
        lab.get_by_role("radio", name=name, exact=True).check()
        expect(lab).to_contain_text(text)

    spare = code_cell(page, "odds.battle")  # it keeps its place, whatever is typed into it
    expect(run(spare)).to_contain_text("72.40%")
    game = rw.play([rw.bots.Greedy(), rw.bots.Greedy()], seed=1)
    fairness = rw.odds.fairness(rw.odds.luck(game, seat=0).faces)
    printed = run(spare, f"{GAME}\nrw.odds.fairness(rw.odds.luck(game, seat=0).faces).counts")
    expect(printed).to_contain_text(str(fairness.counts))

    cell = code_cell(page, "RiskTable")
    table = run(cell, "import risk_widget as rw\nrw.RiskTable(seed=1, speed='instant')")
    table = table.locator(".rw-root")
    assert {"reinforce", "attack", "occupy", "fortify"} <= set(play_until_round(table, 2))
    button(table, "Hint").click()
    expect(table).to_contain_text("A hint needs Numba")
    menu(table, "New game")
    table.get_by_role("radio", name=re.compile("^Random")).check()
    expect(table).to_contain_text(re.compile(r"That map needs \w+, which is not installed"))
    table.get_by_role("radio", name=re.compile("^World")).check()
    choose(table, "Level", "Hard")
    button(table, "Start game").click()
    expect(table).to_contain_text('The "hard" level needs Numba')
    assert fetched(requested) == set()

    page.on("dialog", lambda dialog: dialog.accept())  # about the unsaved notebook
    page.reload()
    table = run(code_cell(page, "RiskTable")).locator(".rw-root")
    button(table, "Resume").click()
    expect(table).to_contain_text("Round 2")
    expect(table).to_have_attribute("data-asks", "reinforce")

    # These replace, rename and remove files, which can hang JupyterLite's own drive.
    printed = run(spare, SAVES)
    expect(printed).to_contain_text("Saved in round 1")


def test_lesson_1(page, requested):
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Counting outcomes").click()
    lesson = opened.value
    page.close()
    cells = nbformat.read(example(LESSONS[0]), 4).cells
    expect(lesson.locator(".jp-CodeCell")).to_have_count(sum(c.cell_type == "code" for c in cells))
    chart = code_cell(lesson, "plot_grid")
    for cell in lesson.locator(".jp-CodeCell").filter(has_not_text="plot_grid").all():
        expect(run(cell)).not_to_contain_text("Traceback")
    first, last = lesson.locator(".rw-root").first, lesson.locator(".rw-root").last
    button(first, "Roll 10,000").click()
    expect(first).to_contain_text("Exactly41.7%")
    expect(last).to_contain_text("2,890 / 7,776")
    answer = code_cell(lesson, '"1a"')
    expect(run(answer, 'rw.course.check("1a", 15)')).to_contain_text(
        repr(rw.course.check("1a", 15))
    )
    question = 'rw.course.Homework(1, "s1", "code").question("a")'
    expect(run(answer, question)).to_contain_text(repr(eval(question)))

    assert fetched(requested) == set()
    # The tests' Pyodide has no Matplotlib, so all that can be seen is that the cell asks for it.
    expect(run(chart)).to_contain_text("No module named 'matplotlib'")
    assert fetched(requested) == {"matplotlib"}


def test_pyodide_has_what_the_site_asks_of_it_in_versions_that_we_accept(site):
    packages = pyodide.read_lock()["packages"]
    loaded = pyodide.with_dependencies([*FROM_PYODIDE, "matplotlib", "pandas", "scipy"], packages)
    asked = [Requirement(line) for name in CARRIED for line in metadata.requires(name) or []]
    asked = [each for each in asked if canonicalize_name(each.name) in loaded and not each.marker]
    assert {"numpy", "msgspec", "scipy", "traitlets"} <= {each.name for each in asked}
    for each in asked:
        assert packages[canonicalize_name(each.name)]["version"] in each.specifier, each
