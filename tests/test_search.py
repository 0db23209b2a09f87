"""Search's tactics and repeatability, its analysis and its review. Strength is a benchmark."""

import numpy as np
import pytest

import risk_widget as rw
from benchmarks.calibration import brier, margins, tenths
from risk_widget.bots import Greedy, Search

from .helpers import ARTILLERY, CAVALRY, INFANTRY, SMALL, of_type, position

SEEDS = range(3)
AUSTRALIA = ["Eastern Australia", "Western Australia", "New Guinea", "Indonesia"]
AMERICAS = [
    name
    for continent in ("North America", "South America")
    for name in rw.WORLD.continents[continent].territories
]


def turn(game, seed, level="hard"):
    """The events of seat 0's turn."""
    game, bot = game.copy(seed), Search(level)
    bot.start(game.view(0), seed)
    while game.turn == 0 and game.winner is None:
        game.play(bot.act(game.view(0)))
    return game


def kill_in_reach(defenders, **options):
    """Seat 0 has the Americas, seat 2 a stack in Kamchatka, and seat 1 the rest."""
    mine = dict.fromkeys(AMERICAS, 1) | {"Alaska": 8, "Greenland": 12, "Brazil": 12}
    theirs = {"Iceland": 14, "North Africa": 14, "Siam": 30}
    hands = {0: INFANTRY[:3], 2: CAVALRY[:2] + ARTILLERY[:2]}
    return position(mine, theirs, {"Kamchatka": defenders}, hands=hands, round=9, **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_trades_its_set_to_take_the_elimination(seed):
    view = kill_in_reach(26, sets_traded=8).view(0)
    best = rw.analyze(view, seed=seed).plans[0]
    assert (best.goal, type(best.actions[0])) == (("Kamchatka",), rw.Trade)
    assert "wipe out Seat 2 for 4 cards" in best.summary
    played = turn(kill_in_reach(26, sets_traded=8), seed)
    assert of_type(played.history, rw.Eliminated)[0].seat == 2


@pytest.mark.parametrize("seed", SEEDS)
def test_it_keeps_a_small_set_while_no_kill_is_in_reach(seed):
    """It would bring 4 armies now, and 10 or more once the rivals have had to trade."""
    mine = dict.fromkeys(AUSTRALIA, 1) | {"Siam": 30}
    third = dict.fromkeys(AMERICAS, 3)
    game = position(mine, {"China": 12}, third, hands={0: INFANTRY[:3], 1: 5, 2: 5}, round=6)
    assert not of_type(turn(game, seed).history, rw.Traded)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_does_not_open_a_continent_for_nothing(seed):
    """Siam can hold against China and its income, and the rival has no continent to break."""
    mine = dict.fromkeys(AUSTRALIA, 1) | {"Siam": 24}
    third = dict.fromkeys([*AMERICAS[:5], "Argentina", "Iceland", "South Africa"], 5)
    game = position(mine, {"China": 13, "India": 12}, third, phase="attack", conquered=True)
    after = turn(game, seed)
    assert not of_type(after.history, rw.Rolled)
    assert after.armies["Siam"] + after.armies["Indonesia"] >= 24


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize("seed", SEEDS)
def test_it_forks_its_stack_to_finish_a_game(seed, level):
    left = ["Japan", "Yakutsk", "Madagascar"]
    owner = dict.fromkeys(rw.WORLD.territories, 0) | dict.fromkeys(left, 1)
    armies = dict.fromkeys(owner, 1) | dict.fromkeys(left, 3) | {"Kamchatka": 40}
    game = rw.Game.from_position(owner, armies, 3)
    assert turn(game, seed, level).winner == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_a_settled_choice_leaves_work_unspent(seed):
    game, bot = rw.Game(seed=seed), Search()
    bot.act(game.view(game.to_move))
    assert 0 < bot._memory.searches["spent"][0] < 0.75 * bot._effort.work


def test_a_seed_repeats_a_game_from_the_start_of_any_turn():
    bots = [Search(), Search("medium"), Search("easy")]
    whole = rw.play(bots, seed=4, max_rounds=4)
    assert (
        rw.play(bots, game=rw.play(bots, seed=4, max_rounds=2), max_rounds=4).history
        == whole.history
    )


@pytest.mark.parametrize("board", [rw.WORLD, SMALL])
@pytest.mark.parametrize("rules", [rw.Rules(), rw.Rules.club(cards="fixed", setup="manual")])
def test_one_bot_can_act_from_any_view_and_every_plan_can_be_played(rules, board):
    game, bot, phases = rw.Game(3, rules, 2, board, choose_defense=[1]), Search(), set()
    for step in range(300):
        if game.winner is not None:
            break
        view = game.view(game.to_move)
        game.copy().play(bot.act(view))
        if view.phase not in phases or step % 60 == 0:
            phases.add(view.phase)
            analysis = rw.analyze(view, plans=2)
            assert sum(analysis.chances) == pytest.approx(1)
            assert (
                analysis.chances[view.me] == analysis.plans[0].chance >= analysis.plans[-1].chance
            )
            for plan in analysis.plans:
                game.copy().play(plan.actions[0])
        game.play(Greedy().act(view))
    assert phases >= {"reinforce", "attack", "occupy", "fortify"}


def test_an_analysis_knows_only_the_view():
    games = [kill_in_reach(9).view(0).sample(seed) for seed in (1, 2)]
    assert games[0].view(2).hand != games[1].view(2).hand
    assert rw.analyze(games[0].view(0)) == rw.analyze(games[1].view(0))
    waiting = rw.analyze(games[0].view(1))
    assert (waiting.plans, sum(waiting.chances)) == ((), pytest.approx(1))
    with pytest.raises(ValueError, match="Expected a View"):
        rw.analyze(games[0])


def test_a_plan_stops_where_it_would_need_the_captured_cards():
    game = position({"Kamchatka": 30}, hands={0: 5, 2: 3}, rules=rw.Rules.club(), sets_traded=6)
    plans = rw.analyze(game.view(0)).plans
    assert "wipe out" in plans[0].summary
    assert {len(of_type(plan.actions, rw.Trade)) for plan in plans} == {1}


def test_a_plan_has_no_goal_once_the_attack_is_over():
    game = position(dict.fromkeys(AUSTRALIA[:3], 9), phase="fortify")
    assert {plan.goal for plan in rw.analyze(game.view(0)).plans} == {()}


def test_huge_armies_are_analyzed_up_to_a_limit():
    assert rw.analyze(position({"Peru": 90_000}, {"Brazil": 80_000}).view(0)).plans
    with pytest.raises(ValueError, match="limited to 200,000 armies"):
        rw.analyze(position({"Peru": 10**6}).view(0))


def test_a_review_finds_the_kill_that_was_missed():
    game = kill_in_reach(9, sets_traded=8)
    for action in rw.Place("Peru", game.reserve), rw.EndPhase(), rw.EndPhase():
        game.play(action)
    progress = []
    review = rw.review(rw.play([Greedy()] * 3, game=game, max_rounds=9), 0, progress.append)
    (mistake,) = review.mistakes
    assert (mistake.step, mistake.round, mistake.better.goal) == (0, 9, ("Kamchatka",))
    assert 0.1 < mistake.loss <= mistake.better.chance == review.moments[0].chances[0]
    assert "on Peru, then make no attack" in mistake.summary
    assert progress == sorted(progress)
    assert all(sum(moment.chances) == pytest.approx(1) for moment in review.moments)
    assert sum(review.dice) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("outcome", "sign"), [((12, 0), 1), ((0, 10), -1)])
def test_a_review_puts_a_battles_outcome_down_to_the_dice(outcome, sign):
    mine = dict.fromkeys(AMERICAS, 1) | {"Alaska": 13}
    game = position(
        mine, {"Siam": 9}, {"Kamchatka": 12}, phase="attack", hands={2: 4}, sets_traded=5
    )
    game.play(rw.Blitz("Alaska", "Kamchatka"), outcome=outcome)
    assert sign * rw.review(game).dice[0] > 0.05


def test_more_forecasts_from_the_same_games_do_not_narrow_a_margin():
    chances, won, games = np.full(100, 0.5), np.arange(100) % 2, np.arange(100)
    repeated = (np.tile(each, 9) for each in (chances, won, games))
    assert margins(chances, won, games) == pytest.approx([0.098]) == margins(*repeated)


def test_calibration_is_measured_by_tenths():
    chances, won = np.array([0.05, 0.05, 0.95, 1.0]), np.array([0, 1, 1, 1])
    assert tenths(chances, won) == [(2, 0.05, 0.5), (2, 0.975, 1.0)]
    assert brier(chances, won) == pytest.approx((0.05**2 * 2 + 0.95**2) / 4)


def test_a_stand_off_over_ever_larger_sets_is_broken():
    """In about a third of these games, the armies grow until no seat is worth wiping out."""
    rounds = [rw.play([Search("tricky")] * 4, seed=seed).round for seed in range(12)]
    assert 30 < max(rounds) < 50
