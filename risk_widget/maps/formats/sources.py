"""Where a map's files are: on disk, in a zip or in an upload. None is read until it is wanted."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, TypeVar
from unicodedata import normalize

from charset_normalizer import from_bytes

MAX_FILE_BYTES = 32 * 2**20
MAX_UNPACKED_BYTES = 256 * 2**20
MAX_ENTRIES = 2000
_ZIP_ENTRY = b"PK\x01\x02"

Entry = TypeVar("Entry")


class File(NamedTuple):
    path: PurePosixPath
    opened: Callable[[], IO[bytes]]

    def head(self, length: int) -> bytes:
        try:
            with self.opened() as stream:
                return stream.read(length)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
            raise ValueError(f"{self.path.name} is damaged in the zip") from None

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        content = self.head(limit + 1)
        if len(content) > limit:
            raise ValueError(f"{self.path.name} is larger than the limit of {limit >> 20} MB")
        return content

    def text(self, limit: int = MAX_FILE_BYTES) -> str:
        decoded = from_bytes(self.read(limit), cp_isolation=["utf_8", "cp1252", "utf_16"]).best()
        if decoded is None:
            raise ValueError(f"the encoding of {self.path.name} is not known. Save it as UTF-8")
        return str(decoded)


def as_path(name: str) -> PurePosixPath:
    return PurePosixPath(normalize("NFC", name).replace("\\", "/"))


def _is_litter(path: PurePosixPath) -> bool:
    """What macOS and Jupyter leave beside files, and other hidden things."""
    return any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in path.parts)


def limited(entries: Iterable[Entry]) -> list[Entry]:
    found = list(islice(entries, MAX_ENTRIES + 1))
    if len(found) > MAX_ENTRIES:
        raise ValueError(f"it has more than the limit of {MAX_ENTRIES:,} files and folders")
    return found


def on_disk(path: Path, name: str = "") -> File:
    return File(as_path(name or path.name), lambda: path.open("rb"))


def beside(path: Path) -> Iterator[File]:
    return (on_disk(each) for each in path.parent.glob("*") if each.is_file())


def in_folder(folder: Path) -> list[File]:
    def entries() -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not _is_litter(as_path(name))]
            yield from (Path(parent, name) for name in folders + names)

    paths = [path for path in sorted(limited(entries())) if path.is_file()]
    files = [on_disk(path, path.relative_to(folder).as_posix()) for path in paths]
    return [file for file in files if not _is_litter(file.path)]


def in_upload(contents: Mapping[str, bytes]) -> list[File]:
    files = [File(as_path(name), partial(io.BytesIO, contents[name])) for name in limited(contents)]
    return [file for file in files if not _is_litter(file.path)]


def in_zips(zips: list[File]) -> Iterator[File]:
    packed = unpacked = 0
    for file in zips:
        content = file.read()
        if (packed := packed + len(content)) > MAX_FILE_BYTES:
            raise ValueError(f"its zips are larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        limited(range(content.count(_ZIP_ENTRY)))  # listing a million entries would take seconds
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise ValueError("the zip is damaged, or was not downloaded to its end") from None
        unpacked += sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        for entry in archive.infolist():
            path = as_path(_entry_name(entry))
            if not entry.filename.endswith("/") and not _is_litter(path):
                _check_packing(entry)
                folder = file.path if len(zips) > 1 else PurePosixPath()
                yield File(folder / path, partial(archive.open, entry))


def _check_packing(entry: zipfile.ZipInfo) -> None:
    if entry.flag_bits & 1:
        raise ValueError("the zip has a password. Unpack it, and load the folder")
    # With any other method, zipfile unpacks without regard to the stated size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("the zip is packed by a rare method. Unpack it, and load the folder")


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename
