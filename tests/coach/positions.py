"""Positions in which one turn is plainly right, and turns that miss it."""

import risk_widget as rw
from risk_widget.bots.lines import play_at_median
from risk_widget.bots.puzzles import first_turn

from ..helpers import position

AUSTRALIA = dict.fromkeys(rw.WORLD.continents["Australia"].territories, 1)
SOUTH_AMERICA = dict.fromkeys(rw.WORLD.continents["South America"].territories, 1)
PASS = rw.EndPhase(), rw.EndPhase()


def kill_in_reach():
    """Seat 2 has only Japan, with four cards."""
    mine = {"Kamchatka": 12, "Peru": 25, "Brazil": 25}
    return position(mine, {"Eastern Australia": 25}, hands={2: 4}, sets_traded=6)


def played(game, *actions):
    game = game.copy()
    for action in actions:
        play_at_median(game, action)
    return game


def turn(game, *actions):
    return first_turn(played(game, *actions))


def nearly_won(**options):
    owner = dict.fromkeys(rw.WORLD.territories, 0) | {"Japan": 1, "Mongolia": 2}
    armies = dict.fromkeys(owner, 1) | {"Kamchatka": 60}
    return rw.Game.from_position(owner, armies, seed=1, **options)
