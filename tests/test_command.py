"""risk-widget tournament."""

from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from risk_widget.bots import Greedy
from risk_widget.cli import app

from .helpers import Attacker, tournament

CLASS = """import risk_widget as rw

class Mine(rw.Bot):
    def attack(self, view):  # à l'attaque
        attacks = view.attacks()
        return attacks[0].blitz() if attacks and attacks[0].chance > 0.6 else None
"""
FUNCTION = """import risk_widget as rw
import helpers

def choose(view):
    return rw.bots.Greedy().act(view) if helpers.PLAYS else 1 / 0
"""


def write(files):
    for name, content in files.items():
        path = Path("class 4B", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def run(*arguments):
    return CliRunner().invoke(app, ["tournament", "--seed=1", "--no-progress", *arguments])


def test_it_plays_the_same_games_as_a_cell():
    write({"mine.py": CLASS})
    assert run("class 4B/mine.py", "Greedy", "--games=20", "--out=out/run").exit_code == 0
    expected = tournament({"mine": Attacker(), "greedy": Greedy()}, 20)
    games = pd.read_csv("out/run-games.csv")
    assert games[["seed", "winner", "turns"]].equals(expected.games[["seed", "winner", "turns"]])
    assert games.seat_2.tolist() == [lineup[2] for lineup in expected.games.lineup]
    assert pd.read_csv("out/run.csv", index_col="bot").wins.equals(expected.standings.wins)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_folder_as_a_class_hands_it_in(jobs):
    write(
        {
            "Zoe\u0308 O'Neil (1).PY": CLASS.replace("\n", "\r\n").encode("utf-8-sig"),
            "=cmd().py": CLASS + "\nclass Better(Mine): pass\nprint('hello')",
            "random.py": CLASS + "\nclass Other(rw.Bot): pass\nbot = Other()",
            "ann/bot.py": FUNCTION,
            "ann/helpers.py": "PLAYS = True",
            "ben/bot.py": FUNCTION,
            "ben/helpers.py": "PLAYS = False",
            "two.py": CLASS + "\nclass Other(rw.Bot): pass",
            "ann/a mover.py": "import os; os.chdir('..')",
            "log.py": CLASS + "    def __init__(self): self.module = rw",
            "typo.py": "def (",
            "asks.py": "input()",
            "quits.py": "raise SystemExit",
            "late.ipynb": "{}",
            "__MACOSX/._ann.py": b"\0\5",
            ".ipynb_checkpoints/old.py": CLASS,
            "marks.txt": "",
        }
    )
    done = run("class 4B", "--games=20", "--jobs", jobs)
    assert done.exit_code == 0, done.output
    standings = pd.read_csv("tournament.csv", index_col="bot")
    forfeits = {"Zoë O'Neil (1)": 0, "'=cmd()": 0, "random": 0, "ann": 0, "ben": 16}
    assert standings.forfeits.to_dict() == forfeits
    errors = pd.read_csv("tournament-errors.csv").query("phase == 'load'")
    causes = {Path(row.bot).name: row.error for row in errors.itertuples()}
    assert causes.keys() == {
        "marks.txt",
        "log.py",
        "a mover.py",
        "two.py",
        "typo.py",
        "asks.py",
        "quits.py",
        "late.ipynb",
    }
    assert "bot = Other" in causes["two.py"]
    assert "SyntaxError" in causes["typo.py"]
    assert "line 1" in causes["typo.py"]
    assert all(name in done.output for name in causes)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nobody.py"], "no file or folder"),
        (["class 4B/mine.py:Yours"], "no class or function called 'Yours'"),
        (["class 4B/empty"], "no bot in"),
        (["greedy", "--seats=9"], "seats must be"),
        (["greedy", "--cards=rising"], "no cards rule"),
        (["greedy", "--out=class 4B/mine.py/x.csv"], "mine.py"),
        (["class 4B/ben", "--on-error=raise"], "ZeroDivisionError"),
    ],
)
def test_a_mistake_is_explained(arguments, cause):
    ben = {"ben/bot.py": FUNCTION, "ben/helpers.py": "PLAYS = False"}
    write({"mine.py": CLASS, "empty/notes.txt": "", **ben})
    done = run(*arguments)
    assert (done.exit_code, type(done.exception)) == (1, SystemExit)
    assert cause in done.output
