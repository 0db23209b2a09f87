"""`risk-widget course` and `risk-widget mark`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from ..files import write_whole
from ..inputs import count
from .entering import RosterFile
from .examples import LESSONS, hand_out
from .terminal import explained_errors, tell

Secret = Annotated[
    str | None,
    Option(
        envvar="RISK_WIDGET_SECRET",
        help="What students' numbers come from. By default, one that is kept on this computer.",
    ),
]


def _secret_file() -> Path:
    from ..online.access import data_folder

    return data_folder() / "homework-secret"


def _secret(given: str | None) -> str:
    from ..online.access import kept_secret

    if given is not None and not given.strip():
        raise ValueError("The secret is empty")
    return given.strip() if given else kept_secret(_secret_file())


def course(
    folder: Annotated[Path, Argument(help="Where the notebooks go.")] = Path("risk-course"),
    homework: Annotated[bool, Option(help="Also a homework for each lesson, to mark.")] = False,
    secret: Secret = None,
) -> None:
    """Copy the probability course's notebooks to a folder. None is ever overwritten."""
    sheets = {f"homework-{n}.ipynb": n for n in range(1, len(LESSONS) + 1)} if homework else {}
    kept = [name for name in (*LESSONS, *sheets) if os.path.lexists(folder.expanduser() / name)]
    first, *_ = hand_out(LESSONS, folder)
    if kept:
        tell(f"Already there, and left as they are: {', '.join(kept)}")
    tell(f"The course is in {first.parent}. Open {first.name} in JupyterLab to begin.")
    if homework:
        from ..course.homework.handouts import handout
        from ..course.homework.questions import sheet_code

        with explained_errors():
            key = _secret(secret)
            for name, sheet in sheets.items():
                path, code = first.parent / name, sheet_code(key, sheet)
                if name not in kept:
                    write_whole(path, handout(sheet, code))
                elif code.encode() not in path.read_bytes():
                    raise ValueError(f"{path} was made with another secret. Name another folder")
        where = "the secret that you gave" if secret else f"the secret in {_secret_file()}"
        tell(f"Every student gets the same homework notebooks. Marking them takes {where}.")


def mark(
    hand_ins: Annotated[Path, Argument(help="A folder or a zip of notebooks, or one notebook.")],
    out: Annotated[
        Path, Option(help="The marks. Each student's feedback goes in NAME-feedback beside it.")
    ] = Path("marks.csv"),
    roster: RosterFile = None,
    secret: Secret = None,
) -> None:
    """Mark homework notebooks, without running them."""
    from ..course.homework.grade_book import OTHER_SECRET, grade_book
    from ..hand_ins.gathering import Gatherer
    from ..hand_ins.roster import read_roster
    from .marks import write_marks
    from .spreadsheets import check_writable, csv_path

    with explained_errors(), TemporaryDirectory(ignore_cleanup_errors=True) as workspace:
        if not (source := hand_ins.expanduser()).exists():
            raise ValueError(f"There is no file or folder {hand_ins}")
        if secret is None and not _secret_file().exists():
            raise ValueError("No homework was made on this computer. Give its --secret")
        check_writable([path := csv_path(out.expanduser(), "marks.csv")], roster)
        students = read_roster(roster.expanduser()) if roster else None
        found = Gatherer(Path(workspace), students).hand_ins(source)
        lines = grade_book(found, _secret(secret), students)
        if not (papers := [line for line in lines if line.paper]):
            raise ValueError(f"There is no homework notebook in {hand_ins}")
        if all(OTHER_SECRET in line.notes for line in papers):
            raise ValueError("This homework was made with another secret. Give it as --secret")
        folder = write_marks(lines, path)
    for line in lines:
        if line.notes:
            tell(f"{line.name}{'' if line.marked else ' (not marked)'}: {'. '.join(line.notes)}.")
    marked = count(sum(bool(line.marked) for line in lines), "notebook", "notebooks")
    tell(f"Marked {marked}. Wrote {path} and {folder}")
