"""Seeded games, pinned. A change that is only for speed or structure must leave these alone.

Saved checkpoints replay built-in bots from their seeds, so a deliberate change has a cost too.
"""

import hashlib

import pytest

import risk_widget as rw
from risk_widget.bots import Builder, Greedy, Hunter, Raider, Random, Search, Turtle

from .helpers import SMALL, Attacker, tournament


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


GAMES = {
    "simple": ([Greedy(), Random(), Greedy(), Attacker()], {}),
    "neutral": ([Search("medium"), Search("easy")], {"rules": rw.Rules(setup="manual")}),
    "small board": ([Search("medium"), Random(), Greedy()], {"board": SMALL}),
    "baselines": ([Raider(), Builder(), Hunter(), Turtle(level="medium")], {}),
    "hard": ([Search("hard")] * 4, {}),
    "hard club": ([Search("hard"), *[Search("medium")] * 5], {"rules": rw.Rules.club()}),
    "hard fixed": ([Search("hard"), Greedy(), Search("easy")], {"rules": rw.Rules(cards="fixed")}),
    "expert": ([Search("expert"), Search("hard"), Greedy()], {"max_rounds": 3}),
}
FINGERPRINTS = {
    "simple": "62a79d3dbf01",
    "neutral": "75c3b7022af1",
    "small board": "4da0416fff11",
    "baselines": "1c888599e283",
    "hard": "09735666fff1",
    "hard club": "5c8cba79f465",
    "hard fixed": "a1fed5b5e3b7",
    "expert": "590e93861b26",
    "tournament": "9832be14f3d9",
    "plans": "79c63fdd92b8",
}


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_game_is_the_same_move_for_move(name):
    bots, options = GAMES[name]
    assert digest(rw.play(bots, seed=13, **options).history) == FINGERPRINTS[name]


def test_a_seeded_tournament_has_the_same_games():
    bots = [Search("hard"), Search("easy"), Greedy(), Attacker()]
    games = tournament(bots, 8).games[["winner", "rounds", "turns"]]
    assert digest(games.to_numpy().tolist()) == FINGERPRINTS["tournament"]


def test_a_seeded_analysis_has_the_same_plans():
    game = rw.play([Search("medium")] * 4, seed=13, max_rounds=4)
    plans = rw.analyze(game.view(game.to_move)).plans
    assert (
        digest([(plan.actions, round(plan.chance, 3)) for plan in plans]) == FINGERPRINTS["plans"]
    )
