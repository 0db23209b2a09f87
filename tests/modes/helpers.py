import random
from contextlib import suppress

import risk_widget as rw
from risk_widget.engine.actions import MissTurn
from risk_widget.engine.game import state_of
from risk_widget.engine.translate import recorded_move
from risk_widget.odds import Dice, Die

from ..helpers import SLOPE, SMALL, grid

NAMES = rw.WORLD.territories
LAND = {name: continent.territories for name, continent in rw.WORLD.continents.items()}
BOARDS = [rw.WORLD, rw.WORLD, rw.WORLD, SMALL, SLOPE, grid(5, 4), grid(9, 8)]
DICE = [
    Dice(ties="attacker"),
    Dice(2, 3),
    Dice(1, 1, attack_bonus=1),
    Dice(attack_die=12, defense_die=Die([-1, 4, 10], weights=[1, 2, 1])),
]


def random_table(seed, **fixed):
    """The seats, rules and board of some game that can be played."""
    draw = random.Random(seed)

    def sometimes(*values, otherwise=False):
        return draw.choice(values) if draw.random() < 0.3 else otherwise

    while True:
        options = {
            "goal": draw.choice(["world", "missions", "capitals", "fortress", "percent"]),
            "cards": draw.choice(
                ["incremental", "fixed", "capped", "slow", "exponential", "none", (3, 9)]
            ),
            "setup": draw.choice(["random", "manual", "claim"]),
            "fortify": draw.choice(["connected", "adjacent", "unlimited"]),
            "round_limit": sometimes(1, 4, otherwise=None),
            "teams": sometimes(2, 2, 3, 4, otherwise=None),
            "dice": sometimes(*DICE, otherwise=Dice()),
            "neutral": sometimes(False, otherwise=True),
            "min_reinforcements": sometimes(0, 12, otherwise=3),
        }
        for flag in "fog", "fair_deal", "blizzards", "balanced_blitz", "trade_on_elimination":
            options[flag] = sometimes(True)
        options |= fixed
        options["short_game"] = options["goal"] == "capitals" and sometimes(True)
        options["any_elimination"] = options["goal"] == "missions" and sometimes(True)
        options["through_allies"] = bool(options["teams"]) and sometimes(True)
        with suppress(ValueError):
            table = draw.randint(2, 8), rw.Rules(**options), draw.choice(BOARDS)
            rw.Game(table[0], table[1], 0, table[2])
            return table


def random_game(seed, **fixed):
    seats, rules, board = random_table(seed, **fixed)
    return rw.Game(seats, rules, seed, board, choose_defense=range(0, seats, 3))


def play(game, action):
    """As `game.play`, but a turn may be missed."""
    state = state_of(game)
    return state.make(recorded_move(action, state.numbering))


def some_action(game, draw):
    """Mostly Greedy's, so that games get somewhere."""
    view = game.view(game.to_move)
    if draw.random() < 0.25:
        return draw.choice(view.legal_actions())
    if view.phase == "reinforce" and not view.conquered and draw.random() < 0.1:
        return MissTurn()
    return rw.bots.Greedy().act(view)


def arranged(lands, armies=None, rest=1, seats=None, **options):
    """`lands` has territories by seat, and `rest` owns the others. Stacks are 1 by default."""
    owner = dict.fromkeys(NAMES, rest)
    for seat, names in lands.items():
        owner |= dict.fromkeys(names, seat)
    stacks = {name: int(seat is not None) for name, seat in owner.items()} | (armies or {})
    seats = seats or max(3, 1 + max(seat for seat in owner.values() if seat is not None))
    return rw.Game.from_position(owner, stacks, seats, **{"seed": 1, "phase": "attack", **options})


def conquer(game, source, target):
    """Without a loss."""
    return game.play(rw.Blitz(source, target), (game.armies[source] - 1, 0))


def end_turn(game):
    seat, events = game.turn, []
    while game.turn == seat and game.phase != "over":
        legal = game.view(seat).legal_actions()
        events += game.play(rw.EndPhase() if rw.EndPhase() in legal else legal[-1])
    return events
