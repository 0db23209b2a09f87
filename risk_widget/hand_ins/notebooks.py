"""The code in a notebook, as plain Python, with the outputs that were saved."""

import ast
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .text import text_of

_MAGICS_OF_PYTHON = ("time", "capture", "prun")
_MAGICS_THAT_WRITE = ("writefile", "file")


class Cell(NamedTuple):
    number: int  # from 1, among the cells of code
    source: str
    outputs: tuple[str, ...] = ()  # as plain text
    module: str | None = None  # the one that %%writefile would make of it


def code_cells(path: Path) -> list[Cell]:
    """Raises ValueError with the cause. A magic becomes a call on `get_ipython()`."""
    import nbformat

    text = text_of(path)
    try:
        with warnings.catch_warnings(action="ignore"):  # of cells without ids, and the like
            cells = nbformat.reads(text, as_version=4).cells
        code = [cell for cell in cells if cell.cell_type == "code"]
        return [
            _cell(number, cell.source, cell.get("outputs", []))
            for number, cell in enumerate(code, 1)
        ]
    except Exception as error:  # nbformat raises all kinds for a file that is none
        cause = str(error).partition("\n")[0][:100]
        raise ValueError(f"It is not a notebook that Jupyter could open: {cause}") from None


def _cell(number: int, source: str, outputs: list[dict[str, dict[str, str]]]) -> Cell:
    from IPython.core.inputtransformer2 import TransformerManager

    texts = [each.get("text") or each.get("data", {}).get("text/plain") for each in outputs]
    first, _, body = source.lstrip().partition("\n")
    magic, *arguments = (first.startswith("%%") and first[2:].split()) or [""]
    file = Path(arguments[-1]) if magic in _MAGICS_THAT_WRITE and arguments else Path()
    module = file.stem if file.suffix == ".py" else None
    if module or magic in _MAGICS_OF_PYTHON:
        source = f"\n{body}"
    if not statements_of(source):  # IPython would drop blank lines, and shift the lines' numbers
        with suppress(SyntaxError, RuntimeError):
            source = TransformerManager().transform_cell(source)
    return Cell(number, source, tuple(str(text) for text in texts if text), module)


def statements_of(source: str) -> list[ast.stmt]:
    """There are none in what is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
