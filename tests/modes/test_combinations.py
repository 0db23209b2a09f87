"""Properties of games under random combinations of options, on several maps."""

import pickle
import random
from collections import Counter

import pytest

import risk_widget as rw
from risk_widget.bots import Greedy, Random, Search

from ..helpers import Through, fingerprint, tournament
from .helpers import play, random_game, random_table, some_action


def check_position(game):
    owner, armies = game.owner, game.armies
    for name in game.board.territories:
        is_taken = game.phase == "occupy" and name == game.battle.target
        assert (armies[name] == 0) == (owner[name] is None or is_taken)
        assert (owner[name] is None) == (name in game.frozen) or game.phase == "claim"
    if game.phase != "claim":
        assert set(game.standing) == set(owner.values()) - {None, rw.NEUTRAL}
    cards = Counter(card for seat in range(game.seats) for card in game.view(seat).hand)
    assert cards + Counter(game.discards) <= Counter(game.board.cards)
    out = {*game.frozen, *(game.capitals if game.rules.goal == "capitals" else ())}
    assert not out & {card.territory for card in cards}


@pytest.mark.parametrize("seed", range(120))
def test_a_game_stays_sound_and_comes_back_whole_from_a_file(seed, tmp_path):
    game, draw = random_game(seed), random.Random(seed)
    for step in range(500):
        if game.phase == "over":
            break
        if step % 23 == 0:
            check_position(game)
            legal = game.view(game.to_move).legal_actions()
            for action in draw.sample(legal, min(4, len(legal))):
                game.copy().play(action)
        if step % 7 == 0:
            view = game.view(draw.randrange(game.seats))
            sample = view.sample(step)
            again = sample.view(view.me)
            assert again.position_key() == view.position_key()
            assert again.last_seen == view.last_seen
            if step % 49 == 0:
                check_position(sample)
                sample.save(tmp_path / "sample.json")
                assert fingerprint(rw.Game.load(tmp_path / "sample.json")) == fingerprint(sample)
        play(game, some_action(game, draw))
    game.save(tmp_path / "game.json")
    assert fingerprint(rw.Game.load(tmp_path / "game.json")) == fingerprint(game)
    assert fingerprint(pickle.loads(pickle.dumps(game))) == fingerprint(game)


@pytest.mark.parametrize("seed", range(200, 240))
def test_built_in_bots_play_the_same_in_the_core_as_from_their_views(seed):
    seats, rules, board = random_table(seed)
    bots = [Search("medium"), Random(), Greedy(), Search("easy")]
    options = {"seats": seats, "rules": rules, "board": board, "max_rounds": 6}
    in_core, from_views = (
        tournament({str(n): wrap(bot) for n, bot in enumerate(bots)}, 1, **options).games
        for wrap in (lambda bot: bot, Through)
    )
    assert in_core.equals(from_views)


@pytest.mark.parametrize("seed", range(300, 330))
def test_the_search_plays_legally_and_advises_in_every_phase(seed):
    game, draw, seen = random_game(seed), random.Random(seed), set()
    while game.phase != "over" and game.round < 4:
        view = game.view(game.to_move)
        if (view.phase, view.round > 1) in seen:
            play(game, some_action(game, draw))
            continue
        seen.add((view.phase, view.round > 1))
        (plan,) = rw.analyze(view, plans=1).plans
        game.copy().play(plan.actions[0])
        chances = rw.analyze(game.view((view.me + 1) % game.seats)).chances
        assert sum(chances[: game.rules.teams or game.seats]) == pytest.approx(1)
        game.play(Search().act(view))
