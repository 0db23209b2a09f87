"""Homework: each student's numbers, the right answers, and marking."""

import ast
import hashlib
from fractions import Fraction
from itertools import product
from pathlib import Path

import nbformat
import pandas as pd
import pytest

import risk_widget as rw
from risk_widget.course.homework.marking import judged
from risk_widget.course.homework.questions import SHEETS, numbers_for, sheet_code, wording_for
from risk_widget.course.homework.solutions import SOLUTIONS

from .helpers import command, write, zipped

SECRET = "--secret=two sixes"
QUESTIONS = [(sheet, letter) for sheet in SHEETS for letter in SHEETS[sheet].questions]
SAMPLE = Path(__file__).parents[1] / "data/homework-1.ipynb"


def solution(student, letter, sheet=1):
    numbers = numbers_for(sheet_code("two sixes", sheet), student, sheet, letter)
    return SOLUTIONS[f"{sheet}{letter}"](**numbers)


def filled(student, answers, run=True, sheet=1):
    """The notebook as a student saves it."""
    notebook, names = nbformat.read(f"course/homework-{sheet}.ipynb", 4), {}
    for cell in (each for each in notebook.cells if each.cell_type == "code"):
        cell.source = cell.source.replace('student=""', f"student={student!r}")
        for letter, answer in answers.items():
            cell.source = cell.source.replace(f'"{letter}", ...', f'"{letter}", {answer}')
        if run and (statements := ast.parse(cell.source).body):
            exec(ast.unparse(statements[:-1]), names)
            shown = {"text/plain": repr(eval(ast.unparse(statements[-1]), names))}
            cell.outputs = [nbformat.v4.new_output("execute_result", shown)]
    return nbformat.writes(notebook)


@pytest.fixture
def handed_out():
    command("course", "course", "--homework", SECRET)


def share(outcomes):
    return Fraction(sum(outcomes := list(outcomes)), len(outcomes))


def faces(*sides):
    return product(*(range(1, each + 1) for each in sides))


def pairs_won(ours, theirs):
    for *attack, x, y in faces(ours, ours, ours, theirs, theirs):
        yield sorted(attack)[2] > max(x, y), sorted(attack)[1] > min(x, y)


def test_the_solutions_agree_with_counting_and_with_known_values():
    counts = {f"n{face}": n for face, n in enumerate([15, 22, 18, 17, 19, 29], 1)}
    expected = {
        ("1a", 9, 4): share(a > d for a, d in faces(9, 4)),
        ("1b", 3, 11, 2): share(max(dice) >= 10 for dice in faces(11, 11, 11)),
        ("1c", 5, 11): share(max(a, b) > d for a, b, d in faces(5, 5, 11)),
        ("2a", 3, 2, 2): share(a > b and c > d for a, b, c, d in faces(3, 2, 3, 2)),
        ("2b", 5, 4): share(second for top, second in pairs_won(5, 4) if top),
        ("2c", 14, 28, 2): Fraction(364, 13244),
        ("3a", 5, 4, 20): 20 * share(2 - top - second for top, second in pairs_won(5, 4)),
        ("3b", 110, 3): 990,
    }
    for (name, *numbers), answer in expected.items():
        assert SOLUTIONS[name](*numbers).answer == answer, name
    fewest = SOLUTIONS["3c"](10, 80).answer
    assert rw.odds.battle(fewest - 1, 10).win < 0.8 <= rw.odds.battle(fewest, 10).win
    assert SOLUTIONS["4a"](9, 8, 1).answer == pytest.approx(rw.odds.battle(9, 8).win)
    assert SOLUTIONS["4a"](2, 1, 2).answer == pytest.approx(125 / 216)
    assert SOLUTIONS["4b"](5, 4, 3).answer == pytest.approx(0.577, abs=0.001)
    assert SOLUTIONS["4c"](2, 1).answer == pytest.approx(1 + 91 / 216)
    assert SOLUTIONS["5a"](**counts).answer == pytest.approx(6.2)
    assert SOLUTIONS["5b"](**counts).answer == pytest.approx(0.287, abs=0.001)
    assert SOLUTIONS["5c"](2, 5).answer == Fraction(975, 10_000)


@pytest.mark.parametrize(("sheet", "letter"), QUESTIONS)
def test_students_have_their_own_answers_and_known_mistakes_get_part_marks(sheet, letter):
    solutions = [
        SOLUTIONS[f"{sheet}{letter}"](**numbers_for("code", f"s{n}", sheet, letter))
        for n in range(30)
    ]
    assert len({each.answer for each in solutions}) >= 17
    for each in solutions:
        rounded = (
            each.answer if isinstance(each.answer, int) else float(f"{float(each.answer):.3g}")
        )
        assert each.answer > 0 and judged(rounded, each)[0] == 2
        assert judged(-1.0, each)[0] == 0 and judged(each.answer * (1 + 1e-15), each)[0] == 2
    marks = [judged(float(x), s)[0] for s in solutions for x in s.mistakes if x and x != s.answer]
    assert marks.count(1) >= 0.95 * len(marks) > 0


def test_the_numbers_never_change_and_follow_the_id_and_the_secret():
    def sheets(student, secret="two sixes"):
        codes = {sheet: sheet_code(secret, sheet) for sheet in SHEETS}
        return [numbers_for(codes[sheet], student, sheet, letter) for sheet, letter in QUESTIONS]

    assert sheets("s123") == sheets(" S-123 ") != sheets("s124")
    assert sheets("007") == sheets("7") != sheets("7", "another")
    assert hashlib.sha256(repr(sheets("s123")).encode()).hexdigest()[:12] == "4cf7ba09fa2c"
    command("mark", str(SAMPLE), SECRET)
    assert pd.read_csv("marks.csv").loc[0, ["1a", "1b", "1c"]].tolist() == [2, 1, 0]


def test_what_is_handed_out_has_no_secret_and_never_judges_an_answer(handed_out):
    text = Path("course/homework-1.ipynb").read_text("utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    assert "two sixes" not in text and sheet_code("two sixes", 2) not in text
    assert "Put your student id" in filled("", {})
    homework = rw.course.Homework(1, 123, code := sheet_code("two sixes", 1))
    assert wording_for(code, "123", 1, "a") in repr(homework.question("A"))
    right, wrong = (homework.answer("a", x) for x in (solution("123", "a").answer, 0.0))
    assert (type(right), bool(right)) == (type(wrong), bool(wrong))
    assert "cannot be the answer" in repr(homework.answer("a", "many"))


def test_a_class_is_marked_without_running_anything(handed_out):
    def right(student):
        return {letter: solution(student, letter).answer for letter in "abc"}

    computed = {letter: f"sum([{answer}])" for letter, answer in right("1").items()}
    slips = {"a": f"1 - {right('2')['a']}", "b": f"'{float(right('2')['b']):.1%}'", "c": "9**9**9"}
    harmful = {**right("3"), "b": "open('ran', 'w')"}
    write(
        {
            "annarcher_100_900_homework-1.ipynb": filled("1", computed),
            "Bo Bell_77_assignsubmission_file_/w.zip": zipped({"h.ipynb": filled(2, slips, False)}),
            "homework-1 (3).ipynb": filled("3", harmful, False).encode("utf-16"),
            "Di Dale.ipynb": filled("1", computed),
            "Ed Eve.ipynb": filled("5", {}).replace(sheet_code("two sixes", 1), "0"),
            "Flo Fay.ipynb": "{",
            "notes.txt": "",
        }
    )
    names = "Ann Archer", "Bo Bell", "=Cy", "Di Dale", "Ed Eve", "Flo Fay", "Gus Gray"
    write({"r.csv": "Name;ID\n" + "".join(f"{x};{n}\n" for n, x in enumerate(names, 1))}, ".")
    output = command("mark", "in", "--out=out/marks.csv", "--roster=r.csv", SECRET)
    marks = pd.read_csv("out/marks.csv", index_col="ID")
    assert marks.student.tolist() == [name.replace("=", "'=") for name in names]
    by_question = marks.loc[:4, ["1a", "1b", "1c", "mark"]].values.tolist()
    assert by_question == [[2, 2, 2, 6], [1, 2, 0, 3], [2, 0, 2, 4], [2, 2, 2, 6]]
    assert marks.mark.loc[5:].isna().all() and not Path("ran").exists()
    notes = (
        "same id",
        "no saved result",
        "no saved result",
        "that of Ann",
        "secret",
        "not a notebook",
    )
    for note, expected in zip(marks.notes, [*notes, "Nothing was handed in"], strict=True):
        assert expected in note and note in output
    feedback = Path("out/marks-feedback/Bo Bell.txt").read_text("utf-8")
    assert "Marks: 3 of 6" in feedback and "the chance of the opposite" in feedback
    assert f"The answer is {float(right('2')['a']):.6g}" in feedback


def test_the_secret_is_kept_for_marking_and_another_is_refused():
    assert "no file or folder" in command("mark", "in", exit_code=1)
    Path("in").mkdir()
    assert "Give its --secret" in command("mark", "in", exit_code=1)
    assert "homework-secret" in command("course", "course", "--homework")
    assert "no homework notebook" in command("mark", "in", exit_code=1)
    write({"ann.ipynb": filled("ann", {"b": 0}, sheet=5)})
    assert "Marked 1 notebook" in command("mark", "in")
    write({"bo.ipynb": filled("bo", {"a": "41.7%", "b": "0,667", "c": "'0,3'"}, run=False)})
    output = command("mark", "in")
    for fault in "a is not valid Python", "b has a comma in it", "c is not a number":
        assert f"The answer to {fault}" in output
    Path("in/bo.ipynb").unlink()
    command("mark", "in")
    assert [path.name for path in Path("marks-feedback").glob("*.txt")] == ["ann.txt"]
    assert "is the roster" in command("mark", "in", "--roster=marks.csv", exit_code=1)
    assert "another secret" in command("course", "course", "--homework", SECRET, exit_code=1)
    assert "another secret" in command("mark", "in", SECRET, exit_code=1)
