"""Downloads, rosters and hand-ins, as they really come."""

from pathlib import Path

import pandas as pd
import pytest

from risk_widget.hand_ins import archives
from risk_widget.hand_ins.gathering import Gatherer
from risk_widget.hand_ins.roster import read_roster

from ..helpers import Attacker, tournament
from .helpers import command, compete, notebook, script, write, zipped

ROSTER = "Last name,First name,Student ID\nMüller,Zoë,007\nde la Cruz,Ana María,1234\nLi,Bo,5678\n"


def gathered(source="in", roster=None):
    Path("work").mkdir(exist_ok=True)
    found = Gatherer(Path("work", str(len(list(Path("work").iterdir())))), roster).hand_ins(
        Path(source)
    )
    return {each.name: each for each in found}


def roster_of(content):
    write({"roster.csv": content}, ".")
    return read_roster(Path("roster.csv"))


@pytest.mark.parametrize(
    "content",
    [
        ROSTER,
        ROSTER.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        f"Stats 101, autumn,,\n\n{ROSTER.replace(',', ' , ')}\n,,\n".encode("utf-8-sig"),
        "sep=;\r" + ROSTER.replace(",", ";").replace("\n", "\r"),
        ROSTER.replace("Last name,First name,Student ID", '"SURNAME","given_name","StudentID"'),
        'Student,ID,Section\n  Points Possible,,\n"Müller, Zoë",7,A\n'
        '"de la Cruz, Ana María",1234,A\n'
        '"Li, Bo",5678,A\n"Student, Test",9,A\n',
        "Identifier,Full name\nParticipant 7,Zoë Müller\nParticipant 1234,Ana María de la Cruz\n"
        "Participant 5678,Bo Li\n",
    ],
)
def test_a_roster_knows_its_students_however_it_was_saved(content):
    roster = roster_of(content)
    zoe, ana, bo = roster.students
    assert "Zoë" in zoe.name and "Müller" in zoe.name
    for name, student in [("mullerzoe", zoe), ("ZOE_MULLER", zoe), ("delacruzanamaria", ana)]:
        assert roster.matches(name) == [student]
    assert roster.matches("hw1-5678 (2)") == roster.matches("bot by Bo Li") == [bo]
    assert roster.matches("0007") == [zoe]
    assert roster.matches("bot 7") == []


@pytest.mark.parametrize("content", ["", "Ann\nBo\n", zipped({"xl/workbook.xml": "<a/>"})])
def test_what_is_no_roster_is_refused(content):
    with pytest.raises(ValueError, match=r"Cannot use roster\.csv as a roster"):
        roster_of(content)


CANVAS = {
    "mullerzoe_LATE_700_90001_bot-2.py": "",
    "mullerzoe_LATE_700_90002_my_helpers-1.py": "",
    "libo_5678_90003_all.zip": zipped({"all\\bot.py": "", "__MACOSX/._bot.py": "", "../up.py": ""}),
}
MOODLE = {
    "Zoë Müller_11_assignsubmission_file_/bot.py": "",
    "Zoë Müller_11_assignsubmission_file_/my_helpers.py": "",
    "Bo Li_12_assignsubmission_file_bot.py": "",
}


@pytest.mark.parametrize("files", [CANVAS, MOODLE])
def test_a_platforms_download_is_one_hand_in_a_student_unpacked_or_not(files):
    write(files)
    write({"submissions.zip": zipped(files)}, "kept")
    for source in "in", "kept", "kept/submissions.zip":
        found = gathered(source, roster_of(ROSTER))
        names = {name: sorted(path.name for path in each.files) for name, each in found.items()}
        assert names == {"Zoë Müller": ["bot.py", "my_helpers.py"], "Bo Li": ["bot.py"]}
        assert found["Zoë Müller"].is_late == (files is CANVAS) and not found["Bo Li"].is_late


def test_namesakes_are_told_apart_by_their_ids_or_get_a_warning():
    write({"libo_101_900_a.py": "", "libo_102_901_a.py": "", "Bo Li.py": "", "who.py": ""})
    found = Gatherer(Path(), roster_of("name,id\nBo Li,101\nBo Li,102\n")).hand_ins(Path("in"))
    assert [(each.student and each.student.line, each.warnings) for each in found] == [
        (None, ["It fits lines 2 and 3 of the roster"]),
        (2, []),
        (3, []),
        (None, ["It fits nobody in the roster"]),
    ]


def test_a_zip_that_is_broken_too_large_or_too_deep_costs_only_its_own_hand_in(monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 10_000)
    deep = zipped({"bot.py": ""})
    for _ in range(3):
        deep = zipped({"inner.zip": deep})
    big, sound = zipped({"bot.py": "#" * 20_000}), zipped({"bot.py": ""})
    write({"big.zip": big, "cut.zip": sound[:30], "deep.zip": deep, "sound.zip": sound})
    found = gathered()
    assert [name for name, each in found.items() if each.files] == ["sound"]
    for name, cause in ("big", "may hold"), ("cut", "not a zip"), ("deep", "too many other zips"):
        assert cause in found[name].warnings[0]


OWN_FILES = script(
    "self.odds",
    after="""    def start(self, view, seed):
        import json, helpers
        self.odds = json.load(open("weights.json"))["odds"] + helpers.MORE
""",
)
TESTED = "checkup = rw.check_bot(Hasty())\nassert checkup, checkup\n"
HAND_INS = {
    "readme.py": script(after=TESTED + "rw.tournament([Hasty()], 10**7)\nraise SystemExit"),
    "wide.py": script().replace("\n", "\r\n").encode("utf-16"),
    "latin.py": script().encode("cp1252"),
    "future.py": "from __future__ import annotations\ndef f(x: Unknown): pass\n" + script(),
    "tuned.py": script(
        "ODDS", after="ODDS = len(rw.tournament([rw.Bot()], 1, progress=False)) * 0.6"
    ),
    "files/bot.py": OWN_FILES,
    "files/helpers.py": f"MORE = 0.1  # é\n{script(after=TESTED)}".encode("utf-16"),
    "files/weights.json": '{"odds": 0.5}',
    "two/bot v9.py": script(0.1),
    "two/bot v10.py": script(),
    "two/test_bot.py": script(0.2),
    "packed.zip": zipped(
        {"me/main.py": "from lib.n import N\n" + script("N"), "me/lib/n.py": "N=.6"}
    ),
    "canvas_123_3456_bot-1.py": "import helpers\n" + script("helpers.ODDS"),
    "canvas_123_3457_helpers-1.py": "ODDS = 0.6",
    "cells.ipynb": notebook(
        "%matplotlib inline\n!pip install nothing\nimport risk_widget as rw",
        "class First(rw.Bot): pass",
        "%%writefile mine.py\nODDS = 0.6",
        "%%time\nimport mine\n" + script("mine.ODDS"),
        "results = rw.tournament([Hasty()], 10**7)\ndisplay(results.standings)",
        "oops(",
        "1 / 0",
        "for bot in First(), Hasty():\n    print(bot)\nbot = rw.bots.Greedy()\nrw.RiskTable()",
    ),
    "typo.py": "def (",
    "lacking.py": "import not_installed\n" + script("not_installed.ODDS"),
    "exits.py": "import os\nos._exit(0)\n" + script(),
    "essay/essay.pdf": "",
}


def test_every_kind_of_hand_in_plays_as_its_code_says():
    write(HAND_INS)
    before = sorted(Path("in").rglob("*"))
    output = compete("in", "--games=20", "--max-rounds=12")
    standings = pd.read_csv("tournament.csv", index_col="bot").sort_index()
    expected = tournament(dict.fromkeys(standings.index, Attacker()), 20, max_rounds=12)
    assert pd.read_csv("tournament-games.csv").turns.tolist() == expected.games.turns.tolist()
    assert (len(standings), standings.forfeits.sum()) == (10, 0)
    warnings = standings.warnings.dropna()
    assert list(warnings.index) == ["cells", "readme", "two"]
    assert "It enters once, as bot v10.py" in warnings["two"] and warnings["two"] in output
    for part in "cell 6 was passed over", "cell 7, line 1", "bot = Hasty":
        assert part in warnings["cells"]
    errors = pd.read_csv("tournament-errors.csv")
    causes = {Path(row.bot).name: row.error.splitlines()[-1] for row in errors.itertuples()}
    assert causes == {
        "typo.py": "SyntaxError: invalid syntax (typo.py, line 1)",
        "lacking.py": "ModuleNotFoundError: No module named 'not_installed'",
        "exits.py": "Crash: Its process ended with exit code 0",
        "essay": "It has no .py file and no notebook, only essay.pdf",
    }
    assert sorted(Path("in").rglob("*")) == before


def test_the_dry_run_flags_and_explains():
    rare = "if view.seats == 6: 1 / 0"
    write(
        {
            "ann.py": script(0.2),
            "bo.py": script(0.7).replace("attacks =", "attacks = found ="),
            "cy.py": script(0.7, rare),
            "lazy.py": "import risk_widget as rw\nclass MyBot(rw.Bot): pass",
            "search.py": "import risk_widget as rw\nbot = rw.bots.Search('easy')",
            "typo.py": "def (",
        }
    )
    output = command("check", "in", "--seconds=600", exit_code=1)
    reports = {part.split()[0]: part for part in output.replace("\n  ", " ").splitlines() if part}
    assert (
        reports["ann"]
        == "ann has no problems in 26 games and positions. What plays: Hasty in ann.py."
    )
    assert "Flag: It plays identically to cy in all 30 trial games." in reports["bo"]
    assert "identically to bo" in reports["cy"] and "ZeroDivisionError" in reports["cy"]
    assert "Flag: It changes nothing" in reports["lazy"]
    assert "Flag: It calls the built-in search" in reports["search"]
    assert "5 bots would play: 1 with problems, and 4 flagged. 1 would be left out." in output
    assert "no problems" in command("check", "in/ann.py")
    write({"bot.py": script(), "old.py": script(0.2), "README.md": ""}, "own")
    assert "own has no problems" in command("check", "own", "--mine")


SUBCLASS = "import risk_widget as rw\nclass {}(rw.Bot): pass\n".format
TRAINING = "W = [0]\ndef train():\n    W[0] = rw.play([rw.Bot()] * 2).winner\ntrain()"
CHOICES = {
    "later.ipynb": (notebook(SUBCLASS("A") + "bot = A()", SUBCLASS("B")), "B", "taken for a test"),
    "after.py": (SUBCLASS("A") + "bot = A()\n" + SUBCLASS("B"), "A", "B comes after"),
    "loop.py": (SUBCLASS("A") + SUBCLASS("B") + "bot = A()\nfor bot in [B()]: pass", "A", ""),
    "trained.py": (script("W[0]", after=TRAINING), "Hasty", "might have changed W"),
    "sparring/strategy.py": (SUBCLASS("Smart"), None, None),
    "sparring/main.py": ("import strategy\n" + SUBCLASS("Dummy"), "Dummy", "a bot in strategy.py"),
    "heir/base.py": (SUBCLASS("Base"), None, None),
    "heir/bot_latest.py": ("import base\nclass Heir(base.Base): pass", "Heir", ""),
}


def test_which_bot_plays_is_told_and_any_doubt_is_a_warning():
    write({name: content for name, (content, _, _) in CHOICES.items()})
    compete("in", "--games=1", "--max-rounds=1")
    rows = pd.read_csv("tournament.csv", index_col="plays").warnings.fillna("")
    for path, (_, name, warning) in CHOICES.items():
        if name:
            found = rows[f"{name} in {Path(path).name}"]
            assert warning in found and bool(warning) == bool(found), path


def test_no_student_is_lost_or_merged_by_a_name_or_a_number_that_fits_by_chance():
    own = zipped({"bot.py": "", "model_20240101_120000_best.json": ""})
    write({"ann.zip": own, "bo.zip": own, "hw_1_2023001_cy.py": "", "hw_1_2023002_di.py": ""})
    assert len(gathered()) == 4
    moodle = "Bob Li_3", "Cy Wu_8", "Edward Eve_5"
    write({f"{each}_assignsubmission_file_bot.py": "" for each in moodle}, "moodle")
    found = gathered("moodle", roster_of("ID,Name\n2,Robert Li\n3,Cy Wu\n5,Ed Eve\n"))
    assert {name: each.warnings for name, each in found.items()} == {
        "Bob Li": ["It fits Cy Wu in the roster, but so does another"],
        "Cy Wu": [],
        "Ed Eve": ["Only its number fits the roster. Its name was Edward Eve"],
    }


def test_a_search_that_only_the_tournament_sees_is_flagged_and_the_absent_are_listed():
    hidden = script(inside="if view.me == 1: return rw.bots.Search('easy').act(view)")
    write({"libo_5678_900_bot.py": hidden, "roster.csv": ROSTER})
    output = compete("in", "easy", "--games=4", "--max-rounds=2", "--roster=in/roster.csv")
    standings = pd.read_csv("tournament.csv", index_col="bot", dtype=str)
    assert standings["flags"].dropna().to_dict() == {"Bo Li": "It calls the built-in search."}
    assert standings["Student ID"]["Bo Li"] == "5678"
    assert "Nothing was handed in by Zoë Müller; Ana María de la Cruz" in output
    assert "Flag for Bo Li" in output and "Left out" not in output
