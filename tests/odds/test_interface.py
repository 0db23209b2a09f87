"""How results show themselves, and how bad input is refused."""

import pickle
from itertools import count
from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib.figure import Figure

import risk_widget as rw
from risk_widget import odds

RESULTS = {
    "roll": lambda: odds.roll(),
    "battle": lambda: odds.battle(10, 8, stop_at=3),
    "exact": lambda: odds.battle(3, 2, exact=True),
    "large": lambda: odds.battle(700, 800),
    "hopeless": lambda: odds.battle(0, 3),
    "distribution": lambda: odds.battle(5, 5, exact=True).rolls,
    "path": lambda: odds.path(1, [1, 1]),
    "table": lambda: odds.win_table(6, 9),
    "defense": lambda: odds.best_defense(9, 8, 3),
    "chain": lambda: odds.chain(4, 3, exact=True),
    "progress": lambda: odds.chain(4, 3).after(2),
    "cards": lambda: odds.cards(2),
    "simulation": lambda: odds.battle(4, 3).simulate(1, seed=1),
    "luck": lambda: odds.luck(rw.Game(seed=1)),
    "fairness": lambda: odds.fairness([1, 2, 2]),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_shows_itself(name):
    result, ax = RESULTS[name](), Figure().subplots()
    page = ElementTree.fromstring(result._repr_html_())
    assert page.find(".//table") is not None and page.find(".//svg") is not None
    assert repr(result).startswith(page.find("b").text)
    assert result.plot(ax) is ax and ax.has_data()
    assert len(result.frame()) or name == "luck"
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    if "ttackers" in repr(result):
        assert "The army that stays at home is not counted" in repr(result)


def test_dice_are_the_same_however_they_are_typed():
    assert odds.Die(3, [0.1, 0.2, 0.3]) == odds.Die([1, 2, 3], [1 / 6, 1 / 3, 1 / 2])
    assert odds.Die(3, [10, 20, 30]).weights == odds.Die(3, [1e-9, 2e-9, 3e-9]).weights == (1, 2, 3)
    assert odds.Die(2, [10**12, 10**12 - 1]).weights == (10**12, 10**12 - 1)
    assert odds.Dice(ties=" Attacker", attack_die=range(1, 7)) == odds.Dice(ties="attacker")


def test_a_result_can_be_changed_without_harm_to_the_next():
    odds.roll(3, 2).clear()
    assert len(odds.roll(3, 2)) == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: odds.battle(-1, 3), "attackers must be from 0 to 20,000, not -1"),
        (lambda: odds.battle(3, 10**9), "defenders must be from 0 to 20,000"),
        (lambda: odds.battle("3", 3), "attackers must be a whole number"),
        (lambda: odds.battle(0, 0), "both are 0"),
        (lambda: odds.battle(3, 3, hold_back=4), "hold_back is 4"),
        (lambda: odds.battle(1001, 3, exact=True), "exact=True takes up to 1,000"),
        (lambda: odds.battle(900, 900, exact=True, dice=odds.Dice(9, 9)), "too long"),
        (lambda: odds.battle(3, 3, dice=3), "dice must be an rw.odds.Dice"),
        (lambda: odds.battle(9000, 9000).simulate(10**6), "takes up to 22,222 trials"),
        (lambda: odds.roll(0, 2), "attack dice must be from 1 to 20"),
        (lambda: odds.roll(6, 6).every_outcome(), "too many to list"),
        (lambda: odds.path(5, []), "defenders must have from 1 to 64"),
        (lambda: odds.path(5, count(1)), "defenders must have from 1 to 64"),
        (lambda: odds.path(5, 3), "defenders must be a list"),
        (lambda: odds.path(5, [1, 0]), "defenders must be from 1"),
        (lambda: odds.needed(5, 90), "chance must be a number above 0 and below 1"),
        (lambda: odds.needed(1, dice=odds.Dice(attack_die=[0])), "Even 20,000 attackers"),
        (lambda: odds.best_defense(10, 2, 3), "one in each territory"),
        (lambda: odds.best_defense(10, 200, 20), "too many to try"),
        (lambda: odds.best_defense(200, 69, 64), "too many to try"),
        (lambda: odds.Die(2, [1e-15, 1]), "too far apart"),
        (lambda: odds.fairness(pd.Series([1, 2, 2]).value_counts()), "counts or rolls"),
        (lambda: odds.chain(101, 3), "up to 100 armies"),
        (lambda: odds.chain(100, 100).matrix, "up to 3,000"),
        (lambda: odds.Die(6, [1, 2]), "6 faces but 2 weights"),
        (lambda: odds.Die(2, [0, 0]), "above 0"),
        (lambda: odds.Die(2, [1, float("nan")]), "A weight must be"),
        (lambda: odds.Dice(ties="atacker"), "Did you mean 'attacker'"),
        (lambda: odds.cards(3, holding=["wild"] * 3), "the deck has 2"),
        (lambda: odds.fairness([1, 7]), "7 was rolled"),
        (lambda: odds.fairness("1 two"), "not 'two'"),
        (lambda: odds.fairness([]), "no rolls"),
        (lambda: odds.luck(None), "takes a Game or a View"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
