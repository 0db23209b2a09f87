"""The editor's files: maps in the notebook's folder, pictures, and autosaves of unsaved work."""

import secrets
from pathlib import Path
from typing import TypedDict

from ...drawing.space import PAGE
from ...engine import map_file
from ...files import named_file, newest_first, write_whole
from ...inputs import count
from ...maps.formats.pictures import as_backdrop, opened
from ...maps.formats.sources import File, on_disk
from ...online.access import data_folder
from .draft import Draft

AUTOSAVES_KEPT = 20
_LISTED = 20  # of each kind
_LEAST_SIDE = 200


class MapFile(TypedDict):
    key: str
    name: str
    time: float


def write(draft: Draft, path: Path) -> None:
    write_whole(path, map_file.encode(draft.stored()))


def read(path: Path) -> Draft:
    """Unlike `load_map`, it takes a map that cannot be played yet."""
    try:
        return Draft.restored(map_file.decode(on_disk(path).text(map_file.MAX_BYTES)))
    except ValueError as error:
        raise ValueError(f"Cannot open {path.name}: {error}") from None


def over_picture(file: File) -> Draft:
    if not (picture := opened(file, [])):
        raise ValueError(f"{file.path.name} is not a whole BMP, GIF, JPEG or PNG")
    scale = PAGE[0] / max(picture.size)
    width, height = (max(_LEAST_SIDE, round(side * scale)) for side in picture.size)
    return Draft.blank((width, height), as_backdrop(picture))


def _described(autosave: Path) -> str:
    try:
        stored = map_file.decode(autosave.read_bytes())
    except (OSError, ValueError):  # opening it will say why
        return "Unsaved work"
    size = count(len(stored.territories), "territory", "territories")
    return f"Unsaved: {stored.name or 'a new map'}, {size}"


class Files:
    def __init__(self) -> None:
        self._folders = {"file": Path.cwd(), "auto": data_folder() / "maps"}
        self._autosave = self._folders["auto"] / f"{secrets.token_hex(6)}{map_file.SUFFIX}"

    def named(self, name: str) -> Path:
        return named_file(self._folders["file"], name, map_file.SUFFIX, "map")

    def path_of(self, key: str) -> Path:
        place, _, name = key.partition("/")
        return self._folders["auto" if place == "auto" else "file"] / Path(name).name

    def listed(self) -> list[MapFile]:
        return [
            {
                "key": f"{place}/{path.name}",
                "name": path.name if place == "file" else _described(path),
                "time": path.stat().st_mtime,
            }
            for place, folder in self._folders.items()
            for path in newest_first(folder, f"*{map_file.SUFFIX}")[:_LISTED]
            if path != self._autosave
        ]

    def autosave(self, draft: Draft) -> None:
        self._autosave.parent.mkdir(parents=True, exist_ok=True)
        write(draft, self._autosave)
        for old in newest_first(self._autosave.parent, f"*{map_file.SUFFIX}")[AUTOSAVES_KEPT:]:
            old.unlink(missing_ok=True)

    def forget_autosave(self) -> None:
        self._autosave.unlink(missing_ok=True)

    def begin_another(self) -> None:
        """The work so far keeps its autosave."""
        self._autosave = self._autosave.with_stem(secrets.token_hex(6))
