"""A browser's games in brief. They are read from stored rosters, so no room has to be loaded."""

from ..engine.rules import stored_rules
from .messages import ListedGame
from .roster import Roster, digest


def listed_game(invite: str, key: str, roster: Roster, is_unfinished: bool) -> ListedGame:
    seat, turn = roster.seat_of(digest(key)), roster.turn if is_unfinished else None
    is_own = turn and turn.seat == seat and not roster.seats[turn.seat].has_resigned
    return {
        "invite": invite,
        "stage": "lobby" if not roster.games else "playing" if is_unfinished else "over",
        "names": [each.name for each in roster.seats if each.name],
        "me": None if seat is None else roster.seats[seat].name,
        "rules": stored_rules(roster.settings.rules),
        "round": turn.round if turn else None,
        "to_move": roster.seats[turn.seat].name if turn else None,
        "is_waiting": bool(is_own),
        "deadline": turn.deadline if turn else None,
    }


def in_order(games: list[ListedGame]) -> list[ListedGame]:
    """Those that wait for the player come first, with the most urgent at the top."""
    stages = "playing", "lobby", "over"
    return sorted(
        games, key=lambda g: (not g["is_waiting"], stages.index(g["stage"]), g["deadline"] or 1e18)
    )
