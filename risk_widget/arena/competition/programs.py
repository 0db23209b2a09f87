"""A script or a notebook as source code, and what can be told of it without running it."""

import ast
from pathlib import Path
from typing import NamedTuple, Self

from ...hand_ins.notebooks import Cell, code_cells, statements_of
from ...hand_ins.text import text_of

SUFFIXES = (".py", ".ipynb")
NO_BOT = "It has no subclass of Bot, and no function of a `view`"


class Program(NamedTuple):
    path: Path
    cells: list[Cell]  # a script is one

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises ValueError with the cause."""
        program = cls(path.absolute(), [])
        return program._replace(
            cells=code_cells(path) if program.is_notebook else [Cell(1, text_of(path))]
        )

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"

    def statements(self) -> list[ast.stmt]:
        return [statement for cell in self.cells for statement in statements_of(cell.source)]

    def may_have_a_bot(self) -> bool:
        """One that does not parse may, and loading it says what is wrong."""
        is_broken = any(_has_code(c.source) and not statements_of(c.source) for c in self.cells)
        nodes = (node for statement in self.statements() for node in ast.walk(statement))
        return is_broken or any(may_be_a_bot(node) or assigns_bot(node) for node in nodes)

    def imported_names(self) -> set[str]:
        names: list[str] = []
        for node in (node for statement in self.statements() for node in ast.walk(statement)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names += [getattr(node, "module", None) or "", *(each.name for each in node.names)]
        return {part for name in names for part in name.split(".")}

    def mentions(self, text: str) -> bool:
        return any(text in cell.source for cell in self.cells)


def _has_code(source: str) -> bool:
    return any(line.strip()[:1] not in ("", "#") for line in source.splitlines())


def may_be_a_bot(node: ast.AST) -> bool:
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        first = [each.arg for each in (*node.args.posonlyargs, *node.args.args)][:1]
        return first in (["view"], ["v"]) or getattr(node, "name", "") == "bot"
    return isinstance(node, ast.ClassDef) and bool(node.bases)


def assigns_bot(node: ast.AST) -> bool:
    """Whether it is a line such as `bot = Mine(0.7)`. A loop's variable of that name is none."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        return any((each.asname or each.name) == "bot" for each in node.names)
    targets = [node.target] if isinstance(node, ast.AnnAssign) else getattr(node, "targets", [])
    return "bot" in [getattr(each, "id", "") for each in targets] + [getattr(node, "name", "")]
