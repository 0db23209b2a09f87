"""The flat encoding and the graph."""

import hashlib

import numpy as np
import pytest

import risk_widget as rw
from risk_widget.bots import Greedy, Random
from risk_widget.rl import Encoding, GraphEncoding, PolicyBot

from ..helpers import INFANTRY, SLOPE, SMALL, position
from .helpers import at_random, narrow_table

RELEASED = "3e707723bb147075"


def digest(package):
    """Of all that the flat encoding says in some games, with the actions that it makes."""
    found, draw, encoding = hashlib.sha256(), np.random.RandomState(1), package.rl.Encoding()
    for seats, rules in (2, package.Rules.club(setup="manual")), (6, package.Rules(cards="fixed")):
        game = package.Game(seats, rules, seed=1)
        for _ in range(1500):
            view = game.view(game.to_move)
            seen = encoding.observe(view)
            action = encoding.action(draw.choice(np.flatnonzero(seen["action_mask"])), view)
            game.play(action)
            other = encoding.observe(game.view(0))
            for array in *seen.values(), *other.values():
                found.update(array.tobytes())
            found.update(repr(action).encode())
    return found.hexdigest()[:16]


def test_the_flat_encoding_is_that_of_release_3f841b9():
    assert digest(rw) == RELEASED


def is_legal(game, encoding, number):
    try:
        game.copy().play(encoding.action(number, game.view(game.to_move)))
    except rw.IllegalAction:
        return False
    return True


@pytest.mark.parametrize("seed", range(16))
def test_masks_actions_and_numbers_agree_in_every_mode(seed):
    (seats, rules, board), draw = narrow_table(seed), np.random.default_rng(seed)
    encoding = GraphEncoding(board) if seed % 2 else Encoding(board, modes=True)
    game = rw.Game(seats, rules, seed, board)
    for step in range(200):
        if game.winner is not None:
            break
        view = game.view(game.to_move)
        seen, mask = encoding.observe(view).values()
        for part in (seen["nodes"], seen["globals"]) if seed % 2 else (seen,):
            assert 0 <= part.min() <= part.max() <= 1
        for number in [] if step % 10 else [*range(6), *draw.integers(len(mask), size=30)]:
            assert mask[number] == is_legal(game, encoding, number)
        assert all(mask[encoding.number(each, view)] for each in view.legal_actions()[:: 1 + step])
        action = encoding.action(at_random(mask, draw), view)
        assert encoding.action(encoding.number(action, view), view) == action
        game.play(action)


@pytest.mark.parametrize("encoding", [Encoding(), GraphEncoding()])
@pytest.mark.parametrize(
    ("phase", "action", "nearest"),
    [
        ("reinforce", rw.Place("Peru", 2), rw.Place("Peru", 1)),
        ("reinforce", rw.Place(" peru", 7), rw.Place("Peru", 6)),
        ("reinforce", rw.Place("Peru", 9), rw.Place("Peru", 11)),
        ("attack", rw.Blitz("Peru", "Venezuela", 4), rw.Blitz("Peru", "Venezuela")),
        ("attack", rw.Attack("Peru", "Venezuela", 1), rw.Attack("Peru", "Venezuela")),
        ("fortify", rw.Fortify("Peru", "Brazil", 1), rw.Fortify("Peru", "Brazil", 6)),
        ("fortify", rw.Fortify("Peru", "Egypt", 10), rw.Fortify("Peru", "Egypt", 11)),
    ],
)
def test_an_action_has_a_nearest_number(encoding, phase, action, nearest):
    mine = {"Peru": 12, "Brazil": 1, "North Africa": 1, "Egypt": 1}
    view = position(mine, phase=phase, reserve=11 if phase == "reinforce" else None).view(0)
    assert encoding.action(encoding.number(action, view), view) == nearest


def test_an_action_without_a_number_says_why():
    game = position({"Peru": 5}, {"Brazil": 2}, phase="attack", choose_defense=[1])
    with pytest.raises(rw.IllegalAction, match="Japan"):
        Encoding().number(rw.Blitz("Peru", "Japan"), game.view(0))
    with pytest.raises(rw.IllegalAction, match="not to move"):
        Encoding().number(rw.EndPhase(), game.view(1))
    game.play(rw.Attack("Peru", "Brazil"))
    with pytest.raises(ValueError, match="most dice"):
        Encoding().number(rw.Defend(1), game.view(1))


def test_a_graph_brings_up_the_largest_idle_stack_or_the_largest_of_all():
    mine = {"Argentina": 4, "Peru": 1, "Brazil": 1, "Venezuela": 9}
    view, encoding = position(mine, phase="fortify").view(0), GraphEncoding()
    first = encoding.global_actions + encoding.node_actions * rw.WORLD.territories.index("Brazil")
    assert encoding.action(first + 3, view) == rw.Fortify("Argentina", "Brazil", 3)
    assert encoding.action(first + 4, view) == rw.Fortify("Venezuela", "Brazil", 8)


def test_a_graph_does_not_depend_on_the_order_of_the_territories():
    names = SMALL.territories
    cards = {card.territory: card.symbol for card in SMALL.cards if card.territory}
    mirrored = rw.Board({n: SMALL.neighbors[n] for n in names[::-1]}, SMALL.continents, cards=cards)
    game = rw.Game(3, seed=1, board=SMALL)
    one, other = (
        GraphEncoding(board).observe(
            rw.Game.from_position(game.owner, game.armies, board=board).view(0)
        )["observation"]
        for board in (SMALL, mirrored)
    )
    assert (one["nodes"] == other["nodes"][::-1]).all()
    assert (one["globals"] == other["globals"]).all()
    assert {*map(tuple, one["edges"])} == {*map(tuple, len(names) - 1 - other["edges"])}


@pytest.mark.parametrize("board", [SMALL, SLOPE, "australasia"])
def test_one_graph_policy_plays_every_map(board):
    def policy(batch):
        nodes, edges = batch["observation"]["nodes"][0], batch["observation"]["edges"][0]
        armies = nodes[:, 9]
        margins = armies[edges[:, 0]] - armies[edges[:, 1]]
        by_edge = margins[:, None] * [1, 0, 0, 0]
        return np.hstack(
            [[0.05, 1, 1, 0, 0, 1], np.outer(armies, [0, 0, 1, 0, 0]).ravel(), by_edge.ravel()]
        )

    bot = PolicyBot(policy, encoding="graph", batched=True)
    games = [rw.play([bot, Random()], seed=n, board=board, max_rounds=9) for n in range(3)]
    own = [(view, move) for game in games for view, move in game.decisions() if not view.me]
    leads = [v.armies[a.source] - v.armies[a.target] for v, a in own if isinstance(a, rw.Blitz)]
    assert min(leads) > 0


def test_a_graph_shows_no_secret():
    one, other = (position({"Peru": 1}, hands={1: [card]}).view(0) for card in INFANTRY[:2])
    a, b = (GraphEncoding().observe(view)["observation"] for view in (one, other))
    assert all((a[part] == b[part]).all() for part in a)


@pytest.mark.parametrize(
    ("answer", "problem"),
    [([1, 2], "3992 scores"), (np.full(3992, np.nan), "NaN"), (4000, "3,991"), (1.5, "whole")],
)
def test_a_policys_bad_answer_is_explained(answer, problem):
    with pytest.raises(ValueError, match=problem):
        rw.play([PolicyBot(lambda _: answer), Greedy()], seed=1)


def test_a_policy_that_likes_nothing_still_plays_legally():
    bot = PolicyBot(lambda _: np.full(3992, -np.inf, np.float32))
    assert rw.play([bot, Greedy()], seed=1).winner == 1


def test_a_policy_may_change_what_it_is_given_and_take_an_environments_encoding():
    def policy(seen):
        assert len(seen["observation"]) == encoding.features
        mask = seen.pop("action_mask")
        mask -= 1
        return mask

    encoding = Encoding(SMALL, modes=True)
    bots = [PolicyBot(policy, encoding=encoding), Greedy()]
    careful = [PolicyBot(lambda seen: seen["action_mask"], SMALL), Greedy()]
    one, other = (rw.play(each, seed=1, board=SMALL, max_rounds=3) for each in (bots, careful))
    assert one.actions == other.actions
    with pytest.raises(ValueError, match=r"42 territories.*8 territories.*board="):
        rw.play(bots, seed=1)
