"""Undoing a view's history gives the positions that the game went through."""

import pytest

import risk_widget as rw
from risk_widget.engine.actions import MissTurn
from risk_widget.engine.game import state_of
from risk_widget.engine.rewinding import fortify_choices
from risk_widget.engine.translate import recorded_move

TABLES = [
    (4, rw.Rules()),
    (2, rw.Rules(setup="manual")),
    (5, rw.Rules.club()),
    (3, rw.Rules.hasbro()),
    (4, rw.Rules(teams=2, cards="fixed")),
    (4, rw.Rules(fortify="unlimited", cards="none")),
    (3, rw.Rules(blizzards=True, balanced_blitz=True, round_limit=9)),
]


def facts(view):
    land = tuple(view.owner.values()), tuple(view.armies.values())
    earns_card = view.conquered and view.rules.cards != "none"
    return view.turn, view.round, *land, view.hand_sizes, view.sets_traded, earns_card


@pytest.mark.parametrize(("seats", "rules"), TABLES)
@pytest.mark.parametrize("seed", range(3))
def test_each_turns_first_choice_in_fortifying_is_found_again(seats, rules, seed):
    game = rw.play([rw.bots.Search("casual")] * seats, rules, seed, max_rounds=14)
    choices = [
        (*facts(view), action)
        for view, action in game.decisions()
        if view.phase == "fortify" and not view.fortifications and 1 < view.round < 9
    ]
    assert len(choices) > seats
    assert list(fortify_choices(game.view(1), range(2, 9))) == choices[::-1]


def test_a_missed_turn_and_the_seats_next_are_left_out():
    game, bot, choices = rw.Game(4, rw.Rules.club(), 1), rw.bots.Search("medium"), []
    while game.round < 6:
        view, state = game.view(game.to_move), state_of(game)
        if (view.turn, view.round) == (1, 2):
            state.make(recorded_move(MissTurn(), state.numbering))
            continue
        game.play(action := bot.act(view))
        if view.phase == "fortify" and view.round > 1 and (view.turn, view.round) != (1, 3):
            choices.append((*facts(view), action))
    assert list(fortify_choices(game.view(0), range(2, 9))) == choices[::-1]


@pytest.mark.parametrize("rules", [rw.Rules(fog=True), rw.Rules(goal="missions")])
def test_none_are_given_where_the_history_leaves_something_out(rules):
    game = rw.play([rw.bots.Greedy()] * 3, rules, 1, max_rounds=3)
    assert not list(fortify_choices(game.view(0), range(99)))
