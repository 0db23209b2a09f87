"""The positions that self-play has kept, on disk, and the chances that they should be given."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np

from risk_widget.bots.core.network.tables import Evaluation
from risk_widget.bots.core.network.value import evaluate
from risk_widget.engine.core.layout import (
    MAX_SEATS,
    NARROW,
    NONE,
    WIDE,
    BoardData,
    Layout,
    record_dtype,
)

from .policy_games import Array

# What is known of a position besides its state. A game's positions are in order.
NOTES = np.dtype(
    [
        ("board", np.int32),
        ("players", np.int8, MAX_SEATS),
        ("last_mover", np.int8),
        ("is_last", np.bool_),
        ("winner", np.int8),  # a side, or NONE
    ]
)


def kept_words(layout: Layout) -> int:
    """The rest of a state is for fog, chance and events, which the network does not read."""
    return layout.word["last_owner"]


class Positions(NamedTuple):
    """Of boards that share a layout."""

    boards: Array
    states: Array  # the kept words of each
    notes: Array

    @property
    def layout(self) -> Layout:
        return NARROW if self.states.shape[1] == kept_words(NARROW) else WIDE

    def scratch(self) -> tuple[Array, Array, Array]:
        """Room for one state, the same as words, and an evaluation."""
        states = np.zeros(1, self.layout.state_dtype)
        return states, states.view(np.int64), np.zeros(1, record_dtype(Evaluation, self.layout))


def merged(tables: Iterable[Positions]) -> list[Positions]:
    """One for each layout."""
    by_layout: dict[Layout, list[Positions]] = {}
    for table in tables:
        alike = by_layout.setdefault(table.layout, [])
        table.notes["board"] = len(alike)
        alike.append(table)
    return [
        Positions(*(np.concatenate(part, dtype=part[0].dtype) for part in zip(*alike, strict=True)))
        for alike in by_layout.values()
    ]


def save(positions: Positions, path: Path) -> None:
    np.savez(path, positions.boards.view(np.uint8), positions.states, positions.notes)


def load(path: Path) -> Positions:
    with np.load(path) as stored:
        positions = Positions(*stored.values())
    return positions._replace(
        boards=positions.boards.view(record_dtype(BoardData, positions.layout))
    )


@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def copy_into(target: Any, source: Any) -> None:
    """As much as fits. It compiles and runs far faster than an assignment to a slice."""
    for column in range(min(len(source), len(target))):
        target[column] = source[column]


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _estimate(positions: Any, networks: Any, scratch: Any, chances: Any) -> None:
    states, words, works = scratch
    for row in range(len(chances)):
        note = positions.notes[row]
        copy_into(words, positions.states[row])
        copy_into(works[0].players, note.players)
        board, viewer = positions.boards[note.board], int(np.int64(note.last_mover))
        evaluate(states[0], board, networks[0], works[0], viewer)
        copy_into(chances[row, : states[0].sides], works[0].chances)


def estimates(positions: Positions, networks: Array) -> Array:
    """Each side's chance, by the compiled network, when it is told who plays."""
    chances = np.zeros((len(positions.notes), MAX_SEATS), np.float32)
    _estimate(positions, networks, positions.scratch(), chances)
    return chances


def targets(notes: Array, chances: Array, later: float) -> Array:
    """TD(λ): for each position, a mix of the estimates that followed it and its game's result."""
    winners = notes["winner"][:, None]
    mixed = np.where(winners == NONE, chances, winners == np.arange(MAX_SEATS))
    here = np.flatnonzero(notes["is_last"]) - 1
    while len(here := here[~notes["is_last"][here]]):  # index -1 is the last of a game, too
        mixed[here] = later * mixed[here + 1] + (1 - later) * chances[here + 1]
        here = here - 1
    return mixed.astype(np.float32)
