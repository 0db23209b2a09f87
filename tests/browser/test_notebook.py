"""The table as a citizen of the notebook: views, reloads, kernels, files and themes."""

import json
import re

from playwright.sync_api import expect

from .players import POSITION, button, cell_at, choose, expect_armies, marker, menu


def test_two_views_two_tables_cells_and_a_reload(notebook):
    nb = notebook(
        POSITION
        + """one = rw.RiskTable(game=position({"Peru": 1, "Egypt": 1}, hands={0: [CARD["Siam"]]}))
other = rw.RiskTable(game=position({"Peru": 7}))
display(one, one, other)"""
    )
    first, second, other = (nb.table(index) for index in range(3))
    expect(second).to_have_attribute("data-asks", "reinforce")
    marker(second, "Peru").click()
    expect_armies(first, "Peru", "You", 2)
    nb.python('one.play(rw.Place("Peru"))')
    expect_armies(second, "Peru", "You", 3)
    expect_armies(other, "Peru", "You", 7)
    nb.saved()
    nb.page.reload()
    expect(button(first, "Card: Siam")).to_be_visible()
    button(first, "Undo").click()
    expect_armies(second, "Peru", "You", 2)


def test_a_restart_is_said_plainly_and_the_game_is_offered_again(notebook):
    nb = notebook(cell_at('{"Peru": 1}'), "import risk_widget as rw\nrw.RiskTable()")
    table = nb.table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    marker(table, "Peru").click()
    expect_armies(table, "Peru", "You", 2)
    nb.python(
        "import time\nwhile not table._controller.local.autosave.path.exists(): time.sleep(0.05)"
    )
    nb.kernel_call("restartKernel")
    expect(table.get_by_role("alert")).to_contain_text("The kernel has stopped")
    nb.wait_for_kernel()
    nb.run_cell(1)
    button(nb.table(1), "Resume").click()
    expect(nb.table(1).locator(".rw-say")).to_have_text("Pick your territories to place 2 armies.")
    expect_armies(nb.table(1), "Peru", "You", 2)


def test_a_kernel_that_crashes_is_said_plainly(notebook):
    nb = notebook(cell_at('{"Peru": 1}'), "import os\nos._exit(1)")
    expect(nb.table()).to_have_attribute("data-asks", "reinforce")
    nb.run_cell(1)
    expect(nb.table().get_by_role("alert")).to_contain_text("The kernel has stopped")


def test_a_saved_notebook_has_the_last_position_as_a_picture_and_no_card(notebook):
    nb = notebook(cell_at('{"Peru": 1}, hands={0: 2, 1: 4}'))
    table, picture = nb.table(), nb.page.locator(".jp-RenderedImage img")
    expect(table).to_have_attribute("data-asks", "reinforce")
    first = picture.get_attribute("src")
    marker(table, "Peru").click()
    expect(picture).not_to_have_attribute("src", first)
    nb.saved()
    nb.page.reload()
    expect(table).to_have_attribute("data-asks", "reinforce")
    second = picture.get_attribute("src")
    marker(table, "Peru").click(modifiers=["Shift"])
    expect(picture).not_to_have_attribute("src", second)
    expect(picture).to_be_hidden()
    outputs = json.loads(nb.saved())["cells"][0]["outputs"]
    assert outputs[1]["data"]["text/plain"] == ["Round 1: You to attack"]
    assert "symbol" not in json.dumps(outputs) + nb.python(
        "print(table.get_state(['_preview', '_board']))"
    )
    nb.kernel_call("shutdown")
    expect(table.get_by_role("alert")).to_contain_text("The kernel has stopped")
    nb.page.reload()
    expect(picture).to_be_visible()


def test_the_menu_saves_and_loads(notebook):
    nb = notebook(cell_at('{"Peru": 1}'))
    table = nb.table()
    expect(table).to_have_attribute("data-asks", "reinforce")
    menu(table, "Save game")
    nb.page.keyboard.type("A bad day")
    nb.page.keyboard.press("Enter")
    expect(table.locator(".rw-say")).to_have_text("Saved as A bad day.json.")
    marker(table, "Peru").click()
    expect_armies(table, "Peru", "You", 2)
    menu(table, "Load game")
    cut = (nb.path.parent / "A bad day.json").read_bytes()[:500]
    table.locator("input[type=file]").set_input_files(
        {"name": "cut.json", "mimeType": "application/json", "buffer": cut}
    )
    expect(table.get_by_role("alert")).to_contain_text("truncated")
    button(table, "A bad day.json").click()
    expect_armies(table, "Peru", "You", 1)


def test_a_users_names_and_errors_stay_text(notebook):
    nb = notebook(
        """import risk_widget as rw
names = ["<img src=x>", "__proto__", "constructor", 'a"b', "</svg>", "toString"]
board = rw.Board({name: [names[n - 1], names[n - 5]] for n, name in enumerate(names)})
class Broken(rw.Bot):
    def act(self, view):
        raise ValueError("<img src=y>")
owner = dict(zip(names, [0, 0, 0, 1, 1, 2]))
armies = dict(zip(names, [30, 30, 30, 1, 1, 9]))
game = rw.Game.from_position(owner, armies, to_move=1, board=board, seed=1)
rw.RiskTable([Broken(), rw.bots.Greedy()], game=game)"""
    )
    table = nb.table()
    expect(table.get_by_role("alert")).to_contain_text("ValueError: <img src=y>")
    expect(table).to_have_attribute("data-asks", "reinforce")
    expect(table.locator("[data-ring]")).to_have_count(3)
    marker(table, "__proto__").click()
    expect_armies(table, "__proto__", "You", 31)
    expect(table.locator("img")).to_have_count(0)


def test_the_theme_follows_jupyterlab(notebook):
    nb = notebook(cell_at('{"Peru": 1}'))
    expect(nb.table()).to_have_css("background-color", "rgb(255, 255, 255)")
    nb.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(nb.table()).to_have_css("background-color", "rgb(26, 31, 37)")
    nb.command("apputils:change-theme", theme="JupyterLab Light")
    expect(nb.table()).to_have_css("background-color", "rgb(255, 255, 255)")


def test_replay_steps_and_scrubs(notebook):
    nb = notebook(
        "import risk_widget as rw\n(replay := rw.Replay(rw.play([rw.bots.Greedy()] * 3, seed=1)))"
    )
    replay = nb.table()
    button(replay, "Step forward").click()
    expect(replay.locator(".rw-aside")).to_contain_text("Step 1 of")
    replay.get_by_role("slider").fill("40")
    expect(replay.locator(".rw-aside")).to_contain_text("Step 40 of")
    assert nb.python("print(replay.step)") == "40"
    nb.page.keyboard.press("End")
    expect(replay.locator(".rw-turn")).to_contain_text("won")


def test_the_very_first_run_shows_the_board_while_it_compiles(notebook, tmp_path):
    cold = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": ""}  # just as pip left it
    nb = notebook(cell_at('{"Peru": 99}, to_move=1'), env=cold)
    table = nb.table()
    expect(table.get_by_role("status")).to_contain_text(re.compile(r"rules are \d+% compiled"))
    expect(table.locator(".rw-map")).to_be_visible()
    expect(table.locator(".rw-say")).to_contain_text(re.compile(r"bots are [1-9]\d% compiled"))
    expect(table.locator(".rw-log")).to_contain_text("Beaver placed", timeout=180_000)
    expect(table).not_to_contain_text("compiled")


def test_a_table_of_bots_is_watched_from_its_first_move_to_its_winner(notebook):
    nb = notebook(
        """import risk_widget as rw
class Mine(rw.Bot): pass
rw.RiskTable([Mine(), rw.bots.Random()], seed=1, watch=True, speed="slow")"""
    )
    table = nb.table()
    expect(table.locator(".rw-say")).to_have_text("Watch the move, or skip ahead.")
    expect(table).not_to_contain_text("Your", use_inner_text=True)
    button(table, "Skip").click()
    result = table.get_by_role("dialog", name="Game over")
    expect(result).to_contain_text("Mine outlasted every rival.")
    button(result, "New game").click()
    choose(table, "Bots", "6")
    button(table, "Start game").click()
    expect(table).to_contain_text("Tortoise")  # in the sixth seat
    expect(table.locator(".rw-say")).to_have_text("Watch the move, or skip ahead.")


def test_interrupting_the_kernel_keeps_a_tournaments_games(notebook):
    nb = notebook(
        """import risk_widget as rw
class Mine(rw.Bot):
    def fortify(self, view): return None
results = rw.tournament([Mine(), rw.bots.Greedy()], games=10**6, n_jobs=2)
results"""
    )
    output = nb.page.locator(".jp-OutputArea")
    expect(output).to_contain_text(re.compile(r"\d\d/1000000"))
    nb.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("Interrupted.")
    expect(output.get_by_role("row", name="Mine")).to_be_visible()
    assert int(nb.python("print(len(results.games))")) >= 10
    assert nb.python("print(len(rw.tournament([Mine()], 4, n_jobs=2, progress=False)))") == "4"
