"""Boards past 64 territories, one-way borders, and bonuses of zero or less."""

import json
import pickle
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

import risk_widget as rw
from risk_widget.bots import Greedy, Random, Search
from risk_widget.bots.analysis import _Analyzer
from risk_widget.bots.core.search_state import MOST_CANDIDATES
from risk_widget.bots.effort import share_of_work
from risk_widget.engine.board import numbering_of
from risk_widget.engine.core.bitsets import members
from risk_widget.rl import Encoding

from .helpers import SLOPE, Attacker, fingerprint, grid, of_type, tournament

SAMPLES = Path(__file__).parent / "data"
LARGEST = grid(16, 16)


def position(board, mine, stacks=None, **options):
    """Seat 0 holds `mine`, seat 2 the first of the rest, and seat 1 the others."""
    rest = [name for name in board.territories if name not in mine]
    owner = dict.fromkeys(rest, 1) | {rest[0]: 2} | dict.fromkeys(mine, 0)
    armies = dict.fromkeys(owner, 1) | (stacks or {})
    return rw.Game.from_position(owner, armies, board=board, seed=1, **options)


def random_one_way_board(seed, size):
    """A ring that runs one way, with chords, and dead ends that armies cannot leave."""
    rng, names = random.Random(seed), [f"T{n}" for n in range(size)]
    ring, near = names[: size * 2 // 3], {name: set() for name in names}
    for name, after in zip(ring, [*ring[1:], ring[0]], strict=True):
        near[name] |= {after, *rng.sample(ring, rng.randrange(2))} - {name}
    for number in range(len(ring), size):
        near[rng.choice(names[:number])].add(names[number])
    rng.shuffle(names)
    continents = {
        f"C{n}": {"bonus": rng.randint(-5, 5), "territories": names[n : n + 2]}
        for n in range(0, size - 1, 2)
    }
    return rw.Board(near, continents, one_way=True)


@pytest.mark.parametrize("size", [(8, 8), (13, 5), (16, 8), (43, 3), (16, 16)])
def test_every_bot_finishes_a_game_at_each_edge_of_a_word(size):
    board = grid(*size)
    game = rw.play([Greedy(), Search("medium"), Search("easy"), Random()], seed=1, board=board)
    assert game.view(game.winner).territories() == board.territories


def test_a_views_answers_reach_the_last_territory():
    mine = ["14-15", "15-15", "15-14", "14-14"]
    view = position(LARGEST, mine, {"14-15": 5}, phase="attack").view(0)
    assert view.territories() == ("14-14", "15-14", "14-15", "15-15")
    assert view.borders() == ("14-14", "15-14", "14-15")
    assert view.enemy_neighbors("14-15") == ("13-15",)
    assert [(a.source, a.target, a.attackers) for a in view.attacks()] == [("14-15", "13-15", 4)]
    assert view.fortify_targets("14-15") == ("14-14", "15-14", "15-15")
    assert view.income() == 3 + LARGEST.continents["7-7"].bonus


def test_the_cards_of_territories_64_and_255_are_not_wild():
    cards = [LARGEST.cards[64], LARGEST.cards[255], rw.Card(None, "wild")]
    game = position(LARGEST, ["15-15"], hands={0: cards})
    assert game.view(0).hand == tuple(cards)
    assert of_type(game.play(rw.Trade(cards)), rw.BonusPlaced) == [rw.BonusPlaced(0, "15-15", 2)]
    assert game.discards == tuple(cards)


def test_a_plans_routes_lead_through_territories_past_127():
    theirs = ["13-15", "14-15", "15-15"]
    owner = dict.fromkeys(LARGEST.territories, 0) | dict.fromkeys(theirs, 1)
    armies = dict.fromkeys(owner, 1) | {"12-15": 30}
    game = rw.Game.from_position(owner, armies, seats=2, phase="attack", board=LARGEST, seed=1)
    best = rw.analyze(game.view(0)).plans[0]
    assert best.goal == tuple(theirs)
    assert [a.target for a in best.actions if isinstance(a, rw.Blitz)] == theirs


def test_of_very_many_continents_the_richest_is_tried_though_it_comes_last():
    names = [f"T{n}" for n in range(200)]
    star = {"Hub": names} | {name: ["Hub"] for name in names}
    bonuses = dict.fromkeys(names, 1) | {names[-1]: 40}
    board = rw.Board(star, {n: {"bonus": b, "territories": [n]} for n, b in bonuses.items()})
    view = position(board, ["Hub"], {"Hub": 9}, hands={0: 4}).view(0)
    bot = Search()
    bot.act(view)
    assert bot._memory.searches[0].count <= MOST_CANDIDATES
    tried = _Analyzer(view, 0, bot._effort, ()).listed(refinements=False)
    assert [board.territories.index(names[-1])] in [list(members(each.goal)) for each in tried]
    (best,) = rw.analyze(view, plans=1).plans
    assert rw.Blitz("Hub", names[-1]) in best.actions


def test_only_slow_boards_get_less_work():
    names = [f"T{n}" for n in range(64)]
    clique = rw.Board({name: set(names) - {name} for name in names})
    shares = [share_of_work(numbering_of(b)) for b in (rw.WORLD, grid(8, 8), clique, LARGEST)]
    assert shares[:2] == [1, 1]
    assert all(0.25 < share < 1 for share in shares[2:])


def test_a_one_way_border_is_crossed_only_its_own_way():
    game = position(SLOPE, ["Ledge"], {"Ledge": 5}, phase="attack")
    assert [attack.target for attack in game.view(0).attacks()] == ["Pit", "Valley"]
    with pytest.raises(rw.IllegalAction, match="one-way, from Peak to Ledge"):
        game.play(rw.Blitz("Ledge", "Peak"))
    game = position(SLOPE, ["Peak", "Ledge", "Pit"], {"Ledge": 5, "Pit": 5}, phase="fortify")
    assert game.view(0).fortify_targets("Ledge") == ("Pit",)
    assert game.view(0).fortify_targets("Pit") == ()


@pytest.mark.parametrize("bot", [Greedy(), Random(), Search("easy"), Search("medium"), Search()])
def test_a_seat_that_is_shut_in_places_its_armies_and_passes(bot):
    game = position(SLOPE, ["Pit"], {"Pit": 7})
    while game.turn == 0:
        game.play(bot.act(game.view(0)))
    assert game.armies["Pit"] == 7 + 3 - 2


@pytest.mark.parametrize("seed", range(12))
def test_bots_play_legally_on_any_one_way_board(seed):
    board = random_one_way_board(seed, [6, 20, 70][seed % 3])
    bots = [Search("medium"), Greedy(), Search("easy"), Random(), Search()][: 2 + seed % 4]
    rules = rw.Rules.club(setup="manual") if seed > 3 else rw.Rules(setup="manual")
    game = rw.play(bots, rules, seed, max_rounds=12, board=board)
    assert game.winner is not None or game.round == 13
    for roll in of_type(game.history, rw.Rolled):
        assert roll.target in board.neighbors[roll.source]
    assert sum(rw.analyze(game.view(game.to_move), plans=1).chances) == pytest.approx(1)


@pytest.mark.parametrize(
    ("neighbors", "message"),
    [
        ({"A": "B", "B": "C", "C": "B"}, "Nobody can enter A"),
        ({"A": "BE", "B": "A", "C": "DE", "D": "C", "E": ""}, "No game could be won"),
    ],
)
def test_a_board_that_nobody_could_conquer_is_refused(neighbors, message):
    with pytest.raises(ValueError, match=message):
        rw.Board({name: list(near) for name, near in neighbors.items()}, one_way=True)


@pytest.mark.parametrize(("bonus", "income"), [(0, 3), (-2, 1), (-3, 0), (-9, 0)])
def test_a_bonus_may_be_zero_or_less_but_income_may_not(bonus, income):
    swamp = {"Swamp": {"bonus": bonus, "territories": ["Pit"]}}
    game = position(rw.Board(SLOPE.neighbors, swamp, one_way=True), ["Pit"])
    assert (game.view(0).income(), game.reserve) == (income, income)
    assert game.phase == ("reinforce" if income else "attack")


def test_one_bot_can_go_from_board_to_board():
    bot = Search("medium")
    for board in rw.WORLD, LARGEST, SLOPE:
        game = rw.Game(3, seed=1, board=board)
        view = game.view(game.to_move)
        assert bot.act(view) == Search("medium").act(view)


def test_a_large_game_is_saved_sampled_and_pickled():
    game = rw.play([Greedy()] * 3, rw.Rules(setup="manual"), 1, max_rounds=6, board=LARGEST)
    game.save("game.json")
    assert fingerprint(rw.Game.load("game.json")) == fingerprint(game)
    assert fingerprint(pickle.loads(pickle.dumps(game))) == fingerprint(game)
    assert game.view(1).sample(1).view(1).hand == game.view(1).hand != ()


def test_a_game_is_saved_in_the_oldest_format_that_can_hold_it():
    for board, version in (rw.WORLD, 1), (grid(8, 8), 1), (grid(13, 5), 2), (SLOPE, 2):
        rw.Game(3, board=board).save("game.json")
        assert json.loads(Path("game.json").read_bytes())["version"] == version


def test_format_version_2_opens_whole():
    game = rw.Game.load(SAMPLES / "format-2.json")
    assert (game.board, game.board.name) == (SLOPE, "Slope")
    assert game.history == rw.play([Greedy()] * 3, seed=2, max_rounds=2, board=SLOPE).history
    shutil.copy(SAMPLES / "checkpoint-2.db", "old.db")
    results = rw.Results.load("old.db")
    assert (len(results), results.board) == (3, grid(13, 5))
    assert [results.game(n).round for n in range(3)] == results.games.rounds.tolist()


def test_a_tournament_on_a_large_board_replays_its_games():
    bots = [Attacker(), Search("medium"), Greedy()]
    results = tournament(bots, 3, seats=3, board=LARGEST, checkpoint="run.db")
    assert results.errors.empty
    assert len(results.starting_territories) == 256
    assert rw.Results.load("run.db").game(2).winner == results.games.winner_seat[2]


def test_a_review_and_a_checkup_take_any_board():
    board = random_one_way_board(1, 70)
    game = rw.play([Random(), Greedy(), Greedy()], seed=1, max_rounds=2, board=board)
    assert len(rw.review(game, seat=0).moments) > 6
    assert not rw.check_bot(Greedy(), board=SLOPE).problems


@pytest.mark.parametrize("board", [grid(13, 5), SLOPE])
def test_every_action_in_the_learning_mask_is_legal(board):
    game, encoding, rng = rw.Game(3, seed=1, board=board), Encoding(board), random.Random(1)
    for _ in range(150):
        view = game.view(game.to_move)
        seen = encoding.observe(view)
        assert 0 <= seen["observation"].min() <= seen["observation"].max() <= 1
        game.play(encoding.action(rng.choice(np.flatnonzero(seen["action_mask"])), view))
        if game.winner is not None:
            break


def test_a_built_in_maps_name_stands_for_its_board():
    board = rw.maps.get(name := rw.maps.names()[-1])
    typed = f" {name.upper().replace('-', ' ')} "
    game = rw.Game(3, board=typed)
    assert game.board is board
    assert rw.Game.from_position(game.owner, game.armies, board=name).board is board
    assert rw.play([Greedy()] * 3, max_rounds=1, board=name).board is board
    assert tournament([Greedy()], 1, seats=3, board=name).board is board
    assert Encoding(name).board is rw.rl.env(3, board=name).encoding.board is board
    with pytest.raises(ValueError, match=r"no built-in map called 'wrld'.*Did you mean 'world'"):
        rw.Game(board="wrld")
