"""Which of the built-in puzzles have been solved on this computer: an empty file for each."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from ...bots.puzzles import StoredPuzzle
from ...online.access import data_folder


def _mark(puzzle: StoredPuzzle) -> Path:
    """Named after the position, so that it outlasts a change in the puzzles' order."""
    position = msgspec.json.encode([puzzle.owner, puzzle.armies])
    return data_folder() / "solved-puzzles" / hashlib.sha256(position).hexdigest()[:16]


def is_solved(puzzle: StoredPuzzle) -> bool:
    return _mark(puzzle).exists()


def note_solved(puzzle: StoredPuzzle) -> None:
    with suppress(OSError):  # the puzzle is then only offered again
        _mark(puzzle).parent.mkdir(parents=True, exist_ok=True)
        _mark(puzzle).touch()
