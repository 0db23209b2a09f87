"""The speed of the odds, each in a new process with no cached answers, and of the lab's sliders."""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.lab import chromium, jupyterlab

_TIMED = """
import json, resource, time
{setup}
began = time.perf_counter()
answer = {expression}
seconds = time.perf_counter() - began
print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))
"""
OURS = "import risk_widget as rw"
_ICEPOOL = """
import functools, sys, icepool
sys.setrecursionlimit(100_000)

@functools.cache
def beaten(attack, defense):
    return icepool.d6.pool(attack).sort_pair(">", icepool.d6.pool(defense)).size()

@functools.cache
def wins(ours, theirs):
    if not ours or not theirs:
        return icepool.Die([not theirs])
    attack, defense = min(ours, 3), min(theirs, 2)
    pairs = min(attack, defense)
    return beaten(attack, defense).map(lambda n: wins(ours - pairs + n, theirs - n))
"""
_SLIDE = """async ([slider, values, words]) => {
  const times = [];
  const plots = slider.closest(".rw-bench").querySelector(".rw-plots");
  for (const value of values) {
    const began = performance.now();
    const drawn = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (!plots.textContent.includes(`${value} ${words}`)) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(resolve));
      });
      watcher.observe(plots, { childList: true, subtree: true });
    });
    slider.valueAsNumber = value;
    slider.dispatchEvent(new Event("input"));
    await drawn;
    times.push(performance.now() - began);
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
  return times;
}"""


def cold(setup: str, expression: str, repeats: int = 5) -> float:
    code = _TIMED.format(setup=setup, expression=expression)
    runs = [
        json.loads(subprocess.check_output([sys.executable, "-c", code], timeout=300))
        for _ in range(repeats)
    ]
    times: list[float] = [1000 * seconds for seconds, _ in runs]
    print(
        f"{expression}: {statistics.median(times):,.0f} ms ({min(times):,.0f} to {max(times):,.0f})"
        f", {max(memory for _, memory in runs):.0f} MB for the whole process"
    )
    return statistics.median(times)


def sliders() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        chromium() as browser,
        jupyterlab(Path(home), browser) as server,
        server.notebook(f"{OURS}\nlab = rw.DiceLab(step=30)\nlab") as notebook,
    ):
        notebook.run_cell()

        def slide(case: str, name: str, values: range, words: str) -> None:
            slider = notebook.table().get_by_role("slider", name=name).element_handle()
            times = notebook.page.evaluate(_SLIDE, [slider, list(values), words])
            print(
                f"{name} slider to repaint, {case}: median "
                f"{statistics.median(times):.0f} ms, at most {max(times):.0f}"
            )

        for view in "battle", "chain":
            for defenders, values in (8, range(2, 42)), (100, range(61, 101)):
                notebook.python(
                    f"lab.view, lab.attackers, lab.defenders = {view!r}, 1, {defenders}"
                )
                slide(f"{view} against {defenders}", "Attackers", values, "attackers against")
        slide("chain of 100 against 100", "Rolls so far", range(31, 71), "rolls")


def main() -> None:
    theirs = cold(_ICEPOOL, "wins(300, 300).probability(True)", repeats=3)
    for part in "win", "outcomes":
        ours = cold(OURS, f"rw.odds.battle(300, 300, exact=True).{part}")
        print(f"  {theirs / ours:.0f} times as fast as icepool")
    cold(OURS, "rw.odds.battle(1000, 1000).outcomes")
    cold(OURS, "rw.odds.battle(10_000, 10_000).outcomes")
    cold(OURS, "rw.odds.battle(10_000, 10_000).rolls")
    cold(OURS, "rw.odds.battle(10, 10).simulate(1_000_000, seed=1).win")
    sliders()


if __name__ == "__main__":
    main()
