"""Bots, tournaments and the learning environment in the modes."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test
from typer.testing import CliRunner

import risk_widget as rw
from risk_widget import Mission, Rules
from risk_widget.bots import Greedy, Random, Search
from risk_widget.cli import app

from ..helpers import Attacker, tournament
from .helpers import LAND, NAMES, arranged

SAMPLES = Path(__file__).parents[1] / "data"
TEAMS = Rules(teams=2)


def turn_of(bot, game):
    seat = game.turn
    bot.start(game.view(seat), 1)
    while game.turn == seat and game.winner is None:
        game.play(bot.act(game.view(seat)))
    return game


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    ("options", "lands"),
    [
        ({"missions": {0: Mission(("Africa",))}}, ["Brazil"]),
        ({"missions": {0: Mission(territories=24, target=2)}}, ["Brazil"]),
        ({"missions": {0: Mission(territories=6, armies=2)}}, ["Brazil", "Japan", "Siam"]),
        ({"capitals": {"Brazil": 0, "Congo": 1, "Iceland": 2}}, ["Brazil"]),
        ({"rules": Rules(goal="percent", percent=51)}, ["Brazil", *NAMES[-16:]]),
    ],
)
def test_a_bot_takes_the_win_that_its_goal_offers(level, options, lands):
    rules = Rules(goal="missions" if "missions" in options else "capitals")
    armies = dict.fromkeys(LAND["North America"], 40) | {"Brazil": 32}
    options = {"rules": rules, "phase": "reinforce", **options}
    assert (
        turn_of(Search(level), arranged({0: lands, 2: ["Iceland"]}, armies, **options)).winner == 0
    )


def test_a_bot_with_an_attribute_called_capital_gets_the_default_there():
    class Homely(rw.Bot):
        capital = "Peru"

    assert (
        len(
            rw.play(
                [Homely(), Greedy()], rules=Rules(goal="capitals"), seed=1, max_rounds=1
            ).capitals
        )
        == 2
    )


def test_a_bot_guards_its_capital():
    capitals = {"Peru": 0, "Eastern Australia": 1}
    armies = {"Peru": 6, "Brazil": 12, "Eastern Australia": 60}
    options = {"seats": 2, "phase": "reinforce", "reserve": 24, "capitals": capitals}
    land = {*NAMES} - {*LAND["Australia"], "Brazil"}
    game = arranged({0: land}, armies, rules=Rules(goal="capitals"), **options)
    assert turn_of(Search(), turn_of(Search(), game.copy())).winner is None
    for action in rw.Place("Japan", 24), rw.EndPhase(), rw.EndPhase():
        game.play(action)
    assert turn_of(Search(), game).winner == 1


@pytest.mark.parametrize("bot", [Greedy(), Search("medium"), Search()])
def test_a_bot_that_its_ally_shuts_in_supplies_the_allys_front(bot):
    lands = {0: ["Argentina"], 2: ["Peru", "Brazil"], 3: ["Japan"]}
    game = turn_of(bot, arranged(lands, {"Argentina": 6}, rules=TEAMS, phase="reinforce"))
    assert game.armies["Peru"] + game.armies["Brazil"] == 10


def test_a_bot_guesses_the_mission_that_a_rival_is_close_to():
    held = [*LAND["North America"], *LAND["Australia"][1:]]
    view = arranged(
        {0: ["Peru"], 2: held}, dict.fromkeys(held, 4), rules=Rules(goal="missions")
    ).view(0)
    guesses = [view.sample(seed).missions[2] for seed in range(200)]
    assert guesses.count(Mission(("North America", "Australia"))) > 80


def test_claims_are_worth_more_than_random_ones():
    class Careless(Search):
        def claim(self, view):
            return rw.AutoPlace()

    bots, lineup = {"own": Search("medium"), "random": Careless("medium")}, ["own", "random"]
    results = tournament(bots, 60, lineup=lineup, rules=Rules(setup="claim", neutral=False))
    assert results.standings.loc["own", "low"] > 0.5


def released_function(view):
    """It knows seven phases, and takes any other for the last of them."""
    known = view.phase in ("setup", "reinforce", "attack", "defend", "occupy")
    return Greedy().act(view) if known else rw.EndPhase()


class ReleasedDispatcher(rw.Bot):
    def act(self, view):
        return {
            phase: Greedy().act for phase in ("setup", "reinforce", "attack", "occupy", "fortify")
        }[view.phase](view)


def test_bots_for_the_classic_game_get_the_defaults_in_new_phases():
    rules, bots = (
        Rules.hasbro(goal="capitals"),
        [Attacker(), released_function, ReleasedDispatcher()],
    )
    with pytest.warns(UserWarning, match="ReleasedDispatcher raised KeyError in the"):
        game, results = (
            rw.play(bots, rules, 1, max_rounds=2),
            tournament(bots, 3, seats=3, rules=rules),
        )
    assert game.capitals == rw.play([Greedy()] * 3, rules, 1, max_rounds=1).capitals
    assert len(results) == 3


def test_check_bot_tries_the_modes_when_asked():
    def counts_all(view):
        sum(view.armies.values())
        return Greedy().act(view)

    assert rw.check_bot(Attacker(), modes=True)
    (problem,) = rw.check_bot(counts_all, rules=Rules(fog=True)).problems
    assert "Under fog" in problem.advice


@pytest.mark.parametrize(("seats", "teams"), [(4, 2), (6, 3), (8, 2)])
def test_a_team_is_one_bot_and_all_its_seats_win(seats, teams):
    results = tournament(
        [Greedy(), Random(), Search("easy")], 24, seats=seats, rules=Rules(teams=teams)
    )
    for lineup in results.games["lineup"]:
        assert lineup == lineup[:teams] * (seats // teams)
    finished = results.games["winner"].notna().sum()
    assert (
        results.standings["wins"].sum() == results.seats["won"].sum() == finished * seats // teams
    )
    assert results.standings["rating"].idxmin() == "Random"
    assert results.turn_order["wins"].sum() == finished * seats // teams
    assert f"an even share is {1 / teams:.1%}" in repr(results)
    assert results.game(1).winner == results.games["winner_seat"][1]


def test_a_mixed_team_shares_its_wins():
    bots, lineup = {"a": Greedy(), "b": Greedy(), "c": Random()}, ["a", "c", "b", "c"]
    standings = tournament(bots, 8, lineup=lineup, rules=TEAMS).standings
    assert standings["win_rate"].to_dict() == {"a": 1, "b": 1, "c": 0}
    assert rw.compare(Greedy(), Random(), seed=1, progress=False, rules=TEAMS).verdict == "better"


def test_a_sweep_over_modes_and_dice():
    over = {"goal": ["world", "percent"], "dice": [rw.odds.Dice(), rw.odds.Dice(ties="attacker")]}
    options = {"games": 16, "seats": 8, "seed": 1, "progress": False}
    table = rw.sweep({"g": Greedy}, over, measure=lambda results: results.games, **options)
    rounds = table.groupby("goal")["rounds"].mean()
    assert (len(table), rounds.idxmin()) == (64, "percent")
    with pytest.raises(ValueError, match="need 6 seats, not 8"):
        rw.sweep({"g": Greedy}, {"teams": [2, 3]}, **options)


def test_the_command_takes_a_preset_and_any_option():
    words = "tournament greedy easy --games 4 --rules Teams --option Fog --option round-limit=3"
    assert CliRunner().invoke(app, [*words.split(), "--checkpoint", "run.db"]).exit_code == 0
    assert rw.Results.load("run.db").rules == Rules(teams=2, fog=True, round_limit=3)


def test_format_version_3_opens_whole():
    game = rw.Game.load(SAMPLES / "format-3.json")
    assert (game.rules.goal, game.rules.dice.ties, len(game.frozen)) == ("missions", "attacker", 3)
    assert (game.seats, game.round, sum(game.armies.values()), len(game.history)) == (7, 3, 62, 370)
    table = rw.RiskTable()
    table.load(SAMPLES / "format-3.json")
    assert [seat["name"] for seat in table.position["seats"]][:3] == ["Ann", "Bot 1", "Bo"]
    shutil.copy(SAMPLES / "checkpoint-3.db", "old.db")
    results = rw.Results.load("old.db")
    assert results.rules == Rules(goal="fortress", teams=2, fog=True)
    assert [results.game(n).round for n in range(2)] == results.games.rounds.tolist()


def test_a_review_of_a_game_with_new_phases():
    game = rw.play(
        [Random(), Greedy(), Greedy()], Rules.hasbro(goal="fortress", fog=True, round_limit=3), 1
    )
    review = rw.review(game)
    assert len(review.moments) == 10
    assert review.moments[-1].chances[game.winner] == 1


def test_the_classic_encoding_keeps_its_sizes_and_the_modes_have_their_own():
    classic, modes = rw.rl.Encoding(), rw.rl.Encoding(modes=True)
    assert (classic.features, classic.actions, modes.actions) == (514, 3992, 3992)
    assert rw.rl.env().unwrapped.encoding.features == 514
    with pytest.raises(ValueError, match="modes=True"):
        classic.observe(rw.Game(7).view(0))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (8, Rules(teams=2, fog=True, goal="fortress", setup="claim", round_limit=2)),
        (3, Rules(goal="missions", blizzards=True, fortify="unlimited", round_limit=2)),
    ],
)
def test_the_environment_plays_the_modes_to_their_end(seats, rules):
    env, rewards = rw.rl.env(seats, rules), {}
    api_test(env, 50)
    env.reset(seed=1)
    draw = np.random.default_rng(1)
    for agent in env.agent_iter():
        seen, reward, is_done, *_ = env.last()
        assert env.observation_space(agent).contains(seen)
        rewards[agent] = reward
        env.step(None if is_done else draw.choice(np.flatnonzero(seen["action_mask"])))
    winners = env.unwrapped.game.winners
    assert [agent for agent in sorted(rewards) if rewards[agent] == 1] == [
        f"player_{n}" for n in winners
    ]
    assert sum(rewards.values()) == pytest.approx(0)
