"""What anyone may be shown: the board, a position and a move, as JSON. js/types.js mirrors it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import msgspec

from ...drawing.artwork import artwork_of
from ...engine import events
from ...engine.board import Board
from ...engine.core import cards, land
from ...engine.core.bitsets import size
from ...engine.view import View
from ...odds.dice import pairs_won

Json = dict[str, Any]


def board_display(board: Board) -> Json:
    data: Json = msgspec.to_builtins(
        {"artwork": artwork_of(board), "continents": dict(board.continents)}
    )
    return data


def position_display(view: View, names: Sequence[str], stalemate: bool = False) -> Json:
    """Built from a view's public fields only."""
    state, layout = view._known_state()[0], view.board._layout[0]
    armies = dict.fromkeys(view.owner.values(), 0)
    for territory, owner in view.owner.items():
        armies[owner] += view.armies[territory]
    holders = {}
    for name, continent in view.board.continents.items():
        owners = {view.owner[territory] for territory in continent.territories}
        holders[name] = owners.pop() if len(owners) == 1 else None
    fixed = view.rules.cards == "fixed"
    return {
        "round": view.round,
        "phase": view.phase,
        "turn": view.turn,
        "to_move": view.to_move,
        "winner": view.winner,
        "stalemate": stalemate,
        "owner": dict(view.owner),
        "armies": dict(view.armies),
        "reserve": view.reserve,
        "neutral_reserve": view.neutral_reserve,
        "battle": msgspec.to_builtins(view.battle),
        "conquered": view.conquered,
        "holders": holders,
        "deck": len(view.board.cards) - sum(view.hand_sizes) - len(view.discards),
        "next_set": None if fixed else cards.incremental_value(view.sets_traded),
        "rules": asdict(view.rules),
        "seats": [
            {
                "name": name,
                "territories": size(state.held[seat]),
                "armies": armies.get(seat, 0),
                "income": int(land.income(state, layout, seat)),
                "cards": view.hand_sizes[seat],
                "unplaced": view.unplaced[seat],
            }
            for seat, name in enumerate(names)
        ],
    }


def is_over(position: Json | None) -> bool:
    """A broker of an earlier release says nothing of stalemates."""
    return bool(position and (position["winner"] is not None or position.get("stalemate")))


def move_display(before: View, happened: Sequence[events.Event]) -> Json | None:
    """The one thing to animate for an action and the forced steps after it, if there is any."""
    move: Json = {"seat": before.turn, "phase": before.phase, "source": None, "target": None}
    rolls = [event for event in happened if isinstance(event, events.Rolled)]
    if rolls:
        last = rolls[-1]
        pairs = [won for roll in rolls for won in pairs_won(roll.attack, roll.defense)]
        roll = {
            "attack": last.attack,
            "defense": last.defense,
            "won": pairs_won(last.attack, last.defense),
            "attacker": before.turn,
            "defender": before.owner[last.target],
            "rolls": len(rolls),
            "lost": pairs.count(False),
            "beaten": pairs.count(True),
            "conquered": any(isinstance(event, events.Conquered) for event in happened),
        }
        return {
            **move,
            "kind": "attack",
            "source": last.source,
            "target": last.target,
            "roll": roll,
        }
    match happened:
        case [events.Placed(_, territory, armies), *rest]:
            if rest and isinstance(rest[0], events.Placed):
                return {**move, "kind": "scatter"}
            return {**move, "kind": "place", "target": territory, "armies": armies}
        case [events.Traded(_, traded, armies), *_]:
            return {**move, "kind": "trade", "armies": armies, "cards": msgspec.to_builtins(traded)}
        case [events.Occupied(_, source, target, armies), *_]:
            return {**move, "kind": "occupy", "source": source, "target": target, "armies": armies}
        case [events.Fortified(_, source, target, armies), *_]:
            return {**move, "kind": "fortify", "source": source, "target": target, "armies": armies}
    return None
