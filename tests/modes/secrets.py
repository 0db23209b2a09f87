"""Pairs of games that one seat cannot tell apart, and rivals who move differently unseen."""

import random

import risk_widget as rw

from .helpers import play, random_game, some_action


def twins(seed, is_ready):
    """Two games that agree with seat 0's view, at a moment for which `is_ready` holds in both."""
    for attempt in range(1000 * seed, 1000 * seed + 1000):
        secret = {"fog": True} if seed % 4 else {"goal": "missions", "teams": None}
        game, draw = random_game(attempt, **secret), random.Random(attempt)
        game = rw.Game(game.seats, game.rules, attempt, game.board)
        for step in range(300):
            if game.phase == "over":
                break
            if step > 10 * (seed % 7):
                pair = [game.view(0).sample(number) for number in (1, 2)]
                if all(map(is_ready, pair)) and len({each.position_key() for each in pair}) == 2:
                    return pair
            play(game, some_action(game, draw))
    raise AssertionError("No such pair came up")


def is_about_to_pass_unseen(game):
    """Seat 0 can end its turn, and the next seat can then do all of its own in the fog."""
    if game.to_move != 0 or game.phase != "fortify" or game.conquered or any(game.deferred):
        return False
    if len(game.view(0).legal_actions()) == 1:
        return False  # a table would not wait for that
    (after := game.copy()).play(rw.EndPhase())
    return after.phase == "reinforce" and not after.must_trade and bool(unseen_land(after))


def unseen_land(game):
    seen = game.view(0).owner
    return [name for name in game.view(game.turn).territories() if seen[name] is None]


def unseen_turn(game, is_fussy):
    """The moves of the seat after 0: one placement, or one for each army."""
    (after := game.copy()).play(rw.EndPhase())
    name, armies = unseen_land(after)[-is_fussy], after.reserve
    places = [rw.Place(name)] * armies if is_fussy else [rw.Place(name, armies)]
    return after.turn, places


def timeless(message):
    if isinstance(message, dict):
        return {
            key: timeless(part) for key, part in message.items() if key not in ("seconds", "id")
        }
    return [timeless(part) for part in message] if isinstance(message, list) else message
