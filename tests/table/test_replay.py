"""Replay without a browser."""

import json
from pathlib import Path

import pytest
import traitlets

import risk_widget as rw

from ..helpers import INFANTRY
from .helpers import play_until, table_at


def test_replay_reaches_every_step_in_any_order():
    game, seen = rw.Game(3, seed=1), []
    while True:
        seen.append(dict(game.armies))
        if game.phase == "over":
            break
        game.play(rw.bots.Greedy().act(game.view(game.to_move)))
    replay = rw.Replay(game)
    assert replay.last_step == len(seen) - 1
    for step in [replay.last_step, 0, 65, 64, 63, 1, 129, 128]:
        replay.step = step
        assert replay.position["armies"] == seen[step]
    with pytest.raises(traitlets.TraitError):
        replay.step = replay.last_step + 1


def test_a_replay_names_you_and_a_review_leaves_out_the_stand_ins_turns(monkeypatch):
    table = table_at({"Peru": 60}, hands={0: INFANTRY[:2]})
    play_until(table, lambda view: view.round == 2)
    table.resign()
    table.wait()
    table.save("resigned.json")
    replay = rw.Replay("resigned.json")
    assert replay.position["seats"][0]["name"] == "You"
    replay.step = replay.last_step
    assert replay.position["seats"][0]["name"] == "Stand-in"
    assert "Seat" not in json.dumps(replay._moment) + Path("resigned.json").read_text()
    judged = []
    monkeypatch.setattr("risk_widget.bots.review.analysis_of_turn", lambda v, *_: judged.append(v))
    rw.review(table.game)
    assert [view.round for view in judged] == [1]
