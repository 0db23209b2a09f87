"""Unpacking zip files, within limits."""

import zipfile
import zlib
from pathlib import Path

MAX_BYTES, MAX_FILES, MAX_DEPTH = 2 * 10**9, 20_000, 3


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def is_hidden(name: str) -> bool:
    """Such as __MACOSX, __pycache__ and .ipynb_checkpoints."""
    return name.startswith((".", "__")) and name != "__init__.py"


class Unpacker:
    """The limits hold for all that it unpacks together, so that zips in zips stay within them."""

    def __init__(self) -> None:
        self._bytes_left, self._files_left = MAX_BYTES, MAX_FILES

    def unpack(self, archive: Path, folder: Path) -> None:
        """Raises ValueError with the cause."""
        try:
            with zipfile.ZipFile(archive) as opened:
                entries = [each for each in opened.infolist() if _is_wanted(each)]
                self._charge(sum(each.file_size for each in entries), len(entries))
                folder.mkdir(parents=True, exist_ok=True)
                for entry in entries:
                    opened.extract(entry, folder)  # which keeps every path inside the folder
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
            raise ValueError(f"{archive.name} cannot be unpacked: {error}") from None

    def _charge(self, size: int, files: int) -> None:
        if size > self._bytes_left or files > self._files_left:
            limit = f"{MAX_BYTES // 10**9} GB and {MAX_FILES:,} files"
            raise zipfile.BadZipFile(f"all the archives together may hold {limit}")
        self._bytes_left -= size
        self._files_left -= files


def _is_wanted(entry: zipfile.ZipInfo) -> bool:
    entry.filename = entry.filename.replace("\\", "/")  # as older Windows tools write them
    return not any(is_hidden(part) for part in entry.filename.split("/") if part != ".")


def top_names(archive: Path) -> set[str]:
    """Of the files and folders at its top. A broken zip has none."""
    try:
        with zipfile.ZipFile(archive) as opened:
            return {name.partition("/")[0] for name in opened.namelist()}
    except (zipfile.BadZipFile, OSError, NotImplementedError):
        return set()
