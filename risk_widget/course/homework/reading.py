"""Finding a student's id and answers in a notebook, without running any of it."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...hand_ins.notebooks import Cell, code_cells, statements_of
from ...inputs import folded, one_line
from ..answers import read_answer
from .questions import SHEETS
from .sheet import HEADING, NO_NUMBER, RECORD

_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # of floats, so that 9 ** 9 ** 9 overflows at once
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_HEADING = re.compile(HEADING.format(sheet=r"\d", student="(.+)"))
_RECORD = re.compile(RECORD.format(question=r"\d(\w)", answer=r"(\S+)"))
_ANSWER_CALL = re.compile(r"""(?m)^\w+\.answer\(["'](\w)""")


class Paper(NamedTuple):
    sheet: int
    student: str
    code: str
    answers: dict[str, float]  # by letter
    unread: dict[str, str]  # by letter, what is wrong with an answer that could not be read


def read_paper(path: Path) -> Paper | None:
    """None if the notebook is no homework. Raises ValueError if it is no notebook."""
    cells = code_cells(path)
    openings = [
        (c, call) for c in cells for call in _calls(c, "Homework", "sheet", "student", "code")
    ]
    unparsed = [cell for cell in cells if not statements_of(cell.source)]
    if not openings and any("Homework(" in cell.source for cell in unparsed):
        raise ValueError("The cell with the student's id is not valid Python")
    if not openings:
        return None
    cell, given = openings[-1]
    if (sheet := _constant(given.get("sheet"))) not in SHEETS:
        raise ValueError("The number of its sheet has been changed")
    typed = _constant(given.get("student"))
    student = (_saved(cell, _HEADING) or [""])[-1] if typed is None else one_line(str(typed))
    paper = Paper(int(sheet), student, str(_constant(given.get("code"))), {}, {})
    for cell in cells:
        _add_answers(cell, paper)
    for cell in unparsed:
        paper.unread.update(dict.fromkeys(_ANSWER_CALL.findall(cell.source), "is not valid Python"))
    return paper._replace(unread={k: v for k, v in paper.unread.items() if k not in paper.answers})


def _add_answers(cell: Cell, paper: Paper) -> None:
    """What is written counts before what was saved, which may be from an earlier run."""
    saved = {letter: read_answer(answer) for letter, answer in _saved(cell, _RECORD)}
    for call in _calls(cell, "answer", "question", "answer", "more"):
        letter, node = folded(str(_constant(call.get("question")))), call.get("answer")
        if node is None or (isinstance(node, ast.Constant) and node.value in (..., None)):
            saved.pop(letter, None)
        elif "more" in call:
            saved[letter], paper.unread[letter] = None, "has a comma in it"
        elif (value := _written(node)) is not None:
            saved[letter] = value
        elif isinstance(node, ast.Constant) or any(NO_NUMBER in each for each in cell.outputs):
            saved[letter], paper.unread[letter] = None, "is not a number"
        elif letter not in saved:
            paper.unread[letter] = "has no saved result, since its cell failed or was not run"
    paper.answers.update({letter: x for letter, x in saved.items() if isinstance(x, float)})


def _calls(cell: Cell, name: str, *parameters: str) -> Iterator[dict[str, ast.expr]]:
    """The arguments of each call of a function or a method of this name."""
    for node in (node for statement in statements_of(cell.source) for node in ast.walk(statement)):
        if isinstance(node, ast.Call) and name in (vars(node.func).get(k) for k in ("attr", "id")):
            named = {each.arg or "": each.value for each in node.keywords}
            yield dict(zip(parameters, node.args, strict=False)) | named


def _saved(cell: Cell, pattern: re.Pattern[str]) -> list[Any]:
    return [found for output in cell.outputs for found in pattern.findall(output)]


def _constant(node: ast.expr | None) -> Any:
    return node.value if isinstance(node, ast.Constant) else None


def _written(node: ast.expr) -> float | None:
    """The value of a number, of a text such as "5/12", or of plain arithmetic."""
    try:
        value = read_answer(node.value) if isinstance(node, ast.Constant) else _arithmetic(node)
    except (KeyError, ValueError, ArithmeticError, RecursionError):
        return None
    return value if isinstance(value, float) and math.isfinite(value) else None


def _arithmetic(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.UnaryOp(op=op, operand=operand):
            return _OPERATORS[type(op)](_arithmetic(operand))
        case ast.BinOp(left=left, op=op, right=right):
            return _OPERATORS[type(op)](_arithmetic(left), _arithmetic(right))
    raise ValueError
