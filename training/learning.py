"""Training the network in rounds. Each plays new games, and meanwhile studies earlier ones.

A round's randomness comes from the seed and its number alone, and a checkpoint follows every
round. So a run that was stopped and resumed ends with the same weights as one that was not.
"""

import io
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from risk_widget.bots.core.network.tables import GREEDY_PLAYER, SEARCH_PLAYER
from risk_widget.bots.effort import Effort
from risk_widget.files import write_whole

from . import positions as kept
from .batches import Graph, as_in_play, graph_of
from .model import ValueNetwork, compiled_weights
from .policy_games import Array
from .positions import Positions
from .selfplay import play_table, training_weights

POSITIONS_A_STEP = 512
AVERAGING = 0.996  # a step, of the weights that play
WEIGHT_DECAY = 0.04
FOR_RECOGNIZING = 0.04  # in the loss, beside the chances
NEWEST = 2  # of the rounds that are studied. The others are drawn from the window.


class Round(NamedTuple):
    tables: int
    games: int  # at each
    effort: Effort
    rate: float  # of learning
    studied: int  # earlier rounds, once each
    window: int  # the latest rounds, from which those are taken
    later: float = 0.8  # λ: the weight of what happened later, against the next estimate


class Trainer:
    def __init__(self, folder: Path, seed: int) -> None:
        self._folder, self._seed, self.rounds = folder, seed, 0
        torch.set_num_threads(1)  # the games have the other cores, and sums keep their order
        torch.manual_seed(seed)
        self._model = ValueNetwork()
        self._average = AveragedModel(self._model, multi_avg_fn=get_ema_multi_avg_fn(AVERAGING))
        self._optimizer = torch.optim.AdamW(self._model.parameters(), weight_decay=WEIGHT_DECAY)
        self._parts: tuple[Any, ...] = self._model, self._average, self._optimizer
        folder.mkdir(parents=True, exist_ok=True)
        if self._checkpoint.exists():
            self._resume()

    @property
    def _checkpoint(self) -> Path:
        return self._folder / "checkpoint.pt"

    @property
    def networks(self) -> Array:
        return compiled_weights(self._average.module.state_dict())

    def _resume(self) -> None:
        seed, self.rounds, states = torch.load(self._checkpoint, weights_only=True)
        if seed != self._seed:
            raise ValueError(f"{self._folder} holds a run from seed {seed}. Name another folder")
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)

    def _save(self) -> None:
        stored = io.BytesIO()
        torch.save((self._seed, self.rounds, [part.state_dict() for part in self._parts]), stored)
        write_whole(self._checkpoint, stored.getvalue())

    def _files(self, number: int) -> list[Path]:
        return sorted(self._folder.glob(f"round-{number}-*.npz"))

    def _to_study(self, plan: Round, draw: np.random.Generator) -> list[Positions]:
        window = list(range(max(0, self.rounds - plan.window), self.rounds))
        numbers = [*window[-NEWEST:], *draw.permutation(window[:-NEWEST])][: plan.studied]
        return [kept.load(file) for number in numbers for file in self._files(number)]

    def _loss(self, graph: Graph, target: Array) -> torch.Tensor:
        chances, likenesses = self._model(graph, len(target))
        rows, players = (torch.tensor(graph.untold[part].copy()) for part in ("target", "source"))
        kinds = torch.stack([players == GREEDY_PLAYER, players != SEARCH_PLAYER], 1).float()
        confusion = binary_cross_entropy_with_logits(likenesses[rows], kinds, reduction="sum")
        surprise = -(torch.from_numpy(target) * (chances + 1e-7).log()).sum()
        loss: torch.Tensor = (surprise + FOR_RECOGNIZING * confusion) / len(target)
        return loss

    def _study(self, parts: list[Positions], plan: Round, draw: np.random.Generator) -> None:
        """One pass, in batches that each take evenly from all the parts."""
        networks = self.networks
        wanted = [
            kept.targets(part.notes, kept.estimates(part, networks), plan.later) for part in parts
        ]
        steps = -(-sum(map(len, wanted)) // POSITIONS_A_STEP)
        orders = [np.array_split(draw.permutation(len(each)), steps) for each in wanted]
        self._optimizer.param_groups[0]["lr"] = plan.rate
        for batch in zip(*orders, strict=True):
            chosen = [as_in_play(*each, draw) for each in zip(parts, batch, strict=True)]
            target = np.concatenate([each[rows] for each, rows in zip(wanted, batch, strict=True)])
            loss = self._loss(graph_of([*zip(parts, chosen, strict=True)]), target)
            self._optimizer.zero_grad()
            loss.backward()
            self._optimizer.step()
            self._average.update_parameters(self._model)

    def play_round(self, plan: Round, jobs: int) -> str:
        """Returns a report on its games."""
        weights = training_weights(self.networks)
        for_study, *seeds = np.random.SeedSequence([self._seed, self.rounds]).spawn(1 + plan.tables)
        with ThreadPoolExecutor(jobs) as threads:
            tables = threads.map(lambda s: play_table(s, plan.games, plan.effort, weights), seeds)
            draw = np.random.default_rng(for_study)
            self._study(self._to_study(plan, draw), plan, draw)
            played = kept.merged(tables)
        for part in played:
            kept.save(part, self._folder / f"round-{self.rounds}-{part.layout.territories}.npz")
        self.rounds += 1
        self._save()
        return _report(played, weights.networks)

    def run(self, schedule: Sequence[Round], jobs: int = os.cpu_count() or 1) -> Iterator[str]:
        """The rounds that are left. Games that no later round can study are deleted."""
        while self.rounds < len(schedule):
            yield self.play_round(schedule[self.rounds], jobs)
            later = enumerate(schedule[self.rounds :], self.rounds)
            for number in range(min((at - plan.window for at, plan in later), default=0)):
                for file in self._files(number):
                    file.unlink()


def _report(played: list[Positions], networks: Array) -> str:
    notes = np.concatenate([part.notes for part in played])
    chances = np.concatenate([kept.estimates(part, networks) for part in played])
    winners, is_finished = notes["winner"], notes["winner"] >= 0
    loss = -np.log(chances[is_finished, winners[is_finished]] + 1e-7).mean()
    return (
        f"{len(notes):,} positions, {1 - is_finished[notes['is_last']].mean():.1%} of games "
        f"unfinished, log loss {loss:.4f}"
    )
