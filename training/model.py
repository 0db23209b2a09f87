"""The value network in PyTorch. risk_widget/bots/core/network/value.py is the same, compiled."""

from typing import Any

import torch
from scipy.sparse import coo_array
from torch import Tensor, nn

from risk_widget.bots.core.network.tables import HIGHEST_SCORE
from risk_widget.bots.weights import NETWORK_DTYPE, records
from risk_widget.engine.core.layout import MAX_SEATS
from risk_widget.engine.core.rows import BLOCK

from .batches import Graph
from .policy_games import Array

LAYERS = ("territory", "neighborhood", "continent", "seat", "rivalry", "standing", "outputs")


class _Pool(torch.autograd.Function):
    """A sparse matrix times a table. On a CPU, SciPy does that five times as fast as PyTorch."""

    @staticmethod
    def forward(context: Any, matrix: Any, parts: Tensor) -> Tensor:
        context.matrix = matrix
        return torch.from_numpy(matrix @ parts.detach().numpy())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        return None, torch.from_numpy(context.matrix.T @ gradient.numpy())


def _pooled(links: Array, rows: int, parts: Tensor, is_reversed: bool = False) -> Tensor:
    """For each of so many rows, the weighted sum of the parts that are linked to it."""
    ends = (links["source"], links["target"]) if is_reversed else (links["target"], links["source"])
    matrix = coo_array((links["weight"], ends), (rows, len(parts)))
    pooled: Tensor = _Pool.apply(matrix, parts)  # type: ignore[no-untyped-call]
    return pooled


class ValueNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        shapes = {name: NETWORK_DTYPE[name].shape for name in LAYERS}
        self.layers = nn.ModuleDict(
            {name: nn.Linear(rows - 1, columns) for name, (rows, columns) in shapes.items()}
        )

    def _layer(self, name: str, *inputs: Tensor) -> Tensor:
        return torch.relu_(self.layers[name](torch.cat(inputs, 1) if inputs[1:] else inputs[0]))

    def forward(self, graph: Graph, positions: int) -> tuple[Tensor, Tensor]:
        """Each side's chance in each position, and each seat's two likenesses, in log odds."""
        territories, continents, seats, rivalries = map(torch.from_numpy, graph[:4])

        own = self._layer("territory", territories)
        friends, enemies = (_pooled(each, len(own), own) for each in (graph.friends, graph.enemies))
        land = self._layer("neighborhood", own, friends, enemies)
        seat = self._layer(
            "seat",
            seats[:, :-1],
            _pooled(graph.by_land, len(seats), land),
            _pooled(graph.by_armies, len(seats), land),
            _pooled(graph.by_bonus, len(seats), self._layer("continent", continents)),
        )

        ends = graph.attackers, graph.defenders
        rivals = (_pooled(links, len(rivalries), seat[:, :BLOCK]) for links in ends)
        rivalry = self._layer("rivalry", rivalries, *rivals)
        threats = (_pooled(links, len(seats), rivalry, is_reversed=True) for links in ends)
        outputs = self.layers["outputs"](self._layer("standing", seat, *threats))
        scores, likenesses = outputs.clamp(-HIGHEST_SCORE, HIGHEST_SCORE).split([1, 2], 1)

        odds = (scores + seats[:, -1:]).exp()
        by_side = _pooled(graph.sides, positions * MAX_SEATS, odds).view(positions, MAX_SEATS)
        return by_side / by_side.sum(1, keepdim=True), likenesses


def compiled_weights(state: dict[str, Tensor]) -> Array:
    """A model's `state_dict`, as the compiled network takes it."""
    layers = {
        name: torch.vstack([state[f"layers.{name}.weight"].T, state[f"layers.{name}.bias"]])
        for name in LAYERS
    }
    return records({name: layer.numpy() for name, layer in layers.items()}, NETWORK_DTYPE)
