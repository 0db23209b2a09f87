"""The lab as cells drive it, and the course."""

import json
import re
from pathlib import Path

import ipywidgets
import pytest
from traitlets import TraitError
from typer.testing import CliRunner

import risk_widget as rw
from risk_widget.cli import LESSONS, app
from risk_widget.course.exercises import exercises
from risk_widget.widgets.dice_lab import VIEWS

from ..helpers import ask

ROOT = Path(__file__).parents[2]


def test_a_link_drives_the_lab():
    lab, slider = rw.DiceLab(view="Battle"), ipywidgets.IntSlider(20)
    ipywidgets.link((slider, "value"), (lab, "attackers"))
    lab.dice = rw.odds.Dice(defense=3, defense_die=8)
    slider.value = 30
    assert lab._shown["page"]["win"] == lab.battle.win == rw.odds.battle(30, 8, dice=lab.dice).win


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "settings",
    [
        {"attackers": 100, "defenders": 100, "step": 200, "attack_dice": 5, "defense_dice": 5},
        {"attackers": 1, "hold_back": 9, "stop_at": 9, "attack_die": [0], "defense_die": 1},
        {"attack_die": 20, "attack_dice": 5, "defense_die": rw.odds.Die(2, [0, 1])},
    ],
)
def test_every_page_has_something_to_show_at_the_extremes(view, settings):
    lab = rw.DiceLab(view=view, seed=1, **settings)
    lab.roll(10)
    lab.roll_mystery(10)
    assert lab._shown["view"] == view and lab._shown["page"]
    assert "NaN" not in json.dumps(lab._display())
    assert lab._picture()[0]["text/plain"].startswith("Dice lab: ")


def test_rolls_add_up_and_belong_to_their_dice():
    lab, twin = rw.DiceLab(seed=1), rw.DiceLab(seed=1)
    assert "win" not in lab._shown["page"]
    for times in 1, 10, 10_000:
        lab.roll(times)
        twin.roll(times)
    history = lab._shown["page"]["history"]
    assert lab.counts == twin.counts and sum(lab.counts.values()) == history["rolls"][-1] == 10_011
    assert history["seen"][-1] == pytest.approx(lab.counts[0, 2] / 10_011, abs=1e-5)
    lab.attackers = 3
    assert lab.counts == twin.counts
    lab.ties = "attacker"
    assert not any(lab.counts.values())


def test_a_look_at_other_dice_keeps_the_tally_and_its_prediction():
    lab = rw.DiceLab(seed=1, prediction=30)
    lab.roll(100)
    tally = lab.counts
    lab.view, lab.attack_dice, lab.prediction = "outcomes", 2, 70
    lab.view = "roll"
    lab.roll(5)
    (other,) = lab._shown["page"]["others"]
    assert (other["title"], other["rolls"]) == ("3 dice against 2", 100)
    ask(lab, "ReturnTo", tally=other["tally"])
    assert (lab.attack_dice, lab.counts, lab.prediction) == (3, tally, 30)
    lab.reset()
    lab.attack_dice = 2
    assert sum(lab.counts.values()) == 5 and not lab._shown["page"]["others"]


def test_the_heat_map_is_for_the_terms_that_the_page_states():
    lab = rw.DiceLab(20, 2, view="battle", hold_back=15)
    lab.attackers = 5
    page = lab._shown["page"]
    assert "15 attackers are held back" in page["note"] and "before a die" in page["note"]
    for attackers in 5, 12, 16, 20:
        lab.attackers = attackers
        assert page["per_mille"][1][attackers - 1] == round(1000 * lab.battle.win)


def test_edited_dice_are_described_in_words():
    loaded = rw.odds.Die([0, 7], [1, 2])
    dice = rw.odds.Dice(4, attack_die=8, defense_die=loaded, ties="attacker", defense_bonus=-1)
    words = (
        "An attack die has the faces 1 to 8. A defense die has the faces 0, 7, weighted 1, 2. "
        "Ties go to the attacker. The defender's highest die gets -1."
    )
    assert rw.DiceLab(dice=dice)._shown["dice"] == words
    assert f"The attacker rolls at most 4 dice. {words}" in repr(rw.odds.battle(3, 2, dice=dice))
    for view in VIEWS:
        assert not re.search(r"Dic?e\(", json.dumps(rw.DiceLab(dice=dice, view=view)._shown))


@pytest.mark.parametrize("view", ["roll", "mystery"])
def test_a_few_rolls_have_no_range_around_them(view):
    lab = rw.DiceLab(view=view)
    for times, has_range in (1, False), (9, True):
        lab.roll(times)
        lab.roll_mystery(times)
        assert {bool(bar["interval"]) for bar in lab._shown["page"]["chart"]["bars"]} == {has_range}


def test_the_picture_follows_the_lab_and_gives_nothing_away():
    lab = rw.DiceLab(seed=1)
    before, _ = lab._picture()
    lab.roll(10)
    after, _ = lab._picture()
    assert "37.17%" not in before["text/plain"] and "Exactly: 37.17%" in after["text/plain"]
    assert before["image/png"] != after["image/png"]
    lab.view = "mystery"
    assert "The die is" not in lab._picture()[0]["text/plain"]
    ask(lab, "Guess", answer="fair")
    assert "The die is" in lab._picture()[0]["text/plain"]


def test_the_mystery_is_kept_until_a_guess_and_is_true():
    truths = set()
    for seed in range(8):
        lab = rw.DiceLab(view="mystery", seed=seed)
        lab.roll_mystery(100_000)
        assert "The die is" not in json.dumps(lab.get_state())
        is_loaded = rw.odds.fairness(lab.mystery_counts).p_value < 1e-6
        ask(lab, "Guess", answer="loaded")
        assert lab._shown["page"]["answer"]["is_right"] == is_loaded
        truths.add(is_loaded)
    assert truths == {True, False}


def test_a_seed_gives_the_same_mystery_dice_however_long_each_is_rolled():
    labs = rw.DiceLab(seed=1), rw.DiceLab(seed=1)
    for lab, times in zip(labs, (60, 600), strict=True):
        lab.roll_mystery(times)
        lab.new_mystery()
        lab.roll_mystery(1e3)
    assert labs[0].mystery_counts == labs[1].mystery_counts


def test_bad_settings_and_requests_change_nothing():
    with pytest.raises(ValueError, match="Did you mean 'stop_at'"):
        rw.DiceLab(stopat=3)
    lab = rw.DiceLab()
    with pytest.raises(TraitError, match="attack_die: In the lab"):
        lab.attack_die = 50
    assert "above 0" in ask(lab, "EditDie", side="attack", faces=[1], weights=[0])["error"]
    assert lab.dice == rw.odds.Dice()
    for _ in range(2):
        ask(lab, "RollDice", key="repeated", times=10)
    assert sum(lab.counts.values()) == 10


def test_the_teachers_page_solves_every_exercise_of_the_notebooks():
    lessons = "".join((ROOT / "examples/course" / name).read_text("utf-8") for name in LESSONS)
    page = (ROOT / "docs/teaching.md").read_text("utf-8")
    solutions = dict(re.findall(r"(?m)^\| (\d[a-z]) \| (\S+) \|", page))
    assert (
        re.findall(r'check\(\\"(\w+)\\", \.\.\.\)', lessons) == list(exercises()) == list(solutions)
    )
    for name, exercise in exercises().items():
        assert rw.course.check(name, solutions[name])
        assert not rw.course.check(name, ...)
        for mistake, remark in exercise.mistakes.items():
            assert remark in rw.course.check(name, mistake).text


@pytest.mark.parametrize("answer", [125 / 216, 0.579, "125 / 216", " 57.9 % "])
def test_an_answer_as_a_student_types_it(answer):
    assert rw.course.check(" 1D", answer)


@pytest.mark.parametrize(
    ("answer", "words"),
    [(0.57, "Close"), (57.9, "percentage"), (0.1, "Hint"), ("1/0", "a number"), (True, "a number")],
)
def test_a_wrong_answer_gets_help(answer, words):
    feedback = rw.course.check("1d", answer)
    assert not feedback and words in feedback.text


def test_the_command_copies_the_lessons_alone_and_overwrites_none():
    assert set(LESSONS) == {path.name for path in ROOT.glob("examples/course/*.ipynb")}
    first = Path("my class") / LESSONS[0]
    assert CliRunner().invoke(app, ["course", "my class"]).exit_code == 0
    first.write_text("my work")
    assert CliRunner().invoke(app, ["course", "my class"]).exit_code == 0
    assert sorted(path.name for path in first.parent.iterdir()) == list(LESSONS)
    assert first.read_text() == "my work"


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("1e", 4816, "right count"),
        ("1e", 4000, "from 0 to 1"),
        ("2b", 2890, "right count"),
        ("3c", 10_000, "How many times"),
        ("4d", 0, "the cell that works out N"),
        ("5c", "5%", "How many of the 200"),
        ("1d", 57.9, 'in quotes, such as "25%"'),
        ("1d", ..., 'in quotes, such as "25%"'),
    ],
)
def test_a_hint_speaks_of_the_mistake_that_was_made(name, answer, words):
    assert words in rw.course.check(name, answer).text


@pytest.mark.parametrize("name", ["1a", "1b", "3a", "3b", "3c", "3d", "4b", "4d", "5a", "5c"])
def test_a_count_or_a_mean_is_never_called_a_percentage(name):
    for answer in 100 * exercises()[name].answer, "many", ...:
        assert not re.search("percentage|0 to 1|0.25", rw.course.check(name, answer).text)


def test_the_lessons_explain_percentages_and_keep_the_table_until_after_its_exercise():
    lessons = [(ROOT / "examples/course" / name).read_text("utf-8") for name in LESSONS]
    assert all("A percentage needs quotes" in lesson for lesson in lessons)
    assert lessons[2].index("win_table") > lessons[2].index('check(\\"3d')
