"""Fog of war, by example."""

import pytest

import risk_widget as rw
from risk_widget import Rules
from risk_widget.engine.game import state_of
from risk_widget.engine.observation import SPECTATOR

from ..helpers import SLOPE
from .helpers import arranged, conquer, end_turn

FOG = Rules(fog=True)


def seen(view):
    assert all((view.owner[name] is None) == (view.armies[name] is None) for name in view.owner)
    return {name for name, owner in view.owner.items() if owner is not None}


def test_sight_is_a_sides_land_and_its_neighbors_and_follows_every_action():
    game = arranged(
        {0: ["Argentina"], 2: ["Japan"], 3: ["Siam"]},
        {"Argentina": 5},
        rules=Rules(fog=True, teams=2),
    )
    before = {"Argentina", "Peru", "Brazil", "Japan", "Mongolia", "Kamchatka"}
    assert seen(game.view(0)) == seen(game.view(2)) == before
    conquer(game, "Argentina", "Peru")
    assert seen(game.view(2)) == before | {"Venezuela"}


def test_one_way_borders_are_seen_across_from_both_ends():
    owner = dict.fromkeys(SLOPE.territories, 1) | {"Pit": 0}
    game = rw.Game.from_position(owner, dict.fromkeys(owner, 1), 2, board=SLOPE, rules=FOG)
    assert seen(game.view(0)) == {"Pit", "Ledge"}


def test_what_is_public_and_what_is_not():
    game = arranged({0: ["Argentina"]}, rules=FOG, to_move=1, phase="reinforce", hands={1: 5})
    game.play(game.view(1).sets()[0].trade())
    view = game.view(0)
    assert (view.turn, view.round, view.hand_sizes, view.standing) == (1, 1, (0, 2, 0), (0, 1))
    assert (view.discards, view.history[0]) == (game.discards, game.history[0])
    assert (view.reserve, view.income(1), view.phase) == (None, None, "hidden")
    assert view.territories(1) == ("Peru", "Brazil")
    with pytest.raises(ValueError, match="has not seen all the rolls"):
        rw.odds.luck(view, 1)


def test_a_capital_is_known_once_seen():
    capitals, rules = {"Argentina": 0, "Venezuela": 1}, Rules(fog=True, goal="capitals")
    options = {"seats": 2, "rules": rules, "capitals": capitals}
    game = arranged({0: ["Argentina"]}, {"Argentina": 5, "Brazil": 20}, **options)
    assert game.view(0).capitals == {"Argentina": 0}
    conquer(game, "Argentina", "Peru")
    game.play(rw.Occupy(3))
    end_turn(game)
    game.play(rw.Place("Brazil", game.reserve))
    conquer(game, "Brazil", "Peru")
    view = game.view(0)
    assert (view.owner["Venezuela"], view.capitals) == (None, capitals)
    assert view.last_seen == {"Venezuela": (1, 1, 1)}


def test_the_log_has_what_was_seen_with_unseen_ends_blank():
    lands = {0: ["Argentina"], 2: ["Venezuela", "Japan"]}
    game = arranged(
        lands, {"Peru": 9, "Siam": 4}, rules=FOG, to_move=1, phase="reinforce", reserve=2
    )
    for action in rw.Place("Siam"), rw.Place("Peru"):
        game.play(action)
    roll = conquer(game, "Peru", "Venezuela")[0]
    for action in rw.Occupy(3), rw.EndPhase(), rw.Fortify("Siam", "India", 2):
        game.play(action)
    assert game.view(0).history == (
        rw.Placed(1, "Peru", 1),
        rw.Rolled("Peru", None, roll.attack, roll.defense),
        rw.Conquered(1, "Peru", None, None),
        rw.Occupied(1, "Peru", None, 3),
        rw.Drew(1, None),
        rw.TurnBegan(2, 1, None),
    )
    assert rw.Conquered(1, "Peru", "Venezuela", 2) in game.view(2).history


def test_a_seat_sees_its_own_end_and_then_only_public_facts():
    lands, rules = {0: ["Peru"], 2: ["Japan"], 3: ["Siam"]}, Rules(fog=True, teams=2)
    game = arranged(lands, {"Brazil": 9}, rules=rules, to_move=1, hands={2: 1})
    told = conquer(game, "Brazil", "Peru")
    game.play(rw.Occupy(3))
    out, watcher = game.view(0), rw.View(state_of(game).observe(SPECTATOR))
    assert out.history == tuple(told)
    assert (seen(out), out.hands[2], seen(watcher)) == (set(), None, set())
    assert watcher.history == (rw.Eliminated(0, 1, 0, None),)


def test_claiming_is_open_and_is_remembered():
    game = rw.Game(6, Rules(fog=True, setup="claim"), seed=1)
    while game.phase == "claim":
        assert game.view(0).owner == game.owner
        game.play(rw.AutoPlace())
    view = game.view(0)
    assert {name: each.owner for name, each in view.last_seen.items()} == {
        name: owner for name, owner in game.owner.items() if name not in seen(view)
    }
    assert all(view.sample(seed).owner == game.owner for seed in range(5))


def test_a_neutral_territory_in_the_fog_is_refused_like_any_other():
    lands, options = (
        {0: ["Argentina"], rw.NEUTRAL: ["Peru", "Japan"]},
        {"seats": 2, "phase": "setup"},
    )
    game = arranged(lands, rules=Rules(fog=True, setup="manual"), **options)
    for name in "Japan", "Siam":
        with pytest.raises(rw.IllegalAction, match=f"^{name} is not yours: it is in the fog$"):
            game.play(rw.Place(name))
    game.play(rw.Place("Peru"))


def test_the_end_reveals_everything():
    game = rw.play([rw.bots.Greedy()] * 4, FOG, seed=1)
    for seat in range(4):
        view = game.view(seat)
        assert (view.owner, view.armies, view.history) == (game.owner, game.armies, game.history)


def test_a_replay_can_be_seen_through_a_seats_eyes():
    game = rw.play([rw.bots.Greedy()] * 4, Rules(fog=True, goal="missions"), seed=1)
    replay, opening = rw.Replay(game), rw.Game(4, game.rules, seed=1)
    assert replay.position["owner"] == opening.owner
    replay.eyes = 2
    assert replay.position["owner"] == opening.view(2).owner
    assert replay._moment["goal"]["title"] == "Secret mission"
    logs = []
    for eyes in None, 0, 1, 2, 3:
        replay.eyes = eyes
        for step in range(0, replay.last_step, 9):
            replay.step = step
            assert replay._moment["position"]["round"]
        logs.append(replay._moment["log"])
    assert all(logs[0] != log for log in logs[1:])
