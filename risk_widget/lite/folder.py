"""The site's folder. A build replaces only the files that an earlier build wrote there."""

import shutil
from contextlib import suppress
from pathlib import Path

from ..files import write_whole

_LIST = ".risk-widget-site"


def check_folder(folder: Path) -> None:
    """Hidden files don't count, so that a new clone of an empty repository will do."""
    if not folder.exists() or (folder / _LIST).exists():
        return
    if any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError("it has other files in it. Name a new or empty folder")


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _write_list(folder: Path, names: set[str]) -> None:
    write_whole(folder / _LIST, "\n".join(sorted(names)).encode())


def move_in(built: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    old, new = set[str](), _files_in(built)
    with suppress(FileNotFoundError):
        old = set((folder / _LIST).read_text(encoding="utf-8").split("\n")) & _files_in(folder)
    _write_list(folder, old | new)  # first, so that the next build can mend an interrupted one
    for name in old - new:
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (folder / parent).rmdir()
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, folder / name)
    _write_list(folder, new)
