"""A tournament's decisions as arrays, for supervised learning."""

import io
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil

from ..arena.exporting.replaying import Replayed, in_parts, replayed_game
from ..arena.planning.settings import MAX_BOTS, TournamentPlan
from ..arena.results import Results, games_of
from ..arena.storage.played_games import UNFINISHED, PlayedGames
from ..bots.core.learning.decisions import Decisions, encode_moves
from ..bots.core.seating import MOVE_WIDTH
from ..inputs import AnyPath, file_path, instance, listed, named
from .encoding import Encoding, EncodingName, GraphEncoding, coding_of, encoding_for, observations

Dataset = dict[str, Any]

_BYTES_A_FILE, _FILES_A_TASK = 48_000_000, 3  # before they are compressed
_USUAL_DECISIONS, _FEWEST_DECISIONS = 10, 2  # in a turn


def dataset(
    results: Results,
    bots: str | Sequence[str] | None = None,
    *,
    encoding: EncodingName = "flat",
    modes: bool | None = None,
) -> Dataset:
    """Arrays with a row for each decision in a tournament's games.

    They are "observations", "masks", "actions", "outcomes", "games", "steps" and "seats".
    bots: the names of those whose decisions are wanted, by default all.
    encoding, modes: as for `vector_env`. A graph has "nodes", "globals" and one array of "edges"
        in place of "observations".
    """
    export, played = _prepared(results, bots, encoding, modes)
    fitting = psutil.virtual_memory().available // 2 // export.bytes_a_row
    is_wanted = np.isin(played.rows["lineup"], export.bots)
    if _FEWEST_DECISIONS * played.rows["turns"][is_wanted].sum() < fitting:
        games = list(export.games(played))
        steps = sum(len(game.moves) for game in games) // MOVE_WIDTH
        blocks = export.blocks(iter(games), played, min(steps + 1, fitting))
        if len((block := next(blocks))["actions"]) < fitting:
            return block
    raise ValueError(
        f"These games have over {fitting:,} decisions, which would fill half of the free memory. "
        "rw.rl.save_dataset writes them to files"
    )


def save_dataset(
    results: Results,
    folder: AnyPath,
    bots: str | Sequence[str] | None = None,
    *,
    encoding: EncodingName = "flat",
    modes: bool | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> list[Path]:
    """Write `dataset` in parts to a new folder: all of it or, on a failure, nothing.

    Returns the files in order. `numpy.load` reads each, and gives the arrays of `dataset`.
    """
    export, played = _prepared(results, bots, encoding, modes)
    target, names = file_path(folder, "folder").resolve(), list[str]()
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise ValueError(f"{target} is already in use. Name a folder that is new or empty")
    target.parent.mkdir(parents=True, exist_ok=True)
    share = len(export.plan.names) / len(export.bots)
    turns = max(1, int(share * _FILES_A_TASK * export.rows_a_file / _USUAL_DECISIONS))
    with TemporaryDirectory(".tmp", ".", target.parent) as drafts:
        for files in in_parts(export.files, played, turns, n_jobs, progress):
            for content in files:
                names.append(f"part-{len(names):06}.npz")
                Path(drafts, names[-1]).write_bytes(content)
        target.mkdir(exist_ok=True)
        return [Path(shutil.move(Path(drafts, name), target / name)) for name in names]


def _prepared(
    results: Results, bots: object, encoding: str, modes: object
) -> tuple["_Export", PlayedGames]:
    plan, played = games_of(instance(results, Results, "Expected the results of a tournament"))
    given = plan.names if bots is None else [bots] if isinstance(bots, str) else bots
    names = [
        n if n in plan.names else named(n, plan.names, "bot")
        for n in listed(given, "bots", MAX_BOTS)
    ]
    coded = encoding_for(encoding, plan.board, plan.rules, plan.seats, modes)
    return _Export(plan, sorted({*map(plan.names.index, names)}), coded), played


@dataclass(frozen=True)
class _Export:
    plan: TournamentPlan
    bots: list[int]
    encoding: Encoding

    @property
    def bytes_a_row(self) -> int:
        return 4 * self.encoding.features + self.encoding.actions

    @property
    def rows_a_file(self) -> int:
        return _BYTES_A_FILE // self.bytes_a_row

    def games(self, played: PlayedGames) -> Iterator[Replayed]:
        rows = played.rows[np.isin(played.rows["lineup"], self.bots).any(1)]
        return (replayed_game(self.plan, played, row) for row in rows)

    def files(self, played: PlayedGames) -> list[bytes]:
        blocks = self.blocks(self.games(played), played, self.rows_a_file)
        return [_npz(block) for block in blocks if len(block["actions"])]

    def blocks(
        self, games: Iterator[Replayed], played: PlayedGames, size: int
    ) -> Iterator[Dataset]:
        """Of `size` rows, and then one of the rest. Each overwrites the one before."""
        features = np.empty((size, self.encoding.features), np.float32)
        masks = np.empty((size, self.encoding.actions), np.int8)
        actions, seats, steps, numbers = np.empty((4, size), np.int64)
        decisions, row = Decisions(features, masks, actions, seats, steps), 0
        coding = coding_of(self.encoding, self.plan.rules)
        for game in games:
            opening, moves = game.opening, np.array(game.moves, np.int64).reshape(-1, MOVE_WIDTH)
            states = opening.numbering.layout.state_in(opening.memory * 2)
            work = states, opening.data, coding, moves, self._ends(game, played), decisions
            step = 0
            while step < len(moves):
                first, (step, row) = row, encode_moves(*work, step, row)
                numbers[first:row] = game.row["game"]
                if row == size:
                    yield self._labeled(decisions, numbers, played)
                    row = 0
                elif step < len(moves):
                    raise ValueError(f"Game {game.row['game']} is damaged at step {step}")
        yield self._labeled(Decisions(*(each[:row] for each in decisions)), numbers[:row], played)

    def _ends(self, game: Replayed, played: PlayedGames) -> Any:
        """By seat, the step from which its moves are not wanted, or are no longer its bot's."""
        lineup = game.row["lineup"]
        ends = np.where(np.isin(lineup, self.bots), len(game.moves), 0)
        for fault in played.faults.get(int(game.row["game"]), ()):
            ends[lineup == lineup[fault.seat]] = min(ends[fault.seat], fault.step)
        return ends

    def _labeled(self, decisions: Decisions, games: Any, played: PlayedGames) -> Dataset:
        rows, sides = played.rows, self.plan.sides
        winners = rows["winner"][np.searchsorted(rows["game"], games)]
        outcomes = np.where(winners % sides == decisions.seats % sides, 1, -1 / (sides - 1))
        seen = observations(self.encoding, decisions.features)
        if isinstance(self.encoding, GraphEncoding):
            seen["edges"] = self.encoding.edges.copy()
        return {
            **(seen if isinstance(seen, dict) else {"observations": seen}),
            "masks": decisions.masks.view(bool),
            "actions": decisions.actions,
            "outcomes": np.where(winners == UNFINISHED, 0, outcomes).astype(np.float32),
            "games": games,
            "steps": decisions.steps,
            "seats": decisions.seats,
        }


def _npz(arrays: Dataset) -> bytes:
    """As `numpy.savez_compressed` writes it, but at zlib's fastest level."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as npz:
        for name, array in arrays.items():
            with npz.open(f"{name}.npy", "w") as member:
                np.save(member, np.ascontiguousarray(array))
    return file.getvalue()
