"""The board, a position and a move, as a page draws them."""

from collections.abc import Sequence

from ...engine import events
from ...engine.board import Board, artwork_of
from ...engine.game import View
from ...engine.view import observation_of
from ...odds.cached import pairs_won
from .messages import BoardDisplay, Move, Position


def board_display(board: Board) -> BoardDisplay:
    return {"artwork": artwork_of(board), "continents": dict(board.continents), "name": board.name}


def position_display(view: View, names: Sequence[str], stalemate: bool) -> Position:
    territories, armies, income, holders = observation_of(view).standings()
    board, rules = view.board, view.rules
    cards, unplaced = view.hand_sizes, view.unplaced
    return {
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
        "deck": len(board.cards) - sum(cards) - len(view.discards),
        "next_set": None if rules.cards == "fixed" else view.next_set_value(),
        "rules": rules,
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


def is_over(position: Position | None) -> bool:
    """A broker of an earlier release says nothing of stalemates."""
    return bool(position and (position["winner"] is not None or position.get("stalemate")))


def move_display(before: Position, happened: Sequence[events.Event]) -> Move | None:
    """The one thing to animate for an action and the forced steps after it, if there is any."""
    turn = before["turn"]
    move: Move = {
        "kind": "attack",
        "seat": turn,
        "phase": before["phase"],
        "source": None,
        "target": None,
    }
    if rolls := [event for event in happened if type(event) is events.Rolled]:
        last = rolls[-1]
        pairs = [won for roll in rolls for won in pairs_won(roll.attack, roll.defense)]
        move["source"], move["target"] = last.source, last.target
        move["roll"] = {
            "attack": last.attack,
            "defense": last.defense,
            "won": [*pairs_won(last.attack, last.defense)],
            "attacker": turn,
            "defender": before["owner"][last.target],
            "rolls": len(rolls),
            "lost": pairs.count(False),
            "beaten": pairs.count(True),
            "conquered": events.Conquered in map(type, happened),
        }
        return move
    match happened:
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
