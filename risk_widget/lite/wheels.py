"""Wheels for the browser, packed from what is installed, so that a build fetches nothing."""

import base64
import csv
import hashlib
import io
from collections.abc import Iterator, Mapping
from importlib import metadata, util
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_WHEEL = b"Wheel-Version: 1.0\nGenerator: risk-widget\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
# psygnal's compiled modules have their sources beside them.
_LEFT_OUT: tuple[str, ...] = (*EXTENSION_SUFFIXES, ".pyc", ".nbi", ".nbc")
_LEFT_OUT += ("homework/solutions.py",)  # which is for the teacher


def _sources(package: str) -> Iterator[tuple[str, bytes]]:
    """From where the package is imported, since an editable install records none of its files."""
    spec = util.find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder.parent)
        is_cache_or_hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_cache_or_hidden and not name.as_posix().endswith(_LEFT_OUT):
            yield name.as_posix(), path.read_bytes()


def _description(installed: metadata.Distribution) -> Iterator[tuple[str, bytes]]:
    """Its metadata and licenses, without what the installer noted about this computer."""
    for file in installed.files or []:
        folder, *inside = file.parts
        if folder.endswith(".dist-info") and inside[0].lower().startswith(("metadata", "licen")):
            yield "/".join(inside), file.read_binary()


def _record(files: Mapping[str, bytes], own_name: str) -> bytes:
    rows = csv.writer(text := io.StringIO(), lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(content)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()


def pack(package: str, folder: Path, data: Mapping[str, bytes]) -> Path:
    """`package` has its distribution's name. `data` is installed under Python's prefix."""
    installed = metadata.distribution(package)
    stem = f"{package}-{installed.version}"
    files = dict(_sources(package))
    files |= {f"{stem}.data/data/{name}": content for name, content in data.items()}
    files |= {f"{stem}.dist-info/{name}": content for name, content in _description(installed)}
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = _record(files, record_name := f"{stem}.dist-info/RECORD")
    # The name changes with the content, so that no browser keeps an old wheel of the same version.
    path = folder / f"{stem}-0{hashlib.sha256(record).hexdigest()[:8]}-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        for name, content in {**files, record_name: record}.items():
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return path


def shared_files(distribution: str, under: str) -> dict[str, Path]:
    """What it installed in a folder of Python's prefix, by the paths from that prefix."""
    found = {}
    for file in metadata.files(distribution) or []:
        if (name := "/".join(part for part in file.parts if part != "..")).startswith(under):
            found[name] = Path(str(file.locate()))
    return found
