"""Bad input gets its cause, and input as people type it gets the clean result."""

import re

import numpy as np
import pytest

import risk_widget as rw

from .helpers import CARD, CAVALRY, INFANTRY, SMALL, WILD, fingerprint, position

MINE = {"Peru": 2, "Argentina": 1, "Egypt": 9}
HAND = [*INFANTRY[:2], CAVALRY[0], WILD]


@pytest.mark.parametrize(
    ("phase", "action", "message"),
    [
        (
            "attack",
            rw.Attack("Peru", "Brazil", 2),
            "Peru has 2 armies, so it can roll at most 1 die",
        ),
        ("attack", rw.Attack("Peru", "Brazil", -1), "at least 1 die"),
        ("attack", rw.Attack("Peru", "Brasil"), "Did you mean 'Brazil'?"),
        ("attack", rw.Attack("Peru", "China"), "Peru does not border China"),
        ("attack", rw.Attack("Peru", "Argentina"), "your own territory"),
        ("attack", rw.Attack("Argentina", "Brazil"), "only 1 army"),
        ("attack", rw.Attack("Brazil", "Venezuela"), "Brazil is not yours"),
        ("attack", rw.Blitz("Peru", "Brazil", 2), "can keep at most 1"),
        ("attack", rw.Blitz("Peru", "Brazil", 0), "keep at least 1"),
        ("attack", rw.Place("Peru"), "cannot place armies in the attack phase"),
        ("attack", rw.EndPhase, "is a class"),
        ("attack", None, "Expected an action"),
        ("reinforce", rw.Place("Peru", 4), "3 armies to place"),
        ("reinforce", rw.Place("Peru", 0), "at least 1"),
        ("reinforce", rw.Place("Peru", True), "whole number, not True"),
        ("reinforce", rw.Place("Peru", np.True_), "whole number"),
        ("reinforce", rw.Place("Peru", 1.5), "whole number, not 1.5"),
        ("reinforce", rw.Place("Peru", 10**40), "1,000,000"),
        ("reinforce", rw.Place(["Peru"]), "by its name"),
        ("reinforce", rw.Trade(HAND[:3]), "not a set"),
        ("reinforce", rw.Trade(HAND[:2]), "three cards"),
        ("reinforce", rw.Trade(INFANTRY[:3]), "You do not hold"),
        ("reinforce", rw.Trade([HAND[0], WILD, WILD]), "same wild card twice"),
        ("reinforce", rw.Trade(["a", "b", "c"]), "Expected a Card"),
        ("reinforce", rw.Trade(HAND[1:], bonus="Peru"), "none of the traded cards"),
        ("fortify", rw.Fortify("Peru", "Egypt", 1), "No route"),
        ("fortify", rw.Fortify("Peru", "Peru", 1), "different territory"),
        ("fortify", rw.Fortify("Peru", "Argentina", 2), "can move at most 1"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(phase, action, message):
    game = position(MINE, phase=phase, hands={0: HAND})
    before = fingerprint(game)
    with pytest.raises(rw.IllegalAction, match=re.escape(message)):
        game.play(action)
    assert fingerprint(game) == before


def test_numpy_numbers_and_loosely_typed_names():
    game = position(MINE, seats=np.int8(3), reserve=np.uint64(3), seed=np.int64(1))
    events = game.play(rw.Place("  PERU\r\n", np.int16(3)))
    assert events == [rw.Placed(0, "Peru", 3)]
    assert type(events[0].armies) is int
    assert rw.Rules(cards=" Fixed") == rw.Rules(cards="fixed")
    assert rw.bots.Search("HARD").level == "hard"


def test_actions_are_values():
    assert rw.Defend(2) != rw.Occupy(2)
    assert len({rw.Trade(HAND[:3]), rw.Trade(tuple(HAND[:3])), rw.EndPhase(), rw.AutoPlace()}) == 3
    assert repr(rw.Place("Peru")) == "Place(territory='Peru', armies=1)"
    with pytest.raises(AttributeError):
        rw.Defend(2).dice = 1


@pytest.mark.parametrize(
    ("mine", "options", "message"),
    [
        ({"Peru": 0}, {}, "Peru has no armies"),
        ({"Peru": 1_000_001}, {}, "1,000,000"),
        ({"Peru": 2.0}, {}, "whole number"),
        ({}, {}, "owns no territory"),
        (MINE, {"seats": 2}, "The owner of Japan"),
        (MINE, {"seats": 4, "hands": {3: 1}}, "cannot hold cards"),
        (MINE, {"hands": {0: [CARD["Peru"]], 1: [CARD["Peru"]]}}, "Peru card is used more"),
        (MINE, {"hands": {0: [rw.Card("Alaska", "cavalry")]}}, "Alaska card is infantry"),
        (MINE, {"hands": {0: 45}}, "44 are left"),
        (MINE, {"phase": "attack", "reserve": 2}, "no armies to place"),
        (MINE, {"phase": "atack"}, "Did you mean 'attack'"),
        (MINE, {"phase": "occupy"}, "needs battle="),
        (MINE, {"phase": "over"}, "cannot be over"),
        (MINE, {"phase": "occupy", "battle": rw.Assault("Peru", "Argentina", 1)}, "0 armies"),
        (MINE, {"phase": "defend", "battle": rw.Assault("Peru", "Brazil", 2)}, "too few for 2"),
        (MINE, {"phase": "defend", "battle": rw.Assault("Peru", "Brazil", 1)}, "choose_defense"),
        (MINE, {"phase": "setup", "round": 9}, "Set-up comes first"),
        (MINE, {"unplaced": np.array([1, 1, 1])}, 'belongs to the "setup" phase'),
        (MINE, {"rules": "club"}, "must be a Rules"),
    ],
)
def test_impossible_positions(mine, options, message):
    with pytest.raises(ValueError, match=message):
        position(mine, **options)


def test_a_position_must_name_every_territory():
    with pytest.raises(ValueError, match="owner leaves out Birch and 6 more"):
        rw.Game.from_position({"Ash": 0}, {"Ash": 1}, board=SMALL)


RING = {"A": ["B", "C"], "B": ["A", "C"], "C": ["A", "B"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([RING | {"A": ["B"]}], "One-way border: C lists A"),
        ([RING | {"D": []}], "not connected"),
        ([RING | {"A": ["A", "B", "C"]}], "own neighbor"),
        ([RING | {"A": ["B", "Z"]}], "no territory called 'Z'"),
        ([RING | {"a ": ["B"]}], "same territory name"),
        ([{str(n): [] for n in range(257)}], "limit is 256"),
        ([RING, {n: {"bonus": 1, "territories": ["A"]} for n in "XY"}], "in both X and Y"),
        ([RING, {"X": {"bonus": -1001, "territories": ["A"]}}], "X's bonus"),
        ([RING, {}, {"A": "infantry"}], "no symbol for B"),
    ],
)
def test_bad_boards(arguments, message):
    with pytest.raises(ValueError, match=message):
        rw.Board(*arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rw.Game(9), "from 2 to 8"),
        (lambda: rw.Game(4, board=rw.Board(RING)), "too few for 4 seats"),
        (lambda: rw.Game(seed="one"), "seed must be a whole number"),
        (lambda: rw.Game(3).view(-1), "seat must be from 0 to 2"),
        (lambda: rw.Rules(cards="fixd"), "Did you mean 'fixed'"),
        (lambda: rw.Rules(trade_on_elimination="no"), "True or False"),
        (lambda: rw.play([rw.bots.Greedy, rw.bots.Greedy]), r"Greedy\(\)"),
        (lambda: rw.play([rw.bots.Greedy()] * 2, game=rw.Game(3)), "3 seats"),
        (lambda: rw.RiskTable(bots=8), "from 1 to 7"),
        (lambda: rw.RiskTable(bots=True), "whole number"),
        (lambda: rw.RiskTable(level="harder"), "Did you mean 'hard'"),
        (lambda: rw.RiskTable(bots=1, game=rw.Game(3)), "seats for 2 bots"),
        (lambda: rw.Replay(3), "takes a Game"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_stack_that_grows_past_the_limit_can_still_move_and_be_saved():
    game = position({"Peru": 1_000_000, "Argentina": 1})
    for action in (rw.Place("Peru", 3), rw.EndPhase()):
        game.play(action)
    game = game.view(0).sample(1)
    game.play(rw.Fortify("Peru", "Argentina", 1_000_002))
    game.save("big.json")
    assert rw.Game.load("big.json").armies["Argentina"] == 1_000_003
