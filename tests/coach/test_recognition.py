"""Chances to win depend on who plays, which the opening shows."""

import pickle

import numpy as np
import pytest

import risk_widget as rw
from risk_widget.bots import Hunter, Search
from risk_widget.bots.analysis import _Analyzer, analysis_of_turn, chances_to_win
from risk_widget.bots.effort import Effort
from risk_widget.bots.recognition import evidence_by_turn, like_policy
from risk_widget.inputs import MAX_ARMIES


def judged(bot, seed, rounds=6):
    return like_policy(rw.play([bot] * 4, seed=seed, max_rounds=rounds).view(0))


@pytest.mark.parametrize(
    ("bot", "searches"), [(Search("hard"), True), (Search("medium"), False), (Hunter(), False)]
)
def test_most_tables_are_known_by_their_opening(bot, searches):
    verdicts = [np.mean(judged(bot, seed)) < 0.5 for seed in range(12)]
    assert verdicts.count(searches) >= 8


def test_a_search_stands_out_from_the_rules_of_thumb_at_its_table():
    bots = [Hunter(), Search(), Hunter(), Hunter()]
    judgments = [like_policy(rw.play(bots, seed=n, max_rounds=7).view(0)) for n in range(12)]
    assert np.argmin(judgments, 1).tolist().count(1) >= 8  # by chance it would be 3


def test_every_seat_judges_alike():
    game = rw.play([Search("medium")] * 4, seed=3, max_rounds=5)
    assert len({like_policy(game.view(seat)) for seat in range(4)}) == 1


@pytest.mark.parametrize(("seats", "is_cautious"), [(4, True), (2, False)])
def test_a_lead_counts_for_less_where_searches_can_join_against_it(seats, is_cautious):
    view = rw.play([Search("medium")] * seats, seed=1, max_rounds=3).view(0)
    raw, among_searches = (max(chances_to_win(view, players=n)) for n in ((), (0,) * seats))
    assert among_searches < raw if is_cautious else among_searches == raw


def test_the_judgment_stands_once_the_opening_is_over():
    assert judged(Search("medium"), 1, rounds=11) == judged(Search("medium"), 1, rounds=13) != ()


def test_a_game_without_an_opening_is_taken_for_one_of_searches():
    view = rw.Game(2, seed=1).view(0)  # a duel, whose chances are never corrected
    assert like_policy(view) == ()
    assert chances_to_win(view) == chances_to_win(view, players=(0, 0))


@pytest.mark.parametrize("players", [(), (0, 0, 0), (1, 1, 1)])
def test_a_seat_that_trails_is_not_told_to_spare_a_rival_with_cards(players):
    owner = {name: int(number < 21) for number, name in enumerate(rw.WORLD.territories)}
    armies = {name: 6 if seat else 3 for name, seat in owner.items()}
    owner["Japan"], armies["Japan"], armies["Mongolia"] = 2, 1, 8
    game = rw.Game.from_position(owner, armies, 3, hands={2: 3}, sets_traded=3, seed=1, round=8)
    (best,) = analysis_of_turn(game.view(0), 1, 0, players).plans
    assert "Japan" in [action.target for action in best.actions if isinstance(action, rw.Blitz)]


def test_a_lead_is_worth_more_among_rules_of_thumb():
    rules, gains = rw.Rules(cards="fixed"), []
    for seed in range(10):
        view = rw.play([Search("medium")] * 4, rules, seed, max_rounds=6).view(0)
        among_searches, among_policies = (chances_to_win(view, players=(n,) * 4) for n in (0, 1))
        gains.append(max(among_policies) - max(among_searches))
    assert np.mean(gains) > 0.03


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (2, rw.Rules()),
        (6, rw.Rules.club()),
        (4, rw.Rules(teams=2)),
        (3, rw.Rules(blizzards=True, round_limit=3)),
        (3, rw.Rules(cards="none")),
    ],
)
def test_the_opening_is_read_under_any_rules_that_show_it(seats, rules):
    for seed in range(4):
        game = rw.play([rw.bots.Greedy()] * seats, rules, seed, max_rounds=7, board="australasia")
        assert all(0 < each < 1 for each in like_policy(game.view(0)))
        assert len(like_policy(game.view(0))) == (seats if game.round > 1 else 0)


def test_a_stack_that_outgrows_a_new_positions_limit_is_no_error():
    dealt = rw.Game(3, seed=1)
    game = rw.Game.from_position(dealt.owner, dict.fromkeys(dealt.owner, MAX_ARMIES), 3, seed=1)
    while game.round < 3:
        game.play(rw.Bot().act(game.view(game.to_move)))
    assert len(evidence_by_turn(game.view(0))) < 6  # of the turns that were played
    assert all(0 < each < 1 for each in like_policy(game.view(0)))


def test_a_bot_in_a_tournament_judges_as_it_would_in_any_game():
    pairs = []

    class Judge(rw.Bot):
        def reinforce(self, view):
            pairs.append((like_policy(view), like_policy(pickle.loads(pickle.dumps(view)))))
            return super().reinforce(view)

    rw.tournament([Judge(), Search("medium"), Hunter()], 3, 3, 1, 1, max_rounds=4, progress=False)
    assert all(lazy == whole for lazy, whole in pairs) and any(lazy for lazy, _ in pairs)


def test_plans_for_moving_in_are_all_measured_against_the_same_players():
    game, bot = rw.play([Hunter()] * 4, seed=2, max_rounds=6), rw.bots.Greedy()
    while game.phase != "occupy":
        game.play(bot.act(game.view(game.to_move)))
    analyzer = _Analyzer(game.view(game.to_move), 0, Effort(500, 0), (0.9,) * 4)
    intent = analyzer.standing()
    before = analyzer.chances(intent, 20)
    analyzer.line(analyzer.chosen())
    analyzer.chosen()
    assert analyzer.chances(intent, 20) == before
