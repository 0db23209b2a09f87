"""Where games are kept: autosaves in Jupyter's data folder, named saves beside the notebook."""

import hashlib
import os
import re
import secrets
from itertools import islice
from pathlib import Path

import msgspec

from ..engine import record
from ..server.access import data_folder
from ..table.display import Json
from ..table.lineup import Stored

AUTOSAVES_KEPT = 50
_SAVES_LISTED = 100  # of each kind
_UNFINISHED, _CLOSED = ".open", ".closed"
_BAD_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


class _Header(msgspec.Struct):
    format: str
    table: Stored | None = None


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    times = {}
    for path in folder.glob(pattern):
        try:
            times[path] = path.stat().st_mtime_ns
        except OSError:  # another kernel has just closed or pruned it
            continue
    return sorted(times, key=times.__getitem__, reverse=True)


class Saves:
    """An autosave is `<notebook>-<game>.open` until it ends or is set aside, then `.closed`."""

    def __init__(self) -> None:
        self._folder = Path.cwd()
        self._autosaves = data_folder() / _digest(str(self._folder))
        self._notebook = _digest(Path(os.environ.get("JPY_SESSION_NAME", "")).name)

    @property
    def tickets(self) -> Path:
        """The folder for what returns this notebook to its online games."""
        return data_folder() / "tickets" / f"{self._autosaves.name}-{self._notebook}"

    def new_autosave(self) -> Path:
        return self._autosaves / f"{self._notebook}-{secrets.token_hex(6)}{_UNFINISHED}"

    def autosave(self, path: Path, content: bytes, finished: bool) -> None:
        self._autosaves.mkdir(parents=True, exist_ok=True)
        record.write(path.with_suffix(_CLOSED) if finished else path, content)
        if finished:
            path.unlink(missing_ok=True)
            for old in _newest_first(self._autosaves, f"*{_CLOSED}")[AUTOSAVES_KEPT:]:
                old.unlink(missing_ok=True)

    def is_unfinished(self, path: Path) -> bool:
        return path.suffix == _UNFINISHED and path.parent == self._autosaves

    def set_aside(self, path: Path) -> None:
        """Stop offering to resume a game. It stays in the list of saves."""
        if self.is_unfinished(path) and path.exists():
            path.replace(path.with_suffix(_CLOSED))

    def offer(self, in_use: set[Path]) -> Json | None:
        """This notebook's newest unfinished game that no table is showing."""
        for path in _newest_first(self._autosaves, f"{self._notebook}-*{_UNFINISHED}"):
            if path not in in_use and (entry := self._entry(path)):
                return entry
        return None

    def listed(self, but: Path | None) -> list[Json]:
        found: list[Json] = []
        for folder, pattern in ((self._folder, "*.[jJ][sS][oO][nN]"), (self._autosaves, "[!.]*")):
            entries = (self._entry(path) for path in _newest_first(folder, pattern) if path != but)
            found += islice(filter(None, entries), _SAVES_LISTED)
        return found

    def _entry(self, path: Path) -> Json | None:
        is_autosave = path.parent == self._autosaves
        try:
            status = path.stat()
            content = path.read_bytes() if status.st_size <= record.MAX_BYTES else b""
        except OSError:
            return None
        if record.FORMAT.encode() not in content:
            return None
        try:
            table = msgspec.json.decode(content, type=_Header).table
        except (msgspec.MsgspecError, ValueError, RecursionError):
            table = None  # still listed, so that loading it says what is wrong
        return {
            "key": f"{'auto' if is_autosave else 'file'}/{path.name}",
            "name": "Autosave" if is_autosave else path.name,
            "summary": table.summary if table else "",
            "time": status.st_mtime,
        }

    def path_of(self, key: str) -> Path:
        place, _, name = key.partition("/")
        return (self._autosaves if place == "auto" else self._folder) / Path(name).name

    def named(self, name: str) -> Path:
        """The file for a name typed at the table."""
        name = name.strip()
        if not name.strip(".") or _BAD_IN_A_NAME.search(name):
            raise ValueError('Give the game a name without any of < > : " / \\ | ? *')
        return self._folder / (name if name.lower().endswith(".json") else f"{name}.json")
