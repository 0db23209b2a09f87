"""The notebooks that a teacher hands out. All students get the same one for a sheet."""

import nbformat
from nbformat import v4

from .questions import SHEETS

_INSTRUCTIONS = """\
Your numbers come from your student id, so your answers are your own. Put your id between the \
quotes in the first cell, and then run each cell with Shift+Enter.

Put each answer in place of the three dots: a number with at least three significant digits, or \
Python that works it out. Give a chance as a number from 0 to 1. A tie between dice goes to the \
defender, and dice are the usual ones unless the question says otherwise.

Nothing here says whether an answer is right. **Run every cell and save the notebook before you \
hand it in**, because it is marked as it was saved."""


def handout(sheet: int, code: str) -> bytes:
    title, questions = SHEETS[sheet]
    opening = f'homework = rw.course.Homework({sheet}, student="", code="{code}")\nhomework'
    cells = [v4.new_markdown_cell(f"# Homework {sheet}: {title}\n\n{_INSTRUCTIONS}")]
    cells.append(v4.new_code_cell(f"import risk_widget as rw\n\n{opening}"))
    for letter in questions:
        cells.append(v4.new_markdown_cell(f"## Question {sheet}{letter}"))
        sources = (
            f'homework.question("{letter}")',
            "# Your working",
            f'homework.answer("{letter}", ...)',
        )
        cells += map(v4.new_code_cell, sources)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    return f"{nbformat.writes(notebook)}\n".encode()
