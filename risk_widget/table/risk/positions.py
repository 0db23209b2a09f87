"""The board, a position and a move, as a page draws them."""

from collections.abc import Sequence

from ...engine import events
from ...engine.board import Board, artwork_of
from ...engine.game import View
from ...engine.public_state import BEFORE_PLAY, setting_of
from ...engine.view import observation_of
from ...odds.cached import pairs_won
from ...odds.dice import Dice
from .messages import BoardDisplay, Move, Position, Roll


def board_display(board: Board) -> BoardDisplay:
    return {"artwork": artwork_of(board), "continents": dict(board.continents), "name": board.name}


def position_display(view: View, names: Sequence[str], stalemate: bool) -> Position:
    territories, armies, income, holders = observation_of(view).standings()
    board, rules = view.board, view.rules
    cards, unplaced = view.hand_sizes, view.unplaced
    position: Position = {
        "round": view.round,
        "phase": view.phase,
        "turn": view.turn,
        "to_move": view.to_move,
        "winner": view.winner,
        "stalemate": stalemate,
        "owner": view.owner.copy(),
        "armies": view.armies.copy(),
        "reserve": view.reserve,
        "neutral_reserve": view.neutral_reserve,
        "battle": view.battle,
        "conquered": view.conquered,
        "holders": dict(zip(board.continents, holders, strict=True)),
        "deck": _deck_size(view) - sum(cards) - len(view.discards),
        "next_set": None if rules.cards == "fixed" else view.next_set_value(),
        "rules": setting_of(view).stored_rules,
        "seats": [
            {
                "name": name,
                "territories": territories[seat],
                "armies": armies[seat],
                "income": income[seat],
                "cards": cards[seat],
                "unplaced": unplaced[seat],
            }
            for seat, name in enumerate(names)
        ],
    }
    if setting_of(view).has_blanks:
        position["frozen"] = view.frozen
        for seat, shown in enumerate(position["seats"]):
            shown["is_out"] = seat not in view.standing
    for shown, misses in zip(position["seats"], view.misses, strict=False):
        if misses:
            shown["misses"] = misses
    if setting_of(view).has_capitals:
        position["capitals"] = view.capitals.copy()
    return position


def _deck_size(view: View) -> int:
    """With all its cards in it."""
    rules, cards = view.rules, len(view.board.cards) - len(view.frozen)
    if rules.goal == "capitals" and view.phase not in BEFORE_PLAY:
        return cards - (view.seats if rules.fog else len(view.capitals))
    return 0 if rules.cards == "none" else cards


def is_over(position: Position | None) -> bool:
    """A broker of an earlier release says nothing of stalemates."""
    return bool(position and (position["winner"] is not None or position.get("stalemate")))


def _roll(
    fights: Sequence[events.Rolled | events.Blitzed],
    attacker: int,
    defender: int | None,
    dice: Dice,
) -> Roll:
    rolls = [each for each in fights if isinstance(each, events.Rolled)]
    draws = [each for each in fights if isinstance(each, events.Blitzed)]
    pairs = [won for roll in rolls for won in pairs_won(roll.attack, roll.defense, dice)]
    attack, defense = ((), ()) if draws else (rolls[-1].attack, rolls[-1].defense)
    return {
        "attack": attack,
        "defense": defense,
        "won": [*pairs_won(attack, defense, dice)],
        "attacker": attacker,
        "defender": defender,
        "rolls": len(rolls),
        "lost": pairs.count(False) + sum(each.lost for each in draws),
        "beaten": pairs.count(True) + sum(each.destroyed for each in draws),
        "conquered": False,
    }


def move_display(before: Position, happened: Sequence[events.Event], dice: Dice) -> Move | None:
    """The one thing to animate for an action and the forced steps after it, if there is any."""
    turn = before["turn"]
    move: Move = {
        "kind": "attack",
        "seat": turn,
        "phase": before["phase"],
        "source": None,
        "target": None,
    }
    if fights := [e for e in happened if isinstance(e, events.Rolled | events.Blitzed)]:
        move["source"], move["target"] = fights[-1].source, fights[-1].target
        roll = move["roll"] = _roll(fights, turn, before["owner"].get(fights[-1].target), dice)
        roll["conquered"] = events.Conquered in map(type, happened)
        return move
    match happened:
        case [events.Claimed(seat, territory), *_]:
            return {**move, "kind": "claim", "seat": seat, "target": territory, "armies": 1}
        case [events.Placed(), events.Placed(), *_]:
            return {**move, "kind": "scatter"}
        case [events.Placed(_, territory, armies), *_]:
            return {**move, "kind": "place", "target": territory, "armies": armies}
        case [events.Traded(_, cards, armies), *_]:
            return {**move, "kind": "trade", "armies": armies, "cards": cards}
        case [events.Occupied(_, source, target, armies), *_]:
            return {**move, "kind": "occupy", "source": source, "target": target, "armies": armies}
        case [events.Fortified(_, source, target, armies), *_]:
            return {**move, "kind": "fortify", "source": source, "target": target, "armies": armies}
    return None
