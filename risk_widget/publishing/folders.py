"""Writing into a folder that may hold other files. Only what an earlier run wrote is replaced."""

import shutil
from contextlib import suppress
from pathlib import Path

from ..files import write_whole


def has_list(folder: Path, kind: str) -> bool:
    """Whether files of this kind, such as a "site", have been written there."""
    return _list_in(folder, kind).exists()


def _list_in(folder: Path, kind: str) -> Path:
    return folder / f".risk-widget-{kind}"


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _write_list(path: Path, names: set[str]) -> None:
    write_whole(path, "\n".join(sorted(names)).encode())


def move_in(built: Path, folder: Path, kind: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    old, new, listing = set[str](), _files_in(built), _list_in(folder, kind)
    with suppress(FileNotFoundError):
        old = set(listing.read_text(encoding="utf-8").split("\n")) & _files_in(folder)
    _write_list(listing, old | new)  # first, so that the next run can mend an interrupted one
    for name in old - new:
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (folder / parent).rmdir()
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, folder / name)
    _write_list(listing, new)
