"""Undoing a view's history gives the positions that the game went through."""

import pytest

import risk_widget as rw
from risk_widget.engine.game import state_of
from risk_widget.engine.rewinding import earlier_turns
from risk_widget.engine.timeline import Timeline

TABLES = [
    (4, rw.Rules()),
    (2, rw.Rules(setup="manual")),
    (5, rw.Rules.club()),
    (3, rw.Rules.hasbro()),
    (4, rw.Rules(teams=2, cards="fixed")),
    (3, rw.Rules(blizzards=True, balanced_blitz=True, round_limit=9)),
]


def facts(view):
    land = tuple(view.owner.values()), tuple(view.armies.values())
    return view.turn, view.round, *land, view.hand_sizes, view.sets_traded


@pytest.mark.parametrize(("seats", "rules"), TABLES)
@pytest.mark.parametrize("seed", range(3))
def test_each_turns_start_is_found_again(seats, rules, seed):
    game = rw.play([rw.bots.Search("casual")] * seats, rules, seed, max_rounds=14)
    starts = [
        facts(rw.View(moment.observe(0)))
        for moment, events in Timeline(state_of(game)).walk()
        if events and isinstance(events[-1], rw.TurnBegan) and events[-1].round > 1
    ]
    assert len(starts) > seats
    assert list(earlier_turns(game.view(1), range(2, 99))) == starts[::-1]


@pytest.mark.parametrize("rules", [rw.Rules(fog=True), rw.Rules(goal="missions")])
def test_none_are_given_where_the_history_leaves_something_out(rules):
    game = rw.play([rw.bots.Greedy()] * 3, rules, 1, max_rounds=3)
    assert not list(earlier_turns(game.view(0), range(99)))
