"""What the author of a search needs: rollouts, and the outcomes of huge battles."""

import pytest

import risk_widget as rw
from risk_widget.bots import Greedy, Random, Search
from risk_widget.odds.cached import battle_outcomes, win_chance

from .helpers import INFANTRY, SMALL, Through, fingerprint, of_type, position
from .modes.helpers import random_table


def test_the_shares_are_those_of_whole_games_and_a_seed_repeats_them():
    game = rw.Game(3, seed=1, board=SMALL)
    before, shares = fingerprint(game), game.rollouts(20_000, seed=1)
    winners = [rw.play([Greedy()] * 3, game=game, seed=seed).winner for seed in range(600)]
    assert shares == pytest.approx([winners.count(seat) / 600 for seat in range(3)], abs=0.06)
    assert shares == game.rollouts(20_000, seed=1) != game.rollouts(20_000, seed=2)
    assert fingerprint(game) == before


def last_battle(**options):
    owner = dict.fromkeys(SMALL.territories, 0) | {"Heath": 1}
    armies = dict.fromkeys(owner, 1) | {"Glen": 6, "Heath": 6}
    rules = rw.Rules(neutral=False)
    return rw.Game.from_position(
        owner, armies, 2, phase="attack", rules=rules, board=SMALL, **options
    )


@pytest.mark.parametrize(("bots", "count"), [(None, 20_000), (Through(Greedy()), 1500)])
def test_a_first_action_is_played_and_one_round_ends_at_the_movers_next_turn(bots, count):
    for first in 0, 1:
        view, options = last_battle(first=first).view(0), {"bots": bots, "rounds": 1}
        shares = view.rollouts(count, 1, action=rw.Blitz("Glen", "Heath"), **options)
        assert shares[0] == pytest.approx(win_chance(5, 6), abs=2 / count**0.5)
        assert view.rollouts(50, 1, action=rw.EndPhase(), **options)[0] == 0
        assert view.rollouts(50, 1, action=rw.EndPhase(), bots=bots, rounds=2)[0] > 0


@pytest.mark.parametrize("first", range(3))
def test_the_horizon_gives_every_seat_as_many_turns(first):
    turns = []

    def counting(view):
        turns.extend([view.me] * (view.phase == "fortify"))
        return None if view.phase == "reinforce" else rw.EndPhase()

    position({"Peru": 1}, to_move=1, first=first, round=5).rollouts(1, bots=counting, rounds=2)
    assert turns == [1, 2, 0] * 2


def test_an_unfinished_game_is_nobodys_or_is_shared():
    def passive(view):
        return rw.EndPhase() if view.phase != "reinforce" else None

    options = {"bots": passive, "rounds": 1}
    assert last_battle().rollouts(2, **options) == (0, 0)
    assert last_battle().rollouts(2, unfinished="territories", **options) == (7 / 8, 1 / 8)
    assert last_battle().rollouts(2, unfinished="armies", **options) == (12 / 21, 9 / 21)


def test_a_views_rollouts_know_no_secret_and_a_games_do():
    hands = INFANTRY[:3], [*INFANTRY[:2], rw.WORLD.cards[1]]
    games = [position({"Peru": 30}, hands={1: hand}, sets_traded=20) for hand in hands]
    options = {"rounds": 1, "unfinished": "armies"}
    assert len({game.view(0).rollouts(50, 1, **options) for game in games}) == 1
    assert games[0].rollouts(50, 1, **options)[1] > games[1].rollouts(50, 1, **options)[1] + 0.1


def test_each_seat_has_its_own_bot():
    game = rw.Game(3, seed=1, board="australasia")
    assert game.rollouts(100, 1, bots=[Random(), Search("medium"), Random()])[1] > 0.8
    assert 0.1 < game.rollouts(100, 1, bots=Random())[1] < 0.7


@pytest.mark.parametrize("seed", range(20))
def test_any_seats_view_of_any_mode_can_be_played_on(seed):
    seats, rules, board = random_table(seed)
    board = board if len(board.territories) <= 64 else rw.WORLD
    game = rw.Game(seats, rules, seed, board, choose_defense=[0])
    for step in range(150):
        if not step % 25:
            for seat in range(seats):
                shares = game.view(seat).rollouts(3, step, rounds=3, unfinished="armies")
                assert sum(shares[: rules.teams or seats]) == pytest.approx(1)
        if game.winner is None:
            game.play(Greedy().act(game.view(game.to_move)))


def test_a_finished_game_has_its_winner():
    game = rw.play([Greedy()] * 3, seed=1)
    assert game.rollouts(5) == tuple(float(seat == game.winner) for seat in range(3))


@pytest.mark.parametrize(
    ("seat", "options", "problem"),
    [
        (0, {"count": 0}, "number of rollouts"),
        (0, {"rounds": 0}, "rounds"),
        (0, {"bots": [Greedy()]}, "2 seats"),
        (0, {"bots": Greedy}, "is a class"),
        (0, {"unfinished": "army"}, "'armies'"),
        (0, {"action": rw.Place("Ash")}, "attack phase"),
        (1, {"action": rw.EndPhase()}, "not to move"),
    ],
)
def test_bad_arguments_are_explained(seat, options, problem):
    with pytest.raises(ValueError, match=problem):
        last_battle().view(seat).rollouts(**options)


@pytest.mark.parametrize("armies", [(1500, 1700), (3000, 3), (2, 4000)])
def test_a_huge_blitz_lacks_only_the_outcomes_that_are_negligible(armies):
    game = position({"Peru": armies[0] + 1}, {"Brazil": armies[1]}, phase="attack")
    outcomes, exact = game.outcomes(rw.Blitz("Peru", "Brazil")), battle_outcomes(*armies)
    assert {end: outcomes.get(end, 0) for end in exact} == pytest.approx(exact, abs=1e-15)


def test_a_million_armies_have_outcomes():
    game = position({"Peru": 854_000}, {"Brazil": 1_000_000}, phase="attack")
    outcomes = game.outcomes(rw.Blitz("Peru", "Brazil"))
    wins = sum(chance for (_, left), chance in outcomes.items() if not left)
    assert wins == pytest.approx(win_chance(853_999, 1_000_000))
    assert 0.01 < wins < 0.99


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("armies", [(1500, 1700), (9000, 1500), (5000, 6000)])
def test_a_huge_blitz_can_end_as_chosen(armies, balanced):
    options = {"phase": "attack", "rules": rw.Rules(balanced_blitz=balanced)}
    game = position({"Peru": armies[0]}, {"Brazil": armies[1]}, **options)
    ends = list(game.outcomes(blitz := rw.Blitz("Peru", "Brazil", keep=3)))
    for end in ends[0], ends[len(ends) // 2], ends[-1]:
        (after := game.copy()).play(blitz, end)
        assert (after.armies["Peru"] - 1, after.armies["Brazil"]) == end
    after.save("chosen.json")
    assert fingerprint(rw.Game.load("chosen.json")) == fingerprint(after)
    with pytest.raises(ValueError, match="cannot end"):
        game.play(blitz, (100, 100))


def test_a_balanced_blitz_against_too_many_defenders_is_rolled_to_its_end():
    options = {"phase": "attack", "rules": rw.Rules(balanced_blitz=True)}
    game = position({"Peru": 1661}, {"Brazil": 2001}, **options)
    attack = next(each for each in game.view(0).attacks() if each.target == "Brazil")
    wins = sum(chance for (_, left), chance in game.outcomes(attack.blitz()).items() if not left)
    assert wins == pytest.approx(attack.chance) == win_chance(1660, 2001)
    assert not of_type(game.play(attack.blitz()), rw.Blitzed)
