"""risk-widget tournament."""

import codecs
from pathlib import Path
from unittest.mock import Mock

import pandas as pd
import pytest
from typer.testing import CliRunner

import risk_widget as rw
from risk_widget.bots import Greedy
from risk_widget.cli import app

from .helpers import SLOPE, Attacker, tournament
from .test_checkpoints import full_disk
from .test_tournaments import DECORATED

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


def run(*arguments, **terminal):
    return CliRunner(**terminal).invoke(
        app, ["tournament", "--seed=1", "--no-progress", *arguments]
    )


def test_it_plays_the_same_games_as_a_cell():
    write({"mine.py": CLASS})
    assert run("class 4B/mine.py", "Greedy", "--games=20", "--out=out/run").exit_code == 0
    expected = tournament({"mine": Attacker(), "greedy": Greedy()}, 20)
    games = pd.read_csv("out/run-games.csv")
    assert games[["seed", "winner", "turns"]].equals(expected.games[["seed", "winner", "turns"]])
    assert games.seat_2.tolist() == [lineup[2] for lineup in expected.games.lineup]
    assert pd.read_csv("out/run.csv", index_col="bot").wins.equals(expected.standings.wins)


def test_a_board_is_a_built_in_map_or_a_file():
    SLOPE.save("slope.riskmap")
    for board, given in (SLOPE, "slope.riskmap"), (rw.maps.get("europe"), "Europe"):
        assert (
            run("greedy", "--games=1", f"--board={given}", f"--checkpoint={given}.db").exit_code
            == 0
        )
        assert rw.Results.load(f"{given}.db").board == board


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


def test_files_with_cached_helpers_or_locks_play_on_workers():
    lock = "import threading\nLOCK = threading.Lock()\n" + CLASS + "    def lock(self): LOCK"
    write({"ann.py": DECORATED, "lock.py": lock})
    helpers = "import functools\n@functools.cache\ndef plays(): return True"
    write({"ben/bot.py": FUNCTION.replace("PLAYS", "plays()"), "ben/helpers.py": helpers})
    done = run("class 4B", "--games=8", "--jobs=2")
    assert done.exit_code == 0, done.output
    forfeits = pd.read_csv("tournament.csv", index_col="bot").forfeits
    assert forfeits.to_dict() == {"ann": 0, "ben": 0, "lock": 0}


def test_any_name_reaches_excel_and_a_terminal_that_lacks_its_letters():
    write({"Łukasz.py": CLASS, "Żaneta.txt": ""})
    done = run("class 4B", "greedy", "--games=8", "--out=Łódź", charset="cp1252")
    assert done.exit_code == 0, done.output
    assert "\\u0141ukasz" in done.stdout
    for name, text in {"Łódź": "Łukasz", "Łódź-games": "Łukasz", "Łódź-errors": "Żaneta"}.items():
        content = Path(f"{name}.csv").read_bytes()
        assert content.startswith(codecs.BOM_UTF8)
        assert text in content.decode()


def test_the_files_are_written_though_nothing_can_be_printed(monkeypatch):
    monkeypatch.setattr("typer.echo", Mock(side_effect=BrokenPipeError))
    assert run("greedy", "random", "--games=8").exit_code != 0
    assert len(pd.read_csv("tournament-games.csv")) == 8


def test_a_full_disk_leaves_the_earlier_files_whole_and_the_standings_on_screen():
    run("greedy", "random", "--games=8")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with full_disk(20_000):
        done = run("greedy", "random", "--games=600", "--max-rounds=2")
    assert (done.exit_code, len(before)) == (1, 3)
    assert "600 games on" in done.output
    assert "Cannot write tournament.csv" in done.output
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_games_so_far_are_written_when_the_checkpoint_fails():
    write({"mine.py": CLASS})
    arguments = "class 4B", "greedy", "--checkpoint=run.db"
    run(*arguments, "--games=8")
    with full_disk(Path("run.db").stat().st_size):
        done = run(*arguments, "--games=100")
    assert done.exit_code == 1
    assert "The games so far are in tournament-games.csv" in done.output
    assert 8 < len(pd.read_csv("tournament-games.csv")) < 100


def test_names_with_joiners_survive_a_checkpoint_and_a_saved_game():
    names = {"Ann 👩\u200d🚀", "نیک\u200cبخت"}
    write({f"{name}.py": CLASS for name in names})
    for games in 4, 8:
        done = run("class 4B", f"--games={games}", "--seats=2", "--checkpoint=run.db")
        assert done.exit_code == 0, done.output
    assert set(pd.read_csv("tournament.csv").bot) == names
    results = rw.Results.load("run.db")
    assert set(results.standings.index) == names
    results.game(7).save("game.json")
    assert set(rw.Game.load("game.json").names) == names
