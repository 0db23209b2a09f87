"""The baselines, the styles and the levels."""

import copy
import json
import pickle
from pathlib import Path

import pytest

import risk_widget as rw
from risk_widget.bots import Builder, Greedy, Hunter, Raider, Search, Turtle
from risk_widget.bots.analysis import _Analyzer
from risk_widget.bots.core.network.tables import GREEDY_PLAYER, POLICY_PLAYER, SEARCH_PLAYER
from risk_widget.bots.search import LEVELS
from risk_widget.bots.styles import STYLES

from .helpers import SLOPE, SMALL, of_type, position, tournament
from .table.helpers import Page

SETTINGS = [
    (rw.Rules(), SMALL),
    (rw.Rules(), SLOPE),
    (rw.Rules.hasbro(cards="none"), rw.WORLD),
    (rw.Rules(fog=True, blizzards=True, goal="capitals", fortify="unlimited"), rw.WORLD),
    (rw.Rules(teams=2, setup="manual", through_allies=True), rw.WORLD),
    (rw.Rules.club(goal="missions", dice=rw.odds.Dice(defense=3)), rw.WORLD),
]


@pytest.mark.parametrize(("rules", "board"), SETTINGS)
def test_the_baselines_play_every_mode_and_board(rules, board):
    bots = [Raider(), Builder(), Hunter(), Turtle(level="medium")]
    for seed in range(3):
        game = rw.play(bots, rules, seed, max_rounds=12, board=board)
        assert of_type(game.history, rw.Conquered)


def test_a_hunter_wipes_out_a_seat_for_its_cards_and_a_turtle_stays_at_home():
    game = position({"Kamchatka": 9, "Peru": 30}, hands={2: 4}, sets_traded=6)
    played = rw.play([Hunter(), Greedy(), Greedy()], game=game, max_rounds=1)
    assert of_type(played.history, rw.Eliminated)[0].by == 0
    game = position({"Peru": 2, "Siam": 2})
    assert Turtle().act(game.view(0)) == rw.Place("Siam", 3)
    assert Turtle(" south AMERICA").act(game.view(0)) == rw.Place("Peru", 3)
    with pytest.raises(ValueError, match="Atlantis"):
        Turtle("Atlantis").act(game.view(0))
    with pytest.raises(ValueError, match="from 0 to 1"):
        Turtle(strike=36)


def test_each_style_plays_its_own_game_and_survives_a_copy():
    games = [rw.play([Search("medium", s)] * 4, seed=5, max_rounds=6) for s in (None, *STYLES)]
    conquests = [len(of_type(game.history, rw.Conquered)) for game in games]
    assert len({game.position_key() for game in games}) == 5
    plain, builder, _, raider, defender = conquests
    assert defender < plain < min(builder, raider)
    bot = Search("tricky", "Hunter")
    for twin in copy.deepcopy(bot), pickle.loads(pickle.dumps(bot)):
        assert (repr(twin), twin._effort) == ("Search(level='tricky', style='hunter')", bot._effort)
    with pytest.raises(ValueError, match="builder"):
        Search(style="berserk")


def test_a_tournament_replays_the_games_of_styled_bots():
    results = tournament([Search("casual", "raider"), Search("tricky", "defender")], 4)
    assert results.game(3).round == results.games["rounds"][3]


def test_a_tables_bots_have_names_and_styles_that_a_save_keeps():
    table = rw.RiskTable(5, "casual")
    assert Page(table).hello["styles"] == [None, *STYLES, "builder"]
    names = "You", "Beaver", "Falcon", "Boar", "Tortoise", "Badger"
    assert table.game.names == names
    table.save("five.json")
    assert json.loads(Path("five.json").read_text())["table"]["bots"] == ["casual"] * 5
    other = rw.RiskTable([Hunter(), Turtle(level="easy")])
    other.wait()
    other.save("own.json")
    other.load("five.json")
    assert (other.game.names, other.level) == (names, "casual")
    table.load("own.json")
    assert table.game.names[:2] == ("You", "Hunter")
    taken = rw.RiskTable(2, "easy", players=["beaver", "Wolf"])
    assert taken.game.names == ("beaver", "Wolf", "Badger", "Falcon")


@pytest.mark.parametrize(("rival", "least", "most"), [(Greedy(), 0.6, 1), (Search("medium"), 0, 0)])
def test_the_search_recognizes_greedys_seats_from_the_position(rival, least, most):
    recognized = []
    for seed in range(20):
        game = rw.play([Search("medium"), *[rival] * 3], seed=seed, max_rounds=2)
        bot = Search("tricky")
        bot.act(game.view(game.to_move))
        players = bot._memory.searches["evaluation"]["players"][0]
        recognized += [
            players[s] == GREEDY_PLAYER for s in game.standing if s not in (0, game.turn)
        ]
    assert least <= sum(recognized) / len(recognized) <= most


@pytest.mark.parametrize(
    ("like_policy", "rules", "players", "reply_weight"),
    [
        (0, {}, {SEARCH_PLAYER}, 0.4),
        (1, {}, {POLICY_PLAYER}, 0.85),
        (0.5, {}, {SEARCH_PLAYER, POLICY_PLAYER}, 0.625),
        (0, {"goal": "percent"}, {POLICY_PLAYER}, 0.7),
        (0, {"fog": True}, {POLICY_PLAYER}, 0.7),
    ],
)
def test_trials_play_each_rival_as_what_it_is_taken_for(like_policy, rules, players, reply_weight):
    game = rw.play([Search("medium")] * 4, rw.Rules(**rules), seed=1, max_rounds=2)
    view, drawn = game.view(game.to_move), set()
    for seed in range(4):
        analyzer = _Analyzer(view, seed, LEVELS["hard"], (like_policy,) * 4)
        analyzer.chances(analyzer.standing(), trials=2)
        drawn |= {analyzer.search["players"][seat] for seat in range(4) if seat != view.me}
    assert drawn == players
    assert analyzer.search["reply_weight"] == pytest.approx(reply_weight)


@pytest.mark.parametrize("kind", ["Raider", "Builder", "Hunter", "Turtle"])
def test_a_baseline_that_has_played_can_enter_a_tournament(kind):
    bots = [getattr(rw.bots, kind)(), rw.bots.Greedy(), rw.bots.Greedy()]
    rw.play(bots, seed=1, max_rounds=1)
    assert len(rw.tournament(bots[:2], 4, seed=1, max_rounds=1, progress=False)) == 4
