"""The package as a whole: its compiled cache, its command and its README."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import risk_widget as rw
from risk_widget.cli import EXAMPLES, copy_example

ROOT = Path(__file__).parents[1]


def run(code, **env):
    command = [sys.executable, "-W", "error", "-c", code]
    done = subprocess.run(
        command, env={**os.environ, **env}, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_importing_compiles_nothing_and_leaves_the_heavy_libraries_alone():
    code = """
import sys, risk_widget
risk_widget.odds.battle(10, 8)._repr_html_()
from risk_widget.engine.core import play
print(play.submit.signatures, {"anywidget", "pandas", "matplotlib"} & set(sys.modules))
"""
    assert run(code, NUMBA_DISABLE_JIT="0").strip() == "[] set()"


def test_the_interpreted_core_plays_the_same_games():
    code = """
import risk_widget as rw
ring = rw.Board({f"T{n}": [f"T{(n - 1) % 64}", f"T{(n + 1) % 64}"] for n in range(64)})
bots = [rw.bots.Greedy(), rw.bots.Random(), rw.bots.Greedy()]
print(rw.play(bots, rw.Rules.club(setup="manual"), seed=1, max_rounds=8).history)
print(rw.play(bots, seed=1, max_rounds=2, board=ring).history)
print(rw.play([rw.bots.Search("easy"), rw.bots.Greedy()], seed=1, max_rounds=1).history)
wide = rw.Board({str(n): [str((n + 1) % 70), str((n + 9) % 70)] for n in range(70)}, one_way=True)
print(rw.play([*bots[:2], rw.bots.Search("medium")], seed=1, max_rounds=2, board=wide).history)
search, game = rw.bots.Search(), rw.Game(3, seed=1)
search._effort = search._effort._replace(work=1500)  # of 40,000, which would take minutes
print(search.act(game.view(game.to_move)), search._memory.searches["spent"])
assert search._memory.searches["spent"][0] > 1000
"""
    assert run(code, NUMBA_DISABLE_JIT="1") == run(code)


def test_a_change_in_a_called_function_is_never_hidden_by_the_cache():
    shutil.copytree(Path(rw.__file__).parent, "risk_widget")
    code = """
import numpy as np, risk_widget as rw
owner = {name: n % 3 for n, name in enumerate(rw.WORLD.territories)}
game = rw.Game.from_position(owner, dict.fromkeys(owner, 2), phase="attack")
print(len(game.view(0).legal_actions()) > 1)
"""
    assert run(code).strip() == "True"
    land = Path("risk_widget/engine/core/land.py")
    land.write_text(land.read_text().replace("return board.near[territory] &", "return 0 &"))
    assert run(code).strip() == "False"


def test_the_notebook_is_copied_once_and_never_overwritten():
    notebook = copy_example("play.ipynb", Path("my games"))
    assert "RiskTable" in notebook.read_text(encoding="utf-8")
    notebook.write_text("my work")
    assert copy_example("play.ipynb", Path("my games")).read_text() == "my work"


def test_the_command_hands_out_every_example():
    assert set(EXAMPLES) == {path.name for path in ROOT.glob("examples/[!.]*.*")}


def test_the_examples_in_the_docs_run():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        blocks = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        exec(compile("\n".join(blocks), page.name, "exec"), {})
    assert Path("game.json").exists()  # the examples were found, and one saves a game
