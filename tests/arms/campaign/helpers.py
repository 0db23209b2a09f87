"""Small positions, and short ways to play them."""

from collections import Counter, defaultdict

import pytest

from risk_widget.arms import Campaign, EndPhase, Engage, IllegalOrder, Roll

NEIGHBORS = dict(Campaign().neighbors)
SEA = NEIGHBORS.keys() - Campaign().owner.keys()
SHIPS = ("transport", "submarine", "carrier", "battleship")
HIT, MISS = 1, 6


def army(text):
    """From a text such as "2 infantry, armor"."""
    counts = Counter()
    for part in text.split(", "):
        *number, unit = part.split()
        counts[unit.replace("complex", "industrial_complex")] += int(*number) if number else 1
    return dict(counts)


def game_with(*stacks, phase="combat_move", **keywords):
    """Each stack is like "UK in Egypt: 2 infantry, armor". The first one's power is to move.

    There are no dice but those that a test gives, so one that is rolled unasked is an error.
    """
    units = defaultdict(dict)
    for stack in stacks:
        who, counts = stack.split(": ")
        power, place = who.split(" in ")
        units[place][power] = army(counts)
        keywords.setdefault("power", power)
    game = Campaign(units=units, **{"dice": None if "seed" in keywords else (), **keywords})
    return until(game, phase)


def until(game, phase, power=None):
    while game.phase != phase or power not in (None, game.power):
        game.play(EndPhase())
    return game


def play(game, *actions, dice=()):
    """The dice go with the last action."""
    for action in actions[:-1]:
        game.play(action)
    game.play(actions[-1], dice)
    return game


def first_round(game, place, *dice):
    """Ends the combat move, and calls for the dice of a battle."""
    return play(game, EndPhase(), Engage(place), Roll(), dice=dice)


def position(game):
    fight = game.fight and (game.fight.step, game.fight.log)
    turn = game.round, game.power, game.phase, game.to_move, game.purchases, fight
    return turn, game.pieces(), game.owner, game.treasury, game.developments, len(game.log)


def refused(game, action, rule, words=""):
    before = position(game), game.actions
    with pytest.raises(IllegalOrder, match=words or None) as caught:
        game.play(action)
    assert caught.value.rule == rule, caught.value
    assert (position(game), game.actions) == before


def ids(game, place, unit):
    return [piece.id for piece in game.pieces(place) if piece.unit == unit]


def dice_of(game):
    """For each volley of the battle so far: its stage, and the number that each die needed."""
    return [(each.stage, [shot.needs for shot in each.shots]) for each in game.fight.volleys]
