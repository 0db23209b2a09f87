"""The table in real JupyterLab: time to start, click to repaint, and the kernel's memory."""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

import risk_widget as rw
from tests.browser.lab import Lab, Notebook, chromium, jupyterlab

from .map_import import make_map

START = """import risk_widget as rw
owner = {name: n % 4 for n, name in enumerate(rw.WORLD.territories)}
def table(to_move, **options):
    game = rw.Game.from_position(owner, dict.fromkeys(owner, 3), 4, to_move, reserve=200, seed=1)
    return rw.RiskTable(game=game, **options)
"""
# You are to move at the first table, and a bot at the second.
NEW_TABLES = """import risk_widget as rw
table = rw.RiskTable(seed={yours})
display(table, rw.RiskTable(seed={theirs}))"""
LARGE_MAP = """import risk_widget as rw
board = rw.load_map({path!r})
rw.play([rw.bots.Search()] * 2, board=board, max_rounds=1)  # so that the compiler is done
owner = {{name: n % 4 for n, name in enumerate(board.territories)}}
game = rw.Game.from_position(owner, dict.fromkeys(owner, 3), 4, board=board, reserve=200, seed=1)
rw.RiskTable(game=game)"""
WHOLE_GAMES = """table.opponents = 5
for _ in range(10):
    table.new_game()
    table.resign()
    table.wait(120)"""
THINKERS = {
    "idle": "",
    "while Search thinks": "search.act(view)",
    "while a Python bot computes": "sum(n * n for n in range(10**5))",
}
THINKING = """
search, done = rw.bots.Search("expert"), False
class Thinker(rw.bots.Greedy):
    def act(self, view):
        while not done:
            {think}
        return super().act(view)
thinking = table(1, bots=[Thinker()] * 3)
"""
CLICK_TO_PAINT = """async (marker) => {
    const began = performance.now();
    await new Promise((changed) => {
        new MutationObserver(changed).observe(marker, { attributeFilter: ["aria-label"] });
        marker.click();
    });
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - began;
}"""


def megabytes(notebook: Notebook) -> float:
    process = psutil.Process(int(notebook.python("import os; print(os.getpid())")))
    return process.memory_info().rss / 1e6


def start_up(lab: Lab, title: str) -> None:
    firsts = {rw.Game(seed=seed).first: seed for seed in range(40)}
    with lab.notebook(NEW_TABLES.format(yours=firsts[0], theirs=firsts[1])) as notebook:
        began = time.perf_counter()
        notebook.run_cell()
        for milestone, selector in [
            ("board shown", ".rw-map"),
            ("playable", '.rw-root[data-asks="reinforce"]'),
            ("first bot moved", '.rw-log :text("Bot 1 placed")'),
        ]:
            notebook.page.locator(selector).first.wait_for(timeout=120_000)
            print(f"{title}: {milestone} after {time.perf_counter() - began:.1f} s")
        notebook.python(WHOLE_GAMES)
        print(f"{title}: after ten whole games the kernel uses {megabytes(notebook):.0f} MB")


def clicks(lab: Lab, large_map: Path) -> None:
    cells = {
        title: START + (THINKING.format(think=think) if think else "") + "table(0)"
        for title, think in THINKERS.items()
    }
    cells["on an imported map of 255 territories"] = LARGE_MAP.format(path=str(large_map))
    for title, cell in cells.items():
        with lab.notebook(cell) as notebook:
            notebook.run_cell()
            notebook.page.locator('.rw-root[data-asks="reinforce"]').wait_for()
            marker, times = notebook.page.locator("[data-territory]").first, []
            for _ in range(60):
                times.append(marker.evaluate(CLICK_TO_PAINT))
                time.sleep(0.15)
            slow = statistics.quantiles(times, n=10)[-1]
            median = statistics.median(times)
            print(f"Click to repaint, {title}: median {median:.0f} ms, 90% under {slow:.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        cache = {"NUMBA_CACHE_DIR": str(Path(home, "cache"))}
        with jupyterlab(Path(home), browser, cache) as lab:
            start_up(lab, "First run")
            start_up(lab, "Warm cache")
            clicks(lab, make_map(Path(home)))


if __name__ == "__main__":
    main()
