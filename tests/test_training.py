"""The trainer: its network is the compiled one, and its runs can be stopped and repeated."""

import os
from pathlib import Path

import numpy as np
import pytest

from risk_widget.bots.core.network.tables import GREEDY_PLAYER
from risk_widget.bots.core.policy_weights import DUEL
from risk_widget.bots.effort import Effort
from risk_widget.bots.weights import trained

if not os.environ.get("CI"):
    pytest.importorskip("torch")

from training import batches, boards, distillation, positions, recognition, selfplay, tables, tuning
from training.learning import Round, Trainer
from training.model import ValueNetwork, compiled_weights


@pytest.fixture(autouse=True)
def small_boards(monkeypatch):
    """Large ones would compile the trainer a second time."""
    monkeypatch.setattr(tables, "SIZES", {None: 1, (20, 64): 2})


def test_the_network_in_pytorch_is_the_compiled_one():
    played = (selfplay.play_table(seed, 1, Effort(0, 0), trained()) for seed in range(40))
    (kept,) = positions.merged(played)
    notes, model = kept.notes, ValueNetwork()
    for layer in model.layers.values():
        layer.weight.data *= 2  # so that every layer tells on the chances
    rows = np.arange(len(notes))
    everything = batches.Chosen(
        rows, notes["last_mover"].astype(int), notes["players"].copy(), rows > 0
    )
    graph = batches.graph_of([(kept, everything)])
    chances = model(graph, len(rows))[0].detach().numpy()
    compiled = positions.estimates(kept, compiled_weights(model.state_dict()))
    assert chances == pytest.approx(compiled, abs=1e-4)
    assert chances.max(1).std() > 0.05
    assert (graph.untold["source"] == GREEDY_PLAYER).mean() == pytest.approx(
        (notes["players"] == GREEDY_PLAYER).sum() / (notes["players"] > 0).sum(), abs=0.1
    )


def test_targets_mix_later_estimates_with_the_result():
    notes = np.zeros(5, positions.NOTES)
    notes["is_last"], notes["winner"] = [0, 0, 1, 0, 1], [1, 1, 1, -1, -1]
    chances = np.zeros((5, 8))
    chances[:, 1] = 0.1, 0.2, 0.6, 0.3, 0.4
    assert positions.targets(notes, chances, 0.5)[:, 1] == pytest.approx([0.5, 0.8, 1, 0.4, 0.4])


def test_a_run_that_is_stopped_and_resumed_ends_with_the_same_weights():
    schedule = [Round(3, 2, Effort(work, 0), 0.01, studied=2, window=2) for work in (0, 0, 100, 0)]
    whole, stopped = Trainer(Path("whole"), 7), Trainer(Path("stopped"), 7)
    untrained = whole.networks.tobytes()
    assert len(list(whole.run(schedule, jobs=2))) == 4
    reports = stopped.run(schedule, jobs=1)
    next(reports), next(reports)
    resumed = Trainer(Path("stopped"), 7)
    assert len(list(resumed.run(schedule, jobs=1))) == 2
    assert resumed.networks.tobytes() == whole.networks.tobytes() != untrained
    assert not list(Path("whole").glob("round-0-*"))
    with pytest.raises(ValueError, match="holds a run from seed 7"):
        Trainer(Path("whole"), 8)


def test_the_fit_learns_that_poor_fortifying_is_a_sign_of_not_searching():
    for_shortfall, for_choices, *_ = recognition.fitted_weights(games=12, seed=1, jobs=1)
    assert for_shortfall > 0 > for_choices


def test_random_boards_have_the_size_that_was_asked_for_and_differ():
    drawn = [boards.random_board(size, np.random.default_rng(size)) for size in range(20, 220, 9)]
    assert [len(board.territories) for board in drawn] == list(range(20, 220, 9))
    borders = [sum(map(len, b.neighbors.values())) / len(b.territories) for b in drawn]
    assert min(borders) < 3.2 < 4.5 < max(borders)


def test_distilling_finds_turns_that_the_network_likes_better_and_spares_the_duel(monkeypatch):
    monkeypatch.setattr(distillation, "CHANGES_A_STEP", 200)
    policies, shipped, networks = trained()
    seen, unseen = (distillation.played_turns(40, networks, seed, jobs=2) for seed in (1, 2))
    fitted = distillation.distilled(seen, policies[0], steps=20, seed=1)
    before, after, as_shipped = (
        unseen.values(np.tile(unseen.all, (1, 4, 1)), 1, tuning.as_weights(rows[:1]))[0]
        for rows in (policies, fitted, shipped)
    )
    assert before < after < as_shipped
    assert fitted[0, DUEL] == shipped[0, DUEL] == policies[0, DUEL]
