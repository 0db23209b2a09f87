"""Where the package is, naming and listing files, and writing them whole or not at all."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PACKAGE = Path(__file__).parent
_BAD_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LONGEST_NAME = 60


def named_file(folder: Path, name: str, suffix: str, what: str) -> Path:
    """The file for a name that was typed in a page."""
    name = name.strip()
    if not name.strip(".") or _BAD_IN_A_NAME.search(name):
        raise ValueError(f'Give the {what} a name without any of < > : " / \\ | ? *')
    return folder / (name if name.lower().endswith(suffix) else f"{name}{suffix}")


def distinct_file_names(names: Iterable[str]) -> list[str]:
    """For people's names, on any system: some ignore letter case, and Windows reserves a few."""
    taken: dict[str, str] = {}
    for name in names:
        free = plain = _BAD_IN_A_NAME.sub("_", name)[:_LONGEST_NAME].strip(". ") or "_"
        number = 1
        while free.casefold() in taken or _RESERVED.fullmatch(free):
            free = f"{plain.replace('.', '_')} ({(number := number + 1)})"
        taken[free.casefold()] = free
    return list(taken.values())


def allow_open_files(count: int) -> None:
    """A shell's usual limit can be as low as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(hard, count)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def newest_first(folder: Path, pattern: str) -> list[Path]:
    times = {}
    for path in folder.glob(pattern):
        try:
            times[path] = path.stat().st_mtime_ns
        except OSError:  # another kernel has just closed or pruned it
            continue
    return sorted(times, key=times.__getitem__, reverse=True)


@contextmanager
def replacing(path: Path, *, keep_mode: bool = True) -> Iterator[Path]:
    """Where to write a draft, which takes the place of `path` only if the block succeeds."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        yield draft
        if keep_mode and path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def written_whole(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    target = Path(path).expanduser().resolve()
    try:
        with replacing(target) as draft, draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(target)) from None


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    with written_whole(path) as file:
        file.write(content)
