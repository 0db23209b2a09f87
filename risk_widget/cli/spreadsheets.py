"""Writing tables as CSV files, and a text file for each student."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import pandas as pd

from ..arena.exporting.csv_text import ENCODING, without_formulas
from ..files import distinct_file_names, replacing
from ..publishing.folders import move_in


def csv_path(given: Path, usual_name: str) -> Path:
    path = given / usual_name if given.is_dir() else given
    return path if path.suffix.lower() == ".csv" else Path(f"{path}.csv")


def check_writable(paths: Iterable[Path], roster: Path | None) -> None:
    for path in paths:
        if roster and path.resolve() == roster.expanduser().resolve():
            raise ValueError(f"{path} is the roster, and would be replaced. Give another --out")
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()
        if path.exists():
            path.open("a").close()


def write_tables(tables: Mapping[Path, pd.DataFrame]) -> None:
    """No file is replaced until all are written, so a full disk leaves the earlier ones whole."""
    try:
        with ExitStack() as drafts:
            for path, table in tables.items():
                draft = drafts.enter_context(replacing(path.resolve()))
                without_formulas(table).to_csv(draft, index=False, encoding=ENCODING)
    except OSError as error:
        raise OSError(f"Cannot write {next(iter(tables))}: {error.strerror or error}") from None


def write_texts(folder: Path, texts: Sequence[tuple[str, str]]) -> None:
    """Each is given with the name of its student."""
    names = distinct_file_names(name for name, _ in texts)
    with TemporaryDirectory() as draft:
        for name, (_, text) in zip(names, texts, strict=True):
            Path(draft, f"{name}.txt").write_text(text, "utf-8", "backslashreplace")
        move_in(Path(draft), folder, "texts")
