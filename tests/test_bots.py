"""The built-in bots and rw.play. Their strength is measured in benchmarks/."""

from itertools import product

import pytest
from scipy.stats import binomtest

import risk_widget as rw

from .helpers import INFANTRY, SMALL, of_type, position, tournament

LEVELS = ["easy", "medium", "hard", "expert"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", [rw.Rules(), rw.Rules.club(cards="fixed", setup="manual")])
@pytest.mark.parametrize("board", [rw.WORLD, SMALL])
def test_a_seed_repeats_the_game(level, rules, board):
    bots = [rw.bots.Search(level), rw.bots.Random()]
    first, second, other = (rw.play(bots, rules, s, board=board, max_rounds=2) for s in (3, 3, 4))
    assert first.history == second.history != other.history


@pytest.mark.parametrize(("level", "games"), [*zip(LEVELS, [40, 40, 6, 6], strict=True)])
def test_search_beats_random_more_often_than_chance_would(level, games):
    bots = {"search": rw.bots.Search(level), "random": rw.bots.Random()}
    settings = product(
        [rw.Rules(), rw.Rules.club(cards="fixed", setup="manual")], [rw.WORLD, SMALL]
    )
    results = [tournament(bots, games, seats=2, rules=r, board=board) for r, board in settings]
    wins = sum(int(each.standings.wins["search"]) for each in results)
    assert binomtest(wins, 4 * games, alternative="greater").pvalue < 0.01


def test_search_sees_a_win_four_conquests_away():
    route = ["Venezuela", "Central America", "Eastern United States"]
    owner = dict.fromkeys(rw.WORLD.territories, rw.NEUTRAL) | {"Peru": 0, "Japan": 0, "Quebec": 1}
    armies = dict.fromkeys(owner, 30) | dict.fromkeys([*route, "Quebec", "Peru", "Japan"], 1)
    game = rw.Game.from_position(owner, armies, seats=2, reserve=20, seed=1)
    game = rw.play([rw.bots.Search(), rw.bots.Greedy()], game=game, max_rounds=1)
    assert [event.target for event in of_type(game.history, rw.Conquered)] == [*route, "Quebec"]


def test_search_takes_the_elimination_that_brings_cards():
    game = position(
        {"Kamchatka": 12},
        third={"Japan": 3},
        phase="attack",
        hands={2: INFANTRY[:4]},
        sets_traded=8,
    )
    game = rw.play([rw.bots.Search()] * 3, game=game, max_rounds=1)
    assert of_type(game.history, rw.Eliminated)[0].by == 0


@pytest.mark.parametrize("level", LEVELS)
def test_search_finishes_a_won_game_against_a_walled_in_stack(level):
    wall = dict.fromkeys(["Siberia", "Kamchatka", "Irkutsk"], 1)
    game = position({**wall, "Yakutsk": 150}, {"Alaska": 1300}, third={}, to_move=1, round=20)
    assert rw.play([Peaceful(), *[rw.bots.Search(level)] * 2], game=game, max_rounds=24).winner == 1


def test_search_declines_a_hopeless_attack():
    game = position({"Argentina": 4}, {"Peru": 12, "Brazil": 12}, phase="attack")
    assert rw.bots.Search().act(game.view(0)) == rw.EndPhase()


def test_search_handles_stacks_of_a_million():
    game = position({"Argentina": 900_000}, {"Peru": 500, "Brazil": 10**6}, phase="attack")
    # Attacking, 900,000 beat a million. Defending against it, they would lose.
    assert rw.bots.Search().act(game.view(0)) == rw.Blitz("Argentina", "Brazil")


class Peaceful(rw.Bot):
    def start(self, view, seed):
        self.starts = [*getattr(self, "starts", []), (view.me, seed)]

    def act(self, view):
        assert isinstance(view, rw.View)
        return view.legal_actions()[-1]


def test_play_starts_each_bot_once_and_gives_an_unfinished_game_to_nobody():
    bots = [Peaceful(), Peaceful()]
    game = rw.play(bots, seed=5, max_rounds=3)
    assert (game.winner, game.round) == (None, 4)
    ((seat, seed),), ((other_seat, other_seed),) = (bot.starts for bot in bots)
    assert (seat, other_seat) == (0, 1)
    assert len({5, seed, other_seed}) == 3


def test_a_bots_error_says_who_was_playing():
    def careless(view):
        return view.armies["Atlantis"]

    with pytest.raises(KeyError, match="careless was playing: round 1"):
        rw.play([careless, careless])
