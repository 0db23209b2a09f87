"""Sorting a folder or a zip of downloads into one hand-in for each student."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..inputs import one_line
from .archives import MAX_DEPTH, MAX_FILES, Unpacker, is_archive, is_hidden, top_names
from .platforms import PlatformName, platform_name
from .roster import Roster, Student
from .text import natural_order

MAX_HAND_INS = 1000
_NOBODY = "It fits nobody in the roster"


@dataclass
class HandIn:
    name: str
    source: Path  # what to call it in a message: the file or folder as it was downloaded
    files: list[Path] = field(default_factory=list)  # where they are now, with zips unpacked
    is_loose: bool = False  # its files lie among the other students'
    platform_id: str = ""
    is_late: bool = False
    student: Student | None = None
    warnings: list[str] = field(default_factory=list)


class Gatherer:
    """Nothing that was handed in is changed: zips and renamed files go to `workspace`."""

    def __init__(self, workspace: Path, roster: Roster | None = None) -> None:
        self._workspace, self._roster, self._unpacker, self._made = workspace, roster, Unpacker(), 0

    def hand_ins(self, source: Path) -> list[HandIn]:
        """Of a folder, of a zip of such a folder, or of one file."""
        if platform_name(source.name) or not (source.is_dir() or is_archive(source)):
            found = self._sorted([source], source.parent)
        else:
            found = self._sorted(
                _visible(source) if source.is_dir() else self._contents(source), source
            )
        return self._named_by_roster(found)

    def hand_in(self, source: Path) -> HandIn:
        """Of one student's own folder or zip."""
        found = HandIn(source.resolve().name if source.is_dir() else source.stem, source)
        self._add(found, source)
        return self._named_by_roster([found])[0]

    def _new_folder(self, name: str) -> Path:
        self._made += 1
        (folder := self._workspace / str(self._made) / name).mkdir(parents=True)
        return folder

    def _contents(self, archive: Path) -> list[Path]:
        """Without the one folder that a zip of a folder has around them."""
        self._unpacker.unpack(archive, folder := self._new_folder(archive.stem))
        paths = _visible(folder)
        is_wrapped = len(paths) == 1 and paths[0].is_dir() and not platform_name(paths[0].name)
        return _visible(paths[0]) if is_wrapped else paths

    def _sorted(self, paths: list[Path], shown: Path) -> list[HandIn]:
        if len(paths) > MAX_FILES:
            raise ValueError(f"{shown} has {len(paths):,} files, and the limit is {MAX_FILES:,}")
        found: dict[tuple[str, str], HandIn] = {}
        folders: dict[str, Path] = {}
        for path in paths:
            source = shown / path.name
            if named := platform_name(path.name):
                new = HandIn(named.student, source, platform_id=named.id)
                hand_in = found.setdefault((named.student, named.id), new)
                hand_in.is_late |= named.is_late
                if named.id not in folders:
                    folders[named.id] = self._new_folder(named.id)
                self._add(hand_in, self._renamed(path, named, folders[named.id]))
            elif _is_download(path):
                inner = self._sorted(self._contents(path), source)
                found |= {(f"{path.name}/{each.name}", each.platform_id): each for each in inner}
            else:
                name = path.name if path.is_dir() else path.stem
                new = HandIn(name, source, is_loose=path.is_file() and not is_archive(path))
                self._add(found.setdefault((name, ""), new), path)
        if len(found) > MAX_HAND_INS:
            raise ValueError(
                f"{shown} has {len(found):,} hand-ins, and the limit is {MAX_HAND_INS:,}"
            )
        return list(found.values())

    def _renamed(self, path: Path, named: PlatformName, folder: Path) -> Path:
        """A file gets back the name by which the student's other files import or open it."""
        if path.is_dir():
            return path
        target = folder / named.file
        if not named.file.strip(".") or target.exists():
            target = folder / path.name
        return Path(shutil.copyfile(path, target))

    def _add(self, hand_in: HandIn, path: Path, depth: int = 1) -> None:
        for file in _files_in(path):
            if not is_archive(file):
                hand_in.files.append(file)
            elif depth > MAX_DEPTH:
                hand_in.warnings.append(f"{file.name} is inside too many other zips to be read")
            else:
                try:
                    self._unpacker.unpack(file, folder := self._new_folder(file.stem))
                    self._add(hand_in, folder, depth + 1)
                except ValueError as error:
                    hand_in.warnings.append(str(error))

    def _named_by_roster(self, found: list[HandIn]) -> list[HandIn]:
        """What one student handed in under several names becomes one hand-in."""
        for each in found:
            each.name = one_line(each.name)
        if not (roster := self._roster):
            return found
        by_student: dict[int, HandIn] = {}
        merged = []
        # Those that fit by name come first, since a platform's number may fit by chance.
        for each in sorted(found, key=lambda each: not roster.matches(each.name)):
            students = roster.matches(each.name, each.platform_id)
            first = by_student.get(students[0].line) if students else None
            if len(students) != 1:
                lines = " and ".join(str(student.line) for student in students)
                each.warnings.append(f"It fits lines {lines} of the roster" if lines else _NOBODY)
            elif not first:
                if not roster.matches(each.name):
                    each.warnings.append(
                        f"Only its number fits the roster. Its name was {each.name}"
                    )
                each.student, each.name = students[0], students[0].name
                by_student[students[0].line] = each
            elif each.platform_id and each.platform_id != first.platform_id:
                each.warnings.append(f"It fits {first.name} in the roster, but so does another")
            else:
                first.files += each.files
                first.warnings += [f"It includes {each.source.name}", *each.warnings]
                first.is_late |= each.is_late
                merged.append(id(each))
        return [each for each in found if id(each) not in merged]


def _is_download(path: Path) -> bool:
    """Whether it is a platform's zip of a whole class."""
    names = [name for name in top_names(path) if not is_hidden(name)] if is_archive(path) else []
    return bool(names) and all(map(platform_name, names))


def _visible(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir(), key=lambda path: natural_order(path.name))
    shown = [path for path in paths if not is_hidden(path.name)]
    return [path for path in shown if not (path / "pyvenv.cfg").exists()]


def _files_in(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for inner in _visible(path) if path.is_dir() else []:
        if not (inner.is_dir() and inner.is_symlink()):
            yield from _files_in(inner)
