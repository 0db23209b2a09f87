"""Where games are kept: autosaves in Jupyter's data folder, named saves beside the notebook."""

import hashlib
import os
import secrets
from itertools import islice
from pathlib import Path

import msgspec
from IPython.core.getipython import get_ipython

from ..engine import record
from ..engine.board import Board, restored_board
from ..engine.map_file import StoredBoard
from ..files import named_file, newest_first, write_whole
from ..online.access import data_folder
from .lineup import Stored
from .messages import SavedGame

AUTOSAVES_KEPT = 50
_SAVES_LISTED = 100  # of each kind
_UNFINISHED, _CLOSED, _DECLINED = ".open", ".closed", ".declined"


class _Header(msgspec.Struct):
    format: str
    table: Stored | None = None


class _Setting(msgspec.Struct):
    board: StoredBoard


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.stat().st_size <= record.MAX_BYTES else b""


def board_in(saved_game: Path | bytes) -> Board | None:
    """Without replaying the game. If there is none, loading the game says what is wrong."""
    try:
        content = saved_game if isinstance(saved_game, bytes) else _content(saved_game)
        return restored_board(msgspec.json.decode(content, type=_Setting).board)
    except (OSError, ValueError, msgspec.MsgspecError, RecursionError):
        return None


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]


def _autosave_name(path: Path, table: Stored | None) -> str:
    name = f"Autosave {path.stem[-4:]}"
    return f"{name}: {table.title}" if table and table.title else name


def _vs_code_notebook() -> str:
    shell = get_ipython()
    return str(shell.user_ns.get("__vsc_ipynb_file__", "")) if shell else ""


class Saves:
    """An autosave is `<owner>-<game>.open` until it ends or is set aside, then `.closed`.

    The owner is the notebook. Where the host does not name it, as in marimo and Voilà, strangers
    may share one folder, and the owner is the browser that first shows the table.
    """

    def __init__(self, file_format: str = record.FORMAT, subfolder: str = "") -> None:
        self._folder, self._format = Path.cwd(), file_format
        self._autosaves = data_folder() / subfolder / _digest(str(self._folder))
        session = os.environ.get("JPY_SESSION_NAME", "")
        notebook = Path(session or _vs_code_notebook()).name
        self._session, self.has_notebook = _digest(Path(session).name), bool(notebook)
        self.owner = _digest(notebook) if notebook else None

    def adopt(self, visitor: str) -> None:
        self.owner = _digest(f"visitor {visitor}")

    @property
    def tickets(self) -> Path:
        """The folder for what returns this notebook to its online games."""
        return data_folder() / "tickets" / f"{self._autosaves.name}-{self._session}"

    def new_autosave(self) -> Path:
        return (
            self._autosaves / f"{self.owner or self._session}-{secrets.token_hex(6)}{_UNFINISHED}"
        )

    def autosave(self, path: Path, content: bytes, finished: bool) -> None:
        self._autosaves.mkdir(parents=True, exist_ok=True)
        write_whole(path.with_suffix(_CLOSED) if finished else path, content)
        if finished:
            path.unlink(missing_ok=True)
            for old in newest_first(self._autosaves, f"*{_CLOSED}")[AUTOSAVES_KEPT:]:
                old.unlink(missing_ok=True)

    def is_unfinished(self, path: Path) -> bool:
        return path.suffix == _UNFINISHED and path.parent == self._autosaves

    def set_aside(self, path: Path) -> None:
        """Stop offering to resume a game. It stays in the list of saves."""
        if self.is_unfinished(path) and path.exists():
            path.replace(path.with_suffix(_CLOSED))

    def decline(self, path: Path) -> None:
        """Set a game aside, and offer no older one: its banner would look just the same."""
        if path.exists():
            status = path.stat()
            self.set_aside(path)
            # An empty file that sorts where the game did. Older games stay unfinished, and so kept.
            mark = self._autosaves / f"{self.owner}-last{_DECLINED}"
            mark.touch()
            os.utime(mark, ns=(status.st_atime_ns, status.st_mtime_ns))

    def offer(self, in_use: set[Path], offered: set[str], board: Board | None) -> SavedGame | None:
        """The owner's newest unfinished game that no table is showing or offering.

        Given a board, only a game on that board will do.
        """
        for path in newest_first(self._autosaves, f"{self.owner}-*"):
            if path.suffix == _DECLINED:
                break
            entry = self._entry(path) if self.is_unfinished(path) and path not in in_use else None
            if entry and entry["key"] not in offered and (not board or board_in(path) == board):
                return entry
        return None

    @property
    def _own(self) -> str:
        """A pattern for the autosaves that this table may open."""
        return "[!.]*" if self.has_notebook else f"{self.owner}-*"

    def listed(self, but: Path | None) -> list[SavedGame]:
        found: list[SavedGame] = []
        for folder, pattern in (self._folder, "*.[jJ][sS][oO][nN]"), (self._autosaves, self._own):
            entries = (self._entry(path) for path in newest_first(folder, pattern) if path != but)
            found += islice(filter(None, entries), _SAVES_LISTED)
        return found

    def _entry(self, path: Path) -> SavedGame | None:
        is_autosave = path.parent == self._autosaves
        try:
            status, content = path.stat(), _content(path)
        except OSError:
            return None
        if self._format.encode() not in content:
            return None
        try:
            table = msgspec.json.decode(content, type=_Header).table
        except (msgspec.MsgspecError, ValueError, RecursionError):
            table = None  # still listed, so that loading it says what is wrong
        return {
            "key": f"{'auto' if is_autosave else 'file'}/{path.name}",
            "name": _autosave_name(path, table) if is_autosave else path.name,
            "summary": table.summary if table else "",
            "time": status.st_mtime,
        }

    def path_of(self, key: str) -> Path:
        place, _, name = key.partition("/")
        if place == "auto" and not Path(Path(name).name).match(self._own):
            raise ValueError("That autosave is another visitor's")
        return (self._autosaves if place == "auto" else self._folder) / Path(name).name

    def named(self, name: str) -> Path:
        """The file for a name typed at the table."""
        return named_file(self._folder, name, ".json", "game")
